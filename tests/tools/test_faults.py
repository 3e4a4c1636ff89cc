import ast

import pytest

from faults import all_faults, claims, replaced, variants
from loader import chapters, read
from mutate import sample


def planted(source):
    return {replaced(source, *variant) for node in claims(ast.parse(source)) for variant in variants(node)}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("θ = γ + 1", {"θ = (γ - 1)"}),
        ("A.T @ x", {"(2 * (A.T @ x))", "(A) @ x"}),
        ("x**2", {"x**(2 + 1)"}),
        ("f(given=[a, b])", {"f(given=[a])", "f(given=[b])"}),
        ("if a < b:\n    raise E(a + b)", {"if False:\n    raise E(a + b)", "if (a > b):\n    raise E(a + b)"}),
        ("assert a < b", set()),
        ("f(order=[-x], slips=[-x])", set()),
    ],
)
def test_the_faults_of_a_line(source, expected):
    assert planted(source) == expected


def test_every_fault_changes_its_cell_and_a_sample_repeats_with_its_seed():
    [path] = chapters("01")
    cells = read(path).cells
    for fault in all_faults(path):
        assert ast.dump(ast.parse(fault.source)) != ast.dump(ast.parse(cells[fault.cell].source))
    assert sample(path, 1, 20) == sample(path, 1, 20) != sample(path, 2, 20)
