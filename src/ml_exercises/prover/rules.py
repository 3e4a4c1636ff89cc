"""An equation among the hypotheses, as a rule that rewrites the terms of sums."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations, product

import sympy as sp

from .scalars import Index, Total, subscripts


@dataclass(frozen=True)
class Rule:
    """For all values of `free`, the sum of `pattern` over `inner` equals `replacement`."""

    pattern: sp.Expr
    free: list[Index]
    inner: list[Index]
    replacement: sp.Expr

    @classmethod
    def as_written(cls, left: sp.Expr, right: sp.Expr, free: list[Index]) -> "Rule":
        """Replace the largest term on the left wherever all its factors occur."""
        term = max(sp.ordered(sp.Add.make_args(left)), key=lambda t: (t.has(Total), sp.count_ops(t)))
        coefficient, pattern = term.as_coeff_Mul()
        pattern, inner = pattern.opened() if isinstance(pattern, Total) else (pattern, [])
        return cls(pattern, free, inner, (right - left + term) / coefficient)

    @classmethod
    def isolating(cls, left: sp.Expr, right: sp.Expr, free: list[Index], entails: Callable[[sp.Basic], bool]) -> "Rule":
        """Replace the term with the most entries, whatever scales it. On a hypothesis such as c v = H v, this loops."""
        term = max(sp.ordered(sp.Add.make_args(left)), key=lambda t: t.count(sp.Indexed))
        coefficient = pattern = sp.S.One
        inner: list[Index] = []
        for factor in sp.Mul.make_args(term):
            if not factor.has(*free) and entails(sp.Ne(factor, 0)):
                coefficient *= factor
            else:
                body, indices = factor.opened() if isinstance(factor, Total) else (factor, [])
                pattern, inner = pattern * body, inner + indices
        return cls(pattern, free, inner, (right - left + term) / coefficient)

    @property
    def is_usable(self) -> bool:
        powers = self.pattern.as_powers_dict().values()
        return self.pattern.has(sp.Indexed) and all(power.is_Rational and power > 0 for power in powers)

    def applied(
        self, term: sp.Expr, indices: list[Index], within: Callable[[sp.Expr, Index], bool]
    ) -> Iterator[tuple[sp.Expr, list[Index]]]:
        """Each way to rewrite the sum of a product over `indices`, as a new term and the indices that are left."""
        if not self.pattern.atoms(sp.IndexedBase) <= term.atoms(sp.IndexedBase):
            return
        powers = term.as_powers_dict()
        choices = permutations(indices, len(self.inner)), product(subscripts(term), repeat=len(self.free))
        for used, values in product(*choices):
            match = dict(zip(self.inner + self.free, used + values, strict=True))
            found = self.pattern.xreplace(match)
            if divides(found, powers) and not sp.Tuple(term / found, *values).has(*used) and self.fits(match, within):
                yield term / found * self.replacement.xreplace(match), [k for k in indices if k not in used]

    def fits(self, match: dict[Index, sp.Expr], within: Callable[[sp.Expr, Index], bool]) -> bool:
        return all(match[k].size == k.size for k in self.inner) and all(within(match[k], k) for k in self.free)


def divides(factor: sp.Expr, powers: dict[sp.Expr, sp.Expr]) -> bool:
    return all((powers.get(base, 0) - power).is_nonnegative for base, power in factor.as_powers_dict().items())
