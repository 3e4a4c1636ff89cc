from fractions import Fraction

import numpy as np
import pytest

from loader import load

risk = load("14").risk
W1, W2 = np.array([1, 1, 1, -1, -1, 0]), np.array([1, 1, -1, 1, 0, -1])
U = np.array([-1, 1, 1, -1, 0, 0])
DATA = [-1, 1], [1, -1]
pytestmark = pytest.mark.filterwarnings("error")


def random_case(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=6), rng.normal(size=500), rng.choice([-1, 1], size=500)


@pytest.mark.parametrize("t", [0, 0.2, 0.5, 0.9, 1])
def test_the_risk_along_both_segments(t):
    assert risk((1 - t) * W1 + t * W2, *DATA) == pytest.approx((1 + (1 + (1 - 2 * t) ** 2) ** 2) / 2)
    assert risk((1 - 2 * t) * U, *DATA) == pytest.approx(16 * t**2 * (1 - t) ** 2)


def test_lists_rows_columns_and_single_points():
    assert risk(W1.tolist(), [[-1], [1]], [[1, -1]]) == risk(W1[:, None], *DATA) == 2.5
    assert risk(W1, 1, -1) == 4
    assert type(risk(W1, *DATA)) is float


@pytest.mark.parametrize("seed", range(5))
def test_it_matches_a_plain_loop_and_leaves_its_arguments_alone(seed):
    W, h, labels = random_case(seed)
    outputs = [sum(W[2 + k] * max(0, x * W[k] - W[4 + k]) for k in (0, 1)) for x in h]
    assert risk(W, h, labels) == pytest.approx(np.mean((labels - outputs) ** 2), rel=1e-13)
    assert all(np.array_equal(*pair) for pair in zip((W, h, labels), random_case(seed), strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_a_mirror_image_has_the_same_risk(seed):
    W, h, labels = random_case(seed)
    assert risk(W[[1, 0, 3, 2, 5, 4]], h, labels) == risk(W, h, labels)


@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_the_unit_of_the_inputs_does_not_matter(unit):
    W, h, labels = random_case(0)
    assert risk(W / [unit, unit, 1, 1, 1, 1], unit * h, labels) == pytest.approx(risk(W, h, labels), rel=1e-13)


@pytest.mark.parametrize("far", [1e8, 1e17, 1e150, 1e308])
def test_huge_terms_cancel_exactly(far):
    assert risk(W1, [-far, far], [1, -1]) == 2.5


@pytest.mark.parametrize("W", [[0.1, 0, 1, 0, 1e16, 0], [0, 0.1, 0, 1, 0, 1e16]])
def test_an_offset_can_cancel_a_huge_input_within_either_unit(W):
    output = Fraction(0.1) * 10**17 - 10**16  # about 0.56, since the float 0.1 exceeds 1/10
    assert risk(W, [1e17], [1]) == float((1 - output) ** 2)


def test_huge_offsets_cancel_between_the_units():
    assert risk([1, 0, 1, -1, -1e20, -1e20], [-1, 1], [-1, 1]) == 0


def test_only_the_risk_itself_has_to_fit_in_a_float():
    assert risk(U, [1e154] * 1000, [1] * 1000) == pytest.approx(1e308)
    assert risk([1e200, 1e200, 1, -1, -1, 0], [1e200], [-1]) == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((W1[:5], *DATA), "must have length 6"),
        ((W1, [-1, 1], [0, 1]), r"labels -1 and \+1"),
        ((W1, [-1, 1], [1]), "length 2 to match h"),
        ((W1, [[1, 2], [3, 4]], [1, -1]), "h must be a vector"),
        ((W1, [np.nan, 1], [1, -1]), "h contains NaN"),
        ((W1, [], []), "h is empty"),
        ((U, [1e200], [1]), "too large for a float"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        risk(*arguments)
