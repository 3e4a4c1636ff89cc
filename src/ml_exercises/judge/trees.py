"""A formula is a tree of lists, as JSON holds it: `[kind, part, ...]`.

    ["number", "3/2"]  ["decimal", "0.25"]  ["constant", "pi"]  ["name", key, argument, ...]
    ["add", a, ...]  ["negate", a]  ["multiply", a, ...]  ["divide", a, b]  ["power", a, b]  ["call", "exp", a, ...]
    ["sum" or "product" or "all", index, first, last, body]  ["cases", ["case", value, condition], ...]
    ["rows", ["row", a, ...], ...]  ["identity", size]  ["ones", rows, columns]  ["entry", matrix, i, ...]
    ["transpose", a]  ["matrix_power", a, k]  ["norm", a, "2"]  ["trace", a]  ["determinant", a]
    ["scalar", a], the number in a 1 by 1 matrix;  ["slope", a, variable], a derivative or a gradient
    ["column", index, first, last, ["name", key, index]], a family of numbers as one vector
    ["prime", ["name", key, a]], the derivative of a defined function at a
    ["relation", "<=", a, b]  ["and", p, ...]  ["or", p, ...]  ["not", p];  an empty "and" is true

A table of symbols maps each key to a dict: its `tex`; its `shape`, two trees, or None for a scalar; its `arity`, the
number of subscripts or arguments; the `letters` that these usually have; `ranges`, the last value of each subscript
where that is known; the flags `function` and `whole`; the `signs` that it may have; and perhaps a `definition`, which
has `parameters` and a `body`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Tree = list["Any"]
Symbols = dict[str, dict[str, "Any"]]

ZERO, ONE, TRUE = ["number", "0"], ["number", "1"], ["and"]
RANGING = ("sum", "product", "all", "column")


class Unreadable(ValueError):
    """The formula means nothing, or more than one thing. `span` is the place in the text."""

    def __init__(self, message: str, span: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.span = span


class Undefined(Exception):
    """The formula has no real value at this point. The message says why."""


class TooLarge(Undefined):
    """The value is beyond a float, so this point says nothing about the formula."""


def number(value: int) -> Tree:
    return ["number", str(value)]


def branches(tree: Tree) -> list[Tree]:
    return [part for part in tree if isinstance(part, list)]


def nodes(tree: Tree) -> list[Tree]:
    found = [tree]
    for branch in branches(tree):
        found += nodes(branch)
    return found


def has(tree: Tree, *kinds: str) -> bool:
    return any(node[0] in kinds for node in nodes(tree))


def free_names(tree: Tree) -> set[str]:
    """The keys that the tree uses, leaving out an index where a sum binds it."""
    if tree[0] in RANGING:
        return free_names(tree[2]) | free_names(tree[3]) | (free_names(tree[4]) - {tree[1]})
    found = {tree[1]} if tree[0] == "name" else set()
    for branch in branches(tree):
        found |= free_names(branch)
    return found


def inverts(tree: Tree) -> bool:
    """Whether it holds a power of a matrix that could be negative."""
    return any(node[0] == "matrix_power" and node[2][0] != "number" for node in nodes(tree))
