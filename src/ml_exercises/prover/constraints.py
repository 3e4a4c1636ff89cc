"""Hypotheses as constraints for z3: the plain evaluator, run on unknowns in place of numbers."""

from fractions import Fraction
from typing import Any

from ..judge.digits import DIGITS
from ..judge.evaluator import Evaluator
from ..judge.numbers import Numbers
from ..judge.trees import Tree


class Beyond(Exception):
    """z3 knows only polynomials. Any other hypothesis is met by drawing until it holds."""


def text(value: Any) -> str:
    if isinstance(value, Term):
        return value.text
    above, below = Fraction(value).as_integer_ratio()
    return f"(- {text(-value)})" if above < 0 else f"(/ {above}.0 {below}.0)"


class Term:
    """A real number or a truth value, in the SMT-LIB language."""

    def __init__(self, head: str, *parts: Any) -> None:
        self.text = f"({head} {' '.join(map(text, parts))})" if parts else head

    def __add__(self, other: Any) -> "Term":
        return Term("+", self, other)

    def __sub__(self, other: Any) -> "Term":
        return Term("-", self, other)

    def __rsub__(self, other: Any) -> "Term":
        return Term("-", other, self)

    def __mul__(self, other: Any) -> Any:
        return Term("*", self, other) if other != 0 else other

    def __truediv__(self, other: Fraction) -> "Term":
        return Term("/", self, other)

    def __abs__(self) -> "Term":
        return Term("ite", Term(">=", self, 0), self, Term("-", self))

    __radd__, __rmul__ = __add__, __mul__


class Terms(Numbers):
    """Exact fractions and terms. A quotient or a root becomes a new unknown, with the facts that define it."""

    def __init__(self) -> None:
        super().__init__(Fraction, None, rounding=0, tolerance=0, step="1e-10", rough=0)
        self.unknowns: dict[str, tuple[str, bool]] = {}  # address -> z3's name, and whether it is whole
        self.facts: list[Term] = []

    def unknown(self, key: str = "", whole: bool = False) -> Term:
        name, _ = self.unknowns.setdefault(key or f"|{len(self.unknowns)}", (f"x{len(self.unknowns)}", whole))
        return Term("to_real", Term(name)) if whole else Term(name)

    def constant(self, name: str) -> Fraction:
        return Fraction(str(DIGITS.constant(name)))

    def total(self, terms: list[Any]) -> Any:
        return Term("+", 0, *terms) if any(isinstance(term, Term) for term in terms) else sum(terms, self.zero)

    def whole(self, value: Any) -> int | None:
        if isinstance(value, Term):
            raise Beyond
        return int(value) if value.denominator == 1 else None

    def divide(self, above: Any, below: Any) -> Any:
        if not isinstance(below, Term):
            return super().divide(above, below)
        reciprocal = self.unknown()
        self.facts.append(Term("=", reciprocal * below, 1))
        return above * reciprocal

    def power(self, base: Any, exponent: Any) -> Any:
        if isinstance(exponent, Term) or max(abs(exponent.numerator), exponent.denominator) > 12:
            raise Beyond
        if exponent.denominator > 1:
            root = self.unknown()
            self.facts += [Term(">=", root, 0), Term("=", Term("*", *[root] * exponent.denominator), base)]
            base = root
        count = abs(exponent.numerator)
        result = Term("*", 1, *[base] * count) if isinstance(base, Term) else base**count
        return self.divide(self.one, result) if exponent < 0 else result

    def call(self, name: str, value: Any) -> Any:
        if name == "sqrt":
            return self.power(value, Fraction(1, 2))
        if isinstance(value, Term):
            raise Beyond
        return Fraction(str(DIGITS.call(name, DIGITS.read(str(value)))))


class Constraints(Evaluator):
    """Each number that the point does not store is an unknown."""

    numbers: Terms

    def free(self, name: str, key: str) -> Any:
        if key in self.shifted:
            return self.shifted[key]
        stored = self.point["values"].get(key)
        return self.numbers.read(stored) if stored else self.numbers.unknown(key, self.symbols[name]["whole"])

    def on_call(self, tree: Tree, bound: dict[str, Any]) -> Any:
        name, (first, *others) = tree[1], self.parts(tree, 2, bound)
        if name in ("max", "min"):
            for other in others:
                first = Term("ite", Term(">" if name == "max" else "<", other, first), other, first)
            return first
        if name == "sign":
            return Term("ite", Term(">", first, 0), 1, Term("ite", Term("<", first, 0), -1, 0))
        if name == "delta":
            return Term("ite", Term("=", first, others[0]), 1, 0)
        return abs(first) if name == "abs" else self.numbers.call(name, first)

    def eliminate(self, matrix: Any) -> Any:
        raise Beyond

    def is_kink(self, from_left: Any, from_right: Any) -> bool:
        return False  # every point is checked with numbers afterwards

    def compare(self, relation: str, left: Any, right: Any) -> Term:
        return Term(relation, left, right)

    def every(self, truths: list[Any]) -> Term:
        return Term("and", Term("true"), *truths)

    def opposite(self, truth: Any) -> Term:
        return Term("not", truth)

    def on_and(self, tree: Tree, bound: dict[str, Any]) -> Term:
        return self.every(self.parts(tree, 1, bound))

    def on_or(self, tree: Tree, bound: dict[str, Any]) -> Term:
        return Term("or", Term("false"), *self.parts(tree, 1, bound))

    def on_cases(self, tree: Tree, bound: dict[str, Any]) -> Any:
        result = self.numbers.unknown()  # where no case applies
        for _, value, condition in tree[:0:-1]:
            chosen = self.value(value, bound)
            if isinstance(chosen, list):
                raise Beyond
            result = Term("ite", self.value(condition, bound), chosen, result)
        return result
