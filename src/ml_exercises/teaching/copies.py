"""Put files in a reader's folder: refresh what the reader has not changed, and never touch the rest.

A record in the folder lists the fingerprint of every version of each file that the book has offered there.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..files import write_whole
from ..publishing.cells import Cell, source

RECORD = ".ml-exercises.json"
RECORD_FORMAT = 1
# The first release kept no record. These are the fingerprints of its "files", and of its "handouts" without solutions.
FIRST_RELEASE = json.loads(Path(__file__).with_name("first-release.json").read_bytes())
# What Jupyter notes by itself when a notebook is run, folded, scrolled and saved. Any other metadata is the reader's.
JUPYTERS_OWN = {
    *("kernelspec", "language_info", "widgets"),
    *("collapsed", "execution", "jp-MarkdownHeadingCollapsed", "jupyter", "scrolled", "trusted"),
}


@dataclass
class Delivery:
    """What became of the files, by their paths within the folder. The rest needed nothing."""

    written: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)  # the reader's own, of which the book now has a new version


def authored_metadata(holder: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in holder["metadata"].items() if key not in JUPYTERS_OWN and value != []}


def authored(cell: Cell) -> list[Any]:
    return [cell["cell_type"], source(cell), authored_metadata(cell), cell.get("attachments") or {}]


def fingerprint(name: str, data: bytes) -> str:
    """A hash of all that a person wrote. A notebook keeps it when it is only run and saved."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # a damaged notebook is just its bytes
            notebook = json.loads(data)
            # Shift+Enter on the last cell adds an empty one.
            cells = [authored(cell) for cell in notebook["cells"] if source(cell)]
            data = json.dumps([authored_metadata(notebook), cells], sort_keys=True).encode()
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:24]


def fingerprint_at(path: Path) -> str | None:
    """None for a link or a folder, which only the reader can have put there."""
    return fingerprint(path.name, path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def read_record(folder: Path) -> dict[str, list[str]]:
    """Without a record that this release can read, every file that differs counts as the reader's."""
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == RECORD_FORMAT:
            return dict(record["files"])
    return {}


def deliver(folder: Path, files: Mapping[str, bytes]) -> Delivery:
    record, delivery = read_record(folder), Delivery()
    try:
        for name, data in files.items():
            path, offered, new = folder / name, record.get(name, []), fingerprint(name, data)
            released = [part[name] for part in FIRST_RELEASE.values() if name in part]
            present = fingerprint_at(path)
            if not (path.exists() or path.is_symlink()):
                write_whole(path, data)
                delivery.written.append(name)
            elif present != new and present in (*offered, *released, fingerprint(name, b"")):
                write_whole(path, data)
                delivery.refreshed.append(name)
            elif present != new and new not in offered:
                delivery.held_back.append(name)
            record[name] = sorted({*offered, new})
    finally:
        if record != read_record(folder):
            write_whole(folder / RECORD, json.dumps({"format": RECORD_FORMAT, "files": record}, indent=1).encode())
    return delivery


def remove_replaced_handouts(folder: Path, names: list[str]) -> None:
    """The first release's handouts stood in book/. An unchanged one gives way to its worksheet."""
    for name in (f"book/{name}" for name in names):
        if name in FIRST_RELEASE["handouts"] and fingerprint_at(folder / name) == FIRST_RELEASE["handouts"][name]:
            (folder / name).unlink()
