"""Tests formulas at a question's points, and finds the first point at which a claim fails."""

from __future__ import annotations

from .evaluator import Evaluator, Work
from .kinks import Search
from .latex import Printer, value_in_latex
from .trees import TooLarge, Undefined, Unreadable, free_names, nodes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .numbers import Numbers
    from .points import Point
    from .trees import Symbols, Tree

WORK = 250_000  # for one verdict
ENOUGH_WORK, ENOUGH_POINTS = 12_000, 8  # a costly claim is tested at fewer points
DECIMALS = 1e-12  # a decimal counts as exact if it is right to twelve digits
ROUNDED = 0.02  # the relative error of a number with two digits


def has_kink(node: Tree) -> bool:
    if node[:2] == ["call", "delta"]:  # one between two indices has nothing to move
        return not all(name.startswith("_") for name in free_names(node))
    return node[0] == "relation" or (node[0] == "call" and node[1] in ("max", "min", "abs", "sign"))


class Failure:
    """Where a claim fails. `cause` is set if that is because something has no value there."""

    def __init__(self, evaluator: Evaluator, cause: str = "") -> None:
        self.evaluator, self.cause = evaluator, cause


class Trial:
    def __init__(self, symbols: Symbols, given: list[Tree], points: list[Point], numbers: Numbers) -> None:
        self.symbols, self.given, self.numbers, self.work = symbols, given, numbers, Work(WORK)
        self.evaluators = [self.at(point) for point in points]

    def at(self, point: Point) -> Evaluator:
        return Evaluator(self.symbols, point, self.numbers, self.work)

    def renew(self) -> None:
        self.work.left = WORK

    def all_nodes(self, trees: list[Tree]) -> list[Tree]:
        """Those of the trees, and of each definition that they use."""
        found, opened = [node for tree in trees for node in nodes(tree)], set()
        for node in found:
            if node[0] == "name" and node[1] not in opened and "definition" in self.symbols.get(node[1], {}):
                opened.add(node[1])
                found.extend(nodes(self.symbols[node[1]]["definition"]["body"]))
        return found

    def tolerance(self, trees: list[Tree]) -> float:
        kinds = {node[0] for node in self.all_nodes(trees)}
        if "slope" in kinds or "prime" in kinds:
            return max(self.numbers.rough, DECIMALS * ("decimal" in kinds))
        if "decimal" in kinds:
            return max(DECIMALS, self.numbers.tolerance * ("name" in kinds))
        return self.numbers.tolerance

    def near_kinks(self, trees: list[Tree]) -> Iterator[Evaluator]:
        branching = any(has_kink(node) for node in self.all_nodes(trees))
        starts = [evaluator.point for evaluator in self.evaluators if evaluator.point["spread"] == "mixed"]
        # Two conditions are already compared on both sides of their edges, so one search will do.
        count = 1 if len(trees) == 2 and trees[0][0] == "relation" else 2
        for start in starts[:count] if branching else ():
            for point in Search(self.symbols, self.numbers, trees, start).points(self.given):
                yield self.at(point)
        if len(trees) == 1 and trees[0][0] == "relation":  # a step of working that is an inequality
            for start in starts[:1]:
                for point in Search(self.symbols, self.numbers, trees, start).level_points(self.given):
                    yield self.at(point)

    def first_failure(
        self, holds: Callable[[Evaluator], bool], kinked: list[Tree], tolerance: float, gaps_allowed: bool = False
    ) -> Failure | None:
        """With `gaps_allowed`, having no value at a few points is no failure."""
        before, tested, skipped = self.work.left, 0, []
        for evaluator in self.evaluators:
            if tested >= ENOUGH_POINTS and before - self.work.left > ENOUGH_WORK:
                break
            failure = self.tried(holds, evaluator, tolerance)
            if failure and failure.cause and (gaps_allowed or failure.cause == "large"):
                skipped.append(failure)
            elif failure:
                return failure
            tested += 1
        if 2 * len(skipped) > tested:
            if skipped[0].cause == "large":
                raise Unreadable("That gives numbers that are too large to test.")
            return skipped[0]
        failures = (self.tried(holds, evaluator, tolerance) for evaluator in self.near_kinks(kinked))
        return next((f for f in failures if f and f.cause != "large" and not (f.cause and gaps_allowed)), None)

    @staticmethod
    def tried(holds: Callable[[Evaluator], bool], evaluator: Evaluator, tolerance: float) -> Failure | None:
        evaluator.tolerance, evaluator.gaps = tolerance, []
        try:
            return None if holds(evaluator) else Failure(evaluator)
        except TooLarge:
            return Failure(evaluator, "large")
        except Undefined as fault:
            return Failure(evaluator, str(fault))

    def case(self, failure: Failure, trees: list[Tree]) -> tuple[str, list[Any]]:
        """LaTeX for the values of the symbols that the trees use, and the trees' own values or None."""
        evaluator, results = self.at(failure.evaluator.point), []
        for tree in trees:
            try:
                results.append(evaluator.finite(tree))
            except Undefined:
                results.append(None)
        named = {name for tree in trees for name in free_names(tree)}  # the reader sees K, and not only its Φ
        printer, order, parts = Printer(self.symbols), list(self.symbols), []
        for key in sorted(evaluator.known, key=lambda key: order.index(key.split("|")[0])):
            name, *place = key.split("|")
            if "definition" not in self.symbols[name] or name in named:
                symbol = printer.latex(["name", name, *[["decimal", index] for index in place]])
                parts.append(f"{symbol} = {value_in_latex(evaluator.known[key])}")
        return r",\quad ".join(parts), results
