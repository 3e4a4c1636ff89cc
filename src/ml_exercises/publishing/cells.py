"""What each cell of a chapter is for. A cell's role is its tag, and nothing else decides it."""

from collections.abc import Iterator
from typing import Any, Literal, get_args

Cell = dict[str, Any]
MarkdownRole = Literal[
    "opening",  # the title, what the chapter needs, and how long it takes
    "statement",  # the setting, or a part's heading and task
    "hint",
    "question",  # the prompt of one checked answer; a second tag, asks:NAME, names it
    "answer",  # the short answer to a part
    "fold",  # a heading alone, whose section stays closed until the reader asks for it
    "prose",
]
CodeRole = Literal[
    "setup",  # imports and symbols
    "references",  # the `Answer` objects
    "diagram",  # its output belongs to the statement
    "derivation",  # sympy: the output is the mathematics, and the code is one click away
    "function",  # definitions that a reader can call, in view
    "plot",
    "practice",  # one `Practice` problem
    "experiment",
]
Role = MarkdownRole | CodeRole
ROLES: dict[str, tuple[Role, ...]] = {"markdown": get_args(MarkdownRole), "code": get_args(CodeRole)}
UNTAGGED: dict[str, Role] = {"markdown": "prose", "raw": "prose", "code": "experiment"}


def source(cell: Cell) -> str:
    return "".join(cell["source"])  # a notebook file may hold it as one string or as a list of lines


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def role(cell: Cell) -> Role:
    found = [name for name in ROLES.get(cell["cell_type"], ()) if name in tags(cell)]
    if len(found) > 1:
        raise ValueError(f"A cell has one role, but this one is tagged {' and '.join(found)}: {source(cell)[:60]!r}")
    return found[0] if found else UNTAGGED[cell["cell_type"]]


def question_name(cell: Cell) -> str:
    """The NAME of a question cell. The chapter's references cell defines NAME_answer."""
    names = [tag.removeprefix("asks:") for tag in tags(cell) if tag.startswith("asks:")]
    if len(names) != 1:
        raise ValueError(f"A question needs one tag asks:NAME: {source(cell)[:60]!r}")
    return names[0]


def roles(cells: list[Cell]) -> Iterator[tuple[Role, Cell]]:
    return ((role(cell), cell) for cell in cells)
