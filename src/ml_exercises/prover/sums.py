"""Sums of symbolic length, stored so that the names of their indices do not matter."""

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

    def opened(self) -> tuple[sp.Expr, list[Index]]:
        """The body at fresh indices, and those indices."""
        fresh = {name: Index(size) for name, size in self.args[1:]}
        return self.args[0].xreplace(fresh), list(fresh.values())


def summed(body: sp.Expr, indices: list[Index]) -> sp.Expr:
    return Total(body, *((index, index.size) for index in indices)) if indices else body


def outermost(e: sp.Basic, kind: type, skip: tuple[type, ...] = (Total,)) -> list[sp.Basic]:
    """The parts of e of one kind, in a fixed order, without looking inside them or inside `skip`."""
    if isinstance(e, (kind, *skip)):
        return [e] if isinstance(e, kind) else []
    return list(dict.fromkeys(part for arg in e.args for part in outermost(arg, kind, skip)))


def subscripts(e: sp.Basic) -> list[sp.Expr]:
    """The whole-number subscripts in e, leaving out those that a sum inside e binds."""
    found = {index for item in e.atoms(sp.Indexed) for index in item.indices if index.is_integer}
    return list(sp.ordered(index for index in found if not any(s.name[0] == "#" for s in index.atoms(sp.Symbol))))
