"""Is there a plane between two classes, and which is the widest? Each answer is verified before it is returned."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lstsq, norm
from scipy.optimize import linprog, nnls

from .data import checked

Plane = tuple[np.ndarray, float]  # w and b
TOO_THIN = "Rounding hides the gap between the classes. Centre the features, and put them on similar scales."


def candidates(rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Weights in [-1, 1] that may make all scores positive, each time with a mixture of the rows that may be 0."""
    m, n = rows.shape
    with suppress(RuntimeError):  # the mean nearest to 0 is found far sooner, but not always well
        mixture = nnls(np.vstack([rows.T, np.ones(m)]), np.append(np.zeros(n), 1))[0]
        yield mixture @ rows / (abs(mixture @ rows).max() or 1), mixture
    # Maximise the least score. This always has a solution, so a failure is the solver's.
    result = linprog(np.r_[np.zeros(n), -1], np.c_[-rows, np.ones(m)], np.zeros(m), bounds=(-1, 1))
    if not result.success:
        raise ValueError(f"The solver could not tell whether a plane separates the classes: {result.message}")
    yield result.x[:-1], abs(result.ineqlin.marginals)


def separating_plane(X: ArrayLike, y: ArrayLike, offset: bool) -> Plane | None:
    """Some w and b with y * (X @ w + b) >= 1, or None if there are none. Without an offset, b = 0."""
    points, labels = checked(X=(X, "m n moderate"), y=(y, "m labels"))
    centre = np.median(points, axis=0) * offset
    rows = labels[:, None] * np.c_[points - centre, np.full(len(points), offset)]
    units = np.where(rows.any(axis=0), abs(rows).max(axis=0), 1)
    rows = rows / units
    for weights, mixture in candidates(rows):
        if (least := (rows @ weights).min()) > 1e-12:
            plane = weights / units / least
            return plane[:-1], float(plane[-1] - centre @ plane[:-1])
        # If a weighted mean of the signed rows is 0, to twelve digits, their scores cannot all be positive.
        mixture[mixture < 1e-12] = 0
        if mixture.any() and (abs(mixture @ rows) <= 1e-12 * (mixture @ abs(rows))).all():
            return None
    raise ValueError(TOO_THIN)


def solved(A: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The shortest least-squares solution of A x = b. A second round recovers the digits that unequal scales cost."""
    x = lstsq(A, b, lapack_driver="gelsy")[0]
    return x + lstsq(A, b - A @ x, lapack_driver="gelsy")[0]


def nearest_mean(rows: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Shift positive weight among the rows, dropping any that lose it all, until their mean is nearest to 0."""
    while True:
        target = solved(np.c_[rows / abs(rows).max(), np.ones(len(rows))].T, np.r_[np.zeros(rows.shape[1]), 1])
        if target.min() >= 0:
            return rows[target > 0], target[target > 0] / target.sum()
        falling = np.flatnonzero(target < 0)
        reach = weights[falling] / (weights - target)[falling]
        weights = weights + reach.min() * (target - weights)
        rows, weights = (np.delete(array, falling[reach.argmin()], axis=0) for array in (rows, weights))


def widest_margin(X: ArrayLike, y: ArrayLike, offset: bool) -> Plane:
    """The shortest w with y * (X @ w + b) >= 1, and b. Without an offset, b = 0."""
    points, labels = checked(X=(X, "m n moderate"), y=(y, "m labels"))
    w = np.zeros(points.shape[1])
    if offset and len(set(labels)) == 1:
        return w, float(labels[0])
    centre = np.median(points, axis=0) * offset
    signed = labels[:, None] * (points - centre)
    # The mean of a positive and a negative sample's constraints has no b in it.
    groups = [signed[labels > 0], signed[labels < 0]] if offset else [signed]

    # An active-set method: take in the worst constraint, and meet those that keep a weight with equality.
    # scipy's SLSQP stops early on badly scaled data, and its nnls can go wrong when many samples lie on the margin.
    rows, weights = signed[:0], np.zeros(0)
    for _ in range(100 + 50 * min(signed.shape)):
        worst = [group[(group @ w).argmin()] for group in groups]
        row = np.mean(worst, axis=0)
        if row @ w > 1 - 1e-9:
            b = float(1 - (worst[0] + centre) @ w) if offset else 0.0
            shortest = norm(w) * norm(weights @ rows) < 1 + 1e-6  # by weak duality, this is at least 1
            if shortest and (labels * (points @ w + b)).min() > 1 - 1e-6:
                return w, b
            break
        if not row.any():
            break
        rows, weights = nearest_mean(np.vstack([rows, row]), np.r_[weights, 0])
        w = solved(rows, np.ones(len(rows)))
        if abs(rows @ w - 1).max() > 1e-6:  # the mean has reached 0
            break
    if separating_plane(points, labels, offset) is None:
        raise ValueError(f"The classes cannot be separated by a plane{'' if offset else ' through the origin'}.")
    raise ValueError(TOO_THIN)
