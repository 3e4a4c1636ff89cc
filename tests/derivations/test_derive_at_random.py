"""The prover alone may call no false step proved, and the page must show the expression that was checked."""

import numpy as np
import pytest
import sympy as sp
from plain_values import plus, value
from random_steps import Steps, random_point

from helpers import DerivationError, derive
from ml_exercises.derivations.printing import latex
from ml_exercises.derivations.trees import Converter
from ml_exercises.judge.evaluator import Evaluator, Work
from ml_exercises.judge.lines import Reader
from ml_exercises.judge.matrices import entries
from ml_exercises.judge.numbers import FLOATS
from ml_exercises.judge.trees import Undefined
from ml_exercises.judge.vocabulary import Vocabulary


def is_refuted(relation, left, right, where, rng):
    for size in [1, 2, 3, 4, 5] * 12:
        point = random_point(rng, size) | {"where": where}
        try:
            x, y = value(left, point), value(right, point)
            gap = np.where(np.isclose(x, y, rtol=1e-9, atol=1e-9), 0, plus(x, -y))
        except (ArithmeticError, TypeError, ValueError):
            return True
        if not all(relation(entry, 0) for entry in gap.flat):
            return True
    return False


def tally(steps, rng):
    """How many of the steps are proved, and how many are false. None may be both."""
    proved = refuted = 0
    for relation, left, right, where in steps:
        is_false = is_refuted(relation, left, right, where, rng)
        refuted += is_false
        try:
            derive(left, (relation, right, "at random"), where=where)
        except DerivationError:
            continue
        assert not is_false, (relation, left, right, where)
        proved += 1
    return proved, refuted


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("ml_exercises.prover.solver.PATIENCE", 100)


@pytest.mark.parametrize("seed", range(3))
def test_no_false_step_is_proved(seed, prover_alone, impatient):
    rng = np.random.default_rng(seed)
    proved, refuted = tally(((*Steps(rng).step(), {}) for _ in range(40)), rng)
    assert proved >= 12 and refuted >= 4  # or the test would show little


@pytest.mark.parametrize("family", ["shaped", "wrapped", "defined", "delicate"])
def test_no_false_step_is_proved_in_disguise(family, prover_alone, impatient):
    rng = np.random.default_rng(0)
    drawn = (getattr(Steps(rng, risk=0.3), family)() for _ in range(30))
    proved, refuted = tally(((sp.Eq, *sides, where) for sides, where in drawn), rng)
    assert proved >= 5 and refuted >= 5


def values_checked_and_shown(e, tex, seed):
    converter = Converter({})
    checked = converter.formula(e).tree
    reader = Reader(Vocabulary(converter.symbols))
    [line] = reader.lines(reader.tokens(tex))
    point = {"seed": seed, "spread": "mixed", "values": {"n": "2", "m": "3"}}
    evaluator = Evaluator(converter.symbols, point, FLOATS, Work(10**6))
    return [entries(evaluator.finite(tree)) for tree in (checked, line.formula.tree)]


@pytest.mark.parametrize("seed", range(4))
def test_what_is_printed_reads_as_what_was_checked(seed):
    rng = np.random.default_rng(seed)
    p, q = sp.symbols("p q", positive=True)
    compared = 0
    for _ in range(25):
        _, *sides = Steps(rng).step()
        for side in [side for side in sides if not side.is_Matrix and side != 0]:
            sides.append(rng.choice([1 / side, sp.sqrt(p / q) * side / 2, sp.log(p / q) * side, (-(side**2) - 1) ** 2]))
        for e in sides:
            tex = latex(e, order=list(rng.permutation(sp.symbols("s t", real=True))))
            try:
                checked, shown = values_checked_and_shown(e, tex, seed)
            except Undefined:
                continue
            assert shown == pytest.approx(checked, rel=1e-7, abs=1e-9), tex
            compared += 1
    assert compared >= 50
