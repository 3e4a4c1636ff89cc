"""Partial derivatives of translated formulas. sympy's own are wrong near a sum, and pass over kinks."""

from collections.abc import Callable
from dataclasses import dataclass

import sympy as sp

from .objects import DerivationError
from .scalars import Total, WholePower, summed

SMOOTH = (sp.Add, sp.Mul, sp.Pow, sp.exp, sp.log, sp.sin, sp.cos)


@dataclass(frozen=True)
class Differentiator:
    variable: sp.Symbol | sp.Indexed
    holds: Callable[[sp.Basic], bool]

    def __call__(self, e: sp.Expr) -> sp.Expr:
        root = self.variable.base if self.variable.is_Indexed else self.variable
        if not e.has(root):
            return sp.S.Zero
        if e == self.variable:
            return sp.S.One
        if e.is_Indexed and e.base == root and not sp.Tuple(*e.indices).has(root):
            return sp.Mul(*map(sp.KroneckerDelta, e.indices, self.variable.indices))
        if isinstance(e, Total):
            body, indices = e.opened()
            return summed(self(body), indices)
        return self.chain_rule(e) if isinstance(e, SMOOTH) else self.away_from_kinks(e)

    def avoid(self, smooth_where: sp.Basic, culprit: sp.Expr) -> None:
        if not self.holds(smooth_where):
            raise DerivationError(f"{culprit} may have no derivative: that needs {smooth_where}.")

    def chain_rule(self, e: sp.Expr) -> sp.Expr:
        if e.is_Pow and not e.exp.is_Integer:
            self.avoid(sp.Ne(e.base, 0), e)
        slots = [argument if argument.is_number else sp.Dummy(real=True) for argument in e.args]
        actual = {slot: argument for slot, argument in zip(slots, e.args, strict=True) if slot.is_Dummy}
        return sp.Add(*(e.func(*slots).diff(slot).xreplace(actual) * self(actual[slot]) for slot in actual))

    def away_from_kinks(self, e: sp.Expr) -> sp.Expr:
        first, *others = e.args
        if isinstance(e, sp.Abs):
            self.avoid(sp.Ne(first, 0), e)
            return sp.sign(first) * self(first)
        if isinstance(e, sp.Max | sp.Min):
            rival = e.func(*others)
            self.avoid(sp.Ne(first, rival), e)
            wins = first > rival if isinstance(e, sp.Max) else first < rival
            return sp.Piecewise((self(first), wins), (self(rival), True))
        if isinstance(e, WholePower):
            [exponent] = others
            self.avoid(sp.Ne(first, 0) | (exponent >= 1), e)
            return exponent * WholePower(first, exponent - 1) * self(first)
        raise DerivationError(f"{e} may have no derivative, or none that the checker can find.")
