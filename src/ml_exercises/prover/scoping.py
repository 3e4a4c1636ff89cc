"""Refuse names that the prover, which tells symbols apart by name, could read otherwise than a person would."""

from collections.abc import Iterable
from typing import Any

import sympy as sp

from .names import NAMED, RANGING, address, free_uses, name_of, outer_range, parts
from .objects import DerivationError
from .setting import Setting


def check_names(setting: Setting) -> None:
    check_one_meaning(part for part, bound in setting.parts if name_of(part) not in bound)
    for formula in setting.scopes():
        check_one_meaning(part for part, bound in parts(*formula) if name_of(part) in bound)
    for part, bound in setting.parts:
        if isinstance(part, NAMED):
            check_real(part)
            check_not_captured(part, bound, setting)
        elif isinstance(part, RANGING):
            check_index(outer_range(part)[1][0], setting)
        if isinstance(part, sp.MatrixSymbol | sp.Identity | sp.ZeroMatrix | sp.OneMatrix):
            check_fixed_shape(part, bound)


def check_one_meaning(uses: Iterable[Any]) -> None:
    first_uses: dict[str, sp.Basic] = {}
    for use in uses:
        if not isinstance(use, NAMED):
            continue
        root, arguments = address(use)
        first = first_uses.setdefault(root.name, use)
        first_root, first_arguments = address(first)
        if root != first_root:
            raise DerivationError(f"Two different symbols are called {root.name}, and would print alike.")
        if len(arguments) != len(first_arguments):
            raise DerivationError(f"{root.name} is used with different numbers of arguments, in {first} and {use}.")


def check_real(use: sp.Basic) -> None:
    if not use.is_Matrix and (not use.is_commutative or use.is_real is False):
        raise DerivationError(f"{use} is declared to be something other than a real number.")


def check_not_captured(use: sp.Basic, bound: frozenset[str], setting: Setting) -> None:
    """After "let s = a[i]", a reader takes the s in a sum over i to change with i."""
    if name_of(use) in bound:
        return
    for inside in setting.behind(use):
        if name_of(inside) in bound:
            raise DerivationError(
                f"The definition of {name_of(use)} depends on {inside}, and is used where {inside} is an index or an "
                f"argument. Make {inside} an argument of {name_of(use)}."
            )


def check_index(index: sp.Basic, setting: Setting) -> None:
    if name_of(index) in map(name_of, [*setting.lengths, *setting.sizes]):
        raise DerivationError(f"The index {index} is named like a size.")


def check_fixed_shape(matrix: sp.MatrixExpr, bound: frozenset[str]) -> None:
    for size in free_uses(sp.Tuple(*matrix.shape)):
        if name_of(size) in bound:
            raise DerivationError(f"The index or argument {size} is named like a size of {matrix}.")
