"""The verdict on the last line of an attempt, and the words that say what is wrong with it."""

from __future__ import annotations

import math

from .matrices import agree, entries
from .trees import TooLarge, Undefined, Unreadable, free_names, has
from .trial import DECIMALS, ROUNDED
from .verdict import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .evaluator import Evaluator
    from .trees import Tree
    from .trial import Failure, Trial


def in_prose(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else items[0]


class LastLine:
    def __init__(self, data: dict[str, Any], trial: Trial) -> None:
        self.data, self.trial, self.reference = data, trial, data["reference"]
        self.is_constant = not (self.reference and free_names(self.reference))
        self.is_unique = not data["requires"]
        self.expected: dict[Evaluator, Any] = {}  # the reference's values at the stored points

    def verdict(self, tree: Tree) -> Verdict:
        failure = self.difference(tree, self.reference) if self.is_unique else self.unmet(tree)
        if failure is None:
            return Verdict("right")
        if message := self.slip_message(tree):
            return Verdict("wrong", message)
        if isinstance(failure, str):
            return Verdict("wrong", failure)
        if self.data["kind"] == "condition":
            return self.wrong_condition(tree, failure)
        if has(tree, "decimal") and self.difference(tree, self.reference, ROUNDED) is None:
            cure = f"It must be right to {self.data['digits']} significant digits." if self.data["digits"] else ""
            return Verdict("close", cure or "This looks rounded. Give it exactly, as in 1/3 or sqrt(2).")
        return self.wrong_value(tree, failure)

    def slip_message(self, tree: Tree) -> str:
        for slip, message in self.data["slips"]:
            try:
                if self.difference(tree, slip) is None:
                    return message
            except Unreadable:  # the attempt is wrong all the same
                break
        return ""

    def target(self, evaluator: Evaluator, tree: Tree) -> Any:
        if tree is self.reference and evaluator in self.expected:
            return self.expected[evaluator]
        try:
            value = evaluator.finite(tree)
        except Undefined:  # then this point says nothing about the attempt
            raise TooLarge from None
        if tree is self.reference and evaluator in self.trial.evaluators:
            self.expected[evaluator] = value
        return value

    def matches(self, mine: Any, expected: Any, tolerance: float) -> list[bool]:
        if self.data["kind"] == "condition":
            return [mine == expected]
        if tolerance != ROUNDED and not self.data["digits"]:
            return agree(mine, expected, tolerance, unit=0 if self.is_constant else 1)
        pairs = list(zip(entries(mine), entries(expected), strict=True))
        if tolerance == ROUNDED:
            return [abs(a - b) <= (ROUNDED * abs(b) or DECIMALS) for a, b in pairs]
        units = [10 ** (math.floor(math.log10(abs(b) or 1)) + 1 - self.data["digits"]) for _, b in pairs]
        return [abs(a - b) <= 0.501 * unit for (a, b), unit in zip(pairs, units, strict=True)]

    def difference(self, tree: Tree, target: Tree, tolerance: float = 0) -> Failure | None:
        exact = self.trial.tolerance([tree, target])

        def agrees(evaluator: Evaluator) -> bool:
            expected = self.target(evaluator, target)
            return all(self.matches(evaluator.finite(tree), expected, tolerance or exact))

        return self.trial.first_failure(agrees, [tree, target], exact)

    def unmet(self, tree: Tree) -> str | None:
        """For an answer that is not unique: the message of the first condition that the attempt fails."""
        for condition, message in self.data["requires"]:

            def holds(evaluator: Evaluator, condition: Tree = condition) -> bool:
                parts = entries(evaluator.finite(tree))
                return evaluator.finite(condition, {f"_{k}": part for k, part in enumerate(parts)})

            if failure := self.trial.first_failure(holds, [tree], self.trial.tolerance([tree, condition])):
                has_no_value = failure.cause and self.trial.case(failure, [tree])[1] == [None]
                return f"It has no value: {failure.cause}." if has_no_value else message
        return None

    def wrong_condition(self, tree: Tree, failure: Failure) -> Verdict:
        advice = self.data["advice"]
        if self.data["variable"]:  # a case would name an end of the interval
            same_ends = self.difference(closed(tree), closed(self.reference)) is None
            ends = "The ends are right. Look again at whether each one belongs to the interval."
            return Verdict("wrong", ends if same_ends else advice or "At least one end is not right.")
        case, (mine, _) = self.trial.case(failure, [tree, self.reference])
        words = {True: "Yours holds here, and should not.", False: "Yours fails here, and should hold."}
        return Verdict("wrong", f"{advice} {words.get(mine, 'Yours has no meaning here.')}".strip(), case)

    def wrong_value(self, tree: Tree, failure: Failure) -> Verdict:
        case, (mine, expected) = self.trial.case(failure, [tree, self.reference])
        if mine is None:
            return Verdict("wrong", f"It has no value{' here' * bool(case)}: {failure.cause}.", case)
        sentences = [self.wrong_entries(mine, expected, tree), self.data["advice"]]
        if not free_names(tree):  # a case would tell the reader that the answer is not a constant
            return Verdict("wrong", " ".join(filter(None, sentences)) or "Go over your steps.")
        return Verdict("wrong", " ".join(filter(None, [*sentences, "It differs from the answer here."])), case)

    def wrong_entries(self, mine: Any, expected: Any, tree: Tree) -> str:
        """Which entries of a list are wrong. A vector of general size has no such list."""
        shape = self.data["shape"]
        if not shape or any(size[0] != "number" for size in shape):
            return ""
        columns, right = len(mine[0]), self.matches(mine, expected, self.trial.tolerance([tree, self.reference]))
        if not any(right):
            return "No entry is right yet."
        wrong = [k for k, is_right in enumerate(right) if not is_right]
        places = [f"({k // columns + 1}, {k % columns + 1})" if columns > 1 else str(k + 1) for k in wrong[:6]]
        places += ["others"] * (len(wrong) > 6)
        return f"Entry {places[0]} is wrong." if len(places) == 1 else f"Entries {in_prose(places)} are wrong."


def closed(tree: Tree) -> Tree:
    """A condition, with each strict inequality made weak."""
    if tree[0] == "relation":
        return ["relation", {"<": "<=", ">": ">="}.get(tree[1], tree[1]), *tree[2:]]
    return [tree[0], *[closed(part) for part in tree[1:]]]
