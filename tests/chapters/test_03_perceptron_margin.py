from itertools import islice

import numpy as np
import pytest

from helpers import perceptron_updates
from loader import load

chapter = load("03")
XOR = [[-1, -1, 1], [-1, 1, 1], [1, -1, 1], [1, 1, 1]], [-1, 1, 1, -1]


def separable(seed, rows, columns=4):
    """Whole numbers, so that every score is exact and ties really happen."""
    rng = np.random.default_rng(seed)
    X = rng.integers(-5, 6, (rows, columns))
    scores = X @ rng.integers(1, 6, columns)
    return X[scores != 0], np.sign(scores[scores != 0])


def row_by_row(X, y):
    w, clean = np.zeros(X.shape[1], dtype=int), False
    while not clean:
        clean = True
        for row, signed in enumerate(y[:, None] * X):
            if signed @ w <= 0:
                w, clean = w + signed, False
                yield row, w.tolist()


@pytest.mark.parametrize("rows", [2, 7, 32, 33, 34, 100, 1000])
@pytest.mark.parametrize("seed", range(4))
def test_the_updates_are_those_of_the_plain_loop(seed, rows):
    X, y = separable(seed, rows)
    expected = list(row_by_row(X, y))
    assert [(row, w.tolist()) for row, w in islice(perceptron_updates(X, y), len(expected) + 1)] == expected
    w, updates = chapter.perceptron(X, y)
    assert (w.tolist(), updates) == (expected[-1][1], len(expected))


def test_the_row_just_corrected_is_visited_again():
    X, y = np.array([[10, 0], [-1, 1]]), np.array([1, 1])
    assert [row for row, _ in islice(perceptron_updates(X, y), 20)] == [0, 1, 1, 1, 1, 1, 1]


def test_the_updates_go_on_for_ever_on_xor():
    assert [row for row, _ in islice(perceptron_updates(*map(np.array, XOR)), 40)] == [0, 1, 2, 3] * 10


def test_lists_and_columns_are_accepted_and_arguments_are_left_alone():
    X, y = np.array([[1.0, 1.0], [1.0, -1.0]]), np.array([[1.0], [-1.0]])
    for arguments in (X, y), (X.tolist(), [1, -1]):
        w, updates = chapter.perceptron(*arguments)
        assert (w.tolist(), updates) == ([0, 2], 2)
    assert X.tolist() == [[1, 1], [1, -1]] and y.tolist() == [[1], [-1]]


@pytest.mark.parametrize("unit", [1e-300, 1e-150, 0.1, 1e150, 1e280])
@pytest.mark.parametrize("seed", range(4))
def test_the_units_change_no_mistake(seed, unit):
    X, y = separable(seed, 60)
    w, updates = chapter.perceptron(X, y)
    scaled, count = chapter.perceptron(X * unit, y)
    assert count == updates and scaled / unit == pytest.approx(w, abs=1e-10)


def test_a_weight_that_cancels_but_for_rounding_does_not_hide_a_tie():
    X, y = np.array([[1, 2, 0], [2, -2, 0], [-3, 0, 1], [1, 0, 0]]), np.ones(4, dtype=int)
    assert 0.1 + 0.2 - 0.3 > 0  # the first weight after three updates, in tenths
    assert [row for row, _ in islice(perceptron_updates(X / 10, y), 100)] == [row for row, _ in row_by_row(X, y)]


def test_huge_and_tiny_features_can_be_mixed():
    w, updates = chapter.perceptron([[1e150, 0], [0, 1e-150]], [1, -1])
    assert (w.tolist(), updates) == ([1e150, -1e-150], 2)


def test_max_updates_is_exactly_the_number_allowed():
    X, y = np.eye(5), np.ones(5)
    assert chapter.perceptron(X, y, max_updates=5)[1] == 5
    with pytest.raises(ValueError, match="after 4 updates"):
        chapter.perceptron(X, y, max_updates=4)


def test_it_gives_up_by_default_at_a_fixed_count_without_blaming_the_data():
    with pytest.raises(ValueError, match="after 197,472 updates. A separating w may or may not exist"):
        chapter.perceptron([[1000, 1], [1001, 1]], [-1, 1])


def test_the_default_limit_counts_the_rows_between_mistakes_and_max_updates_lifts_it():
    X = np.zeros((2000, 25))
    X[:, 0] = 1
    X[-2:, :2] = [0, 1], [0, -1]  # two mistakes a pass, for ever
    with pytest.raises(ValueError, match="after 32,493 updates"):
        chapter.perceptron(X, np.ones(len(X)))
    with pytest.raises(ValueError, match="after 32,500 updates"):
        chapter.perceptron(X, np.ones(len(X)), max_updates=32_500)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1], [2]], [0, 1]), "labels -1 and"),
        (([[1], [np.nan]], [1, -1]), "X contains NaN"),
        (([1, 2], [1, -1]), "X must be a matrix"),
        (([[1], [2]], [1, -1, 1]), "length 2 to match X"),
        (([[1], [0]], [1, -1]), "row of zeros"),
        (([[1e300]], [1]), "overflow"),
        (([[1]], [1], -1), "max_updates must not be negative"),
        (([[1]], [1], 2.5), "max_updates must be a whole number"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.perceptron(*arguments)


def test_extending_and_rescaling():
    assert chapter.extend_and_rescale([[2, 2], [0, 1]]) == pytest.approx(np.array([[1, 2, 2], [1, 0, 1]]) / 3)
    assert chapter.extend_and_rescale([[1e200]]) == pytest.approx(np.array([[1e-200, 1]]), rel=1e-12, abs=0)
