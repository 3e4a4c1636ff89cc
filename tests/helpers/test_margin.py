import numpy as np
import pytest

from helpers import widest_margin


def test_the_offset_is_free_and_not_part_of_the_norm():
    w, b = widest_margin(np.array([[1.0], [5.0]]), np.array([-1, 1]), offset=True)
    assert [*w, b] == pytest.approx([0.5, -1.5])


def test_without_an_offset_the_nearest_point_sets_the_length():
    w, b = widest_margin(np.array([[-1.0], [5.0]]), np.array([-1, 1]), offset=False)
    assert [*w, b] == pytest.approx([1, 0])


def test_a_failure_is_not_an_answer():
    with pytest.raises(ValueError, match="No separator"):
        widest_margin(np.array([[1.0], [5.0]]), np.array([-1, 1]), offset=False)
