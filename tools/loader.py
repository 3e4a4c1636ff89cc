"""Where the chapters are, and the one way for tests and benchmarks to reach their functions."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbformat

from ml_exercises.publishing.cells import question_name, role
from ml_exercises.publishing.questions import DEFINING_ROLES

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
    """Run code cells in this process, and return what they define."""
    namespace: dict[str, Any] = {"__name__": __name__}
    for cell in cells:
        exec(cell.source, namespace)
    return SimpleNamespace(**namespace)


@cache
def load(prefix: str) -> SimpleNamespace:
    """A chapter's symbols, answers, functions and practice problems, without running its solution."""
    [path] = chapters(prefix)
    return run(cell for cell in read(path).cells if role(cell) in DEFINING_ROLES)


def answers(path: Path) -> dict[str, Any]:
    """The answers to a chapter's questions, by the questions' names."""
    names = [question_name(cell) for cell in read(path).cells if role(cell) == "question"]
    return {name: getattr(load(path.name[:2]), f"{name}_answer") for name in names}
