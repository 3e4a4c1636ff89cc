from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from loader import answers, chapters, load

descent = load("13").rank_one_descent
SMALL = np.diag([2.0, 1.0])


def random_problem(seed, size):
    """A matrix with eigenvalues 3, 2, ..., a start, and the minimiser on the start's side."""
    rng = np.random.default_rng(seed)
    U = np.linalg.qr(rng.normal(size=(size, size)))[0]
    x0 = rng.normal(size=size)
    H = U * np.r_[3, 2, rng.uniform(0.1, 2, size - 2)] @ U.T
    return H, x0, np.sign(U[:, 0] @ x0) * np.sqrt(3) * U[:, 0]


@pytest.mark.parametrize("x0", [[1, 1], (1.0, 1.0), [[1, 1]], np.ones((2, 1), dtype=int)])
def test_lists_rows_and_columns_give_the_same_iterates(x0):
    expected = np.array([[1, 1], [1, 2 / 3], [27 / 22, 6 / 11]])
    assert descent([[2, 0], [0, 1]], x0, 1, 2) == pytest.approx(expected, rel=1e-14)


def test_no_steps_return_the_start():
    assert descent(SMALL, [3, 4], 1, 0).tolist() == [[3, 4]]


def test_arguments_are_left_alone():
    H, x0 = SMALL.copy(), np.ones(2)
    descent(H, x0, 0.3, 5)[:] = 0
    assert (H == SMALL).all() and (x0 == 1).all()


@pytest.mark.parametrize("seed", range(5))
def test_each_step_is_a_gradient_step_even_if_the_matrix_is_indefinite(seed):
    H, x0, _ = random_problem(seed, 6)
    H -= 2.5 * np.eye(6)
    path = descent(H, x0, 0.37, 8)
    expected = [x - 0.37 / (1 + 0.37 * x @ x) * (np.outer(x, x) - H) @ x for x in path[:-1]]
    assert path[1:] == pytest.approx(np.array(expected), abs=1e-13)


@pytest.mark.parametrize("mu", [0.05, 2, 30])
@pytest.mark.parametrize("length", [1e-150, 1, 1e200])
def test_near_and_far_starts_reach_the_minimiser_on_their_side(mu, length):
    H, x0, target = random_problem(0, 5)
    assert descent(H, length * x0, mu, 10_000)[-1] == pytest.approx(target, abs=1e-12)


@pytest.mark.parametrize("unit", [1e-150, 1, 1e150])
def test_the_units_of_the_features_do_not_matter(unit):
    H, x0, target = random_problem(1, 130)
    assert descent(unit**2 * H, unit * x0, 2 / unit**2, 200)[-1] / unit == pytest.approx(target, abs=1e-12)


def test_a_step_size_far_too_large_still_gives_the_exact_iterates():
    x, expected = Fraction(1), []
    for _ in range(3):
        x *= (1 + Fraction(1e300)) / (1 + x * x)
        expected.append(float(x))
    assert descent([[1e300]], [1], 1, 3)[1:, 0] == pytest.approx(expected, rel=1e-14)


@pytest.mark.parametrize("mu", [0.5, 1])
def test_a_negative_definite_matrix_leads_to_its_minimiser_the_origin(mu):
    assert descent(-np.eye(2), [1, 1], mu, 2000)[-1] == pytest.approx([0, 0], abs=1e-300)


def test_an_answer_may_transpose_the_symmetric_matrix():
    N = sp.Symbol("N", integer=True, positive=True)
    H, x = sp.MatrixSymbol("H", N, N), sp.MatrixSymbol("x", N, 1)
    mu, mu_n = sp.symbols("mu mu_n", positive=True)
    answer = answers(*chapters("13"))
    assert answer["step_answer"].check(x - mu_n * (x * x.T - H.T) * x)
    assert answer["matrix_answer"].check(sp.Identity(N) + mu * H.T)


def test_an_orthogonal_start_stays_orthogonal():
    path = descent(SMALL, [0, -3], 1, 60)
    assert not path[:, 0].any() and path[-1] == pytest.approx([0, -1])
    assert not descent(SMALL, [0, 0], 1, 5).any()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[2, 1], [0, 1]], [1, 1], 1, 5), "H must be symmetric"),
        (([[2, 1, 0], [1, 1, 0]], [1, 1], 1, 5), "square"),
        (([[2, 0], [0, np.nan]], [1, 1], 1, 5), "H contains NaN"),
        ((SMALL, [1, 1, 1], 1, 5), "length 2 to match H"),
        ((SMALL, [1, np.inf], 1, 5), "x0 contains NaN or infinity"),
        ((SMALL, [1, 1], 0, 5), "mu must be positive"),
        ((SMALL, [1, 1], 1, -1), "steps must not be negative"),
        ((SMALL, [1, 1], 1, 2.5), "steps must be a whole number"),
        ((SMALL, [1, 1], 1, 10**12), "steps must be at most 1,000,000"),
        ((np.eye(200), np.ones(200), 1, 10**6), "steps must be at most 500,000"),
        ((1e300 * SMALL, [1, 1], 1e300, 5), "overflowed"),
        ((1e-100 * SMALL, [1e250, 0], 1e100, 5), "overflowed"),
        ((1e300 * SMALL, [0, 0], 1e300, 1), "overflowed"),
        ((SMALL, [1.5e308, 1.5e308], 1, 1), "overflowed"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        descent(*arguments)


def test_a_start_near_the_largest_float_is_not_refused():
    assert descent([[1]], [1.2e308], 1, 1)[1] == pytest.approx([2 / 1.2e308], rel=1e-12, abs=0)
