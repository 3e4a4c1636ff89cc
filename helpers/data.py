"""One check of a reader's data, for the chapters' functions to call."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def _is_moderate(array: np.ndarray) -> bool:
    largest = abs(array[np.isfinite(array)]).max(initial=0)
    return largest == 0 or 1e-30 <= largest <= 1e30


RULES: dict[str, tuple[Callable[[np.ndarray], Any], str]] = {
    "labels": (lambda a: abs(a) == 1, "must hold the labels -1 and +1 only; for labels 0 and 1, pass 2 * labels - 1"),
    "positive": (lambda a: a > 0, "must be positive"),
    "nonnegative": (lambda a: a >= 0, "must not be negative"),
    "probability": (lambda a: (a > 0) & (a < 1), "must be a probability strictly between 0 and 1"),
    "whole": (lambda a: (a == np.round(a)) & (abs(a) <= 2**53), "must be a whole number, at most 2**53"),
    # The one rule that admits an infinity: -inf is the logarithm of a probability of 0.
    "logarithms": (lambda a: a < np.inf, "contains NaN or +infinity"),
    # Within this range no square or product that a chapter forms can overflow or vanish.
    "moderate": (
        _is_moderate,
        "is out of range: rescale it, so that its largest magnitude lies between 1e-30 and 1e30",
    ),
    # A symmetric matrix that was computed in single precision is still symmetric to seven digits.
    "symmetric": (lambda a: abs(a - a.T) <= 1e-6 * abs(a).max(), "must be symmetric"),
}


def checked(**arguments: tuple[ArrayLike, str]) -> tuple[Any, ...]:
    """Return each argument as a new float array, or a number; or raise a `ValueError` that names the cause.

    `X, y = checked(X=(X, "m n"), y=(y, "m labels"))`. Each word is one of `RULES` or stands for an axis. Axes with
    the same word must have one length, and a numeral fixes the length. A vector may come as a row or a column.
    """
    lengths: dict[str, tuple[int, str]] = {}
    results = []
    for name, (value, description) in arguments.items():
        axes = [word for word in description.split() if word not in RULES]
        rules = [word for word in description.split() if word in RULES]
        array = _with_axes(name, _as_floats(name, value), len(axes))
        if "logarithms" not in rules and not np.isfinite(array).all():
            raise ValueError(f"{name} contains NaN or infinity.")
        _match_lengths(name, array.shape, axes, lengths)
        for holds, complaint in (RULES[rule] for rule in rules):
            if not np.all(holds(array)):
                raise ValueError(f"{name} {complaint}.")
        if "whole" in rules:
            array = array.astype(int)
        results.append(array if axes else array.item())
    return tuple(results)


def _as_floats(name: str, value: ArrayLike) -> np.ndarray:
    try:
        # numpy would silently drop an imaginary part or a mask.
        if np.iscomplexobj(value) or np.ma.is_masked(value):
            raise TypeError
        # A DataFrame is stored by columns, and sums round differently in another order.
        array = np.array(value, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold only real numbers that fit a float, in rows of equal length.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    return array


def _with_axes(name: str, array: np.ndarray, count: int) -> np.ndarray:
    if count < 2 and array.squeeze().ndim <= count:
        return array.reshape([-1] * count)
    if array.ndim != count:
        wanted = ("a single number", "a vector", "a matrix (a list of rows)")[count]
        raise ValueError(f"{name} must be {wanted}, but its shape is {array.shape}.")
    return array


def _match_lengths(name: str, shape: tuple[int, ...], axes: list[str], lengths: dict[str, tuple[int, str]]) -> None:
    """`lengths` records each axis's length, and the argument that first had it."""
    for axis, length in zip(axes, shape, strict=True):
        if axis.isdigit():
            expected, need = int(axis), f"have length {axis}"
        else:
            expected, source = lengths.setdefault(axis, (length, name))
            need = "be square" if source == name else f"have length {expected} to match {source}"
        if length != expected:
            raise ValueError(f"{name} has shape {shape}, but it must {need}.")
