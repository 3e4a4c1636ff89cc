"""`make book`: execute what has changed, side by side, then let Jupyter Book render from its cache."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from importlib.metadata import distributions
from io import StringIO
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn

from execute import execute_all
from loader import ROOT, read
from ml_exercises.files import PACKAGE, SOURCES, chapter_libraries, chapter_paths, digest, files_in, write_times
from ml_exercises.publishing.questions import ChapterError, compile_all

STRICT = os.environ.get("STRICT", "") not in ("", "0")  # whether a warning in a cell fails the build


def libraries(root: Path) -> list[Path]:
    return chapter_libraries(root / "helpers")


def pages(root: Path) -> list[Path]:
    return [path for path in files_in(root / "book") if path.suffix in (".ipynb", ".md")]


def sources(root: Path) -> list[Path]:
    return [*sorted(root.glob("_*.yml")), *files_in(root / "book", root / "helpers", PACKAGE)]


def watch(files: Callable[[Path], list[Path]], root: Path) -> Callable[[], list[Path]]:
    """A function that lists the files written, added or removed since now."""
    before = write_times(files(root))
    return lambda: sorted({path for path, _ in before.items() ^ write_times(files(root)).items()})


def stop_if_edited(edited: list[Path]) -> None:
    if edited:
        sys.exit(f"{edited[0]} changed during the build. Build again.")


@contextmanager
def unedited(root: Path) -> Iterator[None]:
    """Fail if a source is edited meanwhile, and remove the stamps that would let the next build trust the results."""
    edited_libraries, edited_sources = watch(libraries, root), watch(sources, root)
    try:
        yield
    finally:
        if edited_libraries():
            (root / "_build" / ".jupyter_cache" / "inputs").unlink(missing_ok=True)
        if edited_sources():
            (root / "_build" / ".doctrees" / "pages.json").unlink(missing_ok=True)
    stop_if_edited(edited_sources())


@contextmanager
def only_build(root: Path) -> Iterator[None]:
    """Wait for any other build of this book, and then build with no edit meanwhile."""
    lock = FileLock(root / "_build" / ".lock")
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print("Waiting for another build to finish", flush=True)
            lock.acquire()
        with unedited(root):
            yield
    except KeyboardInterrupt:
        sys.exit("\nStopped. The next build carries on from here.")
    finally:
        lock.release()


def open_cache(root: Path) -> Any:
    """The cache itself notices only a notebook's own code, so empty it when anything else that runs has changed."""
    folder = root / "_build" / ".jupyter_cache"
    stamp = folder / "inputs"
    inputs = digest(libraries(root), *sorted({f"{package.name} {package.version}" for package in distributions()}))
    if not stamp.exists() or stamp.read_text() != inputs:
        for stale in folder, root / "_build" / ".doctrees":
            shutil.rmtree(stale, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    stamp.write_text(inputs)
    return get_cache(folder)


def fill_cache(root: Path) -> None:
    """Execute every notebook that the cache lacks. A failure is not stored, so it keeps failing."""
    edited = watch(libraries, root)
    cache = open_cache(root)
    missing, warnings, failures = {}, [], []
    for path in (page for page in pages(root) if page.suffix == ".ipynb"):
        notebook = read(path)
        try:
            warnings += (cache.match_cache_notebook(notebook).data or {}).get("warnings", [])
        except KeyError:
            missing[path] = notebook
    # Only this thread writes: jupyter-cache's own parallel executor has a race.
    with closing(execute_all(missing, strict=False)) as runs:
        for run in runs:
            stop_if_edited(edited())
            warnings += run.warnings
            if run.failure:
                failures.append(run.failure)
            else:
                bundle = CacheBundleIn(run.notebook, str(run.path), data={"warnings": run.warnings})
                cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    if failures or (STRICT and warnings):
        sys.exit("\n\n".join([*warnings, *failures]))
    for warning in warnings:
        print(f"A warning, left out of the page, from {warning}", file=sys.stderr)


def compile_questions(root: Path) -> None:
    """Sphinx would ask for one chapter's at a time."""
    print("Compiling the questions", flush=True)
    try:
        compile_all(chapter_paths(root).values())
    except ChapterError as error:
        sys.exit(str(error))


def add_downloads(root: Path) -> None:
    """The wheel, and each PDF that `make pdf` has made from today's sources. The pages link to what they find."""
    folder = root / "_build" / "html" / "downloads"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(folder)]
    run = subprocess.run(command, cwd=SOURCES, capture_output=True, text=True)
    if run.returncode:
        sys.exit(f"Cannot build the wheel:\n{run.stderr}")
    last_edit = max(write_times(sources(root)).values())
    for pdf, written in write_times(root.glob("_build/pdf/*.pdf")).items():
        if written > last_edit:
            shutil.copy(pdf, folder)


def jupyter_book(root: Path, *options: str) -> None:
    """Run `jupyter-book build` in this process. A warning from Sphinx, such as a broken link, is fatal."""
    from jupyter_book.cli.main import main

    log = StringIO()
    try:
        with redirect_stderr(log), redirect_stdout(StringIO()):
            main(["build", str(root), "--quiet", "--warningiserror", "--keep-going", *options], standalone_mode=False)
    except (SystemExit, RuntimeError):
        # MyST-NB numbers a notebook's lines as 10000 * cell + line.
        sys.exit(re.sub(r"\.ipynb:(\d+)(\d{4}):", lambda m: f".ipynb, cell {m[1]}, line {int(m[2])}:", log.getvalue()))


def render(root: Path) -> None:
    """Sphinx trusts file times and forgets its warnings, so it may reuse only what the last clean build left."""
    doctrees = root / "_build" / ".doctrees"
    stamp = doctrees / "pages.json"
    # A changed heading can break a link on a page that has not changed.
    headings = [re.findall(r'^\s*"?#+ .*', page.read_text("utf-8"), re.MULTILINE) for page in pages(root)]
    shared = sorted(set(sources(root)) - set(pages(root)))
    now = {page.stem: digest([page]) for page in pages(root)} | {"": digest(shared, repr(headings))}
    before = json.loads(stamp.read_text()) if stamp.exists() else {}
    stamp.unlink(missing_ok=True)
    if before.get("") != now[""] or not (root / "_build" / "html").exists():
        for stale in doctrees, root / "_build" / "html":
            shutil.rmtree(stale, ignore_errors=True)
    for page in pages(root):
        if before.get(page.stem) != now[page.stem]:
            (doctrees / "book" / f"{page.stem}.doctree").unlink(missing_ok=True)
    add_downloads(root)
    print("Rendering the pages", flush=True)
    jupyter_book(root)
    stamp.write_text(json.dumps(now))


if __name__ == "__main__":
    with only_build(ROOT):
        fill_cache(ROOT)
        compile_questions(ROOT)
        render(ROOT)
    print(f"The book is at {ROOT / '_build' / 'html' / 'index.html'}")
