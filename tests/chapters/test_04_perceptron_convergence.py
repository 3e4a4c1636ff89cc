import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.preprocessing import scale

from loader import load

chapter = load("04")
FLOWERS, SPECIES = load_iris(return_X_y=True)


@pytest.mark.parametrize("unit", [1e-29, 1, 1000, 1e28])
def test_the_count_and_the_bound_do_not_depend_on_the_units(unit):
    count, bound = chapter.count_and_bound(unit * np.array([[10, 1], [20, 1]], dtype=float), [-1, 1])
    assert (count, bound) == (305, pytest.approx(401 * (9 + 1 / 25)))


@pytest.mark.parametrize(("load", "prepare"), [(load_iris, np.array), (load_digits, np.array), (load_wine, scale)])
def test_ordinary_data_keep_to_the_bound(load, prepare):
    X, classes = load(return_X_y=True)
    count, bound = chapter.count_and_bound(np.c_[prepare(X), np.ones(len(X))], np.where(classes == 0, 1, -1))
    assert 0 < count <= bound


@pytest.mark.parametrize(
    ("X", "labels", "cause"),
    [
        (FLOWERS[50:], SPECIES[50:], "labels -1 and"),
        (FLOWERS[50:], 2 * SPECIES[50:] - 3, "cannot be separated"),
        ([[1e31]], [1], "out of range"),
        ([[1], [2]], [1], "length 2"),
    ],
)
def test_refusals_name_the_cause(X, labels, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.count_and_bound(X, labels)


def test_the_practice_problem_agrees_with_the_solver():
    problems = [chapter.three_numbers(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) > 100
    for problem in problems:
        points, labels = problem.numbers
        w, _ = chapter.widest_margin(points, labels, offset=False)
        assert float(problem.answer.reference) == pytest.approx(w @ w * np.square(points).sum(axis=1).max())
        assert problem.answer.reference.q <= 4
