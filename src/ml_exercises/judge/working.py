"""Check my working: each line is tested against the line above it."""

from __future__ import annotations

from . import shapes
from .evaluator import ORDERS
from .latex import value_in_latex
from .lines import require_sized
from .matrices import agree, entries
from .trees import ONE, Unreadable, has
from .trial import ROUNDED
from .verdict import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .evaluator import Evaluator
    from .lines import Line
    from .shapes import Formula
    from .trees import Tree
    from .trial import Failure, Trial


def conformed(formula: Formula, shape: list[Tree] | None) -> Formula:
    """The formula as it is meant where this shape is expected. A row may stand for a column."""
    if formula.shape and shape and ONE in shape and formula.shape == shape[::-1]:
        return shapes.transpose(formula)
    return shapes.shaped_like(formula, shape)


def align(lines: list[Line], shape: list[Tree] | None) -> None:
    """Give every line the shape of the last, which is `shape` if the question names one."""
    lines[-1].formula = conformed(lines[-1].formula, shape)
    last = lines[-1].formula.shape
    for line in lines:
        line.formula = conformed(line.formula, last)
        if line.formula.shape != last:
            words = shapes.in_words(line.formula.shape), shapes.in_words(last)
            raise Unreadable(f"This line is {words[0]}, but the last is {words[1]}.", line.span)
        require_sized(line)


def false_step(trial: Trial, sign: str, above: Tree, below: Tree, gaps_allowed: bool) -> Failure | None:
    tolerance = trial.tolerance([above, below])

    def follows(evaluator: Evaluator) -> bool:
        left, right = evaluator.finite(above), evaluator.finite(below)
        ties = agree(right, left, tolerance)
        if sign == "!=":
            return not all(ties)
        for a, b, tie in zip(entries(left), entries(right), ties, strict=True):
            if not tie and (1 if a > b else -1) not in ORDERS[sign]:
                return False
            # A strict inequality fails only at an exact tie. Far out, rounding hides a true gap such as exp(-400).
            if sign in ("<", ">") and evaluator.point["spread"] != "wide" and trial.numbers.total([a, -b]) == 0:
                return False
        return True

    kinked = [above, below] if sign == "=" else [["relation", "<=", above, below]]
    return trial.first_failure(follows, kinked, tolerance, gaps_allowed)


def is_rounded(line: Line, left: Any, right: Any) -> bool:
    """As in 1/3 = 0.33."""
    if line.sign != "=" or left is None or right is None or not has(line.formula.tree, "decimal"):
        return False
    return all(agree(right, left, ROUNDED / 2, unit=0))  # `agree` allows twice its tolerance


def first_false_line(trial: Trial, lines: list[Line]) -> Verdict | None:
    for number in range(2, len(lines) + 1):
        above, line = lines[number - 2], lines[number - 1]
        trees = [above.formula.tree, line.formula.tree]
        failure = false_step(trial, line.sign, trees[0], trees[1], gaps_allowed=True)
        if failure:
            case, (left, right) = trial.case(failure, trees)
            if is_rounded(line, left, right):
                return Verdict("close", f"Line {number} looks rounded. Keep the exact value.", "", number, line.span)
            if left is None or right is None:
                number, line = (number - 1, above) if left is None else (number, line)
                return Verdict("wrong", f"Line {number} has no value: {failure.cause}.", case, number, line.span)
            values = rf"\text{{line {number - 1} is }} {{{value_in_latex(left)}}},\quad "
            values += rf"\text{{line {number} is }} {{{value_in_latex(right)}}}"
            detail = f"Line {number} does not follow from the line above. Here is a case that shows it."
            if number == 2 and trees[0][0] == "name":
                detail += " If line 1 is only a name for the answer, leave it out."
            return Verdict("wrong", detail, case + r";\quad " * bool(case) + values, number, line.span)
    return None
