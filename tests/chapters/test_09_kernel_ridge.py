import mpmath
import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import scale

from loader import load

ridge_dual = load("09").ridge_dual
pytestmark = pytest.mark.filterwarnings("error")
PAIR = np.array([[2, 1], [1, 2]])


@pytest.mark.parametrize("y", [[7, -2], (7.0, -2.0), [[7, -2]], [[7], [-2]]])
def test_lists_rows_and_columns(y):
    assert ridge_dual(PAIR.tolist(), y, 2) == pytest.approx([2, -1])


def test_arguments_are_left_alone():
    K, y = PAIR.astype(float), np.array([7.0, -2.0])
    ridge_dual(K, y, 2)
    assert (K == PAIR).all() and y.tolist() == [7, -2]


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    K, y, gamma = rbf_kernel(rng.normal(size=(80, 3))), rng.normal(size=80), 10 ** rng.uniform(-3, 2)
    expected = KernelRidge(alpha=gamma, kernel="precomputed").fit(K, y).dual_coef_
    assert ridge_dual(K, y, gamma) == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("unit", [1e-14, 1, 1e14])
def test_a_singular_matrix_gives_the_primal_weights_in_any_units(unit):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 4)), rng.normal(size=60)
    alpha = ridge_dual((unit * X) @ (unit * X).T, y, 0.3 * unit**2)
    assert X.T @ alpha * unit**2 == pytest.approx(np.linalg.solve(X.T @ X + 0.3 * np.eye(4), X.T @ y))


@pytest.mark.parametrize(
    ("K", "gamma", "expected"),
    [(np.zeros((2, 2)), 2, [1.5, 1.5]), (PAIR, 1e-30, [1, 1]), (1e-30 * PAIR, 1e30, [3e-30, 3e-30])],
)
def test_the_ends_of_the_range_are_answered(K, gamma, expected):
    assert ridge_dual(K, [3, 3], gamma) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize("prepare", [np.asarray, scale], ids=["raw", "standardised"])
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes", "digits"])
def test_the_bundled_data_sets_give_the_primal_fit(name, prepare):
    X, y = (part[:600] for part in getattr(datasets, f"load_{name}")(return_X_y=True))
    X = prepare(X)
    padded = np.r_[X, 1e-3**0.5 * np.eye(X.shape[1])]
    weights = np.linalg.lstsq(padded, np.r_[y, np.zeros(X.shape[1])])[0]
    K = X @ X.T
    assert K @ ridge_dual(K, y, 1e-3) == pytest.approx(X @ weights, abs=1e-4)  # cond(K + γI) reaches 1e12


@pytest.mark.parametrize(
    "store", [lambda K: pd.DataFrame(K.astype(np.float32)), lambda K: K.round(6)], ids=["float32", "six decimals"]
)
@pytest.mark.parametrize("kernel", [rbf_kernel, lambda X: X @ X.T], ids=["Gaussian", "linear"])
@pytest.mark.parametrize("size", [20, 442])
def test_a_coarsely_stored_gram_matrix_gives_nearly_the_same_fit(store, kernel, size):
    X, y = (part[:size] for part in datasets.load_diabetes(return_X_y=True))
    K = kernel(X)
    exact, stored = ridge_dual(K, y, 0.1), ridge_dual(store(K), pd.Series(y), 0.1)
    assert np.linalg.norm(stored - exact) < 2e-4 * np.linalg.norm(exact)  # the eigenvalues move by about 1e-5


def test_a_tiny_penalty_leaves_three_digits_of_every_entry():
    gamma = 1.1e-12 * 50
    alpha = ridge_dual(np.ones((50, 50)), np.arange(50), gamma)
    assert alpha.sum() == pytest.approx(24.5, rel=1e-3)
    assert alpha * gamma == pytest.approx(np.arange(50) - 24.5, rel=1e-3)


@pytest.mark.parametrize("seed", range(10))
@mpmath.workdps(40)
def test_the_smallest_penalty_allowed_leaves_three_digits_of_the_largest_entry(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(12, 3)) * 10 ** rng.uniform(-2, 2, size=3), rng.normal(size=12)
    K = X @ X.T
    gamma = 1.1e-13 * float(np.linalg.norm(K, np.inf))
    exact = mpmath.lu_solve(mpmath.matrix(K) + gamma * mpmath.eye(12), y.tolist())
    alpha = ridge_dual(K, y, gamma)
    assert alpha == pytest.approx([float(entry) for entry in exact], rel=0, abs=1e-3 * abs(alpha).max())
    assert K @ alpha == pytest.approx([float(e) for e in mpmath.matrix(K) * exact], rel=0, abs=1e-3 * abs(y).max())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [2, 1]], [1, 2], 0.5), "not positive semidefinite"),
        (([[1, 2], [2, 1]], [1, 2], 100), "not positive semidefinite"),  # even though K + γI is
        ((1e-30 * np.array([[1, 2], [2, 1]]), [1, 2], 1), "not positive semidefinite"),
        (([[-1]], [1], 2), "not positive semidefinite"),
        ((np.ones((2, 2)), [1, 2], 1e-14), "gamma is too small"),
        ((1e30 * np.ones((2, 2)), [1, 2], 1), "gamma is too small"),
        ((np.diag([1, -1e-11]), [1, 2], 2e-11), "gamma is too small"),
        (([[1e31]], [1], 1), "K is out of range"),
        (([[1]], [1e-31], 1), "y is out of range"),
        (([[1]], [1], 1e31), "gamma is out of range"),
        (([[1, 0], [1, 1]], [1, 2], 1), "K must be symmetric"),
        (([[1, 0, 0], [0, 1, 0]], [1, 2], 1), "square"),
        ((PAIR, [1, 2, 3], 1), "length 2 to match K"),
        ((PAIR, [1, np.nan], 1), "y contains NaN"),
        ((PAIR, [1, 2], 0), "gamma must be positive"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ridge_dual(*arguments)


def test_the_practice_problem_agrees_with_the_primal_solution():
    problems = [load("09").two_sample_ridge(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) >= 150
    for problem in problems:
        K, y, gamma, new = (np.array(part, dtype=float) for part in problem.numbers)
        design = np.linalg.cholesky(K)
        weights = np.linalg.solve(design.T @ design + gamma * np.eye(2), design.T @ y)
        feature = np.linalg.solve(design, new)
        expected = [*(y - design @ weights) / gamma, weights @ feature]
        assert all(entry.is_Integer for entry in problem.answer.reference)
        assert [float(entry) for entry in problem.answer.reference] == pytest.approx(expected)
