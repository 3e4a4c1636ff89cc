"""Refuse a formula whose shapes do not fit. sympy checks only sizes that are numbers, and not inside its wrappers."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import sympy as sp
from sympy.logic.boolalg import BooleanAtom

from .names import address, name_of, outer_range
from .objects import DerivationError, Entry, ForAll, Inner, Member
from .setting import Definition
from .vocabulary import kind

Shape = tuple[sp.Expr, sp.Expr]
SCALAR = sp.S.One, sp.S.One  # a 1 × 1 matrix is a number too


class Shapes:
    def __init__(self, definitions: Mapping[str, Definition]) -> None:
        self.definitions = definitions
        self.of = cache(self.find)

    def find(self, e: sp.Basic) -> Shape:
        rows, columns = getattr(self, kind(e))(e)
        return rows, columns

    def size(self, written: Any) -> sp.Expr:
        """One form for all the ways to write a size, such as N and M + 1."""
        size = sp.sympify(written)
        defined = {s: self.size(self.definitions[s.name].body) for s in size.atoms(sp.Symbol) if self.is_plain(s)}
        return sp.expand(size.xreplace(defined))

    def is_plain(self, symbol: sp.Symbol) -> bool:
        return symbol.name in self.definitions and self.definitions[symbol.name].key.is_Symbol

    def same(self, first: Shape, second: Shape, culprit: Any) -> Shape:
        if first != second:
            raise DerivationError(f"Shapes {first} and {second} do not fit in {culprit}.")
        return first

    def scalars(self, culprit: Any, *operands: sp.Basic) -> Shape:
        for operand in operands:
            if self.of(operand) != SCALAR:
                raise DerivationError(f"{operand} has shape {self.of(operand)}, where {culprit} needs a scalar.")
        return SCALAR

    def square(self, matrix: sp.Basic, culprit: sp.Basic) -> Shape:
        rows, columns = self.of(matrix)
        if rows != columns:
            raise DerivationError(f"{matrix} has shape {rows, columns}, where {culprit} needs a square matrix.")
        return rows, columns

    def column(self, vector: sp.Basic, culprit: sp.Basic) -> sp.Expr:
        rows, columns = self.of(vector)
        if columns != 1:
            raise DerivationError(f"{vector} has shape {rows, columns}, where {culprit} needs a column.")
        return rows

    def check_definition(self, definition: Definition) -> None:
        key, body = self.of(definition.key), self.of(definition.body)
        if key != body:
            raise DerivationError(f"{definition.key} has shape {key}, but its definition has shape {body}.")

    def check_statement(self, claim: Any) -> None:
        """A step or a hypothesis. Only here may an equation be between matrices."""
        if isinstance(claim, ForAll):
            self.check_statement(self.ranging(claim))
        elif isinstance(claim, sp.And):
            for part in claim.args:
                self.check_statement(part)
        elif isinstance(claim, sp.Rel):
            left, right = map(self.of, claim.args)
            if left != right or (left != SCALAR and not isinstance(claim, sp.Eq)):
                raise DerivationError(f"Shapes {left} and {right} cannot be related by {claim.rel_op}.")
        else:
            self.check_condition(claim)

    def check_condition(self, condition: sp.Basic) -> None:
        if isinstance(condition, sp.And | sp.Or | sp.Not):
            for part in condition.args:
                self.check_condition(part)
        elif isinstance(condition, sp.Rel):
            self.scalars(condition, *condition.args)
        elif not isinstance(condition, BooleanAtom):
            raise DerivationError(f"{condition} is not a relation, so it is beyond the checker as a condition.")

    def ranging(self, e: Any) -> Any:
        body, limits = outer_range(e)
        if len(limits) != 3 or not isinstance(limits[0], sp.Symbol):
            raise DerivationError(f"A range is (index, first, last), and not {limits}.")
        self.scalars(limits, *limits)
        return body

    def named(self, e: sp.Basic) -> Shape:
        _, arguments = address(e)
        if arguments and name_of(e) in self.definitions:
            for argument, parameter in zip(arguments, self.definitions[name_of(e)].parameters, strict=False):
                self.same(self.of(argument), self.declared(parameter), e)
        elif any(self.of(argument) != SCALAR for argument in arguments):
            raise DerivationError(f"{e} takes a vector, so it needs a definition.")
        return self.declared(e)

    def declared(self, e: sp.Basic) -> Shape:
        if not e.is_Matrix:
            return SCALAR
        self.scalars(e, *map(sp.sympify, e.shape))
        return self.size(e.rows), self.size(e.cols)

    def arithmetic(self, e: sp.Basic) -> Shape:
        return self.scalars(type(e).__name__, *e.args)

    jump = quotient = power = held = number = arithmetic
    constant_matrix = declared

    def logarithm(self, e: sp.log) -> Shape:
        if len(e.args) > 1:
            raise DerivationError("A logarithm with a base is beyond the checker: write log(x) / log(base).")
        return self.arithmetic(e)

    def cases(self, e: sp.Piecewise) -> Shape:
        for value, condition in e.args:
            self.scalars("Piecewise", value)
            self.check_condition(condition)
        return SCALAR

    def total(self, e: sp.Basic) -> Shape:
        body = self.ranging(e)
        if bool(body.is_Matrix) != bool(e.is_Matrix):
            raise DerivationError("Add vectors with VectorSum, and scalars with sympy.Sum.")
        return self.of(body)

    def product(self, e: sp.Product) -> Shape:
        return self.scalars("Product", self.ranging(e))

    def variable(self, variable: sp.Basic) -> sp.Basic:
        if not isinstance(variable, sp.Symbol | sp.Indexed | sp.MatrixSymbol | Member | Entry) or not name_of(variable):
            raise DerivationError(f"Cannot differentiate by {variable}, which is not a symbol or an entry of one.")
        return variable

    def derivative(self, e: sp.Derivative) -> Shape:
        if not all(count.is_Integer for _, count in e.variable_count):
            raise DerivationError(f"The order of {e} must be a number.")
        return self.scalars("Derivative", e.expr, *map(self.variable, e.variables))

    def gradient(self, e: sp.Basic) -> Shape:
        function, variable = e.args
        if not self.variable(variable).is_Matrix:
            raise DerivationError(f"Gradient is by a vector; for {variable}, use Derivative.")
        outputs, inputs = self.column(function, e), self.column(variable, e)
        return (outputs, inputs) if function.is_Matrix else (inputs, sp.S.One)

    def inner(self, e: sp.Basic) -> Shape:
        if len(e.args) != (2 if isinstance(e, Inner) else 1):
            raise DerivationError("Inner takes two columns, and SquaredNorm one vector or matrix.")
        self.same(self.of(e.args[0]), self.of(e.args[-1]), e)
        if isinstance(e, Inner):
            self.column(e.args[0], e)
        return SCALAR

    def entry(self, e: Entry) -> Shape:
        matrix, *place = e.args
        if not matrix.is_Matrix or len(place) not in (1, 2):
            raise DerivationError(f"{e} must be Entry(vector, i) or Entry(matrix, i, j).")
        if len(place) == 1:
            self.column(matrix, e)
        self.of(matrix)
        return self.scalars(e, *place)

    def trace(self, e: sp.Trace | sp.Determinant) -> Shape:
        self.square(e.arg, e)
        return SCALAR

    determinant = trace

    def explicit_matrix(self, e: sp.MatrixBase) -> Shape:
        self.scalars("an entry of a matrix", *e.flat())
        return self.declared(e)

    def transpose(self, e: sp.Transpose) -> Shape:
        rows, columns = self.of(e.arg)
        return columns, rows

    def matrix_sum(self, e: sp.MatAdd) -> Shape:
        first, *others = map(self.of, e.args)
        for other in others:
            self.same(first, other, e)
        return first

    def matrix_product(self, e: sp.MatMul) -> Shape:
        self.scalars("a multiple of a matrix", *(factor for factor in e.args if not factor.is_Matrix))
        shapes = [self.of(factor) for factor in e.args if factor.is_Matrix]
        for left, right in zip(shapes, shapes[1:], strict=False):
            if left[1] != right[0]:
                raise DerivationError(f"Shapes {left} and {right} cannot be multiplied in {e}.")
        return shapes[0][0], shapes[-1][1]

    def matrix_power(self, e: sp.MatPow) -> Shape:
        if not e.exp.is_Integer:
            raise DerivationError(f"{e} is beyond the checker: the power of a matrix must be a whole number.")
        return self.square(e.base, e)
