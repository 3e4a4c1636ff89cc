import numpy as np
import pandas as pd
import pytest

from loader import load

chapter = load("12")
both = pytest.mark.parametrize("solution", [chapter.ridge_solution, chapter.lasso_solution])


@pytest.mark.parametrize("q", [[1, 1, 1, 4], (1.0, 1, 1, 4), np.uint8([[1, 1, 1, 4]]), pd.DataFrame([1, 1, 1, 4])])
def test_the_example_as_a_list_row_or_column(q):
    assert chapter.ridge_solution(q, 1).tolist() == [0.5, 0.5, 0.5, 2]
    assert chapter.lasso_solution(q, 1).tolist() == [0, 0, 0, 3]


@pytest.mark.parametrize("seed", range(5))
def test_each_solution_meets_the_subgradient_condition(seed):
    rng = np.random.default_rng(seed)
    q, gamma = rng.normal(scale=2, size=1000), rng.uniform(0.1, 3)
    w = chapter.ridge_solution(q, gamma)
    assert q - w == pytest.approx(gamma * w, rel=1e-13)
    w = chapter.lasso_solution(q, gamma)
    assert (q - w)[w != 0] == pytest.approx(gamma * np.sign(w[w != 0]), rel=1e-13)
    assert np.array_equal(w == 0, abs(q) <= gamma)


@pytest.mark.parametrize("unit", [1e-29, 1e29])
def test_units_do_not_matter(unit):
    q = np.array([-5, 1, 3]) * unit
    assert chapter.ridge_solution(q, 3) / unit == pytest.approx([-1.25, 0.25, 0.75])
    assert chapter.lasso_solution(q, 2 * unit) / unit == pytest.approx([-3, 0, 1])


def test_the_threshold_is_sharp_and_its_zeros_have_no_sign():
    assert chapter.lasso_solution([1, -1], np.nextafter(1, 0)).all()
    w = chapter.lasso_solution([1, -1, -0.5], 1)
    assert not w.any() and not np.signbit(w).any()


@both
def test_no_penalty_returns_a_copy_of_the_target(solution):
    q = np.array([-2.5, 0, 7])
    w = solution(q, 0)
    assert np.array_equal(w, q) and not np.shares_memory(w, q)


@both
def test_the_target_is_not_changed(solution):
    q = np.array([-2.5])
    assert solution(q, 1).shape == (1,)
    assert q.tolist() == [-2.5]


@both
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2], -0.1), "gamma must not be negative"),
        (([1, 2], [1, 2]), "gamma must be a single number"),
        (([1, 2], np.inf), "gamma contains NaN or infinity"),
        (([1, np.nan], 1), "q contains NaN"),
        (([[1, 2], [3, 4]], 1), "q must be a vector"),
        (([1j], 1), "q must hold .*real numbers"),
        (([], 1), "q is empty"),
        (([1e31], 1), "q is out of range"),
        (([1], 1e31), "gamma is out of range"),
    ],
)
def test_refusals_name_the_cause(solution, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        solution(*arguments)


def search(targets, penalty):
    """The best whole numbers and halves, one component at a time, and their cost."""
    tries = np.arange(-30, 31)[:, None] / 2
    costs = (tries - targets) ** 2 / 2 + penalty(tries)
    return tries[costs.argmin(axis=0), 0].tolist(), costs.min(axis=0).sum()


def test_practice_with_the_absolute_penalty_agrees_with_a_search():
    problems = [chapter.absolute_penalty(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) > 150
    for problem in problems:
        targets, gamma = problem.numbers
        best, _ = search(targets, lambda w, gamma=gamma: gamma * abs(w))
        assert list(map(float, problem.answer.reference)) == best
        assert gamma not in np.abs(targets) and sorted(np.sign(best)) == [-1, 0, 1]


def test_practice_with_the_squared_penalty_agrees_with_a_search():
    problems = [chapter.squared_penalty(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) > 120
    for problem in problems:
        targets, gamma = problem.numbers
        best, cost = search(targets, lambda w, gamma=gamma: gamma * w**2 / 2)
        assert list(map(float, problem.answer.reference)) == [*best, cost]
        assert cost.is_integer() and cost < 150
