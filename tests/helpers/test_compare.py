import numpy as np
import pytest

from helpers import compare


def test_the_table_comes_before_the_failure_which_quotes_the_claim(shown):
    message = "This no longer holds: both agree. In row b, ours gives 2, but theirs gives 2.5."
    with pytest.raises(AssertionError, match=message):
        compare({"ours": [1, 2], "theirs": [1, 2.5]}, rows=["a", "b"], claim="both agree.")
    assert "| b | 2 | 2.5 |" in shown[0]


def test_a_long_table_gains_the_row_that_disagrees(shown):
    with pytest.raises(AssertionError, match="The results disagree. In row 100"):
        compare({"ours": np.arange(100), "theirs": [*range(99), 0]})
    assert "| 100 | 99 | 0 |" in shown[0] and "| 5 |" not in shown[0]


@pytest.mark.parametrize("pair", [(np.nan, 2), (2, np.nan), (np.inf, 2), (2, np.inf), (np.inf, np.inf)])
def test_a_value_that_is_not_finite_is_shown_and_never_agrees(shown, pair):
    with pytest.raises(AssertionError, match="In row 2"):
        compare({"ours": [1, pair[0]], "theirs": [1, pair[1]]}, rtol=1)
    assert len(shown) == 1


def test_spare_row_labels_are_left_out(shown):
    compare({"ours": [1], "theirs": [1]}, rows=["a", "b"])
    assert "| a | 1 | 1 |" in shown[0] and "| b |" not in shown[0]
