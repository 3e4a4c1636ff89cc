import itertools
from math import comb

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, linprog, minimize
from sklearn.datasets import load_breast_cancer, load_digits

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


def assert_optimal(X, y, tolerance=1e-11):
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


@pytest.mark.parametrize(("m", "n"), [(2, 1), (50, 1), (5000, 10), (20, 500)])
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
@pytest.mark.parametrize("shift", [-1e-7, 1e-7])
def test_a_point_just_inside_or_outside_the_margin(seed, shift):
    X, y = separable(seed)
    w, b, _ = chapter.hard_margin_svm(X, y)
    point = X[0] + (1 + shift - X[0] @ w - b) * w / (w @ w)
    assert_optimal(np.vstack([X, point]), np.r_[y, 1])


@pytest.mark.parametrize("unit", [1e-150, 1e-9, 1e9, 1e150])
def test_units_only_rescale_the_answer(unit):
    X, y = separable(1)
    w, b, alpha = chapter.hard_margin_svm(X, y)
    scaled = chapter.hard_margin_svm(X * unit, y)
    assert [*scaled[0] * unit, scaled[1], *scaled[2] * unit**2] == pytest.approx([*w, b, *alpha], rel=1e-11)


@pytest.mark.parametrize("margin", [1.1e-154, 0.9e154])
def test_margins_just_within_the_limits(margin):
    w, _, alpha = chapter.hard_margin_svm([[margin], [-margin]], [1, -1])
    assert [*w * margin, *alpha * margin * margin] == pytest.approx([1, 1, 1], rel=1e-12)


def test_far_off_data_and_a_constant_feature_change_only_the_offset():
    w, b, alpha = chapter.hard_margin_svm(np.c_[np.array(HAND[0]) + 1e12, [1e200] * 4], HAND[1])
    assert [*w, *alpha] == pytest.approx([0.5, 0.5, 0, 0.5, 0.5, 0, 0], abs=1e-14)
    assert b == pytest.approx(-1.5 - 1e12, rel=1e-15)


@pytest.mark.parametrize("seed", range(10))
def test_features_on_different_scales(seed):
    X, y = separable(seed)
    assert_optimal(X * [1e-4, 1e3, 1, 1e-2], y)


def test_a_guess_with_a_needless_row_is_repaired():
    X, y = np.array([[0.0, 0], [2, 0], [3, 1]]), np.array([-1.0, 1, 1])
    assert np.hstack(chapter.fit_on_margin(X, y, np.arange(3))) == pytest.approx([1, 0, -1, 1, 1, 0])


def test_a_wrong_first_guess_is_corrected(monkeypatch):
    guesses = []

    def recorded(X, y):
        weights = chapter.hull_weights(X, y)
        guesses.append(list(np.flatnonzero(weights)))
        return weights

    monkeypatch.setitem(chapter.hard_margin_svm.__globals__, "hull_weights", recorded)
    assert_optimal(np.array([[0, 1], [2, 3], [4, 0.99], [4, 4], [0, 6], [0, 7]]), np.array([-1, 1, 1, 1, 1, 1]))
    assert guesses == [[0, 1], [0, 1, 2]]


def test_unscaled_real_data_with_a_thin_margin():
    X, y = load_breast_cancer(return_X_y=True)
    assert_optimal(X, 2 * y - 1, tolerance=1e-10)
    X, y = load_digits(return_X_y=True)
    assert_optimal(X, np.where(y == 3, 1, -1))


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (SQUARE, [1, -1, 1, -1], "cannot be separated"),
        (np.array(SQUARE) * [1e-100, 1e100], [1, -1, 1, -1], "cannot be separated"),
        ([[3, 3], [3, 3]], [1, -1], "cannot be separated"),
        ([[0, 0], [2, 0], [1, 0], [1, 1]], [1, 1, -1, -1], "cannot be separated"),
        (np.array(SQUARE)[:3] @ [[1, 0], [-0.5, 1e-30]], [1, 1, -1], "the gap is below"),
        ([[1e14], [1e14 + 1]], [1, -1], "Rounding hides the margin"),
        ([[0], [1.9e-154]], [1, -1], "Change the units"),
        ([[0], [2.1e154]], [1, -1], "Change the units"),
        ([[-1e308], [1e308]], [1, -1], "too large"),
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


def test_a_wrong_set_of_support_vectors_is_not_passed_off_as_an_answer(monkeypatch):
    monkeypatch.setitem(chapter.hard_margin_svm.__globals__, "nnls", lambda *_, **__: (np.array([1.0, 0, 0, 1]), 1))
    with pytest.raises(ValueError, match="Rounding hides the margin"):
        chapter.hard_margin_svm(*HAND)


@pytest.mark.parametrize(("m", "n"), [(1, 1), (5, 1), (12, 2), (12, 5), (12, 10), (12, 300)])
def test_points_in_general_position_match_the_closed_form(m, n):
    X = np.random.default_rng(n).normal(size=(m, n))
    assert chapter.count_separable(X) == 2 * sum(comb(m - 1, k) for k in range(n + 1))


@pytest.mark.parametrize("seed", range(6))
def test_degenerate_sets_match_linear_programmes_in_any_units(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(3, size=(6, 2 + seed % 2))
    rows = np.c_[X, np.ones(6)]
    expected = sum(
        linprog(0 * rows[0], -np.array(y)[:, None] * rows, -np.ones(6), bounds=(None, None)).success
        for y in itertools.product([1, -1], repeat=6)
    )
    mixed = X @ rng.normal(size=(X.shape[1], 5))
    for same in X, X + 10**15, X * 0.1 + 1e6, mixed, mixed * [1e-150, 1e150, 1, 1e-9, 1e300]:
        assert chapter.count_separable(same) == expected


@pytest.mark.parametrize(
    ("X", "count"),
    [
        ([[2.5, 1]] * 12, 2),
        (np.linspace([0.1, 0.3, 7], [0.9, -2, 5], 12), 24),
        (list(itertools.product([0, 1], repeat=3)), 104),
        ([[0, 0], [1, 1 + 1e-10], [2, 2]], 8),
    ],
)
def test_known_counts(X, count):
    assert chapter.count_separable(X) == count


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (np.eye(13), "at most 12"),
        ([1, 2, 3], "must be a matrix"),
        ([[np.inf]], "NaN or infinity"),
        ([[0.3], [0.1 * 3]], "last digits"),
    ],
)
def test_counting_refuses_with_the_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.count_separable(X)


@pytest.mark.parametrize(
    ("origin", "lost", "kept"),
    [(0, 2.5e-13, 5e-13), (1e5 + 0.5, 3.5e-10, 7e-10)],  # the line's tolerance grows away from the origin
)
def test_how_near_a_line_a_point_must_be_to_count_as_on_it(origin, lost, kept):
    counts = [chapter.count_separable(np.array([[0, 0], [2, 2], [1, 1 + gap]]) + origin) for gap in (lost, kept)]
    assert counts == [6, 8]


def test_integers_are_trusted_only_while_floats_hold_them_all():
    assert chapter.count_separable(2**52 + np.array([[0], [2], [4]])) == 6
    with pytest.raises(ValueError, match="last digits"):
        chapter.count_separable(2**53 + np.array([[2], [4], [6]]))


def test_data_is_refused_once_rounding_takes_a_hundredth_of_the_margin():
    assert chapter.hard_margin_svm([[4e12], [4e12 + 1]], [-1, 1])[0] == pytest.approx([2])
    with pytest.raises(ValueError, match="Rounding hides the margin"):
        chapter.hard_margin_svm([[6e12], [6e12 + 1]], [-1, 1])
