"""Where the chapters are, and the one way for tests and benchmarks to reach their functions."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbformat

ROOT = Path(__file__).resolve().parent.parent


def chapters(prefix: str = "") -> list[Path]:
    """The chapters whose file names start with the prefix, such as "06"."""
    found = [path for path in sorted(ROOT.glob("book/[0-9][0-9]-*.ipynb")) if path.name.startswith(prefix)]
    if not found:
        raise ValueError(f"No chapter's file name starts with {prefix!r}.")
    return found


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def code_cells(path: Path) -> list[Any]:
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


@cache
def load(prefix: str) -> SimpleNamespace:
    """Run a chapter's first code cell, which holds its imports, and its cells tagged `function`."""
    [path] = chapters(prefix)
    imports, *rest = code_cells(path)
    namespace: dict[str, Any] = {"__name__": __name__}
    for cell in [imports, *(cell for cell in rest if "function" in cell.metadata.get("tags", []))]:
        exec(compile(cell.source, path.name, "exec"), namespace)
    return SimpleNamespace(**namespace)
