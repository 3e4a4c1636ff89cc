"""Builds trees whose shapes fit, or says why they do not. Typed text and sympy objects both come through here."""

from __future__ import annotations

from .trees import ONE, ZERO, Unreadable, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .trees import Tree

OPEN = ["open"]  # the size of an I or of a column of ones, until what stands beside it settles that


class Formula:
    """A tree with its shape: a list of two sizes, or None for a number. A 1 by 1 matrix is a number."""

    def __init__(self, tree: Tree, shape: Any = None) -> None:
        is_number = shape == [ONE, ONE]
        self.tree: Tree = ["scalar", tree] if is_number else tree
        self.shape: Any = None if is_number else shape
        self.is_column = self.shape is not None and shape[1] == ONE


def in_words(shape: Any) -> str:
    if shape is None:
        return "a number"
    rows, columns = (size[1] if size[0] in ("number", "name") else "" for size in shape)
    if "1" in (rows, columns):
        kind, length = ("a vector", rows) if columns == "1" else ("a row", columns)
        return f"{kind} of {length} entries" if length else kind
    return f"a matrix of {rows} by {columns}" if rows and columns else "a matrix"


def filled(tree: Tree, size: Tree) -> Tree:
    return size if tree == OPEN else [filled(part, size) if isinstance(part, list) else part for part in tree]


def settled(formula: Formula, mine: Tree, theirs: Tree) -> Formula:
    """The formula, with its open sizes taken from a size that one of them must match."""
    if mine != OPEN or theirs == ONE:
        return formula
    return Formula(filled(formula.tree, theirs), filled(formula.shape, theirs))


def shaped_like(formula: Formula, shape: Any) -> Formula:
    """The formula as it is meant beside something of this shape: 0 may be a vector, and I has the size that fits."""
    if shape is None:
        return formula
    if formula.tree == ZERO:
        return Formula(["multiply", ZERO, ["ones", *shape]], shape)
    for axis in (0, 1) if formula.shape else ():
        formula = settled(formula, formula.shape[axis], shape[axis])
    return formula


def alike(formulas: list[Formula], verb: str) -> list[Formula]:
    shapes = [formula.shape for formula in formulas if formula.shape]
    shape = next((shape for shape in shapes if OPEN not in shape), shapes[0] if shapes else None)
    if shape and shape[1] == ONE:  # beside a column, 1 is a column of ones
        formulas = [Formula(["ones", *shape], shape) if formula.tree == ONE else formula for formula in formulas]
    formulas = [shaped_like(formula, shape) for formula in formulas]
    for formula in formulas:
        if formula.shape != shape:
            square = shape and shape[0] == shape[1] and formula.shape is None
            cure = " For a number on the diagonal, multiply it by I." if square else ""
            raise Unreadable(f"You cannot {verb} {in_words(shape)} and {in_words(formula.shape)}.{cure}")
    return formulas


def scalar(formula: Formula, place: str) -> Tree:
    if formula.shape:
        raise Unreadable(f"{place} must be a number, but this is {in_words(formula.shape)}.")
    return formula.tree


def square(formula: Formula, what: str) -> Tree:
    if formula.shape is None or formula.shape[0] != formula.shape[1]:
        cure = " For its squared length, type ||x||^2." if formula.is_column else ""
        raise Unreadable(f"Only a square matrix has {what}, and this is {in_words(formula.shape)}.{cure}")
    return formula.tree


def add(terms: list[Formula]) -> Formula:
    terms = alike(terms, "add")
    return terms[0] if len(terms) == 1 else Formula(["add", *[term.tree for term in terms]], terms[0].shape)


def negate(formula: Formula) -> Formula:
    return Formula(["negate", formula.tree], formula.shape)


def chained(left: Formula, right: Formula) -> Formula | None:
    left = settled(left, left.shape[1], right.shape[0])
    right = settled(right, right.shape[0], left.shape[1])
    if left.shape[1] != right.shape[0]:
        return None
    return Formula(["multiply", left.tree, right.tree], [left.shape[0], right.shape[1]])


def multiply(factors: list[Formula]) -> Formula:
    """Matrices chain from the left. A chain that closes to 1 by 1 is a number, as xᵀx is in H xᵀx x."""
    parts: list[Formula] = []
    for factor in factors:
        open_chains = [k for k, part in enumerate(parts) if part.shape]
        if factor.shape and open_chains and (joined := chained(parts[open_chains[-1]], factor)):
            del parts[open_chains[-1]]
            factor = joined
        parts.append(factor)
    matrices = [part for part in parts if part.shape]
    if len(matrices) > 1:
        left, right = matrices[:2]
        cure = " For an inner product, type u^T v." if left.is_column and right.is_column else ""
        raise Unreadable(f"You cannot multiply {in_words(left.shape)} by {in_words(right.shape)}.{cure}")
    if len(parts) == 1:
        return parts[0]
    return Formula(["multiply", *[part.tree for part in parts]], matrices[0].shape if matrices else None)


def divide(above: Formula, below: Formula) -> Formula:
    if below.shape:
        raise Unreadable(f"You cannot divide by {in_words(below.shape)}. For an inverse, type A^-1.")
    return Formula(["divide", above.tree, below.tree], above.shape)


def power(base: Formula, exponent: Formula) -> Formula:
    tree = scalar(exponent, "An exponent")
    if base.shape:
        return Formula(["matrix_power", square(base, "powers"), tree], base.shape)
    if base.tree == ["constant", "e"]:
        return call("exp", [exponent])
    if base.tree[0] == "norm" and base.tree[2] == "2" and tree == number(2):
        return Formula(["norm", base.tree[1], "squared"])
    return Formula(["power", base.tree, tree])


def call(name: str, arguments: list[Formula]) -> Formula:
    return Formula(["call", name, *[scalar(argument, f"What {name} takes") for argument in arguments]])


def transpose(formula: Formula) -> Formula:
    return Formula(["transpose", formula.tree], formula.shape[::-1]) if formula.shape else formula


def inner(left: Formula, right: Formula) -> Formula:
    if not (left.is_column and right.is_column) and (left.shape or right.shape):
        raise Unreadable(f"An inner product needs two vectors, not {in_words(left.shape)} and {in_words(right.shape)}.")
    return multiply([transpose(left), right])


def norm(formula: Formula, kind: str = "2") -> Formula:
    if formula.shape:
        return Formula(["norm", formula.tree, kind])
    is_a_size_already = formula.tree[0] == "norm" or formula.tree[:2] == ["call", "abs"]
    return formula if is_a_size_already else call("abs", [formula])


def squared_norm(formula: Formula) -> Formula:
    return power(norm(formula), Formula(number(2)))


def trace(formula: Formula) -> Formula:
    return Formula(["trace", square(formula, "a trace")]) if formula.shape else formula


def determinant(formula: Formula) -> Formula:
    return Formula(["determinant", square(formula, "a determinant")])


def entry(formula: Formula, indices: list[Formula]) -> Formula:
    if formula.shape is None:
        raise Unreadable("A number has no entries, so it takes no subscript.")
    if len(indices) == 1 and formula.shape[0] == ONE:
        formula = transpose(formula)
    if len(indices) != 2 and not (len(indices) == 1 and formula.is_column):
        raise Unreadable("An entry of a vector takes one subscript, and an entry of a matrix two, as in A_{i,j}.")
    return Formula(["entry", formula.tree, *[scalar(index, "A subscript") for index in indices]])


def matrix(rows: list[list[Formula]]) -> Formula:
    if len({len(row) for row in rows}) > 1:
        raise Unreadable("The rows of a matrix must have one length.")
    trees = [["row", *[scalar(item, "Each entry of a list") for item in row]] for row in rows]
    if len(rows) == len(rows[0]) == 1:
        return rows[0][0]
    return Formula(["rows", *trees], [number(len(rows)), number(len(rows[0]))])


def ranging(kind: str, index: str, first: Formula, last: Formula, body: Formula) -> Formula:
    if kind == "product":
        scalar(body, "A factor of a product")
    return Formula([kind, index, scalar(first, "A limit"), scalar(last, "A limit"), body.tree], body.shape)


def cases(values: list[Formula], conditions: list[Tree]) -> Formula:
    values = alike(values, "choose between")
    pairs = zip(values, conditions, strict=True)
    return Formula(["cases", *[["case", value.tree, condition] for value, condition in pairs]], values[0].shape)


def slope(formula: Formula, variable: Formula) -> Formula:
    if variable.tree[0] != "name" or any(part.shape and not part.is_column for part in (formula, variable)):
        raise Unreadable("A derivative is of a number or a vector, and by a variable that is a number or a vector.")
    both = formula.shape and variable.shape
    shape = [formula.shape[0], variable.shape[0]] if both else formula.shape or variable.shape
    return Formula(["slope", formula.tree, variable.tree], shape)


def relation(sign: str, left: Formula, right: Formula) -> Tree:
    left, right = alike([left, right], "compare")
    return ["relation", sign, left.tree, right.tree]
