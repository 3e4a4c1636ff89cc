"""`make mutate`: plant one fault at a time in a copy of a chapter, and count those that its checks catch."""

import argparse
import multiprocessing
import shutil
import signal
import sys
import warnings
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import nbformat
import pytest
from PIL import Image

import loader
from faults import Fault, all_faults

PLACES = ("formula", "reference", "function")
CPU_SECONDS = 30  # a chapter that takes this long has hung, which a build would notice too


def sample(path: Path, seed: int, count: int) -> list[Fault]:
    """Faults from the three places in turn, so that a short function is not drowned by long derivations."""
    faults = list(all_faults(path))
    Random(f"{seed} {path.name}").shuffle(faults)
    turns = zip_longest(*([fault for fault in faults if fault.place == place] for place in PLACES))
    return [fault for turn in turns for fault in turn if fault][:count]


def hung(*_: Any) -> None:
    raise TimeoutError


def outcome(fault: Fault) -> tuple[Fault, str]:
    """Run in a process of its own, without a kernel."""
    notebook = loader.read(fault.path)
    notebook.cells[fault.cell].source = fault.source
    warnings.simplefilter("error", RuntimeWarning)
    signal.signal(signal.SIGPROF, hung)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    # Pixels take much of the time, and catch nothing.
    patch("helpers.plots.rendered", lambda fig: Image.new("RGB", (1, 1))).start()
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()), TemporaryDirectory() as copy:
        try:
            loader.run([cell for cell in notebook.cells if cell.cell_type == "code"])
        except (NameError, SyntaxError):
            return fault, "void"
        except Exception:
            return fault, "notebook"
        patterns = "test_your_turn.py", f"chapters/test_{fault.path.name[:2]}_*.py"
        tests = [str(path) for pattern in patterns for path in (loader.ROOT / "tests").glob(pattern)]
        shutil.copytree(loader.ROOT / "tests" / "typed", Path(copy, "tests", "typed"))
        loader.ROOT = Path(copy)
        (loader.ROOT / "book").mkdir()
        nbformat.write(notebook, loader.ROOT / "book" / fault.path.name)
        if pytest.main([*tests, "-x", "-p", "no:cacheprovider"]) == pytest.ExitCode.TESTS_FAILED:
            return fault, "tests"
    return fault, "survived"


def report(results: list[tuple[Fault, str]]) -> None:
    print(f"\n{'caught by the notebook (+ tests)':34}", *(f"{place:>14}" for place in PLACES))
    for name in [*sorted({fault.path.stem for fault, _ in results}), "all"]:
        counts = [Counter(how for f, how in results if f.place == p and name in (f.path.stem, "all")) for p in PLACES]
        cells = [f"{c['notebook']}{f'+{n}' if (n := c['tests']) else ''}/{c.total() - c['void']}" for c in counts]
        print(f"{name:34}", *(f"{cell:>14}" for cell in cells))
    for title, kind in ("Caught only by tests/", "tests"), ("Survivors", "survived"):
        print(f"\n{title}:", *(f"{f.path.stem} {f.place}, {f.change}" for f, how in results if how == kind), sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chapter", default="", help="the start of a file name, such as 06")
    parser.add_argument("--faults", type=int, default=20, help="how many to plant in each chapter")
    options = parser.parse_args()
    try:
        paths = loader.chapters(options.chapter)
    except ValueError as error:
        parser.error(str(error))
    faults = [fault for path in paths for fault in sample(path, options.seed, options.faults)]
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["helpers", "faults", "pytest", "sklearn.ensemble", "sklearn.datasets"])
    with context.Pool(maxtasksperchild=1) as pool:
        # A chapter that fails as it stands would seem to catch everything.
        unchanged = [Fault(path, 0, "", loader.read(path).cells[0].source, "") for path in paths]
        if broken := {fault.path.name for fault, how in pool.imap(outcome, unchanged) if how != "survived"}:
            sys.exit(f"These fail with no fault planted: {', '.join(sorted(broken))}")
        results = []
        for fault, how in pool.imap(outcome, faults):
            results.append((fault, how))
            print(f"[{len(results):3}/{len(faults)}] {fault.path.stem:28} {fault.place:10} {how}", flush=True)
    report(results)


if __name__ == "__main__":
    main()
