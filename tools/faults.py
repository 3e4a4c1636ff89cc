"""The small faults that can be planted in a chapter's derivations, reference answers and functions."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from helpers.data import RULES
from loader import read
from ml_exercises.publishing.cells import roles

SWAPS: dict[type, type] = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Lt: ast.Gt, ast.Gt: ast.Lt}
SWAPS |= {ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}
RELATIONS = {"Le": "Ge", "Ge": "Le", "Lt": "Gt", "Gt": "Lt", "Ne": "Eq"}
PLACES = {"setup": "formula", "derivation": "formula", "references": "reference", "function": "function"}


@dataclass(frozen=True)
class Fault:
    path: Path
    cell: int
    place: str  # "formula", "reference" or "function"
    source: str  # the whole cell, with the fault in it
    change: str


def claims(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that state something. Checks, messages, layout and the list of wrong answers do not."""
    is_check = isinstance(node, ast.Assert) or (isinstance(node, ast.Call) and ast.unparse(node.func) == "compare")
    is_layout = isinstance(node, ast.keyword) and node.arg in ("order", "slips", "symbols", "working")
    if not (is_check or is_layout or isinstance(node, ast.Raise | ast.JoinedStr)):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from claims(child)


def wrong_operations(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    code = ast.unparse
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield node, f"({code(ast.BinOp(left, SWAPS[type(op)](), right))})"
        case ast.BinOp(_, ast.Mult() | ast.Div() | ast.MatMult(), _):
            yield node, f"(2 * ({code(node)}))"
        case ast.BinOp(_, ast.Pow(), exponent):
            yield exponent, f"({code(exponent)} + 1)"
        case ast.AugAssign(target, ast.Add() | ast.Sub() as op, value):
            yield node, code(ast.AugAssign(target, SWAPS[type(op)](), value))
        case ast.UnaryOp(ast.USub(), operand) | ast.Attribute(operand, "T"):
            yield node, f"({code(operand)})"
        case ast.Compare(left, [op, *ops], others) if type(op) in SWAPS:
            yield node, f"({code(ast.Compare(left, [SWAPS[type(op)](), *ops], others))})"
        case ast.Attribute(ast.Name("sp"), name) if name in RELATIONS:
            yield node, f"sp.{RELATIONS[name]}"


def omissions(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """A hypothesis, a refusal or one rule of `checked` goes missing."""
    match node:
        case ast.keyword("given", ast.List(items) as hypotheses):
            for dropped in items:
                yield hypotheses, ast.unparse(ast.List([item for item in items if item is not dropped]))
        case ast.If(test, [ast.Raise()], []):
            yield test, "False"
        case ast.keyword(_, ast.Tuple([_, ast.Constant(str(words)) as rules])):
            for rule in sorted(RULES.keys() & words.split()):
                yield rules, repr(words.replace(rule, ""))


def wrong_numbers(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    match node:
        case ast.Call(ast.Name("Answer"), [reference]):
            for part in ast.walk(reference):
                if isinstance(part, ast.Constant) and isinstance(part.value, int | float):
                    yield part, str(part.value + 1)


def variants(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """Pairs of a node to replace and the code to put there."""
    for kind in wrong_operations, omissions, wrong_numbers:
        yield from kind(node)


def replaced(source: str, node: ast.AST, code: str) -> str:
    assert isinstance(node, ast.expr | ast.stmt) and node.end_lineno
    lines = source.encode().splitlines(keepends=True)  # the offsets count bytes
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
    return before.decode() + code + after.decode()


def all_faults(path: Path) -> Iterator[Fault]:
    for number, (role, cell) in enumerate(roles(read(path).cells)):
        for node in claims(ast.parse(cell["source"])) if role in PLACES else ():
            for old, new in variants(node):
                change = f"cell {number + 1}, line {getattr(old, 'lineno', 0)}: {ast.unparse(old)}  ->  {new}"
                yield Fault(path, number, PLACES[role], replaced(cell["source"], old, new), change)
