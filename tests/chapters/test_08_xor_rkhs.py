import numpy as np
import pytest

from loader import load

chapter = load("08")


def lifted(points):
    return np.column_stack([points, np.prod(points, axis=1)])


@pytest.mark.parametrize("unit", [1e-29, 1, 1e29])
def test_the_kernel_is_the_dot_product_of_the_features_throughout_the_range(unit):
    rng = np.random.default_rng(0)
    A, B = unit * rng.uniform(1, 2, size=(5, 2)), unit * rng.uniform(1, 2, size=(3, 2))
    np.testing.assert_allclose(chapter.kernel(A, B), lifted(A) @ lifted(B).T, rtol=1e-14)


def test_lists_and_small_integers_give_the_gram_matrix():
    assert (chapter.kernel(chapter.points, chapter.points) == 4 * np.eye(4) - 1).all()
    large = np.array([[100, 100]], dtype=np.int8)
    assert chapter.kernel(large, large) == 100_020_000


@pytest.mark.parametrize(
    ("points", "cause"),
    [([[1, 2, 3]], "length 2"), ([1, 2], "a matrix"), ([[1, np.nan]], "NaN"), ([[1e31, 1]], "out of range")],
)
def test_refusals_name_the_cause(points, cause):
    for arguments in (points, [[1, 1]]), ([[1, 1]], points):
        with pytest.raises(ValueError, match=cause):
            chapter.kernel(*arguments)


def test_practice_agrees_with_the_kernel_alone():
    problems = [chapter.two_sections(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) >= 100
    for problem in problems:
        u, v, z, *weights = problem.numbers
        value = chapter.kernel([z], [u, v])[0] @ weights
        squared_norm = weights @ chapter.kernel([u, v], [u, v]) @ weights
        assert list(problem.answer.reference) == [int(value), int(squared_norm)]
        assert squared_norm > 0
