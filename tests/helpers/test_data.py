import numpy as np
import pandas as pd
import pytest

from helpers import checked


@pytest.mark.parametrize("labels", [[1, -1], (1.0, -1.0), [[1], [-1]], np.array([[1, -1]], dtype=np.int8)])
def test_every_spelling_of_a_vector_gives_the_same_floats(labels):
    X, y = checked(X=([[1, 2, 3], [4, 5, 6]], "m n"), y=(labels, "m labels"))
    assert X.dtype == y.dtype == float and X.shape == (2, 3) and y.tolist() == [1, -1]


def test_numbers_come_back_as_python_numbers():
    values = checked(a=(np.float32(0.5), "probability"), b=(3.0, "whole positive"), c=([0], "nonnegative"))
    assert values == (0.5, 3, 0.0) and [type(value) for value in values] == [float, int, float]


def test_the_result_is_a_copy():
    original = np.ones(3)
    checked(v=(original, "n"))[0][:] = 0
    assert original.tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("value", "words", "cause"),
    [
        ([0, 1], "m labels", r"2 \* labels - 1"),
        ([True, False], "m labels", "labels -1 and"),
        ([1, np.nan], "m", "NaN"),
        ([1, None], "m", "NaN"),
        (np.inf, "positive", "infinity"),
        ([], "m", "empty"),
        ([[1], [2, 3]], "m n", "equal length"),
        (["one"], "m", "real numbers"),
        (np.array([1j]), "m", "real numbers"),
        (np.ma.masked_equal([1, 2], 2), "m", "real numbers"),
        (10**400, "positive", "real numbers"),
        ([1, 2], "m n", "must be a matrix"),
        (np.ones((2, 2)), "m", "must be a vector"),
        ([1, 2], "positive", "single number"),
        ([1, 2], "6", "length 6"),
        (np.ones((2, 3)), "m m symmetric", "square"),
        ([[0, 1e-200], [0, 0]], "m m symmetric", "symmetric"),
        (0, "positive", "positive"),
        (-1e-300, "nonnegative", "negative"),
        (1, "probability", "between 0 and 1"),
        (2.5, "whole", "whole"),
        ([1, -1e31], "m moderate", "rescale"),
        ([0, 1e-31], "m moderate", "rescale"),
        ([0, -np.inf], "m moderate", "infinity"),
        ([0, np.inf], "m logarithms", "infinity"),
        ([0, np.nan], "m moderate logarithms", "NaN"),
        ([-np.inf, -1e31], "m logarithms moderate", "rescale"),
    ],
)
def test_refusals_name_the_argument_and_the_cause(value, words, cause):
    with pytest.raises(ValueError, match=f"^data .*{cause}"):
        checked(data=(value, words))


def test_lengths_must_agree_across_arguments():
    with pytest.raises(ValueError, match="y has shape .* length 2 to match X"):
        checked(X=(np.ones((2, 3)), "m n"), y=([1, 1, 1], "m"))


@pytest.mark.parametrize("values", [[0, 0], [1e-30, 1e-300], [-1e30, 1], [-np.inf, -np.inf], [-np.inf, -2]])
def test_the_range_concerns_the_largest_finite_magnitude(values):
    assert checked(v=(values, "n logarithms moderate"))[0].tolist() == values


@pytest.mark.parametrize("dtype", ["int64", "float32", "Int64", "Float64", "object"])
def test_a_data_frame_gives_the_same_array_as_a_list_of_rows(dtype):
    frame = pd.DataFrame([[1, 2, 1], [4, 5, -1]], columns=["a", "b", "y"], index=[7, 3], dtype=dtype)
    X, y, column = checked(X=(frame[["a", "b"]], "m n"), y=(frame["y"], "m labels"), column=(frame[["y"]], "m"))
    assert X.tolist() == [[1, 2], [4, 5]] and X.flags.c_contiguous
    assert y.tolist() == column.tolist() == [1, -1]


@pytest.mark.parametrize("column", [pd.array([1, None], dtype="Int64"), [1, None], ["setosa", "virginica"]])
def test_a_data_frame_with_gaps_or_words_is_refused(column):
    with pytest.raises(ValueError, match="^X .*(NaN|real numbers)"):
        checked(X=(pd.DataFrame({"a": [1, 2], "b": column}), "m n"))
