"""The judge's opinion of a chain: every step, on actual numbers, at sizes that differ from symbol to symbol."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import sympy as sp

from ..judge.digits import DIGITS
from ..judge.points import Point
from ..judge.shapes import Formula
from ..judge.trees import Tree, Unreadable
from ..judge.trial import Trial
from ..judge.working import false_step
from ..prover.points import Sampler, Wish
from .trees import Converter

WISHES = [
    Wish(1, "small"),
    Wish(2, apart=True),
    Wish(2, "small", apart=True),
    Wish(1, apart=True, tight=True),
    Wish(2, apart=True, tight=True),
    Wish(3),
]
SEARCH = [Wish(size, "small") for size in range(1, 6)] + [Wish(size, apart=True) for size in (1, 2, 3)]
WORK = 5_000_000  # for one step


class ExactConverter(Converter):
    """In a chain a decimal means exactly what it says, where in an answer it may be rounded."""

    def on_Float(self, e: sp.Float) -> Formula:
        return Formula(["number", super().on_Float(e).tree[1]])


def objection(
    claims: Mapping[str, sp.Rel],
    given: Sequence[Any],
    where: Mapping[sp.Basic, Any],
    sizes: Mapping[sp.Symbol, Iterable[int]],
    thorough: bool = False,
) -> str:
    """Why the judge cannot accept the claims, or nothing. With `thorough`, z3 also hunts for a counterexample."""
    try:
        converter = ExactConverter(where)
        hypotheses = [converter.condition(hypothesis) for hypothesis in given]
        steps = {name: converter.condition(claim) for name, claim in claims.items()}
        sampler = Sampler(converter.symbols, converter.sizes)
        for values in product(*sizes.values()):
            fixed = {size.name: str(value) for size, value in zip(sizes, values, strict=True)}
            if found := objection_at(sampler, fixed, steps, hypotheses, thorough):
                return found
    except Unreadable as fault:
        return f"The chain cannot be tested with numbers. {fault}"
    except RecursionError:
        return "The definitions are circular."
    return ""


def objection_at(
    sampler: Sampler, fixed: dict[str, str], steps: dict[str, Tree], hypotheses: list[Tree], thorough: bool
) -> str:
    points = list(sampler.points(hypotheses, WISHES, fixed)) or list(sampler.points(hypotheses, SEARCH, fixed))
    if not points:
        return sampler.why_none()
    for name, step in steps.items():
        if found := refutation(sampler, name, step, hypotheses, points):
            return found
        for point in sampler.points([*hypotheses, ["not", step]], SEARCH, fixed) if thorough else ():
            if found := refutation(sampler, name, step, hypotheses, [point]):
                return found
    return ""


def refutation(sampler: Sampler, name: str, step: Tree, hypotheses: list[Tree], points: list[Point]) -> str:
    _, sign, left, right = step
    trial = Trial(sampler.symbols, hypotheses, points, DIGITS)
    trial.work.left = WORK
    failure = false_step(trial, sign, left, right, gaps_allowed=False)
    if failure is None:
        return ""
    case = trial.case(failure, [left, right, *hypotheses])[0].replace(r"\quad", "") or "any values"
    fault = f"is not defined, as {failure.cause}" if failure.cause else "is false"
    return f"{name} {fault}. Counterexample: {case}."
