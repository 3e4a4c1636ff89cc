from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from loader import load

chapter = load("14")
risk = chapter.risk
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


@pytest.mark.parametrize("unit", [1e-25, 1e25])
def test_the_unit_of_the_inputs_does_not_matter(unit):
    W, h, labels = random_case(0)
    assert risk(W / [unit, unit, 1, 1, 1, 1], unit * h, labels) == pytest.approx(risk(W, h, labels), rel=1e-13)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((W1[:5], *DATA), "must have length 6"),
        ((W1, [-1, 1], [0, 1]), r"labels -1 and \+1"),
        ((W1, [-1, 1], [1]), "length 2 to match h"),
        ((W1, [[1, 2], [3, 4]], [1, -1]), "h must be a vector"),
        ((W1, [np.nan, 1], [1, -1]), "h contains NaN"),
        ((W1, [], []), "h is empty"),
        ((U, [1e31], [1]), "h is out of range"),
        ((1e31 * U, *DATA), "W is out of range"),
        ((W1, [-1e20, 1e20], [1, -1]), "centre and rescale"),
        (([0.1, 0, 1, 0, 1e16, 0], [1e17], [1]), "centre and rescale"),
        (([0, 0.1, 0, 1, 0, 1e16], [1e17], [1]), "centre and rescale"),
        (([1, 0, 1, -1, -1e20, -1e20], *DATA), "centre and rescale"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        risk(*arguments)


def exact_outputs(W, h):
    W = [Fraction(value) for value in W]
    return np.array([sum(W[2 + k] * max(0, Fraction(x) * W[k] - W[4 + k]) for k in (0, 1)) for x in h], dtype=float)


def test_an_output_is_accurate_or_refused():
    rng, refused = np.random.default_rng(0), 0
    for _ in range(400):
        W, h = rng.choice([-1, 0, 1], size=6) * rng.choice([1, 1, 1e8, 1e17], size=6), rng.choice([-1e17, 0.3, 1e8], 1)
        try:
            assert chapter.network(W, h) == pytest.approx(exact_outputs(W, h), rel=1e-5, abs=1e-5)
        except ValueError:
            refused += 1
    assert 0 < refused < 300


def test_raw_features_in_a_data_frame():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    W, area = random_case(1)[0], X["worst area"]
    assert risk(W, area, 2 * y - 1) == pytest.approx(np.mean((2 * y - 1 - exact_outputs(W, area)) ** 2))


def test_the_network_checks_its_input():
    with pytest.raises(ValueError, match="h is out of range"):
        chapter.network(U, [1e31])


def test_practice_agrees_with_a_plain_loop():
    problems = [chapter.midpoint_test(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) > 190
    for problem in problems:
        A, B = np.array(problem.numbers, dtype=float)
        outputs = [exact_outputs(W, DATA[0]) for W in (A, B, (A + B) / 2)]
        at_A, at_B, halfway = risks = [np.mean((DATA[1] - pair) ** 2) for pair in outputs]
        assert list(map(float, problem.answer.reference)) == risks
        assert 2 * halfway != at_A + at_B
        assert ("above" if 2 * halfway > at_A + at_B else "below") in problem.solution
        assert all(str(tuple(map(int, pair))) in problem.solution for pair in outputs)
