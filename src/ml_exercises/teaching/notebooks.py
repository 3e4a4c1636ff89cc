"""Notebooks as plain data: making them, and keeping their links whole."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..publishing.cells import Cell, source

Notebook = dict[str, Any]
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# A link to a page of the book, or to a place on the same page. Its text may hold one level of brackets.
LINK = re.compile(r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<page>[\w-]+\.(?:ipynb|md)|(?=#))(?P<place>#[^)]*)?\)")
NEEDS_PACKAGE = """\
try:
    {statement}
except ModuleNotFoundError:
    raise ImportError(
        "This notebook needs the book's package. Get the wheel (a .whl file) from the Downloads page of the book's "
        "site, and put it beside this notebook. Run '%pip install FILE.whl' in a new cell, with the wheel's own name, "
        "then restart the kernel."
    ) from None"""


def markdown(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def code(text: str) -> Cell:
    return {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": text}


def folded(cell: Cell) -> Cell:
    """JupyterLab shows only the first line of such a cell, and runs it as usual."""
    return {**cell, "metadata": {**cell["metadata"], "jupyter": {"source_hidden": True}}}


def notebook(cells: Iterable[Cell]) -> Notebook:
    named = [{"id": f"cell-{place}", **cell} for place, cell in enumerate(cells)]
    return {"cells": named, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}


def to_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode()


def relink(text: str, pages: Mapping[str, str], keep_places: bool = True) -> str:
    """Point each link to where `pages` says that its page is. A link to any other page becomes plain text.

    The page "" is the one that holds the link.
    """

    def replace(link: re.Match[str]) -> str:
        if link["page"] not in pages:
            return link["text"]
        place = link["place"] if keep_places and link["place"] else ""
        return f"[{link['text']}]({pages[link['page']]}{place})"

    return LINK.sub(replace, text)


def relink_cell(cell: Cell, pages: Mapping[str, str], keep_places: bool = True) -> Cell:
    if cell["cell_type"] != "markdown":
        return cell
    return {**cell, "source": relink(source(cell), pages, keep_places)}
