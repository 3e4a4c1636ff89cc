"""A chapter's questions, practice problems and diagrams as plain data, made once and then read from a cache.

The chapter's code runs in a process of its own, so the caller loads no sympy and none of its variables matter.
"""

import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ..files import FROM_WHEEL, SOURCES, chapter_libraries, digest, write_times, write_whole
from .cells import Role, question_name, roles, source

# These cells define a chapter's symbols, answers, functions and practice problems, without running its solution.
DEFINING_ROLES: tuple[Role, ...] = ("setup", "references", "function", "practice")
VARIANTS = 100  # of each practice problem, in the page and the worksheet
COMPILER = Path(__file__).with_name("compiler.py")
# One thread, as the processes fill the cores; and no set's order may change the result.
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}


class ChapterError(Exception):
    """The chapter's own code failed."""


def cache_folder() -> Path:
    default = user_cache_path("ml-exercises") if FROM_WHEEL else SOURCES / "_build" / "questions"
    return Path(os.environ.get("ML_EXERCISES_CACHE", default))


def job_for(chapter: Path, first_seed: int = 0, wanted: int = VARIANTS) -> str:
    """All that the compiler is told. It leaves out the prose, so that an edit there compiles nothing."""
    cells = list(roles(json.loads(chapter.read_bytes())["cells"]))
    code = [(role, source(cell)) for role, cell in cells if role in (*DEFINING_ROLES, "diagram")]
    questions = [question_name(cell) for role, cell in cells if role == "question"]
    return json.dumps({"code": code, "questions": questions, "first_seed": first_seed, "wanted": wanted})


def run_compiler(job: str, chapter: Path) -> bytes:
    # -P keeps a reader's own helpers.py, in the current folder, off the path.
    command = [sys.executable, "-P", "-m", f"{__package__}.{COMPILER.stem}"]
    run = subprocess.run(command, input=job.encode(), capture_output=True, env=os.environ | ENVIRONMENT)
    if run.returncode:
        raise ChapterError(f"{chapter.name}, compiling its questions:\n{run.stderr.decode(errors='replace')}")
    return run.stdout


def cache_entry(job: str) -> Path:
    return cache_folder() / f"{digest([*chapter_libraries(), COMPILER], job)}.json"


def is_compiled(chapter: Path) -> bool:
    return cache_entry(job_for(chapter)).exists()


def compiled(chapter: Path | str) -> dict[str, Any]:
    """`{"questions": {name: data}, "practice": {name: [variant, ...]}, "diagrams": [[output, ...], ...]}`.

    A variant has a "statement", a "question" and a "solution". Each diagram cell has a list of MIME bundles.
    """
    job = job_for(Path(chapter))
    times = write_times(chapter_libraries())
    entry = cache_entry(job)
    with suppress(OSError, ValueError):  # an entry that is missing or damaged is made again
        return dict(json.loads(entry.read_bytes()))
    result = run_compiler(job, Path(chapter))
    if write_times(chapter_libraries()) == times:
        with suppress(OSError):  # a cache that cannot be written only costs time
            write_whole(entry, result)
    return dict(json.loads(result))


def compile_all(chapters: Iterable[Path]) -> dict[Path, dict[str, Any]]:
    """`compiled` for each chapter, side by side. A failure or Ctrl-C drops those that are still waiting."""
    paths = list(chapters)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(paths, pool.map(compiled, paths), strict=True))


def unpublished_variants(chapter: Path, count: int) -> dict[str, list[dict[str, Any]]]:
    """Up to `count` variants of each practice problem, from a secret seed. Any that the site solves come last."""
    public = {variant["statement"] for variants in compiled(chapter)["practice"].values() for variant in variants}
    job = job_for(chapter, first_seed=secrets.randbits(62), wanted=count + VARIANTS)
    found = json.loads(run_compiler(job, chapter))["practice"]
    return {name: sorted(variants, key=lambda v: v["statement"] in public)[:count] for name, variants in found.items()}
