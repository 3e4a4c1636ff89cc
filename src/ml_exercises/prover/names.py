"""The names in a formula: what each one refers to, which are bound, and what a symbol's declaration says."""

from collections.abc import Iterator
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from .objects import Entry, ForAll, Member, VectorSum

SIGNS = {"positive": sp.Gt, "negative": sp.Lt, "nonnegative": sp.Ge, "nonpositive": sp.Le, "nonzero": sp.Ne}
NAMED = (sp.Symbol, sp.MatrixSymbol, sp.Indexed, Member, AppliedUndef)
RANGING = (sp.Sum, sp.Product, VectorSum, ForAll)


def address(e: sp.Basic) -> tuple[Any, tuple[sp.Expr, ...]]:
    """The named thing in `x`, `a[i]`, `f(z)` or `Entry(x[i], k)`, and its arguments."""
    if isinstance(e, Entry | Member | sp.Indexed):
        root, arguments = address(e.args[0])
        return root, (*arguments, *e.args[1:])
    return (e.func, e.args) if isinstance(e, AppliedUndef) else (e, ())


def name_of(e: sp.Basic) -> str:
    """The name at the root of e, or "" if it has none."""
    root, _ = address(e)
    return str(getattr(root, "name", ""))


def declared_sign(use: sp.Basic) -> str:
    """The strongest word of SIGNS in a symbol's declaration, or "". Besides "integer", a proof uses no other."""
    return next((sign for sign in SIGNS if getattr(use, f"is_{sign}")), "")


def outer_range(e: Any) -> tuple[Any, sp.Tuple]:
    """The body of a sum, a product or a ForAll, and its outermost (index, first, last)."""
    if isinstance(e, ForAll):
        body = e.condition if isinstance(e.condition, ForAll) else sp.sympify(e.condition, strict=True)
        return body, sp.Tuple(*e.limits)
    *inner, limits = e.args
    return e.func(*inner) if len(inner) > 1 else inner[0], limits


def operands(e: sp.Basic) -> tuple[sp.Basic, ...]:
    """The arguments of e, without the label that sympy keeps among them."""
    if isinstance(e, sp.MatrixSymbol):
        return tuple(e.shape)
    if isinstance(e, Member):
        return *e.args[1:], *e.shape
    return tuple(e.indices if isinstance(e, sp.Indexed) else e.args)


def parts(e: Any, bound: frozenset[str] = frozenset()) -> Iterator[tuple[Any, frozenset[str]]]:
    """e and everything in it, each with the names that are bound where it stands."""
    yield e, bound
    if isinstance(e, RANGING):
        body, (index, *ends) = outer_range(e)
        for end in ends:
            yield from parts(end, bound)
        for inside in index, body:
            yield from parts(inside, bound | {name_of(index)})
    else:
        for operand in operands(e):
            yield from parts(operand, bound)


def free_uses(e: Any, bound: frozenset[str] = frozenset()) -> list[sp.Basic]:
    """The symbols, entries of families and calls of functions in e, apart from indices and parameters."""
    return [part for part, names in parts(e, bound) if isinstance(part, NAMED) and name_of(part) not in names]
