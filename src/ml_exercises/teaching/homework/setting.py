"""Setting homework: numbers of their own for each student, and a handout that holds no answer."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from os import cpu_count
from pathlib import Path
from typing import Any

from ...files import write_whole
from ...publishing.questions import unpublished_variants
from ..notebooks import Notebook, markdown, notebook, to_bytes
from ..worksheets import answer_cell, first_cell
from .key import Sheet, add_to_key, read_key
from .roster import HomeworkError

INSTRUCTIONS = """\
Type each answer in the cell under its problem, below the line `%%your_turn`, and leave that line as it is.
Type exact values, as mathematics: `-3/4`, `sqrt(2)`, `ln(5)`, or `[4, -1/7]` for several numbers.

To see how an answer is read, run the next cell once, and then the answer's cell (Shift+Enter).
Then save this notebook, and hand it in. It is yours alone: everyone has different numbers."""


def as_text(name: str) -> str:
    """Neither Markdown nor MathJax reads anything into this."""
    return "<code>" + re.sub(r"[^\w ]|_", lambda mark: f"&#{ord(mark[0])};", name) + "</code>"


def cell_id(problem: dict[str, Any]) -> str:
    return re.sub(r"[^a-zA-Z0-9_-]", "-", f"answer-{problem['name']}")[:64]


def handout(sheet: Sheet) -> Notebook:
    cells = [markdown(f"# Homework\n\nFor {as_text(sheet.student)}.\n\n{INSTRUCTIONS}"), first_cell("open_handout")]
    for number, problem in enumerate(sheet.problems, 1):
        cells.append(markdown(f"## Problem {number} (chapter {problem['chapter']})\n\n{problem['statement']}"))
        cells.append(answer_cell(f"{problem['name']} {sheet.code}") | {"id": cell_id(problem)})
    made = notebook(cells)
    return made | {"metadata": made["metadata"] | {"homework": sheet.code}}


def deal(chapters: Mapping[int, Path], students: list[str], earlier: list[Sheet]) -> list[Sheet]:
    """A variant is dealt twice only when all the others are in use."""
    count = len(students) + len(earlier)
    with ThreadPoolExecutor(cpu_count()) as pool:
        found = list(pool.map(lambda path: unpublished_variants(path, count), chapters.values()))
    uses = Counter(problem["statement"] for sheet in earlier for problem in sheet.problems)
    columns: dict[str, list[dict[str, Any]]] = {}
    for chapter, problems in zip(chapters, found, strict=True):
        if not problems:
            raise HomeworkError(f"Chapter {chapter} has no practice problem.")
        for name, variants in problems.items():
            dealt = list(islice(cycle(sorted(variants, key=lambda v: uses[v["statement"]])), len(students)))
            secrets.SystemRandom().shuffle(dealt)  # or two students who share one variant would share all
            unique = f"{name}_{chapter}" if name in columns else name
            columns[unique] = [{"name": unique, "chapter": chapter, **variant} for variant in dealt]
    rows = zip(students, *columns.values(), strict=True)
    return [Sheet(student, secrets.token_hex(5), problems) for student, *problems in rows]


def set_homework(folder: Path, chapters: Mapping[int, Path], students: list[str]) -> tuple[int, int]:
    """Return how many students are new, and how many handouts were written. What is there already stays."""
    earlier = read_key(folder)
    if earlier and (before := sorted({problem["chapter"] for problem in earlier[0].problems})) != sorted(chapters):
        raise HomeworkError(
            f"{folder} already holds homework on chapters {' '.join(map(str, before))}. Choose another."
        )
    known = {sheet.student for sheet in earlier}
    newcomers = [student for student in students if student not in known]
    sheets = deal(chapters, newcomers, earlier) if newcomers else []
    add_to_key(folder, sheets)
    paths = {folder / "handouts" / f"{sheet.stem}.ipynb": sheet for sheet in earlier + sheets}
    missing = [path for path in paths if not path.exists()]
    for path in missing:
        write_whole(path, to_bytes(handout(paths[path])))
    return len(sheets), len(missing)
