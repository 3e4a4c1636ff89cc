"""The perceptron's updates, which three chapters study."""

from collections.abc import Iterator

import numpy as np


def perceptron_updates(
    X: np.ndarray,
    y: np.ndarray,
) -> Iterator[tuple[int, np.ndarray]]:
    """Cycle through the rows from w = 0, and yield (row, new w) at each mistake.

    A tie is a mistake. It ends when every row is right, so on some data never.
    """
    signed = y[:, None] * X
    tie = 1e-12 * abs(signed)  # a score that is 0 but for rounding is a tie too
    w = np.zeros(X.shape[1])
    row = streak = 0  # the next row to visit; the rows right since the last mistake
    while streak < len(X):
        ahead = slice(row, row + streak + 32)  # for speed, test many rows at once
        wrong = signed[ahead] @ w <= tie[ahead] @ abs(w)
        if wrong.any():
            row += int(wrong.argmax())  # the first mistake among them
            w = w + signed[row]
            w[abs(w) <= tie[row]] = 0  # a weight that cancelled, but for rounding
            yield row, w
            row, streak = (row + 1) % len(X), 0
        else:
            row, streak = (row + len(wrong)) % len(X), streak + len(wrong)
