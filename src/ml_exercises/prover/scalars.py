"""The scalars that only translated formulas hold: above all, sums of symbolic length."""

from collections.abc import Iterator, Sequence
from functools import cmp_to_key
from itertools import groupby, permutations, product

import sympy as sp

Limit = tuple[sp.Symbol, sp.Expr]  # an index, and the size that it runs up to


class Index(sp.Dummy):
    """An arbitrary whole number from 1 to `size`."""

    def __new__(cls, size: sp.Expr) -> "Index":
        index = super().__new__(cls, "i", integer=True, positive=True)
        index.size = size
        return index


class Total(sp.Expr):
    """`Total(body, (i, size), ...)`. Indices are renamed by depth, so an inner sum never captures an outer index."""

    is_commutative = is_real = True

    def __new__(cls, body: sp.Expr, *limits: Limit) -> "Total":
        depth = 1 + max((inner.depth for inner in body.atoms(Total)), default=0)
        names = [sp.Symbol(f"#{depth}.{k}", integer=True, positive=True) for k in range(len(limits))]

        def renamed(order: Sequence[Limit]) -> sp.Tuple:
            indices, sizes = zip(*order, strict=True)
            return sp.Tuple(body.xreplace(dict(zip(indices, names, strict=True))), *zip(names, sizes, strict=True))

        total = sp.Expr.__new__(cls, *min(map(renamed, orders(body, limits)), key=cmp_to_key(sp.Basic.compare)))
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


def orders(body: sp.Expr, limits: Sequence[Limit]) -> Iterator[list[Limit]]:
    """The orders of a sum's indices to choose from. Only indices that subscript the same things need to be swapped."""
    entries = body.atoms(sp.Indexed) if len(limits) > 1 else set()

    def role(limit: Limit) -> list[tuple[str, int]]:
        index, _ = limit
        return sorted(
            (entry.base.name, place if type(entry) is sp.Indexed else 0)  # a symmetric entry sorts its subscripts
            for entry in entries
            for place, subscript in enumerate(entry.indices)
            if subscript == index
        )

    alike = [permutations(group) for _, group in groupby(sorted(limits, key=role), role)]
    return ([limit for group in choice for limit in group] for choice in product(*alike))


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
