"""The kind of number that the evaluator computes with, and how closely two such numbers must agree."""

from __future__ import annotations

import math

from .trees import TooLarge, Undefined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LARGEST_LOGARITHM = 690  # of a float. Every kind of number stops there, so that all give the same verdicts.


class Numbers:
    def __init__(
        self, make: Callable[[Any], Any], library: Any, rounding: float, tolerance: float, step: str, rough: float
    ) -> None:
        self.make, self.library = make, library
        self.rounding = make(rounding)  # a sum this small beside its terms is zero
        self.tolerance = tolerance  # two results this close are equal
        self.step = make(step)  # of a difference quotient
        self.rough = rough  # the tolerance where a difference quotient is involved
        self.zero, self.one = make("0"), make("1")
        self.known: dict[str, Any] = {}

    def read(self, text: str) -> Any:
        if text not in self.known:
            above, _, below = text.partition("/")
            self.known[text] = self.make(above) / self.make(below or "1")
        return self.known[text]

    def constant(self, name: str) -> Any:
        return +getattr(self.library, name)

    def total(self, terms: list[Any]) -> Any:
        total = largest = self.zero
        for term in terms:
            total += term
            if term > largest:  # terms cancel only if some are positive
                largest = term
        return self.zero if abs(total) < self.rounding * largest else total

    def whole(self, value: Any) -> int | None:
        if not abs(value) < 1e15:
            return None
        nearest = math.floor(float(value) + 0.5)
        return nearest if value == nearest or abs(value - nearest) <= self.tolerance else None

    def divide(self, above: Any, below: Any) -> Any:
        if below == 0:
            raise Undefined("it divides by zero")
        return above / below

    def power(self, base: Any, exponent: Any) -> Any:
        if base == 0:
            if exponent < 0:
                raise Undefined("it divides by zero")
            return self.one if exponent == 0 else self.zero
        if not 1e-300 < abs(base) < 1e300 or not abs(exponent * math.log(float(abs(base)))) < LARGEST_LOGARITHM:
            raise TooLarge
        whole = self.whole(exponent)
        if base < 0 and whole is None:
            raise Undefined("it takes a root of a negative number")
        return base ** (exponent if whole is None else whole)

    def call(self, name: str, value: Any) -> Any:
        if not abs(value) < (LARGEST_LOGARITHM if name in ("exp", "sinh", "cosh") else 1e300):
            if name == "exp" and value < 0:
                return self.zero
            raise TooLarge
        if name == "log" and value <= 0:
            raise Undefined("it takes the logarithm of a number that is not positive")
        if name == "sqrt" and value < 0:
            raise Undefined("it takes a root of a negative number")
        if name in ("floor", "ceil"):
            whole = self.whole(value)
            return self.make(getattr(self.library, name)(value) if whole is None else whole)
        return getattr(self.library, name)(value)


FLOATS = Numbers(float, math, rounding=1e-14, tolerance=1e-10, step="1e-4", rough=1e-5)
