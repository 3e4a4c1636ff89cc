"""The scalars that only translated formulas hold: above all, sums of symbolic length."""

from functools import cmp_to_key
from itertools import permutations

import sympy as sp


class Index(sp.Dummy):
    """An arbitrary whole number from 1 to `size`."""

    def __new__(cls, size: sp.Expr) -> "Index":
        index = super().__new__(cls, "i", integer=True, positive=True)
        index.size = size
        return index


class Total(sp.Expr):
    """`Total(body, (i, size), ...)`. Indices are renamed by depth, so an inner sum never captures an outer index."""

    is_commutative = is_real = True

    def __new__(cls, body: sp.Expr, *limits: tuple[sp.Symbol, sp.Expr]) -> "Total":
        depth = 1 + max((inner.depth for inner in body.atoms(Total)), default=0)
        names = [sp.Symbol(f"#{depth}.{k}", integer=True, positive=True) for k in range(len(limits))]

        def renamed(order: tuple[tuple[sp.Symbol, sp.Expr], ...]) -> sp.Tuple:
            indices, sizes = zip(*order, strict=True)
            return sp.Tuple(body.xreplace(dict(zip(indices, names, strict=True))), *zip(names, sizes, strict=True))

        total = sp.Expr.__new__(cls, *min(map(renamed, permutations(limits)), key=cmp_to_key(sp.Basic.compare)))
        total.depth = depth
        return total

    @property
    def body(self) -> sp.Expr:
        return self.args[0]

    @property
    def limits(self) -> tuple[sp.Tuple, ...]:
        return self.args[1:]

    def opened(self) -> tuple[sp.Expr, list[Index]]:
        """The body at fresh indices, and those indices."""
        fresh = {name: Index(size) for name, size in self.limits}
        return self.body.xreplace(fresh), list(fresh.values())


class Exp(sp.Function):
    """An exponential that sympy leaves alone; likewise Log."""

    is_positive = True


class Log(sp.Function):
    is_real = True


class WholePower(sp.Function):
    """A base of any sign, to a whole power that is not a number. Every other such power has a positive base."""

    is_real = True


def summed(body: sp.Expr, indices: list[Index]) -> sp.Expr:
    return Total(body, *((index, index.size) for index in indices)) if indices else body


def outermost(e: sp.Basic, kind: type, skip: tuple[type, ...] = (Total,)) -> list[sp.Basic]:
    """The parts of e of one kind, in a fixed order, without looking inside them or inside `skip`."""
    if isinstance(e, (kind, *skip)):
        return [e] if isinstance(e, kind) else []
    return list(dict.fromkeys(part for arg in e.args for part in outermost(arg, kind, skip)))


def is_free(e: sp.Basic) -> bool:
    """Whether e holds none of the names that a Total gives its indices."""
    return not any(symbol.name.startswith("#") for symbol in e.atoms(sp.Symbol))


def subscripts(e: sp.Basic) -> list[sp.Expr]:
    """The whole-number subscripts in e, leaving out those that a sum inside e binds."""
    found = {index for item in e.atoms(sp.Indexed) for index in item.indices if index.is_integer}
    return list(sp.ordered(filter(is_free, found)))
