"""The guard that the kernel methods share: is this a Gram matrix, and does the penalty stand clear of rounding?"""

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike
from scipy.linalg import cho_factor


def require_gram(K: ArrayLike, penalty: float, names: tuple[str, str]) -> None:
    """Raise if K, which has passed `checked`, is not positive semidefinite, or if rounding swamps K + penalty I."""
    slack = 1e-6 if getattr(K, "dtype", None) == np.float32 else 1e-10  # what rounding can explain
    unit = np.array(K, dtype=float)
    if not (scale := float(abs(unit).max())):
        return
    unit, penalty = unit / scale, float(penalty) / scale  # so that nothing overflows
    size = norm(unit, np.inf)  # the largest row sum bounds every eigenvalue
    skew = norm(unit - unit.T, np.inf)  # Cholesky reads one triangle, so the other must not matter
    shift = min(slack * size, penalty / 10 - 1e-13 * size, penalty - 10 * skew)
    unit[np.diag_indices_from(unit)] += shift
    try:  # this succeeds only if every eigenvalue was above -shift
        cho_factor(unit.T, lower=True, check_finite=False)
    except np.linalg.LinAlgError:
        lowest = (np.linalg.eigvalsh(unit.T)[0] - shift) / size
        indefinite = f"{names[0]} is not positive semidefinite: an eigenvalue is {lowest:.2g} ‖{names[0]}‖."
        swamped = f"{names[1]} is too small against {names[0]}: rounding could swamp the answer."
        raise ValueError(indefinite if lowest < -slack else swamped) from None
