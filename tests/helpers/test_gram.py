import re

import numpy as np
import pytest

from helpers import require_gram

pytestmark = pytest.mark.filterwarnings("error")
NAMES = ("B", "weight")
ONES = np.ones((4, 4))  # singular, with ‖B‖ = 4


def with_lowest(eigenvalue):
    """A matrix with ‖B‖ close to 4 and this eigenvalue, in units of ‖B‖."""
    return ONES + 4 * eigenvalue * np.eye(4)


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
@pytest.mark.parametrize(
    ("accepted", "refused", "cause"),
    [
        ((with_lowest(-0.9e-4), 1), (with_lowest(-1.1e-4), 1), "B is not positive semidefinite"),
        ((ONES, 4 * 1.1e-13), (ONES, 4 * 0.9e-13), "weight is too small against B"),
        ((with_lowest(-5e-7), 4 * 5.5e-6), (with_lowest(-5e-7), 4 * 4.5e-6), "weight is too small against B"),
    ],
)
def test_each_limit_is_where_it_is_said_to_be_in_any_units(unit, accepted, refused, cause):
    require_gram(unit * accepted[0], unit * accepted[1], NAMES)
    with pytest.raises(ValueError, match=cause):
        require_gram(unit * refused[0], unit * refused[1], NAMES)


@pytest.mark.parametrize("seed", range(20))
def test_the_cure_that_a_refusal_names_works(seed):
    rng = np.random.default_rng(seed)
    X, penalty = rng.normal(size=(30, 3)), 10 ** rng.uniform(-20, -13)
    matrix = (X @ X.T).round(rng.integers(5, 17))
    with pytest.raises(ValueError, match="standardise") as refusal:
        require_gram(matrix, penalty, NAMES)
    factor = float(re.search(r"Multiply weight by (\S+),", str(refusal.value))[1])
    require_gram(matrix, factor * penalty, NAMES)
    with pytest.raises(ValueError, match="too small"):
        require_gram(matrix, factor * penalty / 20, NAMES)


@pytest.mark.parametrize("matrix", [[[0]], [[3]], [[2, 1], [1, 2]], np.zeros((3, 3))])
@pytest.mark.parametrize("penalty", [1e-30, 1e30])
def test_any_penalty_suits_a_zero_or_well_conditioned_matrix(matrix, penalty):
    require_gram(matrix, penalty, NAMES)


def test_the_matrix_is_left_alone():
    matrix = 3 * ONES
    require_gram(matrix, 1, NAMES)
    assert (matrix == 3).all()


@pytest.mark.parametrize("matrix", [[[1, 1 - 1e-7], [1, 1]], [[1, 1], [1 - 1e-7, 1]]])
def test_the_penalty_must_hide_any_difference_between_the_triangles(matrix):
    require_gram(matrix, 1.1e-6, NAMES)
    with pytest.raises(ValueError, match="weight is too small"):
        require_gram(matrix, 1e-9, NAMES)
