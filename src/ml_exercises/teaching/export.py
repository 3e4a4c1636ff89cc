"""What a reader's folder holds: a start page, the worksheets and, with solutions, the book's sources."""

import json
from collections.abc import Collection
from pathlib import Path

import yaml

from ..files import SOURCES, chapter_paths
from ..publishing.cells import source
from ..publishing.questions import compile_all
from .copies import Delivery, deliver, remove_replaced_handouts
from .notebooks import Notebook, markdown, notebook, relink, to_bytes
from .worksheets import NOTATION, notation_sheet, worked, worksheet

START = "start.ipynb"
WELCOME = """\
# Worked Exercises in Machine Learning

Pick a chapter. Its **worksheet** has the problem, hints, and cells that check your answers. It gives nothing away."""
WITH_SOLUTIONS = " Its **worked notebook** is the whole solution: run it from the top, then change something."
FAREWELL = f"""\
These copies are yours: nothing overwrites a notebook that you have changed.
The [notation page](worksheets/{NOTATION}) explains the symbols, and how to type them."""


def start_page(chapters: list[Path], solutions: bool) -> Notebook:
    rows = [["Chapter", "Try it", "Read it"], [":--", ":--", ":--"]]
    for path in chapters:
        title = source(json.loads(path.read_bytes())["cells"][0]).splitlines()[0].removeprefix("# ")
        rows.append([title, f"[Worksheet](worksheets/{path.name})", f"[Worked notebook](book/{path.name})"])
    table = "\n".join(f"| {' | '.join(row if solutions else row[:2])} |" for row in rows)
    return notebook([markdown(f"{WELCOME}{WITH_SOLUTIONS if solutions else ''}\n\n{table}\n\n{FAREWELL}")])


def table_of_contents(pages: list[Path]) -> bytes:
    toc = yaml.safe_load((SOURCES / "_toc.yml").read_bytes())
    present = {f"book/{page.stem}" for page in pages}
    for part in toc["parts"]:
        part["chapters"] = [entry for entry in part["chapters"] if entry["file"] in present]
    toc["parts"] = [part for part in toc["parts"] if part["chapters"]]
    return yaml.safe_dump(toc, sort_keys=False, allow_unicode=True).encode()


def book_files(chapters: list[Path]) -> dict[str, bytes]:
    """The worked notebooks, with all else that `jupyter-book build` needs."""
    left_out = set(chapter_paths().values()) - set(chapters)
    pages = [page for pattern in ("*.ipynb", "*.md") for page in sorted(SOURCES.glob(f"book/{pattern}"))]
    pages = [page for page in pages if page not in left_out]
    names = {name: name for name in ("", *(page.name for page in pages))}
    files = {"_config.yml": (SOURCES / "_config.yml").read_bytes(), "_toc.yml": table_of_contents(pages)}
    for page in pages:
        if page.suffix == ".ipynb":
            files[f"book/{page.name}"] = to_bytes(worked(page, names))
        else:
            files[f"book/{page.name}"] = relink(page.read_text("utf-8"), names).encode()
    return files


def contents(chapters: list[Path], solutions: bool) -> dict[str, bytes]:
    compile_all(chapters)
    neighbours = [NOTATION, *(path.name for path in chapters)]
    notebooks = {START: start_page(chapters, solutions)}
    notebooks[f"worksheets/{NOTATION}"] = notation_sheet(SOURCES / "book" / NOTATION, neighbours)
    for path in chapters:
        worked_at = f"../book/{path.name}" if solutions else None
        notebooks[f"worksheets/{path.name}"] = worksheet(path, neighbours, worked_at)
    return {name: to_bytes(made) for name, made in notebooks.items()} | (book_files(chapters) if solutions else {})


def export(folder: Path, solutions: bool, chapters: Collection[int] | None = None) -> Delivery:
    """Write the chapters with these numbers, or all. One that the folder already has stays on its start page."""
    places = [folder / "worksheets", folder / "book"] if solutions else [folder / "worksheets"]
    paths = [
        path
        for number, path in chapter_paths().items()
        if chapters is None or number in chapters or any((place / path.name).exists() for place in places)
    ]
    delivery = deliver(folder, contents(paths, solutions))
    if not solutions:
        remove_replaced_handouts(folder, [path.name for path in paths])
    return delivery
