"""`Answer`: a question as its author writes it, and the way to check an attempt from Python."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import sympy as sp

from ..judge.digits import DIGITS
from ..judge.last_line import LastLine
from ..judge.lines import Line
from ..judge.question import Question
from ..judge.trees import Tree, Undefined, Unreadable, free_names
from ..judge.verdict import Verdict
from .questions import Compiler, buttons, points_for, value_of
from .trees import Converter
from .values import in_sympy, is_condition, meant

LACKS_PROPERTY = "It does not have the property that the question asks for."


class Callback(LastLine):
    """Hands the last line to the author's own `test`, which only a notebook can run."""

    def __init__(self, question: Question, test: Callable[[Any], Any], originals: Mapping[str, Any]) -> None:
        super().__init__(question.data, question.trial)
        self.test, self.originals, self.is_unique = test, originals, False
        self.given_in_sympy: Any = None

    def unmet(self, tree: Tree) -> str | None:
        try:
            self.trial.evaluators[0].finite(tree)  # sympy would try to work out 9^9^9^9
        except Undefined:
            return "It has no value that can be tested."
        attempt = self.given_in_sympy if self.given_in_sympy is not None else in_sympy(tree, self.originals)
        ours = {s: self.originals[s.name] for s in attempt.atoms(sp.Symbol) if s.name in free_names(tree)}
        exact = {decimal: meant(decimal) for decimal in attempt.atoms(sp.Float)}
        outcome = self.test(attempt.xreplace(exact | ours).doit())
        return None if outcome and not isinstance(outcome, str) else outcome or LACKS_PROPERTY


class Answer:
    """`Answer(reference).check(attempt)` returns a verdict, whose `.correct` is a bool. See docs/answers.md."""

    def __init__(
        self,
        reference: Any,
        *,
        given: Sequence[Any] = (),
        where: Mapping[sp.Basic, Any] | None = None,
        symbols: Sequence[Any] = (),
        slips: Sequence[tuple[Any, str]] = (),
        working: Sequence[Any] = (),
        label: str = "",
        bound: Literal["", "<", "<=", ">", ">="] = "",
        digits: int = 0,
        advice: str = "",
        requires: Callable[[Any], Sequence[tuple[Any, str]]] | None = None,
        test: Callable[[Any], Any] | None = None,
    ) -> None:
        self.reference = value_of(reference)
        self.slips = [(value_of(slip), message) for slip, message in slips]
        converter = Converter(where or {})
        for symbol in symbols:
            converter.declare(symbol)
        self._compiler = compiler = Compiler(converter, self.reference, label)
        self._data: dict[str, Any] = {
            "kind": "condition" if is_condition(self.reference) else "value",
            "reference": compiler.formula(self.reference).tree,
            "shape": compiler.shape,
            "variable": compiler.variable,
            "slips": [[compiler.formula(slip).tree, message] for slip, message in self.slips],
            "requires": compiler.requirements(requires) if requires else [],
            "given": [converter.condition(hypothesis) for hypothesis in given],
            "working": [key for symbol in working if (key := converter.declare(symbol))],
            "label": label,
            "bound": bound,
            "digits": digits,
            "advice": advice,
        }
        for key in where or {}:
            converter.declare(key)
        self._finish(converter, test)

    def _finish(self, converter: Converter, test: Callable[[Any], Any] | None) -> None:
        converter.closed, data = True, self._data
        # Answers list their symbols in an order that says nothing about the reference.
        converter.symbols = dict(sorted(converter.symbols.items(), key=lambda item: item[1]["tex"].lower().strip("\\")))
        data["symbols"], data["buttons"] = converter.symbols, buttons(converter.symbols)
        data["points"] = points_for(converter, data["given"], data["reference"], data["kind"] == "condition")
        if not data["points"]:
            raise ValueError("The reference is too large, or too sensitive to rounding, to be tested.")
        self._question = Question(data, DIGITS)
        if test:
            self._question.last_line = Callback(self._question, test, converter.originals)
        if (test or data["requires"] or data["working"]) and not self.check(self.reference):
            raise ValueError(f"The reference fails its own test. {self.check(self.reference).detail}")

    @staticmethod
    def choice(options: Mapping[str, str | Literal[True]]) -> "Answer":
        """Each option's text, with True for the right one and a reason for each of the others."""
        return Choice(options)

    def data(self) -> dict[str, Any]:
        """The question as JSON can hold it, for the page, the worksheets and the marking."""
        if isinstance(self._question.last_line, Callback):
            raise ValueError("Only a notebook can run test=. State the conditions with requires=.")
        return self._data

    def check(self, attempt: Any = ...) -> Verdict:
        """Judge typed mathematics, or a number, list, array or sympy object. It never raises."""
        try:
            return self._question.check(attempt) if isinstance(attempt, str) else self._check_value(attempt)
        except Unreadable as fault:
            return Verdict("unreadable", str(fault))
        except Exception as error:  # whatever was given, the notebook must go on
            return Verdict("unreadable", f"Evaluating it raised {type(error).__name__}.")

    def _check_value(self, attempt: Any) -> Verdict:
        value = value_of(attempt)
        if value is None:
            return Verdict("not attempted", "Put your answer in place of the dots, and run the cell again.")
        line = Line("", self._compiler.formula(value))
        if not isinstance(callback := self._question.last_line, Callback):
            return self._question.judge([line])
        callback.given_in_sympy = value
        try:
            return self._question.judge([line])
        finally:
            callback.given_in_sympy = None


class Choice(Answer):
    def __init__(self, options: Mapping[str, str | Literal[True]]) -> None:
        right = [text for text, reply in options.items() if reply is True]
        if len(right) != 1 or not all(options.values()) or not 2 <= len(options) <= 8:
            raise ValueError("A choice has 2 to 8 options. One is True, and each of the others has a reason.")
        self.reference = right[0]
        self.slips = [(text, reply) for text, reply in options.items() if reply is not True]
        replies = ["" if reply is True else reply for reply in options.values()]
        self._data = {"kind": "choice", "choices": list(options), "replies": replies, "buttons": [], "slips": []}
        self._question = Question(self._data, DIGITS)

    def _check_value(self, attempt: Any) -> Verdict:
        return self._question.check("" if attempt is ... or attempt is None else str(attempt))
