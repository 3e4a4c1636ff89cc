"""What each cell of a chapter is for, read from the headings that every chapter has."""

from collections.abc import Collection, Iterator
from typing import Any, Literal

Role = Literal["opening", "setup", "statement", "hint", "turn", "answer", "solution", "discussion"]


def source(cell: dict[str, Any]) -> str:
    return "".join(cell["source"])  # a notebook file may hold it as one string or as a list of lines


def roles(cells: list[dict[str, Any]]) -> Iterator[tuple[Role, dict[str, Any]]]:
    section: Role = "opening"
    for cell in cells:
        text = source(cell)
        is_code = cell["cell_type"] == "code"
        if not is_code and section != "discussion":
            if text.startswith(("## The exercise", "### ")):
                section = "statement"
            elif text.startswith("#### Solution"):
                section = "solution"
            elif text.startswith("## "):
                section = "discussion"
        if section in ("solution", "discussion"):
            yield section, cell
        elif is_code:
            yield "turn" if text.startswith("%%your_turn") else "statement" if "figure(" in text else "setup", cell
        elif text.startswith("<details>"):
            yield "hint" if text.startswith("<details><summary>Hint") else "answer", cell
        else:
            yield section, cell


def keeping(notebook: dict[str, Any], wanted: Collection[Role]) -> dict[str, Any]:
    return {**notebook, "cells": [cell for role, cell in roles(notebook["cells"]) if role in wanted]}
