import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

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


@pytest.mark.parametrize("unit", [1e-150, 1, 1e150])
def test_a_singular_matrix_gives_the_primal_weights_in_any_units(unit):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 4)), rng.normal(size=60)
    alpha = ridge_dual((unit * X) @ (unit * X).T, y, 0.3 * unit**2)
    assert X.T @ alpha * unit**2 == pytest.approx(np.linalg.solve(X.T @ X + 0.3 * np.eye(4), X.T @ y))


@pytest.mark.parametrize(
    ("K", "gamma", "expected"),
    [(np.zeros((2, 2)), 2, [1.5, 1.5]), (PAIR, 1e-300, [1, 1]), (1e-300 * PAIR, 1e300, [3e-300, 3e-300])],
)
def test_extremes_that_are_not_noise_are_answered(K, gamma, expected):
    assert ridge_dual(K, [3, 3], gamma) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(("dtype", "offset"), [(np.float32, 0), (float, 300)])
def test_negative_eigenvalues_from_rounding_are_forgiven(dtype, offset):
    x = np.linspace(0, 6, 200)[:, None]
    K, y = rbf_kernel((x + offset).astype(dtype)), np.sin(x)
    assert np.linalg.eigvalsh(K.astype(float))[0] < 0
    assert ridge_dual(K, y, 0.1) == pytest.approx(ridge_dual(rbf_kernel(x), y, 0.1), abs=1e-4)


def test_the_smallest_penalty_allowed_leaves_three_digits():
    gamma = 1.1e-12 * 50
    alpha = ridge_dual(np.ones((50, 50)), np.arange(50), gamma)
    assert alpha.sum() == pytest.approx(24.5, rel=1e-3)
    assert alpha * gamma == pytest.approx(np.arange(50) - 24.5, rel=1e-3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], [2, 1]], [1, 2], 0.5), "not positive semidefinite"),
        (([[1, 2], [2, 1]], [1, 2], 100), "not positive semidefinite"),  # even though K + γI is
        ((1e-300 * np.array([[1, 2], [2, 1]]), [1, 2], 1), "not positive semidefinite"),
        ((np.diag([1, -1e-8]), [1, 2], 1), "not positive semidefinite"),
        (([[-1]], [1], 2), "not positive semidefinite"),
        ((np.ones((2, 2)), [1, 2], 1e-14), "gamma is too small"),
        ((1e300 * np.ones((2, 2)), [1, 2], 1), "gamma is too small"),
        ((np.diag([1, -1e-11]), [1, 2], 2e-11), "gamma is too small"),
        (([[1e-300]], [1e300], 1e-300), "overflows"),
        (([[1e308]], [1], 1e308), "overflows"),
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
