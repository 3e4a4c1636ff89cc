"""The two notebooks that a reader gets from a chapter: the worksheet, for trying, and the worked notebook."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from ..publishing.cells import Cell, question_name, role, roles
from ..publishing.questions import compiled
from .notebooks import NEEDS_PACKAGE, Notebook, code, folded, markdown, notebook, relink_cell

INSTRUCTIONS = """\
**Run the next cell first** (Shift+Enter), and again after a restart, or if a cell says that `%%your_turn` is not found.

Type each answer under its `%%your_turn` line, and run that cell. Type it as mathematics, with Greek letters by name:
`3a - b^2`, `sqrt(theta)/(ab)`, `[4, -1/7]`.
To have your working checked too, start each further line with `=`, `<=` or `>=`."""
PRACTICE = """\
Run the next cell to see a problem, then type your answer in that cell. For **new numbers**, change the number on its
first line, to anything up to {count}. To see the problem worked, type `solution` on a line of its own."""
SCRATCH = "# Scratch work: your own Python. It cannot change a verdict.\n"
REASONING = "*Your proof or reasoning: double-click here to write it.*"
NOTATION = "notation.ipynb"


def first_cell(function: str, *arguments: str) -> Cell:
    """The cell that calls a function of the module `magic`, and so sets up `%%your_turn`."""
    importing = NEEDS_PACKAGE.format(statement=f"from ml_exercises.teaching.magic import {function}")
    call = f"{function}({', '.join(map(json.dumps, arguments))})"
    return folded(code(f"# Run this cell first.\n{importing}\n{call}"))


def answer_cell(name: str) -> Cell:
    return code(f"%%your_turn {name}\n")


def question_cells(prompt: Cell, questions: dict[str, Any]) -> Iterator[Cell]:
    name = question_name(prompt)
    yield prompt
    if choices := questions[name].get("choices"):
        options = (f"- **{letter}.** {text}" for letter, text in zip(ascii_lowercase, choices, strict=False))
        yield markdown("\n".join([*options, "", "Type the letter of your choice."]))
    yield answer_cell(name)


def diagram_cell(outputs: list[dict[str, str]]) -> Cell:
    """A diagram without its code. An attachment shows at once, even in a notebook that is not trusted."""
    paragraphs, attachments = [], {}
    for number, output in enumerate(outputs):
        if "image/png" in output:
            attachments[f"diagram-{number}.png"] = {"image/png": output["image/png"]}
            paragraphs.append(f"![{output['text/plain']}](attachment:diagram-{number}.png)")
        else:
            paragraphs.append(output.get("text/markdown", output["text/plain"]))
    return markdown("\n\n".join(paragraphs)) | {"attachments": attachments}


def end_of_part(solution: Cell, worked_at: str | None) -> Iterator[Cell]:
    yield code(SCRATCH)
    yield markdown(REASONING)
    if worked_at:
        link = f"[the solution of this part]({worked_at}#cell-id={solution['id']})"
        yield markdown(f"When you have tried it, read {link}. Run that notebook to see all its steps.")


def worksheet(chapter: Path, neighbours: Collection[str] = (), worked_at: str | None = None) -> Notebook:
    """`neighbours` names the notebooks in the same folder, and `worked_at` is the way to the worked notebook."""
    data = compiled(chapter)
    diagrams, practice = iter(data["diagrams"]), iter(data["practice"].items())
    pages = {name: name for name in neighbours}
    opening, *rest = (relink_cell(cell, pages, keep_places=False) for cell in json.loads(chapter.read_bytes())["cells"])
    advice = f" The [notation page]({NOTATION}) has more." if NOTATION in neighbours else ""
    if not worked_at:
        advice += " The solutions are in the book's chapter of the same name."
    cells = [opening, markdown(INSTRUCTIONS + advice), first_cell("open_worksheet", chapter.stem)]
    in_part = False
    for cell_role, cell in roles(rest):
        match cell_role:
            case "opening" | "statement" | "hint":
                cells.append(cell)
            case "diagram":
                cells.append(diagram_cell(next(diagrams)))
            case "question":
                cells += question_cells(cell, data["questions"])
                in_part = True
            case "answer" | "fold" if in_part:
                cells += end_of_part(cell, worked_at)
                in_part = False
            case "practice":
                name, variants = next(practice)
                cells += [markdown(PRACTICE.format(count=len(variants))), answer_cell(f"{name} 1")]
    return notebook(cells)


def notation_sheet(page: Path, neighbours: Collection[str]) -> Notebook:
    """The notation page with its prose, and an answer cell for the question that it offers as a first try."""
    pages = {name: name for name in neighbours}
    cells = []
    for cell in json.loads(page.read_bytes())["cells"]:
        if role(cell) == "question":
            cells += [first_cell("open_worksheet", page.stem), cell, answer_cell(question_name(cell))]
        elif cell["cell_type"] == "markdown":
            cells.append(relink_cell(cell, pages, keep_places=False))
    return notebook(cells)


def worked(page: Path, neighbours: Collection[str] = ()) -> Notebook:
    """A notebook of the book, with the code of its plots and reference answers folded."""
    original = json.loads(page.read_bytes())
    pages = {name: name for name in ("", *neighbours)}
    cells = [relink_cell(cell, pages) for cell in original["cells"]]
    return original | {"cells": [folded(cell) if role(cell) in ("plot", "references") else cell for cell in cells]}


def with_install_hint(worked: Notebook) -> Notebook:
    """A notebook that was downloaded alone may be opened where the package is missing."""
    opening, *rest = worked["cells"]
    check = code("# Check that the book's package is installed.\n" + NEEDS_PACKAGE.format(statement="import helpers"))
    return notebook([opening, folded(check), *rest])
