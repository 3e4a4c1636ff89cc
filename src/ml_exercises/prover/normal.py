"""A normal form for translated expressions: a sum of products of symbols, irreducible sums, logarithms and so on."""

from collections.abc import Callable
from functools import cache
from itertools import permutations, product

import sympy as sp

from .sums import Index, Total, subscripts, summed


class Exp(sp.Function):
    """An exponential that sympy leaves alone; likewise Log."""

    is_positive = True


class Log(sp.Function):
    is_real = True


class Symmetric(sp.Indexed):
    """An entry of a symmetric matrix, which keeps its subscripts sorted however they are renamed."""

    def __new__(cls, base: sp.IndexedBase, *indices: sp.Expr) -> "Symmetric":
        return super().__new__(cls, base, *sorted(indices, key=sp.default_sort_key))


def distribute(e: sp.Expr) -> sp.Expr:
    """Multiply out. Unlike `expand`, this leaves denominators and the insides of functions as they are."""
    if e.is_Add:
        return sp.Add(*map(distribute, e.args))
    factors = [e.base] * e.exp if e.is_Pow and e.exp.is_Integer and e.exp > 1 and e.base.is_Add else sp.Mul.make_args(e)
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
        self.rules: list[tuple[sp.Expr, list[Index], list[Index], sp.Expr]] = []
        self.normal = cache(self.rewrite)

    def learn(self, equation: sp.Eq, indices: list[Index]) -> None:
        """Use a hypothesis inside sums, to replace the largest term of its left side."""
        left, right = equation.args
        if left.is_Indexed and left.rank == len(indices) == 2 and right == left.base[left.indices[::-1]]:
            if set(left.indices) == set(indices) and indices[0].size == indices[1].size:
                self.symmetric[left.base] = indices[0]
        elif not (left := self.normal(left)).is_number:
            term = max(sp.ordered(sp.Add.make_args(left)), key=lambda t: (t.has(Total), sp.count_ops(t)))
            coefficient, pattern = term.as_coeff_Mul()
            pattern, inner = pattern.opened() if isinstance(pattern, Total) else (pattern, [])
            if pattern.has(sp.Indexed) and all(power > 0 for power in pattern.as_powers_dict().values()):
                self.rules.append((pattern, indices, inner, (right - left + term) / coefficient))
        self.normal.cache_clear()

    def rewrite(self, e: sp.Basic) -> sp.Basic:
        if isinstance(e, Total):
            return self.add_up(*e.opened())
        if e == sp.E:
            return Exp(1)
        if not e.args or isinstance(e, sp.IndexedBase):
            return e
        arguments = [self.normal(argument) for argument in e.args]
        if isinstance(e, sp.Indexed) and e.rank == 2 and e.base in self.symmetric:
            inside = all(self.within(k, self.symmetric[e.base]) for k in e.indices)
            return (Symmetric if inside else sp.Indexed)(*arguments)
        if isinstance(e, sp.log | Log):
            return self.logarithm(arguments[0])
        if isinstance(e, sp.exp | Exp):
            terms = (term.as_coeff_Mul() for term in sp.Add.make_args(arguments[0]))
            return distribute(
                sp.Mul(*(self.normal(t.args[0] ** c) if t.func is Log else Exp(t) ** c for c, t in terms))
            )
        if isinstance(e, sp.sin | sp.cos) and arguments[0].is_Add:
            return self.normal(sp.expand_trig(e.func(*arguments), deep=False))
        if e.is_Pow and not arguments[1].is_Rational:
            return self.normal(Exp(arguments[1] * Log(arguments[0])))
        if e.is_Pow and not (arguments[1].is_Integer and arguments[1] > 0):
            arguments[0] = factored(arguments[0])
        return distribute(e.func(*arguments)) if isinstance(e, sp.Expr) else e.func(*arguments)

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
        powers = term.as_powers_dict()
        for base, power in powers.items():
            if isinstance(base, Total) and power.is_Integer and power > 0 and base.has(*indices):
                body, inner = base.opened()
                return self.add_up(term / base * body, indices + inner)
            for index, value in permutations(base.args) if isinstance(base, sp.KroneckerDelta) else ():
                if index in indices and not value.has(index) and self.within(value, index):
                    return self.add_up(term.xreplace({index: value}), [k for k in indices if k != index])
        for pattern, free, inner, replacement in self.rules:
            if not pattern.atoms(sp.IndexedBase) <= term.atoms(sp.IndexedBase):
                continue
            for used, values in product(permutations(indices, len(inner)), product(subscripts(term), repeat=len(free))):
                match = dict(zip(inner + free, used + values, strict=True))
                found = pattern.xreplace(match)
                if (
                    all(powers.get(base, 0) >= power > 0 for base, power in found.as_powers_dict().items())
                    and not sp.Tuple(term / found, *values).has(*used)
                    and all(match[k].size == k.size for k in inner)
                    and all(self.within(match[k], k) for k in free)
                ):
                    return self.add_up(
                        term / found * replacement.xreplace(match), [k for k in indices if k not in used]
                    )
        # Factors that share no index go into separate sums.
        groups: list[tuple[sp.Expr, list[Index]]] = [(factor, []) for factor in sp.Mul.make_args(term)]
        for index in indices:
            inside = [group for group in groups if group[0].has(index)]
            merged = sp.Mul(*(body for body, _ in inside)), [index, *(k for _, ks in inside for k in ks)]
            groups = [group for group in groups if group not in inside] + [merged if inside else (index.size, [])]
        return distribute(sp.Mul(*(summed(*group) for group in groups)))
