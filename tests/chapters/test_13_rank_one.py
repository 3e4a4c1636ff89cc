import itertools
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine

from loader import load

chapter = load("13")
descent = chapter.rank_one_descent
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
@pytest.mark.parametrize("length", [1e-29, 1, 1e29])
def test_near_and_far_starts_reach_the_minimiser_on_their_side(mu, length):
    H, x0, target = random_problem(0, 5)
    assert descent(H, length * x0, mu, 10_000)[-1] == pytest.approx(target, abs=1e-12)


@pytest.mark.parametrize("unit", [1e-14, 1, 1e14])
def test_the_units_of_the_features_do_not_matter(unit):
    H, x0, target = random_problem(1, 130)
    assert descent(unit**2 * H, unit * x0, 2 / unit**2, 200)[-1] / unit == pytest.approx(target, abs=1e-12)


@pytest.mark.parametrize(("h", "x0", "mu"), list(itertools.product([1e-30, 1e30], repeat=3)))
def test_the_corners_of_the_range_give_the_exact_iterates(h, x0, mu):
    x, expected = Fraction(x0), []
    for _ in range(4):
        x *= (1 + Fraction(mu) * Fraction(h)) / (1 + Fraction(mu) * x * x)
        expected.append(float(x))
    assert descent([[h]], [x0], mu, 4)[1:, 0] == pytest.approx(expected, rel=1e-14, abs=0)


@pytest.mark.parametrize("source", [load_iris, load_wine, load_breast_cancer, load_digits])
@pytest.mark.parametrize("precision", [np.float64, np.float32])
def test_raw_covariances_give_the_first_principal_component(source, precision):
    H = np.cov(source().data, rowvar=False).astype(precision)
    values, vectors = np.linalg.eigh(H.astype(float))
    last = descent(H, np.ones(len(H)), 2 / np.trace(H), 3000)[-1]
    assert abs(last) == pytest.approx(np.sqrt(values[-1]) * abs(vectors[:, -1]), abs=1e-9)


@pytest.mark.parametrize("mu", [0.5, 1])
def test_a_negative_definite_matrix_leads_to_its_minimiser_the_origin(mu):
    assert descent(-np.eye(2), [1, 1], mu, 2000)[-1] == pytest.approx([0, 0], abs=1e-300)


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
        ((1e31 * SMALL, [1, 1], 1, 5), "H is out of range"),
        ((SMALL, [1e-31, 0], 1, 5), "x0 is out of range"),
        ((SMALL, [1, 1], 1e31, 5), "mu is out of range"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        descent(*arguments)


def test_practice_agrees_with_a_plain_gradient_step_and_has_friendly_numbers():
    problems = [chapter.rank_one_step(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) >= 100
    for problem in problems:
        H, x, mu = (np.array(value, dtype=float) for value in problem.numbers)
        smaller, larger = np.linalg.eigvalsh(H)
        assert 0 < smaller < larger
        expected = x - mu / (1 + mu * x @ x) * (np.outer(x, x) - H) @ x
        answer = list(problem.answer.reference)
        assert np.float64(answer) == pytest.approx(expected, abs=1e-13)
        assert all(value.q < 10 for value in answer) and not np.allclose(expected, x)
