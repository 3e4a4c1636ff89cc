"""A question, written with sympy, becomes the plain data that the judge needs."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from typing import Any

import sympy as sp

from ..judge.digits import DIGITS
from ..judge.evaluator import Evaluator, Work
from ..judge.matrices import agree
from ..judge.numbers import FLOATS
from ..judge.points import Point
from ..judge.shapes import Formula, transpose
from ..judge.trees import ONE, Symbols, TooLarge, Tree, Undefined, Unreadable, has
from ..judge.vocabulary import Spelling, Vocabulary
from ..judge.working import conformed
from ..prover.points import Sampler, Wish, conjuncts
from .trees import Converter
from .values import is_condition, read

# The first difference is the one that the reader is shown, so small sizes and whole numbers come first.
# A costly formula is tested at the first eight alone, so those hold one of each sort.
WISHES = [
    *(Wish(1, "small"), Wish(1, "small"), Wish(2, "small"), Wish(2, "small", apart=True)),
    *(Wish(2), Wish(2, apart=True), Wish(2, tight=True), Wish(3)),
    *(Wish(1, apart=True), Wish(2, "wide"), Wish(1, tight=True), Wish(5), Wish(4, "small"), Wish(1, "wide")),
    *(Wish(2, "small", tight=True), Wish(1, apart=True, tight=True), Wish(1), Wish(2, "wide", apart=True)),
]
WITHOUT_SIZES = [Wish(1, "small")] * 6 + [Wish(1), Wish(1, tight=True), Wish(1), Wish(1, "wide")] * 7


class Compiler:
    """Turns a reference, and anything that is to be compared with it, into trees of one shape."""

    def __init__(self, converter: Converter, reference: Any, label: str) -> None:
        self.converter, self.reference = converter, reference
        self.variable = self.labelled(label) if isinstance(reference, sp.Interval) else None
        self.shape = None
        if not is_condition(reference):
            formula = converter.formula(reference)
            self.shape = (transpose(formula) if formula.shape and formula.shape[0] == ONE else formula).shape

    def labelled(self, label: str) -> str:
        """The key of the symbol that an interval is about."""
        if not label:
            raise ValueError("An interval needs a label, which names its variable.")
        wanted = Vocabulary({"": {"tex": sp.latex(sp.Symbol(label)), "shape": None}}).typed[""]
        known = {typed: key for key, typed in Vocabulary(self.converter.symbols).typed.items()}
        return known.get(wanted) or self.converter.declare(sp.Symbol(label, real=True))

    def formula(self, value: Any) -> Formula:
        if not is_condition(self.reference):
            return conformed(self.converter.formula(value), self.shape)
        if self.variable and isinstance(value, sp.MatrixBase) and len(value) == 2:  # the two ends alone
            value = sp.Interval(*value, self.reference.left_open, self.reference.right_open)
        if self.variable and isinstance(value, sp.Interval):
            return Formula(self.interval(value))
        return Formula(self.converter.condition(value))

    def interval(self, interval: sp.Interval) -> Tree:
        ends = (
            (interval.start, "<" if interval.left_open else "<="),
            (interval.end, ">" if interval.right_open else ">="),
        )
        finite = [(self.converter.formula(end).tree, sign) for end, sign in ends if end.is_finite]
        return ["and", *(["relation", sign, end, ["name", self.variable]] for end, sign in finite)]

    def requirements(self, requires: Callable[[Any], Sequence[tuple[Any, str]]]) -> list[list[Any]]:
        """The conditions on an attempt, in which "_0", "_1", ... are its entries, row by row."""
        rows, columns = getattr(self.reference, "shape", (1, 1))
        unknowns = [sp.Symbol(str(k), real=True) for k in range(rows * columns)]
        attempt = sp.ImmutableMatrix(rows, columns, unknowns) if self.shape else unknowns[0]
        with self.converter.scope({unknown.name: None for unknown in unknowns}):
            return [[self.converter.condition(condition), message] for condition, message in requires(attempt)]


def value_of(item: Any) -> sp.Basic:
    return item if is_condition(item) else read(item)


def buttons(symbols: Symbols) -> list[dict[str, str]]:
    found = []
    for key, typed in Vocabulary(symbols).typed.items():
        symbol = symbols[key]
        more = "(" if symbol["function"] else "_" * bool(symbol["arity"] and not Spelling(key, symbol["tex"]).subscript)
        found.append({"tex": symbol["tex"], "label": typed, "insert": typed + more})
    return found


def edges(condition: Tree) -> list[Tree]:
    inequalities = [part for part in conjuncts([condition]) if part[0] == "relation" and part[1] != "="]
    return [["relation", "=", *part[2:]] for part in inequalities]


def points_for(converter: Converter, given: list[Tree], reference: Tree, is_a_condition: bool) -> list[Point]:
    """A condition is tested where it holds, where it does not, and on its edges."""
    if not converter.symbols:
        return [{"seed": 0, "spread": "small", "values": {}}]
    sides = [[reference], [["not", reference]], *([edge] for edge in edges(reference))] if is_a_condition else [[]]
    points, why_none = sampled(json.dumps([converter.symbols, converter.sizes, given, sides]))
    if not points:
        raise ValueError(why_none)
    return [point for point in points if is_well_conditioned(converter.symbols, point, given, reference)]


@lru_cache(256)  # the questions of a part often share their symbols and hypotheses
def sampled(task: str) -> tuple[list[Point], str]:
    symbols, sizes, given, sides = json.loads(task)
    sampler = Sampler(symbols, sizes)
    wishes = (WISHES if sampler.sizes else WITHOUT_SIZES)[: 12 if len(sides) > 1 else None]
    found = [list(sampler.points(given + side, wishes, {}, seed=100 * k)) for k, side in enumerate(sides)]
    by_turns = [points[k] for k in range(len(wishes)) for points in found if k < len(points)]
    return by_turns, sampler.why_none()


def is_well_conditioned(symbols: Symbols, point: Point, given: list[Tree], reference: Tree) -> bool:
    """Floats must do as well here as sixty digits, or the page and the notebook could differ."""
    rough, fine = (Evaluator(symbols, point, numbers, Work(inf)) for numbers in (FLOATS, DIGITS))
    try:
        expected = fine.finite(reference)
        tolerance = FLOATS.rough if has(reference, "slope") else FLOATS.tolerance
        return rough.holds(given) and all(agree(rough.finite(reference), expected, tolerance / 1000))
    except TooLarge:
        return False
    except (Undefined, Unreadable) as fault:
        raise ValueError(f"The reference must be real wherever the hypotheses hold, but {fault}.") from None
