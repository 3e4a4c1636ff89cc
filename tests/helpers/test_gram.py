import numpy as np
import pytest

from helpers import require_gram

pytestmark = pytest.mark.filterwarnings("error")
NAMES = ("B", "weight")
ONES = np.ones((4, 4))  # singular, with ‖B‖ = 4


def with_lowest(eigenvalue):
    """A matrix with ‖B‖ close to 4 and this eigenvalue, in units of ‖B‖."""
    return ONES + 4 * eigenvalue * np.eye(4)


@pytest.mark.parametrize("unit", [1e-290, 1, 1e300])
@pytest.mark.parametrize(
    ("accepted", "refused", "cause"),
    [
        ((with_lowest(-0.9e-10), 1), (with_lowest(-1.1e-10), 1), r"B is not positive semidefinite.* -1.1e-10 ‖B‖"),
        ((ONES, 4 * 1.1e-12), (ONES, 4 * 0.9e-12), "weight is too small against B"),
        ((with_lowest(-5e-11), 4 * 5.5e-10), (with_lowest(-5e-11), 4 * 4.5e-10), "weight is too small against B"),
    ],
)
def test_each_limit_is_where_it_is_said_to_be_in_any_units(unit, accepted, refused, cause):
    require_gram(unit * accepted[0], unit * accepted[1], NAMES)
    with pytest.raises(ValueError, match=cause):
        require_gram(unit * refused[0], unit * refused[1], NAMES)


def test_single_precision_is_allowed_its_own_rounding():
    require_gram(np.diag([1, -0.9e-6]).astype(np.float32), 1, NAMES)
    with pytest.raises(ValueError, match="not positive semidefinite"):
        require_gram(np.diag([1, -1.1e-6]).astype(np.float32), 1, NAMES)


@pytest.mark.parametrize("matrix", [[[0]], [[3]], [[2, 1], [1, 2]], np.zeros((3, 3))])
@pytest.mark.parametrize("penalty", [1e-300, 1e300])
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
