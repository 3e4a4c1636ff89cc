"""One check of a reader's data, for the chapters' functions to call."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

RULES: dict[str, tuple[Callable[[np.ndarray], Any], str]] = {
    "labels": (lambda a: abs(a) == 1, "must hold the labels -1 and +1 only; for labels 0 and 1, pass 2 * labels - 1"),
    "positive": (lambda a: a > 0, "must be positive"),
    "nonnegative": (lambda a: a >= 0, "must not be negative"),
    "probability": (lambda a: (a > 0) & (a < 1), "must be a probability strictly between 0 and 1"),
    "whole": (lambda a: (a == np.round(a)) & (abs(a) <= 2**53), "must be a whole number, at most 2**53"),
    # Within this range no square or product that a chapter forms can overflow or vanish.
    "moderate": (
        lambda a: not a.any() or 1e-30 <= abs(a).max() <= 1e30,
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
    for name, (value, words) in arguments.items():
        axes = [word for word in words.split() if word not in RULES]
        try:
            if np.iscomplexobj(value) or np.ma.is_masked(value):
                raise TypeError
            array = np.array(value, dtype=float)
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"{name} must hold only real numbers that fit a float, in rows of equal length.") from None
        if array.size == 0 or not np.isfinite(array).all():
            raise ValueError(f"{name} contains NaN or infinity." if array.size else f"{name} is empty.")
        if len(axes) < 2 and array.squeeze().ndim <= len(axes):
            array = array.reshape([-1] * len(axes))
        if array.ndim != len(axes):
            wanted = ("a single number", "a vector", "a matrix (a list of rows)")[len(axes)]
            raise ValueError(f"{name} must be {wanted}, but its shape is {array.shape}.")
        for axis, length in zip(axes, array.shape, strict=True):
            known = (int(axis), "") if axis.isdigit() else (length, f" to match {name}")
            expected, source = lengths.setdefault(axis, known)
            if length != expected:
                need = "be square" if source.endswith(f" {name}") else f"have length {expected}{source}"
                raise ValueError(f"{name} has shape {array.shape}, but it must {need}.")
        for rule, complaint in (RULES[word] for word in words.split() if word in RULES):
            if not np.all(rule(array)):
                raise ValueError(f"{name} {complaint}.")
        array = array.astype(int) if "whole" in words.split() else array
        results.append(array if axes else array.item())
    return tuple(results)
