import itertools

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from loader import load

chapter = load("07")
SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


def test_one_pass_stops_before_the_second():
    weights, mistakes = chapter.one_pass([[1], [2]], [-1, 1])
    assert (weights.tolist(), mistakes) == ([0, 1], 2)
    assert chapter.one_pass([[1], [2]], [1, 1])[1] == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_adversary_causes_a_mistake_in_every_round(seed):
    points = np.random.default_rng(seed).integers(-2, 3, (9, 2))
    assert chapter.one_pass(points, chapter.adversary(points))[1] == 9


@pytest.mark.parametrize("labels", [(1, -1, -1), (1, 1, 1), (1, 1, -1)])
def test_the_search_finds_the_worst_of_all_sequences(labels):
    points, labels = np.array(chapter.game_points), np.array(labels)
    most = chapter.most_mistakes(points, labels)
    sequences = map(list, itertools.product(range(3), repeat=most + 1))
    assert max(chapter.one_pass(points[rows], labels[rows])[1] for rows in sequences) == most


def test_decimals_that_cancel_still_make_a_tie():
    domain = [[-1.1, 2.2], [2.2, 0], [3.3, 1.1], [1.1, 1.1]]
    assert chapter.most_mistakes(domain, [1, -1, 1, 1]) == 11  # as in whole tenths


def test_a_worst_case_longer_than_pythons_stack():
    assert chapter.most_mistakes([[20], [21]], [-1, 1]) > 1000


def test_lines_on_a_square_miss_only_the_two_xor_labellings():
    labellings = chapter.affine_labellings(SQUARE)
    assert set(itertools.product([1, -1], repeat=4)) - set(labellings) == {(1, -1, 1, -1), (-1, 1, -1, 1)}
    assert chapter.vc_dimension(labellings) == 3


@pytest.mark.parametrize("size", range(1, 5))
def test_all_labellings_shatter_all_the_points_and_one_shatters_none(size):
    every = list(itertools.product([1, -1], repeat=size))
    assert (chapter.vc_dimension(every), chapter.vc_dimension(every[:1])) == (size, 0)


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("most_mistakes", ([[0, 0], [1, 1]], [0, 1]), "labels -1 and"),
        ("most_mistakes", (SQUARE, [1, -1, 1, -1]), "never end"),
        ("most_mistakes", ([[1000], [1001]] * 50, [-1, 1] * 50), "Centre the points"),
        ("vc_dimension", ([[0, 1]],), "labels -1 and"),
        ("vc_dimension", (np.ones((2, 13)),), "at most 12"),
        ("affine_labellings", (np.eye(13),), "at most 12"),
        ("one_pass", (SQUARE, [1, -1]), "length 4"),
        ("adversary", ([[1e31]],), "out of range"),
        ("extend", ([[np.nan]],), "NaN"),
    ],
)
def test_refusals_name_the_cause(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(chapter, name)(*arguments)


def test_the_practice_problem_agrees_with_scikit_learn():
    problems = [chapter.three_rounds(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) > 190
    for problem in problems:
        first, *later = problem.numbers
        theirs = Perceptron().partial_fit([first], [1], classes=[-1, 1])
        for point in later:
            assert theirs.decision_function([point]) != 0
            theirs.partial_fit([point], -theirs.predict([point]))
        assert [float(value) for value in problem.answer.reference] == [*theirs.coef_[0], -theirs.intercept_[0]]
