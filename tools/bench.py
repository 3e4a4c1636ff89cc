"""`make bench`: the build, the chapters and their functions. Nothing else should be running."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from bench_functions import seconds, time_functions, time_sine_study
from execute import execute
from loader import ROOT, answers, chapters, read
from ml_exercises.teaching.export import export


def wall_time(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def time_chapters() -> Path:
    """Return the slowest."""
    print("| Chapter | Whole, s | Slowest cell, s | Slowest answer check, s |\n|---|--:|--:|--:|")
    runs = []
    for path in chapters():
        runs.append(run := execute(path, read(path)))
        if run.failure:
            sys.exit(run.failure)
        check = max(seconds(partial(a.check, attempt)) for a in answers(path).values()
                    for attempt in (a._reference, a._slips[-1][0]))  # fmt: skip
        print(f"| {path.stem} | {run.seconds:.1f} | {run.slowest_cell:.1f} | {check:.3f} |", flush=True)
    return max(runs, key=lambda run: run.seconds).path


def time_builds(edited: Path) -> None:
    with TemporaryDirectory() as folder:
        copy = Path(folder)
        export(copy, solutions=True)
        plain = wall_time(Path(sys.executable).with_name("jupyter-book"), "build", copy)
        shutil.rmtree(copy / "_build")
        for name in "tools", "helpers":
            shutil.copytree(ROOT / name, copy / name)
        build = partial(wall_time, sys.executable, copy / "tools" / "build_book.py")
        times = {"Plain serial `jupyter-book build`, cold": plain, "`make book`, cold": build()}
        for kind, label in ("code", "code"), ("markdown", "prose"):
            notebook = read(copy / "book" / edited.name)
            [cell for cell in notebook.cells if cell.cell_type == kind][-1].source += "\n\nTrue"
            nbformat.write(notebook, copy / "book" / edited.name)
            times[f"`make book` after an edit to the {label} of {edited.stem}"] = build()
    print("\n| Build | s | Ratio |\n|---|--:|--:|")
    print(*(f"| {name} | {taken:.1f} | {taken / plain:.2f} |" for name, taken in times.items()), sep="\n", flush=True)


if __name__ == "__main__":
    time_builds(edited=time_chapters())
    time_functions()
    time_sine_study()
