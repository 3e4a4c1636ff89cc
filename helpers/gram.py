"""The guard that the kernel methods share: is this a Gram matrix, and does the penalty stand clear of rounding?"""

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

# Both are fractions of ‖K‖, the largest row sum of |K|, which bounds every eigenvalue.
ROUNDED = 1e-4  # a negative eigenvalue this small may come from single precision, or from a file with six decimals
SOLVABLE = 1e-13  # with no eigenvalue below this, a solve in double precision keeps three digits


def require_gram(K: ArrayLike, penalty: float, names: tuple[str, str]) -> None:
    """Raise if K, which has passed `checked`, is not positive semidefinite, or if rounding swamps K + penalty I.

    A negative eigenvalue or an asymmetry shows how coarsely K was rounded, so the penalty must be ten times either.
    """
    K = np.asarray(K, dtype=float)
    if not K.any():
        return
    size, skew = norm(K, np.inf), norm(K - K.T, np.inf)
    blur = SOLVABLE * size + 10 * skew
    if eigenvalues_exceed(K, max(-ROUNDED * size, -penalty / 10, blur - penalty)):
        return

    matrix, weight = names
    lowest = np.linalg.eigvalsh(K)[0]
    if lowest < -ROUNDED * size:
        raise ValueError(
            f"{matrix} is not positive semidefinite, so it is no Gram matrix: it has the eigenvalue {lowest:.2g}."
        )
    shortfall = max(-10 * lowest, blur - lowest, 2 * penalty) / penalty
    factor = 10 ** np.ceil(np.log10(shortfall))
    raise ValueError(
        f"{weight} is too small against {matrix}: rounding could swamp the answer. Multiply {weight} by "
        f"{factor:g}, or standardise the features and compute {matrix} in double precision."
    )


def eigenvalues_exceed(K: np.ndarray, bound: float) -> bool:
    """Cholesky's factorisation tells, for a fraction of the cost of finding the eigenvalues."""
    try:
        np.linalg.cholesky(K - bound * np.eye(len(K)))
    except np.linalg.LinAlgError:
        return False
    return True
