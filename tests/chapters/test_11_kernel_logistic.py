import numpy as np
import pandas as pd
import pytest
import sympy as sp
from scipy.optimize import brentq
from scipy.special import expit
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import scale

from loader import load

fit, risk, directions = load("11").fit_kernel_logistic, load("11").risk, load("11").directions
pytestmark = pytest.mark.filterwarnings("error")
PAIR = np.array([[3, 1], [1, 3]])


def sample(seed, size=60):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(size, 3))
    return X, np.where(X[:, 0] + rng.normal(size=size) > 0, 1, -1)


def linear_scores(X, labels, rho):
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    return model.fit(X, labels, sample_weight=np.full(len(X), 1 / (rho * len(X)))).decision_function(X)


@pytest.mark.parametrize("labels", [[1, -1], (1.0, -1.0), [[1, -1]], [[1], [-1]]])
def test_lists_rows_and_columns(labels):
    assert fit(PAIR.tolist(), labels, 1 / (4 * np.log(3))) == pytest.approx([np.log(3) / 2, -np.log(3) / 2])


def test_arguments_are_left_alone():
    A, labels = PAIR.astype(float), np.array([1.0, -1.0])
    fit(A, labels, 0.1)
    assert (A == PAIR).all() and labels.tolist() == [1, -1]


@pytest.mark.parametrize("unit", [1e-11, 1, 1e14])
@pytest.mark.parametrize("rho", [7, 0.03, 1e-7])
def test_a_singular_linear_kernel_gives_ordinary_logistic_regression(unit, rho):
    X, labels = sample(0)
    A = (unit * X) @ (unit * X).T
    assert A @ fit(A, labels, rho * unit**2) == pytest.approx(linear_scores(X, labels, rho), abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rho", [0.2, 1e-5, 1e-10])
def test_the_optimality_condition_holds_with_contradictory_duplicates(seed, rho):
    X, labels = sample(seed)
    A, labels = rbf_kernel(np.r_[X, X[:5]]), np.r_[labels, -labels[:5]]
    alpha = fit(A, labels, rho)
    # The scores carry rounding errors of about 1e-16 / rho.
    assert rho * 65 * alpha == pytest.approx(labels * expit(-labels * (A @ alpha)), abs=1e-12 + 1e-15 / rho)


@pytest.mark.parametrize("rho", [1e3, 1e-3, 1e-12, 1e-30])
def test_separable_data_converge_in_the_scores_and_not_only_in_the_risk(rho):
    a = brentq(lambda a: 2 * rho * a - expit(-a), 0, 100, xtol=1e-18)
    assert fit(np.eye(2), [1, -1], rho) == pytest.approx([a, -a], rel=1e-10)


@pytest.mark.parametrize("seed", range(10))
def test_newton_stops_when_only_rounding_is_left(seed):
    X, labels = sample(seed)
    A = (1 + X @ X.T) ** 3
    rho = 1e-11 * abs(A).sum(axis=1).max() / 60
    alpha = fit(A, labels, rho)
    assert rho * 60 * alpha == pytest.approx(labels * expit(-labels * (A @ alpha)), abs=1e-5)  # 1e-16 / 1e-11


@pytest.mark.parametrize(
    ("X", "labels", "rho"),
    [
        ([[600, 100], [-20, -50], [7, 0]], [-1, -1, -1], 0.1),
        ([[7, -8], [90, 60], [900, -300]], [-1, 1, -1], 1e-5),
        ([[5, 7], [6, -1], [900, -400]], [-1, -1, -1], 1e-4),
    ],
)
def test_halving_rescues_newton_when_rows_differ_greatly_in_length(X, labels, rho):
    A, labels = np.inner(X, X), np.array(labels)
    alpha = fit(A, labels, rho)
    assert rho * 3 * alpha == pytest.approx(labels * expit(-labels * (A @ alpha)), abs=1e-5)  # A / (ρN) reaches 3e10


def test_huge_margins_do_not_overflow():
    X, labels = np.array([[1.0], [-1.0], [1e4]]), np.array([1, -1, 1])
    scores = X @ X.T @ fit(X @ X.T, labels, 1e-3)
    w = brentq(lambda w: 3e-3 * w - 2 * expit(-w), 0, 100)  # the far point has no pull
    assert scores == pytest.approx(w * X.ravel())


@pytest.mark.parametrize(("A", "rho"), [(np.zeros((2, 2)), 0.5), (1e-30 * PAIR, 1e30)])
def test_a_negligible_matrix_leaves_every_probability_at_one_half(A, rho):
    assert fit(A, [1, 1], rho) * rho == pytest.approx([1 / 4, 1 / 4])


@pytest.mark.parametrize("prepare", [np.asarray, scale], ids=["raw", "standardised"])
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_the_bundled_data_sets_give_ordinary_logistic_regression(name, prepare):
    X, target = (part[:600] for part in getattr(datasets, f"load_{name}")(return_X_y=True))
    X, labels = prepare(X), np.where(target == 1, 1, -1)
    A = X @ X.T
    assert A @ fit(A, labels, 1e-4) == pytest.approx(linear_scores(X, labels, 1e-4), abs=1e-5)


@pytest.mark.parametrize(
    "store", [lambda A: pd.DataFrame(A.astype(np.float32)), lambda A: A.round(6)], ids=["float32", "six decimals"]
)
def test_a_coarsely_stored_gram_matrix_gives_nearly_the_same_fit(store):
    x = np.linspace(0.1, 6, 200)[:, None]
    A, labels = rbf_kernel(x), np.sign(np.sin(x))
    assert np.linalg.eigvalsh(np.asarray(store(A), dtype=float))[0] < -1e-8
    assert fit(store(A), labels, 0.01) == pytest.approx(fit(A, labels, 0.01), abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [2, 1]], [1, -1], 0.01), "not positive semidefinite"),
        (([[1, 2], [2, 1]], [1, -1], 100), "not positive semidefinite"),
        ((1e-30 * np.array([[1, 2], [2, 1]]), [1, -1], 1), "not positive semidefinite"),
        ((np.ones((2, 2)), [1, -1], 1e-14), "rho is too small"),
        ((1e30 * np.ones((2, 2)), [1, -1], 1), "rho is too small"),
        ((np.diag([1, -1e-11]), [1, -1], 1e-11), "rho is too small"),
        ((np.zeros((2, 2)), [1, -1], 1e-31), "rho is out of range"),
        ((1e31 * PAIR, [1, -1], 1), "A is out of range"),
        (([[1, 0], [1, 1]], [1, -1], 1), "A must be symmetric"),
        (([[1, np.nan], [np.nan, 1]], [1, -1], 1), "A contains NaN"),
        ((PAIR, [0, 1], 1), r"labels -1 and \+1"),
        ((PAIR, [1, -1, 1], 1), "length 2 to match A"),
        ((PAIR, [1, -1], 0), "rho must be positive"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit(*arguments)


def test_the_risk_by_hand():
    assert risk([1, -1], PAIR, [1, -1], 3) == pytest.approx(6 + np.log1p(np.exp(-2)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"alpha": [1e31, 1]}, "alpha is out of range"),
        ({"A": 1e31 * PAIR}, "A is out of range"),
        ({"A": [[1, 0], [1, 1]]}, "A must be symmetric"),
        ({"labels": [1, 0]}, "labels must hold"),
        ({"rho": 0}, "rho must be positive"),
        ({"rho": 1e31}, "rho is out of range"),
    ],
)
def test_the_risk_checks_its_input(change, cause):
    with pytest.raises(ValueError, match=cause):
        risk(**{"alpha": [1, -1], "A": PAIR, "labels": [1, -1], "rho": 3} | change)


def test_the_three_directions_by_hand():
    """The scores are (ln 3, -ln 3), so each sample gives its wrong label the probability 1/4."""
    full_batch, stochastic, function_space = directions(PAIR.tolist(), [1, -1], 2 / np.log(3))
    alpha = np.log(3) / 2 * np.array([1, -1])
    assert full_batch(alpha, 0) == pytest.approx([7 / 4, -7 / 4])
    assert stochastic(alpha, 1) == pytest.approx([9 / 4, -5 / 4])
    assert function_space(alpha, 1) == pytest.approx([1, -3 / 4])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1e31 * PAIR, [1, -1], 1), "A is out of range"),
        (([[1, 0], [1, 1]], [1, -1], 1), "A must be symmetric"),
        ((PAIR, [1, 0], 1), "labels must hold"),
        ((PAIR, [1, -1], 0), "rho must be positive"),
        ((PAIR, [1, -1], 1e31), "rho is out of range"),
    ],
)
def test_the_directions_check_their_input(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        directions(*arguments)


def test_the_practice_problem_agrees_with_finite_differences():
    problems = [load("11").logistic_gradient(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) >= 150
    for problem in problems:
        A, labels, rho, alpha = (np.array(part, dtype=float) for part in problem.numbers[:4])
        n = problem.numbers[4] - 1
        nudged = alpha + 1e-5 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
        terms = np.array([rho / 2 * a @ A @ a + np.log1p(np.exp(-labels[n] * A[n] @ a)) for a in nudged])
        expected = (terms[:2] - terms[2:]) / 2e-5
        assert [float(entry) for entry in problem.answer.reference] == pytest.approx(expected, abs=1e-8)
        assert all(part.q <= 10 for entry in problem.answer.reference for part in entry.atoms(sp.Rational))
