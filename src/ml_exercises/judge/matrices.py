"""A value is a number, or a matrix as a list of rows."""

from __future__ import annotations

from .trees import Undefined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from .numbers import Numbers

    Matrix: TypeAlias = list[list[Any]]


def shape_of(value: Any) -> tuple[int, int] | None:
    return (len(value), len(value[0])) if isinstance(value, list) else None


def entries(value: Any) -> list[Any]:
    return [entry for row in value for entry in row] if isinstance(value, list) else [value]


def transposed(matrix: Matrix) -> Matrix:
    return [[row[column] for row in matrix] for column in range(len(matrix[0]))]


def identity(size: int, numbers: Numbers) -> Matrix:
    return [[numbers.one if i == j else numbers.zero for j in range(size)] for i in range(size)]


def added(terms: list[Any], numbers: Numbers) -> Any:
    shape = shape_of(terms[0]) if terms else None
    for term in terms:
        if shape_of(term) != shape:
            raise Undefined("the shapes in a sum do not fit")
    if shape is None:
        return numbers.total(terms)
    return [[numbers.total([term[i][j] for term in terms]) for j in range(shape[1])] for i in range(shape[0])]


def times(left: Any, right: Any, numbers: Numbers) -> Any:
    if not isinstance(left, list):
        return [[left * entry for entry in row] for row in right] if isinstance(right, list) else left * right
    if not isinstance(right, list):
        return times(right, left, numbers)
    if len(left[0]) != len(right):
        raise Undefined("the shapes in a product do not fit")
    inner, columns = range(len(right)), range(len(right[0]))
    return [[numbers.total([row[k] * right[k][j] for k in inner]) for j in columns] for row in left]


def eliminated(matrix: Matrix, numbers: Numbers) -> tuple[Any, Matrix | None]:
    """The determinant and the inverse, by Gauss-Jordan elimination. A singular matrix has 0 and None."""
    size = len(matrix)
    rows = [row + unit for row, unit in zip(matrix, identity(size, numbers), strict=True)]
    noise = numbers.tolerance * max(abs(entry) for entry in entries(matrix))
    determinant = numbers.one
    for k in range(size):
        heights = [abs(row[k]) for row in rows[k:]]
        best = k + heights.index(max(heights))
        rows[k], rows[best] = rows[best], rows[k]
        pivot = rows[k][k]
        if abs(pivot) <= noise:
            return numbers.zero, None
        determinant *= pivot if best == k else -pivot
        rows[k] = [entry / pivot for entry in rows[k]]
        for i in range(size):
            if i != k:
                factor = rows[i][k]
                rows[i] = [rows[i][j] - factor * rows[k][j] for j in range(2 * size)]
    return determinant, [row[size:] for row in rows]


def agree(mine: Any, expected: Any, tolerance: float, unit: float = 1) -> list[bool]:
    """For each entry, whether it is right but for rounding. Rounding grows with the largest entry, or with `unit`."""
    mine, expected = entries(mine), entries(expected)
    scale = max(unit, max([abs(entry) for entry in expected])) or 1
    return [abs(mine[k] - expected[k]) <= tolerance * (abs(expected[k]) + scale) for k in range(len(mine))]
