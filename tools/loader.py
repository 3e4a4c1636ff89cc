"""Where the chapters are, and the one way for tests and benchmarks to reach their functions."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbformat

from ml_exercises.publishing.cells import role, roles

ROOT = Path(__file__).resolve().parent.parent


def chapters(prefix: str = "") -> list[Path]:
    """The chapters whose file names start with the prefix, such as "06"."""
    found = [path for path in sorted(ROOT.glob("book/[0-9][0-9]-*.ipynb")) if path.name.startswith(prefix)]
    if not found:
        raise ValueError(f"No chapter's file name starts with {prefix!r}.")
    return found


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def run(cells: Iterable[Any]) -> SimpleNamespace:
    """Run code cells in this process, leaving out the reader's own, and return what they define."""
    namespace: dict[str, Any] = {"__name__": __name__}
    for cell in cells:
        if not cell.source.startswith("%%your_turn"):
            exec(cell.source, namespace)
    return SimpleNamespace(**namespace)


@cache
def load(prefix: str) -> SimpleNamespace:
    """A chapter's functions: its first code cell, which holds the imports, and its cells tagged `function`."""
    [path] = chapters(prefix)
    imports, *rest = (cell for cell in read(path).cells if cell.cell_type == "code")
    return run([imports, *(cell for cell in rest if role(cell) == "function")])


def answers(path: Path) -> dict[str, Any]:
    """The answers that a chapter's Your turn cells check against, by name."""
    names = vars(run(cell for kind, cell in roles(read(path).cells) if kind in ("setup", "references")))
    return {name: value for name, value in names.items() if name.endswith("_answer")}
