import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel

from loader import load

fit = load("11").fit_kernel_logistic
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


@pytest.mark.parametrize("unit", [1e-150, 1, 1e150])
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


@pytest.mark.parametrize("rho", [1e3, 1e-3, 1e-12])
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
    assert rho * 3 * alpha == pytest.approx(labels * expit(-labels * (A @ alpha)), abs=1e-5)  # G reaches 3e10


def test_huge_margins_do_not_overflow():
    X, labels = np.array([[1.0], [-1.0], [1e4]]), np.array([1, -1, 1])
    scores = X @ X.T @ fit(X @ X.T, labels, 1e-3)
    w = brentq(lambda w: 3e-3 * w - 2 * expit(-w), 0, 100)  # the far point has no pull
    assert scores == pytest.approx(w * X.ravel())


@pytest.mark.parametrize(("A", "rho"), [(np.zeros((2, 2)), 0.5), (1e-300 * PAIR, 1e300)])
def test_a_negligible_matrix_leaves_every_probability_at_one_half(A, rho):
    assert fit(A, [1, 1], rho) * rho == pytest.approx([1 / 4, 1 / 4])


@pytest.mark.parametrize(("dtype", "offset"), [(np.float32, 0), (float, 300)])
def test_negative_eigenvalues_from_rounding_are_forgiven(dtype, offset):
    x = np.linspace(0.1, 6, 200)[:, None]
    A, labels = rbf_kernel((x + offset).astype(dtype)), np.sign(np.sin(x))
    assert np.linalg.eigvalsh(A.astype(float))[0] < 0
    assert fit(A, labels, 0.01) == pytest.approx(fit(rbf_kernel(x), labels, 0.01), abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [2, 1]], [1, -1], 0.01), "not positive semidefinite"),
        (([[1, 2], [2, 1]], [1, -1], 100), "not positive semidefinite"),
        ((1e-300 * np.array([[1, 2], [2, 1]]), [1, -1], 1), "not positive semidefinite"),
        ((np.diag([1, -1e-8]), [1, -1], 1), "not positive semidefinite"),
        ((np.ones((2, 2)), [1, -1], 1e-14), "rho is too small"),
        ((1e300 * np.ones((2, 2)), [1, -1], 1), "rho is too small"),
        ((np.diag([1, -1e-11]), [1, -1], 1e-11), "rho is too small"),
        ((np.zeros((2, 2)), [1, -1], 1e-320), "rho is too small"),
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


@pytest.mark.parametrize(
    ("matrix", "limit"), [(np.eye(4), 1e-12), (np.ones((4, 4)), 4e-12), (np.zeros((4, 4)), 1e-308)]
)
def test_the_limit_on_rho_is_where_the_docstring_puts_it(matrix, limit):
    assert (fit(matrix, [1, 1, 1, 1], 1.1 * limit / 4) > 0).all()
    with pytest.raises(ValueError, match="rho is too small"):
        fit(matrix, [1, 1, 1, 1], 0.9 * limit / 4)
