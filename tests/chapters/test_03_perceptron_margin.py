from itertools import islice

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import scale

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


@pytest.mark.parametrize("rows", [2, 7, 100])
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


@pytest.mark.parametrize("unit", [1e-29, 0.1, 1e29])
@pytest.mark.parametrize("seed", range(4))
def test_the_units_change_no_mistake(seed, unit):
    X, y = separable(seed, 60)
    w, updates = chapter.perceptron(X, y)
    scaled, count = chapter.perceptron(X * unit, y)
    assert count == updates and scaled / unit == pytest.approx(w, abs=1e-10)


def test_a_weight_that_cancels_leaves_no_point_on_the_plane():
    X, y = [[2, 1], [0, -1], [2, -3], [3, -3], [3, -1]], [1, -1, 1, 1, 1]
    exact = len(list(row_by_row(np.insert(X, 0, 1, axis=1), np.array(y))))
    assert chapter.perceptron(chapter.extend_and_rescale(X), y)[1] == exact == 5


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_the_columns_breaks_no_tie(seed):
    images, digits = load_digits(return_X_y=True)
    X, y = images[np.isin(digits, [4, 9])], np.where(digits[np.isin(digits, [4, 9])] == 4, 1, -1)
    shuffled = chapter.extend_and_rescale(np.random.default_rng(seed).permutation(X, axis=1))
    assert chapter.perceptron(shuffled, y)[1] == len(list(row_by_row(np.insert(X, 0, 1, axis=1).astype(int), y)))


@pytest.mark.parametrize(
    ("load", "prepare"), [(load_iris, np.array), (load_digits, np.array), (load_digits, scale), (load_wine, scale)]
)
def test_ordinary_data_are_separated(load, prepare):
    X, classes = load(return_X_y=True)
    H, y = chapter.extend_and_rescale(prepare(X)), np.where(classes == 0, 1, -1)
    assert (y * (H @ chapter.perceptron(H, y)[0]) > 0).all()


def test_max_updates_is_exactly_the_number_allowed():
    X, y = np.eye(5), np.ones(5)
    assert chapter.perceptron(X, y, max_updates=5)[1] == 5
    assert chapter.perceptron([[1]], [1], max_updates=1)[1] == 1  # the pass that finds no mistake is allowed too
    with pytest.raises(ValueError, match="after 4 updates"):
        chapter.perceptron(X, y, max_updates=4)


def test_it_gives_up_by_default_and_names_the_cure():
    X, classes = load_wine(return_X_y=True)
    with pytest.raises(ValueError, match="may still be separable: standardise"):
        chapter.perceptron(chapter.extend_and_rescale(X), np.where(classes == 0, 1, -1))


def test_the_passes_are_counted():
    assert len(list(perceptron_updates(np.eye(3), [1, 1, 1], max_passes=2))) == 3
    with pytest.raises(ValueError, match="after 7 passes"):
        list(perceptron_updates(*XOR, max_passes=7))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1], [2]], [0, 1]), "labels -1 and"),
        (([[1], [np.nan]], [1, -1]), "X contains NaN"),
        (([1, 2], [1, -1]), "X must be a matrix"),
        (([[1], [2]], [1, -1, 1]), "length 2 to match X"),
        (([[1], [0]], [1, -1]), "row of zeros"),
        (([[1e31]], [1]), "out of range"),
        (([[1]], [1], -1), "max_updates must not be negative"),
        (([[1]], [1], 2.5), "max_updates must be a whole number"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.perceptron(*arguments)


def test_extending_and_rescaling():
    assert chapter.extend_and_rescale([[2, 2], [0, 1]]) == pytest.approx(np.array([[1, 2, 2], [1, 0, 1]]) / 3)
    with pytest.raises(ValueError, match="out of range"):
        chapter.extend_and_rescale([[1e200]])


def test_the_practice_problem_agrees_with_scikit_learn():
    problems = [chapter.four_visits(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) == 200
    for problem in problems:
        points, labels = problem.numbers
        theirs = Perceptron(fit_intercept=False, shuffle=False).partial_fit(points, labels, classes=[-1, 1])
        assert list(problem.answer.reference) == theirs.coef_[0].astype(int).tolist()
        assert problem.solution.count("w = 0$") == 1  # only the first visit is a tie
