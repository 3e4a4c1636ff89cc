"""Time each chapter in a kernel, and `make book` beside a plain build."""

import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from execute import execute
from loader import ROOT, answers, chapters, read
from ml_exercises.judge.latex import Printer
from ml_exercises.teaching.export import export


def wall_time(*command: str | Path, **environment: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - start


def slowest_verdict(path: Path) -> float:
    """Over the chapter's questions, on the right answer and on each slip, as text."""
    times = []
    for answer in answers(path).values():
        data = answer.data()
        trees = [] if data["kind"] == "choice" else [data["reference"], *(slip for slip, _ in data["slips"])]
        for text in (Printer(data["symbols"]).latex(tree) for tree in trees):
            start = time.perf_counter()
            answer.check(text)
            times.append(time.perf_counter() - start)
    return max(times)


def time_chapters() -> Path:
    """Return the slowest."""
    print("| Chapter | Whole, s | Slowest cell, s | Slowest verdict, s |\n|---|--:|--:|--:|")
    runs = []
    for path in chapters():
        runs.append(run := execute(path, read(path)))
        if run.failure:
            sys.exit(run.failure)
        print(f"| {path.stem} | {run.seconds:.1f} | {run.slowest_cell:.1f} | {slowest_verdict(path):.3f} |", flush=True)
    return max(runs, key=lambda run: run.seconds).path


def time_builds(edited: Path) -> None:
    with TemporaryDirectory() as folder:
        copy = Path(folder)
        export(copy, solutions=True)
        timed = partial(wall_time, ML_EXERCISES_CACHE=str(copy / "_build" / "questions"))
        plain = timed(Path(sys.executable).with_name("jupyter-book"), "build", copy)
        shutil.rmtree(copy / "_build")
        for name in "tools", "helpers":
            shutil.copytree(ROOT / name, copy / name)
        build = partial(timed, sys.executable, copy / "tools" / "build_book.py")
        times = {"Plain serial `jupyter-book build`, cold": plain, "`make book`, cold": build()}
        for kind, label in ("code", "code"), ("markdown", "prose"):
            notebook = read(copy / "book" / edited.name)
            [cell for cell in notebook.cells if cell.cell_type == kind][-1].source += "\n\nTrue"
            nbformat.write(notebook, copy / "book" / edited.name)
            times[f"`make book` after an edit to the {label} of {edited.stem}"] = build()
    print("\n| Build | s | Ratio |\n|---|--:|--:|")
    print(*(f"| {name} | {taken:.1f} | {taken / plain:.2f} |" for name, taken in times.items()), sep="\n", flush=True)


def main() -> None:
    time_builds(edited=time_chapters())


if __name__ == "__main__":
    main()
