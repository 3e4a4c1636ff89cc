"""The perceptron's updates, which three chapters study. Chapter 3 prints the function, so its lines are short."""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .data import checked

ADVICE = "The data may still be separable: standardise them before you add the 1, or pass max_updates to perceptron."


def score(x: np.ndarray, w: np.ndarray) -> float:
    """x @ w, or exactly 0 if its terms cancel to twelve digits: rounding must not break a tie."""
    total = x.dot(w)
    return total if abs(total) > 1e-12 * abs(x).dot(abs(w)) else 0.0


def plus(w: np.ndarray, step: np.ndarray) -> np.ndarray:
    """w + step, with exactly 0 in each entry that cancels to twelve digits, for the same reason."""
    total = w + step
    return np.where(abs(total) > 1e-12 * abs(step), total, 0.0)


def perceptron_updates(
    X: ArrayLike,
    y: ArrayLike,
    max_passes: int = sys.maxsize,
) -> Iterator[tuple[int, np.ndarray]]:
    """Cycle through the rows from w = 0, and yield (row, new w) at each mistake."""
    points, labels = checked(X=(X, "N M"), y=(y, "N labels"))
    w = np.zeros(points.shape[1])
    for _ in range(max_passes):
        all_right = True
        for row, (x, label) in enumerate(zip(points, labels, strict=True)):
            if label * score(x, w) <= 0:
                w = plus(w, label * x)
                all_right = False
                yield row, w
        if all_right:
            return
    raise ValueError(f"Gave up after {max_passes:,} passes. {ADVICE}")
