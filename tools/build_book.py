"""`make book`: execute what has changed, side by side, then let Jupyter Book render from its cache."""

import json
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import redirect_stderr, redirect_stdout
from hashlib import sha256
from importlib.metadata import distributions
from io import StringIO
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn

from execute import execute_all
from loader import ROOT, read


def digest(paths: Iterable[Path], *texts: str) -> str:
    files = [path for path in sorted(paths) if path.is_file() and "__pycache__" not in path.parts]
    return sha256(repr([texts, *((path.name, path.read_bytes()) for path in files)]).encode()).hexdigest()


def fill_cache(root: Path) -> None:
    """Execute every notebook that the cache lacks. Only clean runs are stored, so a failure keeps failing."""
    folder = root / "_build" / ".jupyter_cache"
    stamp = folder / "inputs"
    # The cache itself notices only a notebook's own code.
    packages = sorted(str(getattr(package, "_path", package)) for package in distributions())
    inputs = digest((root / "helpers").rglob("*"), *packages)
    if not stamp.exists() or stamp.read_text() != inputs:
        for stale in folder, root / "_build" / ".doctrees":
            shutil.rmtree(stale, ignore_errors=True)
    cache = get_cache(folder)
    notebooks = {path: read(path) for path in sorted(root.glob("book/*.ipynb"))}
    cached = {record.hashkey for record in cache.list_cache_records()}
    stamp.write_text(inputs)
    failures = []
    # Only this thread writes: jupyter-cache's own parallel executor has a race.
    for run in execute_all({p: nb for p, nb in notebooks.items() if cache.create_hashed_notebook(nb)[1] not in cached}):
        if run.failure:
            failures.append(run.failure)
        else:
            cache.cache_notebook_bundle(
                CacheBundleIn(run.notebook, str(run.path)), check_validity=False, overwrite=True
            )
    if failures:
        sys.exit("\n\n".join(failures))


def jupyter_book(root: Path, *options: str) -> None:
    """Run `jupyter-book build` in this process, with every warning fatal."""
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
    pages = sorted([*root.glob("book/*.ipynb"), *root.glob("book/*.md")])
    # A changed heading can break a link on a page that has not changed.
    headings = [re.findall(r'^\s*"?#+ .*', page.read_text("utf-8"), re.MULTILINE) for page in pages]
    shared = [*root.glob("_*.yml"), *root.glob("book/_static/*"), *root.glob("src/ml_exercises/**/*")]
    now = {page.stem: digest([page]) for page in pages} | {"": digest(shared, repr(headings))}
    before = json.loads(stamp.read_text()) if stamp.exists() else {}
    stamp.unlink(missing_ok=True)
    if before.get("") != now[""] or not (root / "_build" / "html").exists():
        for stale in doctrees, root / "_build" / "html":
            shutil.rmtree(stale, ignore_errors=True)
    for page in pages:
        if before.get(page.stem) != now[page.stem]:
            (doctrees / "book" / f"{page.stem}.doctree").unlink(missing_ok=True)
    print("Rendering the pages", flush=True)
    jupyter_book(root)
    stamp.write_text(json.dumps(now))


if __name__ == "__main__":
    fill_cache(ROOT)
    render(ROOT)
    print(f"The book is at {ROOT / '_build' / 'html' / 'index.html'}")
