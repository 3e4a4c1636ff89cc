"""A normal form for translated expressions: a sum of products of symbols, irreducible sums, logarithms and so on."""

from collections.abc import Callable
from functools import cache
from itertools import permutations
from typing import Any

import sympy as sp

from .rules import Rule
from .scalars import Exp, Index, Log, Total, WholePower, summed


class Symmetric(sp.Indexed):
    """An entry of a symmetric matrix, which keeps its subscripts sorted however they are renamed."""

    def __new__(cls, base: sp.IndexedBase, *indices: sp.Expr) -> "Symmetric":
        return super().__new__(cls, base, *sorted(indices, key=sp.default_sort_key))


def distribute(e: sp.Expr) -> sp.Expr:
    """Multiply out. Unlike `expand`, this leaves denominators and the insides of functions as they are."""
    if e.is_Add:
        return sp.Add(*map(distribute, e.args))
    is_power_of_sum = e.is_Pow and e.exp.is_Integer and e.exp > 1 and e.base.is_Add
    factors = [e.base] * e.exp if is_power_of_sum else sp.Mul.make_args(e)
    if len(factors) == 1 or not any(f.is_Add or distribute(f) != f for f in factors):
        return e
    first, rest = distribute(factors[0]), distribute(sp.Mul(*factors[1:]))
    return sp.Add(*(distribute(a * b) for a in sp.Add.make_args(first) for b in sp.Add.make_args(rest)))


def factored(e: sp.Expr) -> sp.Expr:
    """Factor e as a ratio of polynomials in its other parts."""

    def parts(e: sp.Expr) -> set[sp.Expr]:
        if e.is_Add or e.is_Mul or e.is_Rational or (e.is_Pow and e.exp.is_Integer):
            return set().union(*map(parts, e.args))
        return {e}

    masks = {part: sp.Symbol(f"x{k}") for k, part in enumerate(sp.ordered(parts(e)))}
    return sp.factor(e.xreplace(masks)).xreplace({mask: part for part, mask in masks.items()})


class Normaliser:
    def __init__(self, entails: Callable[[sp.Basic], bool]) -> None:
        self.entails = entails
        self.symmetric: dict[sp.IndexedBase, Index] = {}  # within the range of that index
        self.rules: list[Rule] = []
        self.normal = cache(self.rewrite)

    def learn(self, equation: sp.Eq, indices: list[Index], isolate: bool) -> None:
        """Use a hypothesis inside sums, to replace the largest term of its left side."""
        if states_symmetry(equation, indices):
            self.symmetric[equation.lhs.base] = indices[0]
        elif not (left := self.normal(equation.lhs)).is_number:
            if isolate:
                rule = Rule.isolating(left, equation.rhs, indices, self.entails)
            else:
                rule = Rule.as_written(left, equation.rhs, indices)
            if rule.is_usable:
                self.rules.append(rule)
        self.normal.cache_clear()

    def rewrite(self, e: sp.Basic) -> sp.Basic:
        if isinstance(e, Total):
            return self.add_up(*e.opened())
        if e == sp.E:
            return Exp(1)
        if not e.args or isinstance(e, sp.IndexedBase):
            return e
        arguments = [self.normal(argument) for argument in e.args]
        special: dict[Any, Callable[..., sp.Expr]] = {
            sp.Indexed: self.entry,
            Symmetric: self.entry,
            sp.log: self.logarithm,
            Log: self.logarithm,
            sp.exp: self.exponential,
            Exp: self.exponential,
            sp.Pow: self.power,
            WholePower: self.whole_power,
        }
        if e.func in special:
            return special[e.func](*arguments)
        if isinstance(e, sp.sin | sp.cos) and arguments[0].is_Add:
            return self.normal(sp.expand_trig(e.func(*arguments), deep=False))
        return distribute(e.func(*arguments)) if isinstance(e, sp.Expr) else e.func(*arguments)

    def entry(self, base: sp.IndexedBase, *place: sp.Expr) -> sp.Indexed:
        is_symmetric = base in self.symmetric and all(self.within(k, self.symmetric[base]) for k in place)
        return (Symmetric if is_symmetric else sp.Indexed)(base, *place)

    def exponential(self, argument: sp.Expr) -> sp.Expr:
        terms = (term.as_coeff_Mul() for term in sp.Add.make_args(argument))
        factors = (self.normal(t.args[0] ** c) if t.func is Log else Exp(t) ** c for c, t in terms)
        return distribute(sp.Mul(*factors))

    def power(self, base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
        if not exponent.is_Rational:
            return self.normal(Exp(exponent * Log(base)))
        is_polynomial = exponent.is_Integer and exponent > 0
        return distribute((base if is_polynomial else factored(base)) ** exponent)

    def whole_power(self, base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
        if exponent.is_Integer or self.entails(base > 0):
            return self.power(base, exponent)
        if base.is_Mul or (base != -1 and self.entails(base < 0)):
            factors = base.args if base.is_Mul else (-base, sp.S.NegativeOne)
            return distribute(sp.Mul(*(self.whole_power(factor, exponent) for factor in factors)))
        if base.is_Pow and base.exp.is_Integer:
            return self.power(self.whole_power(base.base, exponent), base.exp)
        return self.split_exponent(base, exponent)

    def split_exponent(self, base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
        """z^(2k + 1) as z³ (z^(k - 1))², if k >= 1. Where z may be 0, no part may have a negative exponent."""
        constant, terms = exponent.as_coeff_add()
        multiples = {}
        for count, term in (term.as_coeff_Mul() for term in terms):
            least = 1 if self.entails(term >= 1) else 0
            constant += count * least
            multiples[term - least] = count
        numbers = [constant, *multiples, *multiples.values()]
        is_whole = all(number.is_integer for number in numbers)
        if not is_whole or not self.entails(sp.Ne(base, 0) | sp.And(*(number >= 0 for number in numbers))):
            return WholePower(base, exponent)
        factors = (WholePower(base, term) ** count for term, count in multiples.items())
        return distribute(self.power(base, constant) * sp.Mul(*factors))

    def logarithm(self, argument: sp.Expr) -> sp.Expr:
        """Split off the factors whose sign is proved. What is left is positive, because the whole is."""
        result, rest = sp.S.Zero, sp.S.One
        for factor in sp.Mul.make_args(factored(argument)):
            base, power = (factor, sp.S.One) if factor.is_Rational else factor.as_base_exp()
            if base.is_Rational and base != 0:
                result += power * sum(k * Log(prime) for prime, k in sp.factorrat(abs(base)).items())
                rest *= sp.sign(base)
            elif isinstance(base, Exp):
                result += power * base.args[0]
            elif sign := next((s for s in (1, -1) if self.entails(s * base > 0)), 0):
                result, rest = result + power * Log(sign * base), rest * sign**power
            else:
                rest *= factor
        return distribute(result if rest == 1 else result + Log(rest))

    def within(self, value: sp.Expr, index: Index) -> bool:
        same_range = isinstance(value, Index) and value.size == index.size
        return same_range or bool(value.is_integer and self.entails((value >= 1) & (value <= index.size)))

    def add_up(self, body: sp.Expr, indices: list[Index]) -> sp.Expr:
        return sp.Add(*(self.add_up_product(term, indices) for term in sp.Add.make_args(self.normal(body))))

    def add_up_product(self, term: sp.Expr, indices: list[Index]) -> sp.Expr:
        simpler = self.merge_or_pick(term, indices) or self.apply_rule(term, indices)
        return self.add_up(*simpler) if simpler else separated(term, indices)

    def merge_or_pick(self, term: sp.Expr, indices: list[Index]) -> tuple[sp.Expr, list[Index]] | None:
        """Merge an inner sum into this one, or let a Kronecker delta pick out one term."""
        for base, power in term.as_powers_dict().items():
            if not (power.is_Integer and power > 0 and base.has(*indices)):
                continue
            if isinstance(base, Total):
                body, inner = base.opened()
                return term / base * body, indices + inner
            for index, value in permutations(base.args) if isinstance(base, sp.KroneckerDelta) else ():
                if index in indices and not value.has(index) and self.within(value, index):
                    return term.xreplace({index: value}), [k for k in indices if k != index]
        return None

    def apply_rule(self, term: sp.Expr, indices: list[Index]) -> tuple[sp.Expr, list[Index]] | None:
        return next((result for rule in self.rules for result in rule.applied(term, indices, self.within)), None)


def states_symmetry(equation: sp.Eq, indices: list[Index]) -> bool:
    left, right = equation.args
    if not (left.is_Indexed and left.rank == len(indices) == 2 and set(left.indices) == set(indices)):
        return False
    return bool(right == left.base[left.indices[::-1]] and indices[0].size == indices[1].size)


def separated(term: sp.Expr, indices: list[Index]) -> sp.Expr:
    """The sum of a product, with factors that share no index in separate sums."""
    groups: list[tuple[sp.Expr, list[Index]]] = [(factor, []) for factor in sp.Mul.make_args(term)]
    for index in indices:
        inside = [(body, summed_over) for body, summed_over in groups if body.has(index)]
        merged = sp.Mul(*(body for body, _ in inside)), [index, *(k for _, summed_over in inside for k in summed_over)]
        groups = [group for group in groups if group not in inside] + [merged if inside else (index.size, [])]
    return distribute(sp.Mul(*(summed(*group) for group in groups)))
