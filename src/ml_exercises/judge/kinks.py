"""Points on both sides of a formula's own kinks. No fixed set of points could tell x from min(x, 1000)."""

from __future__ import annotations

import math

from .evaluator import Evaluator, Work
from .points import moved
from .trees import Undefined, Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .numbers import Numbers
    from .points import Point
    from .trees import Symbols, Tree

SEARCH_WORK = 4000  # for each point that a search starts from
SECANT_STEPS = 4


def beside(root: float, whole: bool) -> list[str]:
    """The root and values on either side of it, whole numbers first, since the first to fail is shown."""
    wholes = [math.ceil(root) - 1, math.floor(root) + 1, round(2 * root)] if abs(root) < 1e9 else [2 * root, root / 2]
    nudge = 1e-3 * max(abs(root), 1e-3)
    values = [*wholes, round(root)] if whole else [*wholes, root, root - nudge, root + nudge]
    return [f"{value:.7g}" for value in values]


class Search:
    """Moves one number of a point at a time, to where the sign of one of the evaluator's `gaps` changes."""

    def __init__(self, symbols: Symbols, numbers: Numbers, trees: list[Tree], point: Point) -> None:
        self.symbols, self.numbers, self.trees, self.point = symbols, numbers, trees, point
        self.work = Work(SEARCH_WORK)
        self.unmoved: dict[str, Any] = {}  # the numbers at the point itself, which need not be drawn again

    def evaluated(self, values: dict[str, str]) -> Evaluator:
        evaluator = Evaluator(self.symbols, moved(self.point, values), self.numbers, self.work)
        evaluator.read = self.unmoved.copy()
        for key in values:
            del evaluator.read[key]
        try:
            for tree in self.trees:
                evaluator.finite(tree)
        except Undefined:  # the gaps up to there still count
            return evaluator
        return evaluator

    def gaps(self, key: str, value: float) -> list[float]:
        return [float(gap) for gap in self.evaluated({key: f"{value:.12g}"}).gaps]

    def root(self, key: str, which: int, trail: list[tuple[float, float]]) -> float | None:
        """By the secant method. Having crossed the kink is as good as having found it."""
        for _ in range(SECANT_STEPS):
            (x0, gap0), (x1, gap1) = trail[-2:]
            if not abs(gap1 - gap0) > 1e-9 * (abs(gap0) + 1e-3):
                return None
            x = x1 - gap1 * (x1 - x0) / (gap1 - gap0)
            gaps = self.gaps(key, x) if abs(x) < 1e100 else []
            if which >= len(gaps):
                return None
            if abs(gaps[which]) < 1e-9 * abs(gap0) + 1e-12 or gaps[which] * trail[0][1] < 0:
                return x
            trail.append((x, gaps[which]))
        return None

    def roots(self, key: str, start: float, gaps: list[float]) -> list[float]:
        pairs = enumerate(zip(gaps, self.gaps(key, start + 1), strict=False))
        found = [self.root(key, which, [(start, here), (start + 1, there)]) for which, (here, there) in pairs]
        return sorted({float(f"{root:.7g}") for root in found if root is not None})

    def level_points(self, given: list[Tree]) -> Iterator[Point]:
        """Every symbol that may be is 0, or else 1. Many inequalities are tight only where several numbers agree."""
        try:
            origin = self.evaluated({})
            origin.holds(given)
            self.unmoved = origin.read
            names = [name for name, symbol in self.symbols.items() if not symbol["whole"]]
            for level, sign in ("0", "0"), ("1", "+"):
                values: dict[str, str] = {}
                for name in [name for name in names if sign in self.symbols[name]["signs"]]:
                    more = values | {key: level for key in origin.read if key.split("|")[0] == name}
                    if more != values and self.evaluated(more).holds(given):
                        values = more
                yield moved(self.point, values)
        except Unreadable:  # the work is used up
            return

    def points(self, given: list[Tree]) -> Iterator[Point]:
        try:
            origin = self.evaluated({})
            self.unmoved = origin.read
            symbols = {key: self.symbols[key.split("|")[0]] for key in origin.read}
            gaps = [float(gap) for gap in origin.gaps]
            # Whole numbers come last, because a large size can use up the work.
            for key in sorted(symbols, key=lambda key: symbols[key]["whole"]) if gaps else ():
                roots = self.roots(key, float(origin.read[key]), gaps)
                for value in dict.fromkeys(value for root in roots for value in beside(root, symbols[key]["whole"])):
                    sign = "-" if float(value) < 0 else "+" if float(value) else "0"
                    # The caller will evaluate the trees there too, so that must be affordable.
                    if sign in symbols[key]["signs"] and self.evaluated({key: value}).holds(given):
                        yield moved(self.point, {key: value})
        except Unreadable:  # the work is used up
            return
