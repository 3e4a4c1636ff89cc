"""Decide whether hypotheses imply a scalar condition. "No" means only that no proof was found."""

from collections.abc import Mapping
from functools import cache
from itertools import product

import sympy as sp

from .normal import Normaliser, distribute, factored
from .scalars import Index, Total, is_free, outermost, subscripts, summed
from .solver import Encoding


class Prover:
    def __init__(self, signs: Mapping[str, type[sp.Rel]]) -> None:
        self.signs = signs  # of the names whose symbols do not carry theirs
        self.entails = cache(self.decide)
        self.forms = Normaliser(self.entails)
        self.hypotheses: list[tuple[list[Index], sp.Basic]] = []
        self.facts: dict[sp.Basic, list[Index]] = {}

    def assume(self, indices: list[Index], condition: sp.Basic) -> None:
        """Take the condition as true for all values of the indices."""
        for fact in (self.forms.normal(condition), *self.signs_of_sums(condition)):
            self.facts[fact] = indices
        if isinstance(condition, sp.Eq) and (indices or condition.has(Total)):
            self.learn(indices, condition, isolate=False)
        self.hypotheses.append((indices, condition))
        self.entails.cache_clear()

    def learn(self, indices: list[Index], equation: sp.Eq, isolate: bool) -> None:
        """Rewrite sums by the equation, without telling z3 of it."""
        self.forms.learn(equation, indices, isolate)
        # The new rule changes normal forms, and earlier hypotheses must still be recognised.
        self.facts |= {self.forms.normal(earlier): arbitrary for arbitrary, earlier in self.hypotheses}
        self.entails.cache_clear()

    def is_identity(self, equation: sp.Eq) -> bool:
        """A quick test, by normal forms alone."""
        return bool(self.forms.normal(equation.lhs - equation.rhs) == 0)

    def decide(self, claim: sp.Basic, by_terms: bool = True) -> bool:
        claim = sp.sympify(claim)
        goal = self.forms.normal(claim)
        if isinstance(goal, sp.Eq):
            goal = sp.Eq(factored(goal.lhs - goal.rhs).as_numer_denom()[0], 0)
        if goal == sp.true or self.follows(goal, []):
            return True
        signs = self.signs_of_sums(claim) + (self.signs_of_sums(self.as_one_sum(claim)) if by_terms else [])
        return bool(signs) and self.follows(goal, signs)

    def follows(self, goal: sp.Basic, extra: list[sp.Basic]) -> bool:
        facts = [*extra, *(fact for fact, indices in self.facts.items() if not indices)]
        places = subscripts(sp.Tuple(goal, *facts))
        for fact, indices in self.facts.items():
            for values in product(places, repeat=len(indices)) if indices else ():
                match = dict(zip(indices, values, strict=True))
                in_range = sp.And(*((value >= 1) & (value <= k.size) for k, value in match.items()))
                facts.append(sp.Or(~in_range, fact.xreplace(match)))
        facts += self.declared_signs(sp.Tuple(goal, *facts))
        return Encoding([*facts, sp.Not(goal, evaluate=False)]).is_contradictory()

    def declared_signs(self, e: sp.Basic) -> list[sp.Basic]:
        uses = sp.ordered(filter(is_free, e.atoms(sp.Symbol, sp.Indexed))) if self.signs else ()
        named = ((use.base.name if use.is_Indexed else use.name, use) for use in uses if not isinstance(use, Index))
        return [self.signs[name](use, 0) for name, use in named if name in self.signs]

    def signs_of_sums(self, e: sp.Basic) -> list[sp.Basic]:
        """A sum has any sign that all of its terms have. Sums under a condition may be undefined, and are skipped."""
        facts = []
        for total in outermost(e, Total, skip=(sp.Piecewise, sp.Or, sp.Not)):
            term, _ = total.opened()
            for weak, strict in (sp.Ge, sp.Gt), (sp.Le, sp.Lt):
                if self.entails(weak(term, 0), by_terms=False):  # nested, that search grows exponentially
                    relation = strict if self.entails(strict(term, 0), by_terms=False) else weak
                    facts.append(relation(self.forms.normal(total), 0))
        return facts

    def as_one_sum(self, claim: sp.Basic) -> sp.Basic:
        """The difference of the two sides as a single sum, so that they can be compared term by term."""
        terms = sp.Add.make_args(distribute(claim.lhs - claim.rhs)) if isinstance(claim, sp.Rel) else ()
        totals = list(map(single_sum_in, terms))
        if not any(totals):
            return sp.true
        [(_, size)] = next(filter(None, totals)).limits
        shared, body = Index(size), sp.S.Zero
        for term, total in zip(terms, totals, strict=True):
            index, length = total.limits[0] if total else (None, None)
            body += term / total * total.body.xreplace({index: shared}) if total and length == size else term / size
        return summed(body, [shared])


def single_sum_in(term: sp.Expr) -> Total | None:
    """A factor that is a sum over one index."""
    return next((f for f in sp.Mul.make_args(term) if isinstance(f, Total) and len(f.limits) == 1), None)
