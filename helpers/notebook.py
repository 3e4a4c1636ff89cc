"""What a cell can put on the page besides derivations and figures."""

from collections.abc import Mapping, Sequence
from inspect import getsource, isfunction
from typing import Any

import numpy as np
import sympy as sp
from IPython.display import Markdown, display
from numpy.typing import ArrayLike

from ml_exercises.derivations.printing import latex


def show(*parts: Any, order: Sequence[Any] = ()) -> None:
    """Display one formula, whose strings are LaTeX and whose expressions print as in `derive`; or a function's code."""
    if isfunction(parts[0]):
        display(Markdown(f"```python\n{getsource(parts[0])}```"))
        return
    pieces = (part if isinstance(part, str) else latex(sp.sympify(part), order) for part in parts)
    display(Markdown(f"$$\n{' '.join(pieces)}\n$$"))


def compare(
    columns: Mapping[str, ArrayLike],
    *,
    rtol: float = 0,
    atol: float = 0,
    rows: Sequence[str] | None = None,
    claim: str = "",
) -> None:
    """Show results side by side. Then raise unless each is within atol + rtol * |first| of the first.

    `claim` is the sentence that the agreement supports; a failure quotes it.
    """
    arrays = [np.asarray(values, dtype=float).squeeze() for values in columns.values()]
    if len(arrays) < 2 or not arrays[0].size or any(array.shape != arrays[0].shape for array in arrays):
        raise AssertionError(f"Cannot compare {list(columns)}: their shapes are {[a.shape for a in arrays]}.")
    values = np.stack([array.ravel() for array in arrays], axis=1)  # laid out as the table is
    with np.errstate(invalid="ignore"):
        gaps = abs(values - values[:, :1]).max(axis=1)
        excess = np.where(np.isfinite(gaps), gaps - (atol + rtol * abs(values[:, 0])), np.inf)
    worst = int(excess.argmax())
    agree = excess[worst] <= 0

    numbered = [str(k + 1) for k in range(len(values) if len(values) <= 8 else 4)]
    labels = dict(enumerate((rows or numbered)[: len(values)]))
    if not agree:
        labels.setdefault(worst, str(worst + 1))
    header = ["quantity" if rows else "entry", *columns]
    table = _table(header, [(label, values[k]) for k, label in labels.items()])
    extent = f" over all {len(values):,} entries" if len(values) > len(labels) else ""
    display(Markdown(f"{table}\n\n<small>Largest difference{extent}: {_number(gaps.max(), 2)}.</small>"))

    if not agree:
        found = ", but ".join(f"{name} gives {value:.15g}" for name, value in zip(columns, values[worst], strict=True))
        verdict = f"This no longer holds: {claim.rstrip('.')}." if claim else "The results disagree."
        raise AssertionError(f"{verdict} In row {labels[worst]}, {found}.")


def _number(value: float, digits: int) -> str:
    """Adding 0 drops the sign of -0.0. A true minus sign, unlike a hyphen, lets no line break after it."""
    return f"{value + 0:.{digits}g}".replace("-", "−")


def _table(header: Sequence[str], rows: Sequence[tuple[str, np.ndarray]]) -> str:
    lines = [header, [":--", *["--:"] * (len(header) - 1)]]
    lines += [[label, *(_number(value, 6) for value in values)] for label, values in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
