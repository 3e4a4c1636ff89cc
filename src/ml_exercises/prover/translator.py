"""Write any formula entry by entry, as real scalars, and have the prover show that each part of it is defined."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

import sympy as sp

from .derivatives import Differentiator
from .inverses import Inverses, Square
from .names import address, declared_sign, name_of, outer_range
from .objects import DerivationError, Entry, ForAll, decimal
from .prover import Prover
from .scalars import Index, WholePower, summed
from .setting import Setting
from .vocabulary import kind

ONE = sp.S.One
LONGEST_SUM = 1000
HIGHEST_POWER = 1000
Value = Callable[..., sp.Expr]  # of a bound name, at a row and a column
QUOTIENTS = {
    sp.tan: lambda x: (sp.sin(x), sp.cos(x)),
    sp.sinh: lambda x: (sp.exp(x) - sp.exp(-x), 2),
    sp.cosh: lambda x: (sp.exp(x) + sp.exp(-x), 2),
    sp.tanh: lambda x: (sp.exp(2 * x) - 1, sp.exp(2 * x) + 1),
}


@dataclass(frozen=True)
class Translator:
    """Call it on a formula whose names and shapes are checked, and on a row and a column if that is a matrix."""

    setting: Setting
    prover: Prover
    inverses: Inverses
    fixed: Mapping[str, int]  # the listed sizes
    bound: Mapping[str, Value] = field(default_factory=dict)  # indices and parameters
    branch: sp.Basic = sp.true  # what the enclosing cases say
    varying: frozenset[str] = frozenset()  # the variables of the enclosing derivatives
    done: dict[tuple[sp.Basic, ...], sp.Basic] = field(default_factory=dict, init=False)  # empty in each new scope

    def __call__(self, e: sp.Basic, i: sp.Expr = ONE, j: sp.Expr = ONE) -> sp.Expr:
        if (e, i, j) not in self.done:
            self.done[e, i, j] = getattr(self, kind(e))(e, i, j)
        return self.done[e, i, j]

    def holds(self, condition: sp.Basic) -> bool:
        return self.prover.entails(sp.Or(sp.Not(self.branch), condition))

    def need(self, condition: sp.Basic, culprit: Any) -> None:
        if not self.holds(condition):
            raise DerivationError(f"{culprit} is not shown to be defined: that needs {condition}.")

    def varies(self, translated: sp.Basic) -> bool:
        return any(symbol.name in self.varying for symbol in translated.atoms(sp.Symbol))

    def refuse_if_varying(self, translated: sp.Basic, culprit: sp.Basic) -> None:
        if self.varies(translated):
            raise DerivationError(f"{culprit} may have no derivative, or none that the checker can find.")

    # Ranges

    def length(self, size: sp.Expr) -> sp.Expr:
        count = self(size)
        if not count.is_integer or count.has(Index) or (count.is_Integer and count > LONGEST_SUM):
            raise DerivationError(f"The size {size} must be an integer symbol, or a number up to {LONGEST_SUM}.")
        if not self.prover.entails(count >= 1):
            raise DerivationError(f"The size {size} is not shown to be at least 1.")
        return count

    def positions(self, size: sp.Expr) -> list[sp.Expr]:
        """Every position up to a size that is a number; one arbitrary position otherwise."""
        count = self.length(size)
        return [sp.Integer(k + 1) for k in range(count)] if count.is_Integer else [Index(count)]

    def cells(self, e: sp.Basic) -> list[tuple[sp.Expr, sp.Expr]]:
        rows, columns = map(self.positions, shape(e))
        return [(i, j) for i in rows for j in columns]

    def ranging(self, limits: sp.Tuple) -> Iterator[tuple[list[Index], "Translator"]]:
        """For each value of the index in (index, first, last): what is arbitrary in it, and a scope that has it."""
        index, first, last = limits
        if not self(first).is_integer:
            raise DerivationError(f"The range of {index} must start at an integer, and not at {first}.")
        for k in self.positions(last - first + 1):
            bound = {**self.bound, index.name: constant(k + self(first) - 1)}
            yield arbitrary(k), replace(self, bound=bound)

    def add_up(self, size: sp.Expr, term: Callable[[sp.Expr], sp.Expr]) -> sp.Expr:
        return sp.Add(*(summed(term(k), arbitrary(k)) for k in self.positions(size)))

    # Conditions

    def statements(self, claim: Any) -> Iterator[tuple[list[Index], sp.Basic]]:
        """A claim as scalar conditions, each with the indices for all values of which it is made."""
        if isinstance(claim, ForAll):
            body, limits = outer_range(claim)
            for outer, scope in self.ranging(limits):
                yield from ((outer + inner, condition) for inner, condition in scope.statements(body))
        elif isinstance(claim, sp.And):
            yield from (statement for part in claim.args for statement in self.statements(part))
        elif isinstance(claim, sp.Rel):
            for i, j in self.cells(claim.lhs):
                yield arbitrary(i, j), claim.func(self(claim.lhs, i, j), self(claim.rhs, i, j), evaluate=False)
        else:
            yield [], self.condition(claim)

    def condition(self, e: sp.Basic) -> sp.Basic:
        if isinstance(e, sp.Rel):
            return e.func(*map(self, e.args))
        return e.func(*map(self.condition, e.args)) if e.args else e

    # Names

    def named(self, e: sp.Basic, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        name, (_, arguments) = name_of(e), address(e)
        if name in self.bound:
            return self.bound[name](i, j)
        if name in self.fixed:
            return sp.Integer(self.fixed[name])
        place = () if not e.is_Matrix else (i,) if e.cols == 1 else (i, j)
        if name in self.setting.definitions:
            return self.defined(e, place, i, j)
        return unknown(name, self.flags(name), *map(self, arguments), *place)

    def flags(self, name: str) -> tuple[str, ...]:
        """What sympy may assume of a symbol. It would lose the kink of max(0, t) if it knew that t >= 0."""
        use = self.setting.unknowns[name]
        sign = declared_sign(use) if name not in self.setting.closed_variables else ""
        return tuple(filter(None, (sign, "integer" if use.is_integer else "")))

    def defined(self, e: sp.Basic, place: tuple[sp.Expr, ...], i: sp.Expr, j: sp.Expr) -> sp.Expr:
        definition, (_, arguments) = self.setting.definitions[name_of(e)], address(e)
        for argument in arguments:  # each must be defined, even if the body ignores it
            for cell in self.cells(argument):
                self(argument, *cell)
        values: list[Value] = [partial(self, argument) for argument in arguments]
        if isinstance(definition.key, Entry):
            values += map(constant, place)
            i = j = ONE  # the body is that one entry
        if len(values) != len(definition.parameters):
            raise DerivationError(f"{e} does not have the arguments that its definition has.")
        bound = dict(zip(map(name_of, definition.parameters), values, strict=True))
        return replace(self, bound=bound)(definition.body, i, j)

    # Scalars, which ignore the row and the column

    def number(self, e: sp.Expr, *_: sp.Expr) -> sp.Expr:
        return sp.Rational(decimal(e)) if e.is_Float else e

    def held(self, e: sp.UnevaluatedExpr, *_: sp.Expr) -> sp.Expr:
        return self(e.args[0])

    def arithmetic(self, e: sp.Expr, *_: sp.Expr) -> sp.Expr:
        return e.func(*map(self, e.args))

    def jump(self, e: sp.Expr, *_: sp.Expr) -> sp.Expr:
        value = self.arithmetic(e)
        self.refuse_if_varying(value, e)
        return value

    def quotient(self, e: sp.Function, *_: sp.Expr) -> sp.Expr:
        numerator, denominator = QUOTIENTS[e.func](self(e.args[0]))
        if isinstance(e, sp.tan):
            self.need(sp.Ne(denominator, 0), e)
        return numerator / denominator

    def logarithm(self, e: sp.log, *_: sp.Expr) -> sp.Expr:
        self.need(self(e.args[0]) > 0, e)
        return self.arithmetic(e)

    def power(self, e: sp.Pow, *_: sp.Expr) -> sp.Expr:
        base, exponent = self(e.base), self(e.exp)
        if exponent.is_Rational and max(abs(exponent.p), exponent.q) > HIGHEST_POWER:
            raise DerivationError(f"{e} is beyond the checker, which takes powers and roots up to {HIGHEST_POWER}.")
        if exponent.is_integer:
            self.need(sp.Or(exponent >= 0, sp.Ne(base, 0)), e)
            if not exponent.is_Integer:
                return WholePower(base, exponent)
        elif exponent.is_Rational and exponent > 0 and not self.varies(base):  # a derivative needs both sides of 0
            self.need(base >= 0, e)
        else:
            self.need(base > 0, e)
        return base**exponent

    def cases(self, e: sp.Piecewise, *_: sp.Expr) -> sp.Expr:
        pieces, scope = [], self
        for value, written in e.args:
            condition = scope.condition(written)
            self.refuse_if_varying(condition, e)
            pieces.append((replace(scope, branch=scope.branch & condition)(value), condition))
            scope = replace(scope, branch=scope.branch & ~condition)
        if not scope.holds(sp.false):
            raise DerivationError(f"{e} is not shown to be defined: a case may be missing.")
        *earlier, (last, _) = pieces
        return sp.Piecewise(*earlier, (last, True))

    def product(self, e: sp.Product, *_: sp.Expr) -> sp.Expr:
        body, limits = outer_range(e)
        factors = [(scope(body), indices) for indices, scope in self.ranging(limits)]
        if not any(indices for _, indices in factors):
            return sp.Mul(*(factor for factor, _ in factors))
        [(factor, indices)] = factors
        self.need(factor > 0, e)  # a product of symbolic length is handled through its logarithm
        return sp.exp(summed(sp.log(factor), indices))

    def inner(self, e: sp.Basic, *_: sp.Expr) -> sp.Expr:
        u, v = e.args[0], e.args[-1]
        rows, columns = shape(u)
        return self.add_up(rows, lambda i: self.add_up(columns, lambda j: self(u, i, j) * self(v, i, j)))

    def entry(self, e: Entry, *_: sp.Expr) -> sp.Expr:
        matrix, *subscripts = e.args
        place = [*map(self, subscripts), ONE][:2]
        for k, size in zip(place, shape(matrix), strict=True):
            if not k.is_integer:
                raise DerivationError(f"The subscripts of {e} must be declared integers.")
            self.need((k >= 1) & (k <= self.length(size)), e)
        return self(matrix, *place)

    def trace(self, e: sp.Trace, *_: sp.Expr) -> sp.Expr:
        return self.add_up(shape(e.arg)[0], lambda k: self(e.arg, k, k))

    def determinant(self, e: sp.Determinant, *_: sp.Expr) -> sp.Expr:
        return self.inverses.determinant(self.square(e.arg))

    # Matrices

    def total(self, e: sp.Basic, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        body, limits = outer_range(e)
        return sp.Add(*(summed(scope(body, i, j), indices) for indices, scope in self.ranging(limits)))

    def explicit_matrix(self, e: sp.MatrixBase, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        def is_at(row: int, column: int) -> sp.Expr:
            return sp.KroneckerDelta(i, row + 1) * sp.KroneckerDelta(j, column + 1)

        return sp.Add(*(is_at(*cell) * self(value) for cell, value in e.todok().items()))

    def constant_matrix(self, e: sp.MatrixExpr, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        if isinstance(e, sp.Identity):
            return sp.KroneckerDelta(i, j)
        return ONE if isinstance(e, sp.OneMatrix) else sp.S.Zero

    def transpose(self, e: sp.Transpose, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        return self(e.arg, j, i)

    def matrix_sum(self, e: sp.MatAdd, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        return sp.Add(*(self(term, i, j) for term in e.args))

    def matrix_product(self, e: sp.MatMul, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        first, *rest = (factor for factor in e.args if factor.is_Matrix)
        scale = sp.Mul(*(self(factor) for factor in e.args if not factor.is_Matrix))
        if not rest:
            return scale * self(first, i, j)
        return scale * self.add_up(shape(first)[1], lambda k: self(first, i, k) * self(sp.MatMul(*rest), k, j))

    def matrix_power(self, e: sp.MatPow, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        if e.exp == 0:
            self.square(e.base)  # which must be defined all the same
            return sp.KroneckerDelta(i, j)
        if e.exp != -1:
            factor = e.base if e.exp > 0 else sp.Inverse(e.base)
            return self(sp.MatMul(*[factor] * abs(e.exp)), i, j)
        if not self.is_invertible(e.base):
            raise DerivationError(
                f"{e} is not shown to be defined: make {e.base} plainly positive definite, as X.T*X + c*I is for "
                "c > 0, or give sp.Ne(sp.Determinant(...), 0) as a hypothesis."
            )
        return self.inverses.entry(self.square(e.base), i, j)

    def square(self, matrix: sp.MatrixExpr) -> Square:
        size = self.length(shape(matrix)[0])
        row, column = Index(size), Index(size)
        square = Square(self(matrix, row, column), row, column)
        if not square.is_small:
            self.refuse_if_varying(square.entry, f"The inverse or determinant of {matrix}")
        return square

    def is_invertible(self, matrix: sp.MatrixExpr) -> bool:
        if self.inverses.exists(self.square(matrix)):
            return True
        if isinstance(matrix, sp.MatPow):
            return bool(matrix.exp < 0) or self.is_invertible(matrix.base)
        if isinstance(matrix, sp.MatMul):
            return all(map(self.is_invertible_factor, matrix.args))
        definition = self.setting.definitions.get(name_of(matrix)) if name_of(matrix) not in self.bound else None
        if definition and not definition.parameters:
            return replace(self, bound={}).is_invertible(definition.body)
        return False

    def is_invertible_factor(self, factor: sp.Basic) -> bool:
        if not factor.is_Matrix:
            return self.prover.entails(sp.Ne(self(factor), 0))
        rows, columns = map(self, shape(factor))
        return bool(rows == columns) and self.is_invertible(factor)

    # Derivatives

    def derivative(self, e: sp.Derivative, *_: sp.Expr) -> sp.Expr:
        value = self.differentiating(e.variables)(e.expr)
        for variable in e.variables:
            value = Differentiator(self(variable), self.holds)(value)
        return value

    def gradient(self, e: sp.Basic, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        function, variable = e.args
        scope = self.differentiating([variable])
        value, row = (scope(function, i), j) if function.is_Matrix else (scope(function), i)
        return Differentiator(self(variable, row), self.holds)(value)

    def differentiating(self, variables: list[sp.Basic]) -> "Translator":
        if not all(value().is_integer for value in self.bound.values()):  # the argument could hold the variable
            raise DerivationError("A derivative is beyond the checker inside the definition of a function.")
        for variable in variables:
            name = name_of(variable)
            if name in {*self.setting.definitions, *self.bound}:
                raise DerivationError(f"Cannot differentiate by {variable}, which is not free.")
            if self(variable).is_integer:
                raise DerivationError(f"Cannot differentiate by the whole number {variable}.")
            if not all(self(subscript).is_integer for subscript in address(variable)[1]):
                raise DerivationError(f"The subscripts of {variable} must be declared integers.")
        return replace(self, varying=self.varying | set(map(name_of, variables)))


def shape(e: sp.Basic) -> tuple[sp.Expr, ...]:
    return tuple(map(sp.sympify, e.shape)) if e.is_Matrix else (ONE, ONE)


@lru_cache(4096)  # sympy would work out the assumptions of each new copy again
def unknown(name: str, flags: tuple[str, ...], *subscripts: sp.Expr) -> sp.Expr:
    label = sp.Symbol(name, real=True, **dict.fromkeys(flags, True))
    return sp.IndexedBase(label)[subscripts] if subscripts else label


def constant(value: sp.Expr) -> Value:
    return lambda *place: value


def arbitrary(*positions: sp.Expr) -> list[Index]:
    return [k for k in positions if isinstance(k, Index)]
