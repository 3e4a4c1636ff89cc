"""Part of `make bench`: how long a worksheet's first cell takes, beside `import helpers`, in fresh kernels."""

import os
import sys
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from nbformat.v4 import new_code_cell, new_notebook

from execute import execute
from loader import chapters
from ml_exercises.publishing.questions import compiled
from ml_exercises.teaching.worksheets import first_cell

REPEATS = 5
[CHAPTER] = chapters("03")


def seconds(*sources: str) -> float:
    """From the start of the first cell to the end of the last, by the kernel's own clock."""
    cells = ["import time; began = time.perf_counter()", *sources, "print(time.perf_counter() - began)"]
    run = execute(CHAPTER, new_notebook(cells=list(map(new_code_cell, cells))))
    if run.failure:
        sys.exit(run.failure)
    return float(run.notebook.cells[-1].outputs[0].text)


def uncached(*sources: str) -> float:
    with TemporaryDirectory(ignore_cleanup_errors=True) as empty, patch.dict(os.environ, ML_EXERCISES_CACHE=empty):
        return seconds(*sources)


def main() -> None:
    compiled(CHAPTER)
    opening, answer = first_cell("open_worksheet", CHAPTER.stem)["source"], "%%your_turn gain\nm"
    trials = {
        "`import helpers`": lambda: seconds("import helpers"),
        "A worksheet's first cell": lambda: seconds(opening),
        "The first cell and a verdict": lambda: seconds(opening, answer),
        "The first cell, just after installing": lambda: uncached(opening),
        "The first cell and a verdict, just after installing": lambda: uncached(opening, answer),
    }
    rounds = [[trial() for trial in trials.values()] for _ in range(REPEATS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    print(f"\n| In a fresh kernel, median of {REPEATS} | s | Ratio |\n|---|--:|--:|")
    for name, taken in zip(trials, times, strict=True):
        print(f"| {name} | {taken:.2f} | {taken / times[0]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
