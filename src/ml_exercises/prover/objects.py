"""The few objects that sympy lacks. None evaluates itself, so each is displayed as it was written."""

from dataclasses import dataclass
from typing import Any

import sympy as sp


class DerivationError(Exception):
    """A step is false, is undefined somewhere, or is beyond the checker."""


class Inert:
    def doit(self, **hints: Any) -> "Inert":  # matrix arithmetic calls doit() on every operand
        return self


class Scalar(Inert, sp.Expr):
    is_commutative = is_real = True

    def __new__(cls, *args: Any) -> "Scalar":
        return sp.Expr.__new__(cls, *(sp.sympify(arg, strict=True) for arg in args))


class Inner(Scalar):
    """`Inner(u, v)`: the inner product of two column vectors."""


class SquaredNorm(Scalar):
    """`SquaredNorm(v)`: the sum of the squared entries of a vector or a matrix."""

    is_nonnegative = True


class Entry(Scalar):
    """`Entry(v, i)` or `Entry(A, i, j)`, counting from 1."""


class Gradient(Inert, sp.MatrixExpr):
    """`Gradient(f, x)`: a column for a scalar f; for a vector f, the matrix whose row i is the gradient of f_i."""

    @property
    def shape(self) -> tuple[sp.Expr, sp.Expr]:
        function, variable = self.args
        return (function.rows, variable.rows) if function.is_Matrix else variable.shape


class VectorSum(Inert, sp.MatrixExpr):
    """`VectorSum(term, (i, 1, m))`: a sum of vectors or matrices, which `sympy.Sum` would take for a scalar."""

    shape = property(lambda self: self.args[0].shape)


class Member(Inert, sp.MatrixExpr):
    shape = property(lambda self: self.args[0].shape)


class Vectors:
    """`x = Vectors("x", n)`: a family of vectors `x[i]`, each with n entries."""

    def __init__(self, name: str, size: sp.Expr | int) -> None:
        self.symbol = sp.MatrixSymbol(name, size, 1)

    def __getitem__(self, index: sp.Expr | int) -> Member:
        return Member(self.symbol, index)

    __iter__ = None  # without this, Python would iterate through __getitem__ for ever


@dataclass(frozen=True)
class ForAll:
    """`ForAll(condition, (i, 1, m))`: a hypothesis on every index. Nest it for two indices."""

    condition: Any
    limits: tuple[Any, Any, Any]


def decimal(number: sp.Float) -> str:
    """The digits that a float is printed with, and stands for exactly: 0.1 is one tenth."""
    is_double = sp.Float(float(number)) == number  # which compares their precisions too
    return repr(float(number)) if is_double else str(number)
