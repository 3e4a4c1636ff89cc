"""Every Your turn cell accepts the right answer in other forms, and rejects the likely slips."""

import re

import pytest
import sympy as sp

from loader import answers, chapters, read
from ml_exercises.publishing.cells import roles


def other_forms(reference):
    if isinstance(reference, sp.MatrixBase):
        yield reference.tolist()
        yield reference.T if reference.cols == 1 else reference.as_mutable()
    elif reference.is_Matrix:
        yield sp.MatAdd(3 * reference, sp.MatMul(-2, reference))
    else:
        yield sp.UnevaluatedExpr(reference + 1) - 1
    if not reference.free_symbols and reference.is_Matrix == isinstance(reference, sp.MatrixBase):
        yield reference.evalf(16)


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_each_turn(path):
    cells = list(roles(read(path).cells))
    turns = [re.search(r"(\w+)\.check\(\.\.\.\)$", cell.source)[1] for role, cell in cells if role == "turn"]
    solutions = "\n".join(cell.source for role, cell in cells if role == "solution" and cell.cell_type == "code")
    by_name = answers(path)
    assert sorted(turns) == sorted(by_name)
    for name, answer in by_name.items():
        assert re.search(rf"assert .*\b{name}\.check\(", solutions), f"no solution checks itself against {name}"
        assert answer.check(...).kind == "not attempted"
        for form in other_forms(answer._reference):
            assert answer.check(form), (name, form)
        assert answer._slips, f"{name} names no likely slip"
        for slip, message in answer._slips:
            verdict = answer.check(slip)
            assert (verdict.kind, verdict.detail) == ("wrong", message), name
