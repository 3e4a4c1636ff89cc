"""Check a reader's answer by its values at a few dozen points, without giving the right one away."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from random import Random
from typing import Any, Literal

import numpy as np
import sympy as sp

from ..prover.entries import Translator
from ..prover.objects import DerivationError
from ..prover.samples import describe, draw, evaluate, samples, unknowns

COLOURS = {"right": "success", "close": "warning", "wrong": "danger", "unreadable": "warning", "not attempted": "info"}
EXACT, FLOAT, ROUNDED = 1e-40, 1e-12, 0.02  # relative errors: of 60-digit arithmetic, of doubles, of two digits


@dataclass(frozen=True, repr=False)
class Verdict:
    kind: Literal["right", "close", "wrong", "unreadable", "not attempted"]
    detail: str = ""

    @property
    def correct(self) -> bool:
        return self.kind == "right"

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{self.kind.capitalize()}. {self.detail}".strip()

    def _repr_html_(self) -> str:
        return f'<div class="alert alert-{COLOURS[self.kind]}" role="status">{escape(repr(self))}</div>'


def read(value: Any) -> sp.Basic:
    """A formula or number, or a matrix of them. None if there is a blank. Text is never evaluated."""
    if isinstance(value, sp.MatrixExpr) and not isinstance(value, sp.MatrixBase):
        return value
    if isinstance(value, list | tuple):  # each row of a matrix may be spelt its own way
        value = [list(row) if isinstance(row, sp.MatrixBase) else row for row in value]
    cells = np.array(value, dtype=object).squeeze()
    if any(cell is ... or cell is None for cell in cells.flat):
        return None
    if cells.ndim > 2 or not 0 < cells.size <= 1000:
        raise ValueError("Give a number, a formula, or a vector or matrix of at most 1000 entries.")
    for cell in cells.flat:
        if isinstance(cell, str):
            raise ValueError("Type the answer as Python, without quotes.")
        if (
            isinstance(cell, bool)
            or not isinstance(cell, sp.Expr | int | float | np.number)
            and not hasattr(cell, "denominator")
        ):
            raise ValueError(f"Expected numbers or formulas, in rows of one length, and not {type(cell).__name__}.")
    result = sp.ImmutableMatrix(cells.tolist()) if cells.ndim else sp.sympify(cells.item(), strict=True)
    if result.has(sp.nan, sp.oo, -sp.oo, sp.zoo, sp.I):
        raise ValueError("The answer contains NaN, infinity or an imaginary number.")
    return result


def grid(scope: Translator, e: sp.Basic) -> np.ndarray:
    """The entries of e at the sizes that the scope fixes."""
    cells = scope.cells(e)
    if not all(size.is_Integer for size in cells[-1]):
        raise ValueError("That is a vector or matrix of general size, which is not what the question asks for.")
    return np.array([scope(e, *cell) for cell in cells], dtype=object).reshape(tuple(map(int, cells[-1]))).squeeze()


class Answer:
    """`Answer(reference).check(attempt)` returns a verdict, whose `.correct` is a bool.

    `given` and `where` are as in `derive`. `symbols` lists further symbols that an attempt may use. `slips` pairs
    likely wrong answers with a message each. Where answers are not unique, `test` takes the attempt, exact and in the
    reference's shape, and returns True, False, or a message that says what fails.
    """

    def __init__(
        self,
        reference: Any,
        *,
        given: Sequence[Any] = (),
        where: Mapping[sp.Basic, Any] | None = None,
        symbols: Sequence[sp.Basic] = (),
        slips: Sequence[tuple[Any, str]] = (),
        test: Callable[[Any], Any] | None = None,
    ) -> None:
        self._reference, self._test, self._rng = read(reference), test, Random(0)
        self._slips = [(read(slip), message) for slip, message in slips]
        self._scope = scope = Translator.defining(where or {})
        for e in (self._reference, *symbols, *(where or {}), *(slip for slip, _ in self._slips)):
            for cell in scope.cells(e):
                scope(e, *cell)
        for claim in given:
            list(scope.statements(claim))
        varies = any(name not in scope.definitions for name in scope.seen)
        self._points = list(samples(scope, given, count=40 if varies else 1))
        self._expected = list(self._values(self._reference, scope.seen))
        if not self._points or not all(v.is_real for values in self._expected for v in values.flat):
            raise ValueError("The hypotheses must be satisfiable, and the reference real wherever they hold.")
        if test and not self.check(reference):
            raise ValueError("The reference fails its own test.")

    @property
    def reference(self) -> sp.Basic:
        return self._reference

    def _values(self, e: sp.Basic, seen: dict[str, Any]) -> Iterator[np.ndarray]:
        grids = {}
        for scope, point in self._points:
            if id(scope) not in grids:
                cells = grid(replace(scope, seen=seen), e)
                grids[id(scope)] = cells, unknowns(sp.Tuple(*cells.flat))
            cells, needed = grids[id(scope)]
            point |= {unknown: draw(unknown, self._rng) for unknown in needed if unknown not in point}
            yield np.array(evaluate(list(cells.flat), point), dtype=object).reshape(cells.shape)

    def check(self, attempt: Any = ...) -> Verdict:
        try:
            if (attempt := read(attempt)) is None:
                return Verdict("not attempted", "Put your answer in place of the dots, and run the cell again.")
            return self._judge(attempt)
        except Exception as error:  # whatever was typed, the notebook must go on
            known = isinstance(error, ValueError | DerivationError)
            return Verdict("unreadable", str(error) if known else f"Evaluating it raised {type(error).__name__}.")

    def _judge(self, attempt: sp.Basic) -> Verdict:
        seen = {name: dict(uses) for name, uses in self._scope.seen.items()}
        values = list(self._values(attempt, seen))
        if strangers := sorted(seen.keys() - self._scope.seen.keys()):
            return Verdict("unreadable", f"The answer should not contain {', '.join(strangers)}.")
        for mine, expected in zip(values, self._expected, strict=True):
            if mine.shape != expected.shape:  # for symbolic sizes, at the smallest that shows it
                return Verdict("unreadable", f"Expected {in_words(expected.shape)}, but got {in_words(mine.shape)}.")
        tolerance = FLOAT if attempt.has(sp.Float) else EXACT
        place = first_difference(values, self._expected, tolerance)
        if self._test:
            exact = {x: sp.nsimplify(x, rational=True) for x in attempt.atoms(sp.Float)}
            ours = {s: next(iter(seen[s.name])) for s in attempt.free_symbols if s.name in seen}
            outcome = self._test(attempt.xreplace(exact | ours).doit())
        else:
            outcome = place is None
        if outcome and not isinstance(outcome, str):
            return Verdict("right")
        for slip, message in self._slips:
            if first_difference(values, self._values(slip, seen), tolerance) is None:
                return Verdict("wrong", message)
        if self._test or place is None:
            return Verdict("wrong", outcome or "It does not have the property that the question asks for.")
        if attempt.has(sp.Float) and first_difference(values, self._expected, ROUNDED) is None:
            return Verdict("close", "This looks rounded. Give it exactly, as in sp.Rational(1, 3) or sp.sqrt(2).")
        if not attempt.free_symbols:  # a point would tell the reader that the answer is not a constant
            return Verdict("wrong", "Try a hint, or a smaller case by hand.")
        scope, point = self._points[place]
        used = unknowns(sp.Tuple(*grid(scope, attempt).flat, *grid(scope, self._reference).flat))
        needed = scope.sizes | attempt.free_symbols | self._reference.free_symbols
        relevant = {u: value for u, value in point.items() if u in used or u in needed}
        fault = "differs from the answer" if all(v.is_real for v in values[place].flat) else "has no real value"
        return Verdict("wrong", f"It {fault} at {describe(relevant)}." if relevant else "")


def first_difference(mine: list[np.ndarray], expected: Iterable[np.ndarray], tolerance: float) -> int | None:
    for place, (a, b) in enumerate(zip(mine, expected, strict=True)):
        largest = max(map(abs, b.flat))
        floor = min(tolerance, FLOAT) * (largest if largest > EXACT else 1)  # so that rounding noise may stand for 0
        pairs = zip(a.flat, b.flat, strict=True)
        if a.shape != b.shape or not all(x.is_real and abs(x - y) <= tolerance * abs(y) + floor for x, y in pairs):
            return place
    return None


def in_words(shape: tuple[int, ...]) -> str:
    return ["one number or formula", "a vector of {} entries", "a {} by {} matrix"][len(shape)].format(*shape)
