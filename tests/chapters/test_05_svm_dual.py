import itertools
from math import comb

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from loader import load

chapter = load("05")
pytestmark = pytest.mark.filterwarnings("error")
HAND = [[0, 1], [2, 3], [4, 1], [4, 4]], [-1, 1, 1, 1]
SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


def separable(seed, m=40, n=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    scores = X @ rng.normal(size=n)
    return X, np.where(scores > np.quantile(scores, 0.3), 1, -1)


def assert_optimal(X, y, tolerance=1e-9):
    """Both solutions are feasible and the duality gap is zero, which proves them optimal."""
    w, b, alpha = chapter.hard_margin_svm(X, y)
    v = (alpha * y) @ X
    assert (y * (X @ w + b)).min() >= 1 - tolerance
    assert alpha.min() >= 0 and abs(alpha @ y) <= tolerance * alpha.sum()
    assert alpha.sum() - v @ v / 4 == pytest.approx(w @ w, rel=tolerance, abs=0)
    return w, b, alpha


def test_lists_and_a_column_of_labels():
    w, b, alpha = chapter.hard_margin_svm(HAND[0], np.array(HAND[1])[:, None])
    assert [*w, b, *alpha] == pytest.approx([0.5, 0.5, -1.5, 0.5, 0.5, 0, 0], abs=1e-14)


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_a_general_optimiser_and_leaves_its_arguments(seed):
    X, y = separable(seed)
    X.flags.writeable = y.flags.writeable = False
    w, b, _ = assert_optimal(X, y)
    constraints = LinearConstraint(y[:, None] * np.c_[X, np.ones(len(X))], lb=1)
    other = minimize(lambda z: z[:-1] @ z[:-1], np.zeros(5), method="SLSQP", constraints=constraints, tol=1e-12)
    assert [*w, b] == pytest.approx(other.x, rel=1e-4, abs=1e-4)  # SLSQP takes finite differences


@pytest.mark.parametrize(("m", "n"), [(2, 1), (50, 1), (5000, 10), (20, 200)])
def test_tall_and_wide_data(m, n):
    assert_optimal(*separable(0, m, n))


@pytest.mark.parametrize("seed", range(10))
def test_a_lattice_with_repeats_and_many_points_on_the_margin(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, size=(300, 3))
    rotation = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    w, b, _ = assert_optimal(X @ rotation, np.where(X[:, 0] > 0, 1, -1))
    assert [*w, b] == pytest.approx([*2 * rotation[0], -1], abs=1e-12)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("shift", [-1e-5, 1e-5])
def test_a_point_just_inside_or_outside_the_margin(seed, shift):
    X, y = separable(seed)
    w, b, _ = chapter.hard_margin_svm(X, y)
    point = X[0] + (1 + shift - X[0] @ w - b) * w / (w @ w)
    assert_optimal(np.vstack([X, point]), np.r_[y, 1])


@pytest.mark.parametrize("unit", [1e-29, 1e-9, 1e9, 1e29])
def test_units_only_rescale_the_answer(unit):
    X, y = separable(1)
    w, b, alpha = chapter.hard_margin_svm(X, y)
    scaled = chapter.hard_margin_svm(X * unit, y)
    assert [*scaled[0] * unit, scaled[1], *scaled[2] * unit**2] == pytest.approx([*w, b, *alpha], rel=1e-11)


def test_far_off_data_and_a_constant_feature_change_only_the_offset():
    w, b, alpha = chapter.hard_margin_svm(np.c_[np.array(HAND[0]) + 1e6, [1e20] * 4], HAND[1])
    assert [*w, *alpha] == pytest.approx([0.5, 0.5, 0, 0.5, 0.5, 0, 0], abs=1e-14)
    assert b == pytest.approx(-1.5 - 1e6, rel=1e-15)


@pytest.mark.parametrize("seed", range(10))
def test_features_on_different_scales(seed):
    X, y = separable(seed)
    assert_optimal(X * [1e-4, 1e3, 1, 1e-2], y, tolerance=1e-7)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_digits])
@pytest.mark.parametrize("prepare", [np.array, scale])
def test_the_bundled_data_sets(load, prepare):
    X, classes = load(return_X_y=True)
    assert_optimal(prepare(X), np.where(classes == 0, 1, -1), tolerance=1e-7)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (SQUARE, [1, -1, 1, -1], "cannot be separated"),
        ([[3, 3], [3, 3]], [1, -1], "cannot be separated"),
        ([[0, 0], [2, 0], [1, 0], [1, 1]], [1, 1, -1, -1], "cannot be separated"),
        ([[0], [1e-31]], [1, -1], "out of range"),
        ([[0], [1e31]], [1, -1], "out of range"),
        (SQUARE, [1, 1, 1, 1], "both classes"),
        (SQUARE, [0, 1, 1, 0], "labels -1 and"),
        (SQUARE, [1, -1], "length 4"),
        ([0, 1], [1, -1], "must be a matrix"),
        ([[0], [np.nan]], [1, -1], "NaN"),
    ],
)
def test_refusals_name_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.hard_margin_svm(X, y)


def test_wrong_multipliers_are_not_passed_off_as_an_answer(monkeypatch):
    monkeypatch.setitem(chapter.hard_margin_svm.__globals__, "nnls", lambda *_: (np.array([1.0, 0, 1]), 0))
    with pytest.raises(ValueError, match="similar scales"):
        chapter.hard_margin_svm(*HAND)


@pytest.mark.parametrize(("m", "n"), [(1, 1), (5, 1), (8, 2), (7, 4), (5, 300)])
def test_points_in_general_position_match_the_closed_form(m, n):
    X = np.random.default_rng(n).normal(size=(m, n))
    assert chapter.count_separable(X) == 2 * sum(comb(m - 1, k) for k in range(n + 1))


@pytest.mark.parametrize(
    ("X", "count"),
    [
        ([[2.5, 1]] * 4, 2),
        (np.linspace([0.1, 0.3, 7], [0.9, -2, 5], 6), 12),
        (list(itertools.product([0, 1], repeat=3)), 104),
        ([[0, 0], [1, 1 + 1e-5], [2, 2]], 8),
        (np.array(SQUARE) * [1e-20, 1e20], 14),
        (np.array(SQUARE) + 10**15, 14),
    ],
)
def test_known_counts(X, count):
    assert chapter.count_separable(X) == count


@pytest.mark.parametrize(
    ("X", "cause"), [(np.eye(13), "at most 12"), ([1, 2, 3], "must be a matrix"), ([[1e31]], "out of range")]
)
def test_counting_refuses_with_the_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.count_separable(X)


def test_the_practice_problem_agrees_with_scikit_learn():
    problems = [chapter.three_points(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) > 180
    for problem in problems:
        points, labels = np.array(problem.numbers[0], dtype=float), problem.numbers[1]
        svc, theirs = SVC(kernel="linear", C=1e6, tol=1e-9).fit(points, labels), np.zeros(3)
        theirs[svc.support_] = 2 * abs(svc.dual_coef_[0])
        assert [float(value) for value in problem.answer.reference] == pytest.approx(theirs, abs=1e-6)
        assert all(value.q <= 15 for value in problem.answer.reference)
        assert np.linalg.matrix_rank(points[1:] - points[0]) == 2  # so the multipliers are unique
