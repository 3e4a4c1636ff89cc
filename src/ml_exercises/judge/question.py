"""A question, from plain data, and the verdict on an attempt at it. docs/answers.md describes the data."""

from __future__ import annotations

import math

from .latex import SIGNS, Printer
from .lines import Line, Reader
from .matrices import agree, entries
from .shapes import Formula, in_words
from .trees import TooLarge, Undefined, Unreadable, free_names, has, inverts
from .trial import DECIMALS, Trial
from .verdict import Verdict
from .vocabulary import Vocabulary
from .working import align, first_false_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .evaluator import Evaluator
    from .numbers import Numbers
    from .trees import Tree
    from .trial import Failure

DEFAULTS: dict[str, Any] = {
    "kind": "value",
    "symbols": {},
    "reference": None,
    "shape": None,
    "given": [],
    "points": [{"seed": 0, "spread": "small", "values": {}}],
    "slips": [],
    "requires": [],
    "working": [],
    "label": "",
    "bound": "",
    "digits": 0,
    "advice": "",
    "variable": None,
}
ROUNDED = 0.02  # the relative error of a number with two digits
TESTED = "Each line agrees with the one above. The lines were tested with numbers, not proved."


def in_prose(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else items[0]


class Question:
    def __init__(self, data: dict[str, Any], numbers: Numbers) -> None:
        self.data = data = {**DEFAULTS, **data}
        self.reference, self.symbols = data["reference"], data["symbols"]
        self.vocabulary = Vocabulary(self.symbols, data["shape"])
        self.trial = Trial(self.symbols, data["given"], data["points"], numbers)
        used = {node[1] for node in self.trial.all_nodes([self.reference or ["and"]]) if node[0] == "name"}
        spare = [key for key, symbol in self.symbols.items() if key not in used and "definition" not in symbol]
        self.reader = Reader(self.vocabulary, data["label"], tuple(spare))
        self.is_constant, self.is_unique = not used, not data["requires"]
        self.expected: dict[Evaluator, Any] = {}  # the reference's values at the stored points

    def preview(self, text: str) -> Verdict:
        """How the text is read, and nothing about whether it is right."""
        return self.respond(text, lambda lines: Verdict("read"))

    def check(self, text: str) -> Verdict:
        return self.respond(text, self.judge)

    def respond(self, text: str, judge: Callable[[list[Line]], Verdict]) -> Verdict:
        reading: list[str] = []
        try:
            if lines := self.read(text):
                reading = self.typeset(lines)
                verdict = judge(lines)
            else:
                verdict = Verdict("not attempted", "Type your answer first.")
        except Unreadable as fault:
            verdict = Verdict("unreadable", str(fault), span=fault.span)
        except RecursionError:
            verdict = Verdict("unreadable", "That has too many operations inside one another.")
        verdict.reading = reading
        return verdict

    def read(self, text: str) -> list[Line]:
        typed = " ".join(line for line in text.splitlines() if not line.lstrip().startswith("#")).strip()
        if not typed.strip(".… "):
            return []
        if self.data["kind"] == "choice":
            return [Line("", Formula(["choice", self.chosen(typed)]))]
        tokens = self.reader.tokens(text)
        if not tokens:
            return []
        if self.data["kind"] == "condition":
            return [Line("", Formula(self.reader.condition(tokens, self.data["variable"])))]
        lines = self.reader.lines(tokens)
        align(lines, self.data["shape"])
        return lines

    def typeset(self, lines: list[Line]) -> list[str]:
        if self.data["kind"] == "choice":
            return [rf"\text{{({chr(97 + lines[0].formula.tree[1])})}}"]
        printer = Printer(self.symbols)
        signs = ["" if lines[0].sign == "=" else lines[0].sign, *[line.sign for line in lines[1:]]]
        formulas = [printer.latex(line.formula.tree) for line in lines]
        return [f"{SIGNS[sign]} {tex}".strip() for sign, tex in zip(signs, formulas, strict=True)]

    def chosen(self, text: str) -> int:
        """An option is given by its letter, by its text, or by the words that only it begins with."""
        options = [option.lower().strip("(). ") for option in self.data["choices"]]
        letters = [chr(97 + k) for k in range(len(options))]
        wanted = " ".join(text.lower().split()).strip("(). ")
        for k, (letter, option) in enumerate(zip(letters, options, strict=True)):
            if wanted in (letter, option, f"{letter}) {option}", f"{letter}. {option}"):
                return k
        starting = [k for k, option in enumerate(options) if option.startswith((wanted + ",", wanted + ":"))]
        if len(starting) != 1:
            raise Unreadable(f"Type the letter of one option: {', '.join(letters)}.")
        return starting[0]

    def judge(self, lines: list[Line]) -> Verdict:
        """The verdict on lines that have been read. It raises `Unreadable` if they cannot be tested."""
        last = lines[-1]
        if self.data["kind"] == "choice":
            reply = self.data["replies"][last.formula.tree[1]]
            return Verdict("wrong", reply) if reply else Verdict("right")
        self.trial.renew()
        if last.formula.shape != self.data["shape"]:
            expected, found = in_words(self.data["shape"]), in_words(last.formula.shape)
            raise Unreadable(f"Expected {expected}, but this is {found}.", last.span)
        if (false_line := first_false_line(self.trial, lines)) is not None:
            return false_line
        objection = self.unfinished(last) or self.misdirected(lines)
        verdict = Verdict("wrong", objection) if objection else self.final(last.formula.tree)
        if len(lines) > 1:
            verdict.detail = f"{verdict.detail} {TESTED}".strip()
        return verdict

    def unfinished(self, last: Line) -> str | None:
        """Why the last line only restates the question, if it does."""
        tree, shape = last.formula.tree, self.data["shape"]
        if has(tree, "slope") and not has(self.reference, "slope"):
            return "That restates the question. Work the derivative out."
        if inverts(tree) and not inverts(self.reference) and shape and shape[0] == shape[1]:
            return "Work the inverse out: the last line should hold none."
        if names := [self.vocabulary.typed.get(key, key) for key in self.data["working"] if key in free_names(tree)]:
            return f"Go on until the last line is free of {in_prose(names)}."
        return None

    def misdirected(self, lines: list[Line]) -> str | None:
        bound, sign = self.data["bound"], lines[0].sign
        if sign in ("", "=") or sign == bound:
            return None
        if not bound:
            return "The question asks for a value, not a bound."
        if sign[0] == bound[0]:
            return "Look again at whether equality is possible."
        return "The inequality points the wrong way."

    def final(self, tree: Tree) -> Verdict:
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
            cure = f"Give {self.data['digits']} significant digits." if self.data["digits"] else ""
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
        pairs = list(zip(entries(mine), entries(expected), strict=True))
        if tolerance == ROUNDED:
            return [abs(a - b) <= (ROUNDED * abs(b) or DECIMALS) for a, b in pairs]
        if self.data["digits"]:
            units = [10 ** (math.floor(math.log10(abs(b) or 1)) + 1 - self.data["digits"]) for _, b in pairs]
            return [abs(a - b) <= 0.501 * unit for (a, b), unit in zip(pairs, units, strict=True)]
        return agree(mine, expected, tolerance, unit=0 if self.is_constant else 1)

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
