"""An answer that is given in Python, as a number, a list, an array or sympy; and a tree as sympy, for `test=`."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
import sympy as sp
from sympy.logic.boolalg import BooleanFunction

from ..judge.trees import Tree, Unreadable
from ..judge.trial import DECIMALS
from .trees import CALLS

MOST_ENTRIES = 1000
FUNCTIONS = {name: function for function, name in CALLS.items()} | {"log": sp.log, "sqrt": sp.sqrt}
BUILDERS = {
    "add": sp.Add,
    "multiply": sp.Mul,
    "negate": lambda value: -value,
    "divide": lambda above, below: above / below,
    "power": sp.Pow,
    "row": lambda *entries: list(entries),
    "rows": lambda *rows: sp.ImmutableMatrix(rows),
    "transpose": lambda matrix: matrix.T,
}


def is_condition(value: Any) -> bool:
    return isinstance(value, sp.Rel | BooleanFunction | sp.Interval)


def require_number(cell: Any) -> None:
    if isinstance(cell, bool) or not isinstance(cell, sp.Expr | int | float | np.number | Fraction):
        raise Unreadable(f"Expected numbers or formulas, in rows of one length, and not {type(cell).__name__}.")


def read(value: Any) -> sp.Basic:
    """A formula or number, or a matrix of them. None if there is a blank. Text is never evaluated."""
    if isinstance(value, sp.MatrixExpr) and not isinstance(value, sp.MatrixBase):
        return value
    if isinstance(value, list | tuple):  # each row of a matrix may be spelt its own way
        value = [list(row) if isinstance(row, sp.MatrixBase) else row for row in value]
    cells = np.array(value, dtype=object).squeeze()
    if any(cell is ... or cell is None for cell in cells.flat):
        return None
    if cells.ndim > 2 or not 0 < cells.size <= MOST_ENTRIES:
        raise Unreadable(f"Give a number, a formula, or a vector or matrix of 1 to {MOST_ENTRIES} entries.")
    for cell in cells.flat:
        require_number(cell)
    result = sp.ImmutableMatrix(cells.tolist()) if cells.ndim else sp.sympify(cells.item(), strict=True)
    if result.has(sp.nan, sp.oo, -sp.oo, sp.zoo, sp.I):
        raise Unreadable("The answer contains NaN, infinity or an imaginary number.")
    return result


def meant(decimal: Any) -> sp.Rational:
    """A small fraction if the decimal is that to twelve digits, as 1 / 3 is; otherwise the decimal as written."""
    written = Fraction(str(decimal))
    simple = written.limit_denominator(10_000)
    return sp.Rational(simple if abs(simple - written) <= DECIMALS * abs(written) else written)


def in_sympy(tree: Tree, originals: Mapping[str, Any]) -> Any:
    kind, *parts = tree
    if kind in ("number", "decimal"):
        return meant(parts[0]) if kind == "decimal" else sp.Rational(parts[0])
    if kind == "constant":
        return sp.pi if parts[0] == "pi" else sp.E
    if kind == "name" and len(parts) == 1:
        return originals[parts[0]]
    if kind == "call":
        return FUNCTIONS[parts[0]](*(in_sympy(part, originals) for part in parts[1:]))
    if kind not in BUILDERS:
        raise Unreadable("For this question, write the answer out entry by entry.")
    values = [in_sympy(part, originals) for part in parts]
    is_matrix = kind in ("add", "multiply") and any(value.is_Matrix for value in values)
    return ((sp.MatAdd if kind == "add" else sp.MatMul) if is_matrix else BUILDERS[kind])(*values)
