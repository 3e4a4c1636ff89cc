"""The perceptron's updates, which three chapters study."""

from collections.abc import Iterator

import numpy as np


def perceptron_updates(X: np.ndarray, y: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Cycle through the rows from w = 0, and yield (row, new w) at each mistake.

    A tie is a mistake. It ends after a clean pass, so on some data it never does.
    """
    w = np.zeros(X.shape[1])
    clean = False
    while not clean:
        clean = True
        for row, signed in enumerate(y[:, None] * X):
            if signed @ w <= 0:
                w, clean = w + signed, False
                yield row, w
