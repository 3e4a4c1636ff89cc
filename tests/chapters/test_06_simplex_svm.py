import itertools

import numpy as np
import pytest
from scipy.optimize import nnls

from helpers import widest_margin
from loader import load

chapter = load("06")


@pytest.mark.parametrize("M", [1, 2, 3, 200])
@pytest.mark.parametrize("R", [1e-30, 0.7, 6, 1e30])
def test_the_corners_are_a_centred_regular_simplex(M, R):
    H = chapter.simplex(M, R) / np.sqrt(R)
    assert H.shape == (M + 1, M + 1)
    np.testing.assert_allclose(H @ H.T, np.where(np.eye(M + 1), 1, -1 / M), rtol=1e-11)
    np.testing.assert_allclose([H.sum(axis=0), H.sum(axis=1)], 0, atol=1e-13)


def test_the_triangle():
    np.testing.assert_allclose(chapter.simplex(2, 6), [[2, -1, -1], [-1, 2, -1], [-1, -1, 2]])
    assert chapter.simplex_multipliers([1, 1, -1], 1, False) == pytest.approx([2, 2, 0])
    assert chapter.simplex_multipliers([1, 1, -1], 1, True) == pytest.approx([4 / 9, 4 / 9, 8 / 9])


@pytest.mark.parametrize("offset", [False, True])
@pytest.mark.parametrize("N", range(2, 8))
def test_every_labelling_meets_the_kkt_conditions(N, offset):
    H = chapter.simplex(N - 1, 2.5)
    for labels in np.array(list(itertools.product([1, -1], repeat=N)))[1:-1]:
        multipliers = chapter.simplex_multipliers(labels, 2.5, offset)
        scores = H @ (H.T @ (multipliers * labels))
        theta = scores[0] - labels[0] if offset else 0
        slacks = labels * (scores - theta) - 1
        assert multipliers.min() >= 0 and slacks.min() > -1e-12
        assert abs(multipliers * slacks).max() < 1e-12
        assert not offset or abs(labels @ multipliers) < 1e-12


@pytest.mark.parametrize("seed", range(5))
def test_no_offset_agrees_with_least_distance_programming(seed):
    rng = np.random.default_rng(seed)
    labels, R = rng.permutation([1, -1, *rng.choice([1, -1], size=199)]), rng.uniform(0.1, 10)
    signed = labels[:, None] * chapter.simplex(200, R)
    u, _ = nnls(np.vstack([signed.T, np.ones(201)]), np.append(np.zeros(201), 1))
    np.testing.assert_allclose(chapter.simplex_multipliers(labels, R, False), u / (1 - u.sum()), atol=1e-8)


@pytest.mark.parametrize("offset", [False, True])
def test_equal_classes_get_equal_multipliers(offset):
    assert chapter.simplex_multipliers([1, -1, -1, 1], 3, offset) == pytest.approx([1 / 4] * 4)


@pytest.mark.parametrize("offset", [False, True])
@pytest.mark.parametrize("R", [1e-30, 1e30])
def test_a_million_labels_at_both_ends_of_the_range(R, offset):
    N = 10**6
    multipliers = chapter.simplex_multipliers(np.append(np.ones(N - 1), -1), R, offset)
    expected = [2 * (N - 1) / N**2, 2 * (N - 1) ** 2 / N**2] if offset else [N - 1, 0]
    np.testing.assert_allclose(multipliers[[0, -1]] * R, expected, rtol=1e-14)


def test_lists_rows_and_columns_agree_and_are_left_alone():
    column = np.array([[-1.0], [1.0], [-1.0]])
    for labels in column, column.T, column.astype(np.int8), [-1, 1, -1]:
        assert chapter.simplex_multipliers(labels, 2, np.False_) == pytest.approx([1, 0, 1])
    assert column.tolist() == [[-1], [1], [-1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 1), "M must be positive"),
        ((2.5, 1), "M must be a whole number"),
        ((10**9, 1), "M must be at most"),
        (([2, 3], 1), "M must be a single number"),
        ((2, 0), "R must be positive"),
        ((2, np.nan), "R contains NaN"),
        ((2, 1e31), "R is out of range"),
    ],
)
def test_simplex_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.simplex(*arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 1, 1], 1, False), "both classes"),
        (([-1, -1], 1, True), "both classes"),
        (([1], 1, True), "both classes"),
        (([], 1, True), "labels is empty"),
        (([0, 1, 1], 1, True), "labels -1 and \\+1"),
        (([1, np.nan], 1, True), "labels contains NaN"),
        (([[1, -1], [1, -1]], 1, True), "labels must be a vector"),
        (([1, -1], -1, True), "R must be positive"),
        (([1, -1], 1e-31, True), "R is out of range"),
        (([1, -1], 1, "no"), "offset must be True or False"),
    ],
)
@pytest.mark.parametrize("function", [chapter.simplex_multipliers, chapter.machine])
def test_machine_refusals_name_the_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)


@pytest.mark.parametrize("offset", [False, True])
@pytest.mark.parametrize("labels", [[1, -1], [-1, 1, -1, -1], [[1], [1], [-1], [1], [-1]]])
def test_the_machine_agrees_with_a_solver(labels, offset):
    weights, threshold, _ = chapter.machine(labels, 3, offset)
    expected, bias = widest_margin(chapter.simplex(len(labels) - 1, 3), labels, offset)
    assert [*weights, threshold] == pytest.approx([*expected, -bias], abs=1e-8)


def test_practice_agrees_with_a_solver_and_has_friendly_numbers():
    problems = [chapter.simplex_machine(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) >= 100
    for problem in problems:
        p, q, R, offset = problem.numbers
        assert p != q  # equal classes would leave the multipliers open
        H, labels = chapter.simplex(p + q - 1, R), np.repeat([1, -1], [p, q])
        weights, bias = widest_margin(H, labels, offset)
        touching = labels * (H @ weights + bias) < 1 + 1e-6
        equations = np.vstack([H.T * labels, labels * offset]) * touching
        multipliers = np.linalg.lstsq(equations, np.append(weights, 0), rcond=1e-9)[0]
        answer = list(problem.answer.reference)
        assert [multipliers[0], multipliers[-1], weights @ weights] == pytest.approx(np.float64(answer), abs=1e-7)
        assert all(value.q <= 50 and value.p < 100 for value in answer)
