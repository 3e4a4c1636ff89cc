"""What a cell can put on the page besides derivations and figures, and the `%%your_turn` magic."""

from collections.abc import Mapping, Sequence
from inspect import getsource, isfunction
from typing import Any

import numpy as np
import sympy as sp
from IPython import get_ipython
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
    columns: Mapping[str, ArrayLike], *, rtol: float = 0, atol: float = 0, rows: Sequence[str] | None = None
) -> None:
    """Show results side by side, and raise unless each is within atol + rtol * |first| of the first."""
    first, *others = arrays = [np.asarray(values, dtype=float).squeeze() for values in columns.values()]
    if not others or not first.size or any(other.shape != first.shape for other in others):
        raise AssertionError(f"Cannot compare {list(columns)}: their shapes are {[a.shape for a in arrays]}.")
    gaps = np.max([abs(other - first) for other in others], axis=0).ravel()
    excess = gaps - (atol + rtol * abs(first).ravel())
    if not np.isfinite(np.stack(arrays)).all() or excess.max() > 0:
        worst = {name: float(a.flat[excess.argmax()]) for name, a in zip(columns, arrays, strict=True)}
        raise AssertionError(f"The results disagree at entry {excess.argmax()}: {worst}")
    labels = rows or [str(k + 1) for k in range(first.size if first.size <= 8 else 4)]
    lines = [["quantity" if rows else "entry", *columns], [":--", *["--:"] * len(columns)]]
    lines += [[label, *(f"{a.flat[k] + 0:.6g}".replace("-", "−") for a in arrays)] for k, label in enumerate(labels)]
    table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    extent = f" over all {first.size:,} entries" if first.size > len(labels) else ""
    largest = f"{gaps.max():.2g}".replace("-", "−")  # a line can break after a hyphen
    display(Markdown(f"{table}\n\n<small>Largest difference{extent}: {largest}.</small>"))


def your_turn(line: str, cell: str) -> None:
    """Run a reader's cell and then put every variable back, so that nothing in it can break the solution below."""
    shell = get_ipython()
    before = dict(shell.user_ns)
    try:
        shell.run_cell(cell)  # shows an error, but does not stop "Run All"
    finally:
        shell.user_ns.clear()
        shell.user_ns.update(before)


if get_ipython():
    get_ipython().register_magic_function(your_turn, "cell")
