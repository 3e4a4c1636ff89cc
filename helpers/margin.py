"""An independent reference for the chapters on margins: the problem as posed, handed to a general solver."""

import numpy as np
from scipy.optimize import LinearConstraint, minimize


def widest_margin(
    X: np.ndarray,
    y: np.ndarray,
    offset: bool,
) -> tuple[np.ndarray, float]:
    """The shortest w with y * (X @ w + b) >= 1, and b; without an offset, b = 0."""
    rows = y[:, None] * np.c_[X, np.full(len(X), float(offset))]
    result = minimize(
        lambda v: (v[:-1] @ v[:-1] / 2, np.append(v[:-1], 0)),  # value and gradient
        np.zeros(rows.shape[1]),
        jac=True,
        method="SLSQP",
        constraints=LinearConstraint(rows, lb=1),
        tol=1e-10,
    )
    if not result.success:
        raise ValueError(f"No separator was found: {result.message}.")
    return result.x[:-1], result.x[-1]
