"""No false step may be called proved, and the page must show the expression that was checked."""

import math
import re

import numpy as np
import pytest
import sympy as sp
from random_steps import Steps, random_point, times, value

from helpers import DerivationError, derive
from ml_exercises.derivations.printing import latex


def is_refuted(relation, left, right, rng):
    for size in [1, 2, 3, 4, 5] * 12:
        point = random_point(rng, size)
        try:
            x, y = value(left, point), value(right, point)
        except (ZeroDivisionError, ValueError):
            return True
        gap = np.where(np.isclose(x, y, rtol=1e-9, atol=1e-9), 0, x - y)
        if not all(relation(entry, 0) for entry in gap.flat):
            return True
    return False


@pytest.mark.parametrize("seed", range(4))
def test_no_false_step_is_proved(seed, monkeypatch):
    monkeypatch.setattr(
        "ml_exercises.derivations.chain.objection", lambda *_, **__: ""
    )  # it only words the refusal
    monkeypatch.setattr("ml_exercises.prover.solver.PATIENCE", 100)
    rng = np.random.default_rng(seed)
    proved = refuted = 0
    for _ in range(40):
        relation, left, right = Steps(rng).step()
        is_false = is_refuted(relation, left, right, rng)
        refuted += is_false
        try:
            derive(left, (relation, right, "at random"))
        except DerivationError:
            continue
        assert not is_false, (relation, left, right)
        proved += 1
    assert proved >= 12 and refuted >= 4  # or the test would show little


class Reader:
    """Evaluates LaTeX by the rules that a person reads it by."""

    def __init__(self, tex):
        tex = tex.replace(r"\left|", r"\lVert ").replace(r"\right|", r"\rVert ")
        tex = re.sub(r"\\left|\\right|\\,|\\cdot|_F", " ", tex)
        self.tokens, self.at = re.findall(r"\\[a-zA-Z]+|\d+|\S", tex) + ["end"], 0

    def take(self, *expected):
        if self.tokens[self.at] not in expected:
            return None
        self.at += 1
        return self.tokens[self.at - 1]

    def group(self, point, opening="{", closing="}"):
        assert self.take(opening)
        items = [self.sum(point)]
        while self.take(","):
            items.append(self.sum(point))
        assert self.take(closing)
        return items

    def sum(self, point):
        result = -self.product(point) if self.take("-") else self.product(point)
        while sign := self.take("+", "-"):
            result = result + (self.product(point) if sign == "+" else -self.product(point))
        return result

    def product(self, point):
        result = self.factor(point)
        while self.tokens[self.at] not in (*"+-)]},", r"\rVert", "end"):
            result = times(result, self.factor(point))
            result = result.item() if np.shape(result) == (1, 1) else result
        return result

    def factor(self, point):
        if operator := self.take(r"\sum", r"\prod"):
            index = self.tokens[self.at + 2]
            self.at += 7  # _{i=1}^
            [last], start, terms = self.group(point), self.at, []
            for position in range(1, int(last) + 1):
                self.at = start
                terms.append(self.product(point | {index: position}))
            return sum(terms) if operator == r"\sum" else math.prod(terms)
        result = self.atom(point)
        if self.take("_"):
            result = float(np.squeeze(result[tuple(int(k) - 1 for k in self.group(point))]))
        if self.take("^"):
            if self.tokens[self.at + 1] == r"\top":
                self.at += 3
                return result.T
            [power] = self.group(point)
            return np.linalg.matrix_power(result, int(power)) if np.ndim(result) else math.pow(result, power)
        return result

    def atom(self, point):
        token = self.tokens[self.at]
        brackets = {"(": ")", "[": "]", "{": "}", r"\lVert": r"\rVert"}
        if token in brackets:
            [inside] = self.group(point, token, brackets[token])
            return math.sqrt(np.sum(inside**2)) if token == r"\lVert" else inside
        self.at += 1
        if token == r"\frac":
            return self.group(point)[0] / self.group(point)[0]
        if token == r"\max":
            return max(self.group(point, "(", ")"))
        if token == r"\delta":
            self.at += 5  # _{i j}
            return float(point[self.tokens[self.at - 3]] == point[self.tokens[self.at - 2]])
        if function := {r"\sqrt": math.sqrt, r"\ln": math.log, r"\exp": math.exp}.get(token):
            return function(self.atom(point))
        return int(token) if token.isdigit() else (point | {"e": math.e, "I": np.eye(point["n"])})[token]


@pytest.mark.parametrize("seed", range(4))
def test_what_is_printed_reads_as_what_was_checked(seed):
    rng = np.random.default_rng(seed)
    compared = 0
    for _ in range(40):
        _, *sides = Steps(rng).step()
        point = {name: x if name == "n" else x + rng.uniform(0.1, 0.4) for name, x in random_point(rng, 2).items()}
        for e in [*sides, *(1 / side for side in sides if not side.is_Matrix and side != 0)]:
            try:
                expected = value(e, point)
            except (ArithmeticError, ValueError):
                continue
            reader = Reader(latex(e, order=list(rng.permutation(sp.symbols("s t", real=True)))))
            assert reader.sum(point) == pytest.approx(expected, rel=1e-7, abs=1e-9), e
            assert reader.take("end")
            compared += 1
    assert compared >= 80
