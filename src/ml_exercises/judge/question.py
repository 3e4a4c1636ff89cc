"""A question, from plain data, and the verdict on an attempt at it. docs/answers.md describes the data."""

from __future__ import annotations

from .last_line import LastLine, in_prose
from .latex import SIGNS, Printer
from .lines import Line, Reader
from .shapes import Formula, in_words
from .trees import ONE, Unreadable, free_names, has, inverts, number
from .trial import Trial
from .verdict import Verdict
from .vocabulary import Vocabulary
from .working import align, false_step, first_false_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .numbers import Numbers
    from .trees import Tree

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
TESTED = "Each line agrees with the one above. The lines were tested with numbers, not proved."


def misshapen(formula: Formula, shape: list[Tree] | None) -> str:
    message = f"Expected {in_words(shape)}, but this is {in_words(formula.shape)}."
    if shape and shape[0][0] == "number" and not formula.shape:
        return f"{message} Put commas between the entries."
    if not shape and formula.shape == [number(2), ONE] and not free_names(formula.tree):
        return f"{message} A decimal takes a point, as in 0.5."
    return message


class Question:
    def __init__(self, data: dict[str, Any], numbers: Numbers) -> None:
        self.data = data = {**DEFAULTS, **data}
        self.reference, self.symbols = data["reference"], data["symbols"]
        self.vocabulary = Vocabulary(self.symbols, data["shape"])
        self.trial = Trial(self.symbols, data["given"], data["points"], numbers)
        used = {node[1] for node in self.trial.all_nodes([self.reference or ["and"]]) if node[0] == "name"}
        spare = [key for key, symbol in self.symbols.items() if key not in used and "definition" not in symbol]
        self.reader = Reader(self.vocabulary, data["label"], tuple(spare))
        self.last_line = LastLine(data, self.trial)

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
            raise Unreadable(misshapen(last.formula, self.data["shape"]), last.span)
        if (false_line := first_false_line(self.trial, lines)) is not None:
            return false_line
        objection = self.unfinished(last) or self.misdirected(lines) or self.bounds_something_else(lines)
        verdict = Verdict("wrong", objection) if objection else self.last_line.verdict(last.formula.tree)
        if len(lines) > 1:
            verdict.detail = f"{verdict.detail} {TESTED}".strip()
        return verdict

    def unfinished(self, last: Line) -> str | None:
        """Why the last line only restates the question, if it does."""
        tree, shape = last.formula.tree, self.data["shape"]
        if tree[0] == "prime" or (has(tree, "slope") and not has(self.reference, "slope")):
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

    def bounds_something_else(self, lines: list[Line]) -> str | None:
        """Where K is to be bounded, 1/K <= 1/m^2 is true and ends well, but is no answer."""
        label, bound = self.data["label"], self.data["bound"]
        if not bound or label not in self.data["working"] or lines[0].sign or all(s.sign == "=" for s in lines[1:]):
            return None
        if false_step(self.trial, bound[0] + "=", ["name", label], lines[0].formula.tree, gaps_allowed=True):
            return f"That is not a bound on {label}. Start from {label}."
        return None
