"""Inverses: when one exists, and what the prover may then know of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property

import sympy as sp

from .prover import Prover
from .scalars import Index, Total, summed

LARGEST_WRITTEN_OUT = 4  # rows of a matrix whose determinant and inverse are written out by cofactors
Entries = Callable[[sp.Expr, sp.Expr], sp.Expr]


@cache
def standard_index(size: sp.Expr, place: int) -> Index:
    return Index(size)


@dataclass(frozen=True)
class Square:
    """A square matrix, given by its translated entry at an arbitrary row and column."""

    entry: sp.Expr
    row: Index
    column: Index

    def __call__(self, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        return self.entry.xreplace({self.row: i, self.column: j})

    @property
    def size(self) -> sp.Expr:
        return self.row.size

    @property
    def is_small(self) -> bool:
        return bool(self.size.is_Integer and self.size <= LARGEST_WRITTEN_OUT)

    @property
    def transposed(self) -> "Square":
        return Square(self.entry, self.column, self.row)

    @cached_property
    def outer(self) -> list[Index]:
        """The indices of enclosing sums that the matrix depends on."""
        return list(sp.ordered(self.entry.atoms(Index) - {self.row, self.column}))

    @cached_property
    def identity(self) -> tuple[sp.Expr, ...]:
        """Equal for two translations of one matrix, whatever indices each was given."""
        indices = [self.row, self.column, *self.outer]
        standard = {index: standard_index(index.size, place) for place, index in enumerate(indices)}
        return self.entry.xreplace(standard), *standard.values()

    def minor(self, rows: Sequence[int], columns: Sequence[int]) -> sp.Expr:
        if not rows:
            return sp.S.One
        top, *below = rows
        return sp.Add(
            *(
                (-1) ** place * self(sp.Integer(top), sp.Integer(j)) * self.minor(below, without(columns, j))
                for place, j in enumerate(columns)
            )
        )


def without(positions: Sequence[int], left_out: int) -> list[int]:
    return [position for position in positions if position != left_out]


def times(left: Entries, right: Entries, inner_size: sp.Expr) -> Entries:
    def entry(i: sp.Expr, j: sp.Expr) -> sp.Expr:
        k = Index(inner_size)
        return summed(left(i, k) * right(k, j), [k])

    return entry


class Definiteness(IntEnum):
    """What is shown of zᵀMz, for every z other than 0."""

    UNKNOWN = 0
    NONNEGATIVE = 1
    POSITIVE = 2


@dataclass(frozen=True)
class QuadraticForm:
    """Recognises sums of Gram matrices, whose entries are f(row) f(column), and of diagonal matrices."""

    row: Index
    column: Index
    entails: Callable[[sp.Basic], bool]

    def __call__(self, entry: sp.Expr) -> Definiteness:
        if isinstance(entry, Total):
            return self(entry.opened()[0])
        if entry.is_Add:
            terms = list(map(self, entry.args))
            return max(terms) if all(terms) else Definiteness.UNKNOWN
        if sp.KroneckerDelta(self.row, self.column) in sp.Mul.make_args(entry):
            return self.sign(entry.xreplace({self.column: self.row}))
        return self.product(entry)

    def sign(self, weight: sp.Expr) -> Definiteness:
        if self.entails(weight > 0):
            return Definiteness.POSITIVE
        return Definiteness.NONNEGATIVE if self.entails(weight >= 0) else Definiteness.UNKNOWN

    def product(self, entry: sp.Expr) -> Definiteness:
        def factors(in_row: bool, in_column: bool) -> sp.Expr:
            place = in_row, in_column
            return sp.Mul(*(f for f in sp.Mul.make_args(entry) if (f.has(self.row), f.has(self.column)) == place))

        weight, core = factors(False, False), factors(True, True)
        left, right = factors(True, False), factors(False, True)
        if left.xreplace({self.row: self.column}) != right or not (core == 1 or isinstance(core, sp.Add | Total)):
            return Definiteness.UNKNOWN
        of_core = Definiteness.NONNEGATIVE if core == 1 else self(core)
        at_most = Definiteness.POSITIVE if left == 1 else Definiteness.NONNEGATIVE
        return min(of_core, at_most, self.sign(weight))


@dataclass(frozen=True)
class Bridge:
    """A matrix P of the chain, which may satisfy M P = P N for two matrices that are inverted."""

    entry: Entries
    rows: sp.Expr
    columns: sp.Expr


class Inverses:
    """The inverse of a matrix of general size is a new unknown matrix B, with the rules M B = B M = I."""

    def __init__(self, prover: Prover) -> None:
        self.prover = prover
        self.numbers: dict[tuple[sp.Expr, ...], int] = {}
        self.introduced: dict[tuple[sp.Expr, ...], Square] = {}
        self.bridges: list[Bridge] = []

    def unknown(self, word: str, matrix: Square, *place: sp.Expr) -> sp.Expr:
        number = self.numbers.setdefault(matrix.identity, len(self.numbers) + 1)
        label, subscripts = sp.Symbol(f"{word}#{number}", real=True), (*place, *matrix.outer)
        return sp.IndexedBase(label)[subscripts] if subscripts else label

    def determinant(self, matrix: Square) -> sp.Expr:
        if not matrix.is_small:
            return self.unknown("det", matrix)
        everything = range(1, matrix.size + 1)
        return matrix.minor(everything, everything)

    def exists(self, matrix: Square) -> bool:
        if matrix.identity in self.introduced:
            return True
        form, normal = QuadraticForm(matrix.row, matrix.column, self.prover.entails), self.prover.forms.normal
        if Definiteness.POSITIVE in map(form, (matrix.entry, normal(matrix.entry), normal(-matrix.entry))):
            return True
        return any(self.prover.entails(sp.Ne(self.determinant(m), 0)) for m in (matrix, matrix.transposed))

    def entry(self, matrix: Square, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        """An entry of the inverse of a matrix that is shown to have one."""
        if matrix.identity not in self.introduced:
            if matrix.transposed.identity in self.introduced:
                return self.entry(matrix.transposed, j, i)
            self.introduce(matrix)
        if not matrix.is_small:
            return self.unknown("inverse", matrix, i, j)
        everything = range(1, matrix.size + 1)

        def cofactor(row: int, column: int) -> sp.Expr:
            return (-1) ** (row + column) * matrix.minor(without(everything, row), without(everything, column))

        delta = sp.KroneckerDelta
        adjugate = sp.Add(*(delta(i, c) * delta(j, r) * cofactor(r, c) for r in everything for c in everything))
        return adjugate / self.determinant(matrix)

    def introduce(self, matrix: Square) -> None:
        self.prover.assume(matrix.outer, sp.Ne(self.determinant(matrix), 0, evaluate=False))
        if not matrix.is_small:
            for indices, equation in self.facts(matrix):
                if not self.prover.is_identity(equation):  # or it would replace a term by itself
                    self.prover.learn(indices, equation, isolate=True)
        self.introduced[matrix.identity] = matrix

    def inverse(self, matrix: Square) -> Entries:
        return lambda i, j: self.unknown("inverse", matrix, i, j)

    def agree(self, left: Entries, right: Entries, rows: sp.Expr, columns: sp.Expr) -> bool:
        _, equation = equated(left, right, rows, columns)
        return self.prover.is_identity(equation)

    def facts(self, matrix: Square) -> Iterator[tuple[list[Index], sp.Eq]]:
        inverse, size = self.inverse(matrix), matrix.size
        if not matrix.outer and self.agree(matrix, matrix.transposed, size, size):
            yield equated(inverse, lambda i, j: inverse(j, i), size, size)
        for product in times(matrix, inverse, size), times(inverse, matrix, size):
            indices, equation = equated(product, sp.KroneckerDelta, size, size)
            yield indices + matrix.outer, equation
        for earlier in self.introduced.values():
            if not (matrix.outer or earlier.outer or earlier.is_small):
                yield from self.pushed_through(matrix, earlier)

    def pushed_through(self, new: Square, old: Square) -> Iterator[tuple[list[Index], sp.Eq]]:
        """M P = P N gives M⁻¹ P = P N⁻¹. The newer inverse is the one to be replaced, so that the rules end."""
        n, m = new.size, old.size
        for bridge in Bridge(sp.KroneckerDelta, n, n), *self.bridges:
            P, shape = bridge.entry, (bridge.rows, bridge.columns)
            if shape == (n, m) and self.agree(times(new, P, n), times(P, old, m), n, m):
                yield equated(times(self.inverse(new), P, n), times(P, self.inverse(old), m), n, m)
            if shape == (m, n) and self.agree(times(P, new, n), times(old, P, m), m, n):
                yield equated(times(P, self.inverse(new), n), times(self.inverse(old), P, m), m, n)


def equated(left: Entries, right: Entries, rows: sp.Expr, columns: sp.Expr) -> tuple[list[Index], sp.Eq]:
    i, j = Index(rows), Index(columns)
    return [i, j], sp.Eq(left(i, j), right(i, j), evaluate=False)
