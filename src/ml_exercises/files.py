"""Where the book's sources are, whether they have changed, and how to write a file safely."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries its own copy of the sources; an editable install reads the checkout.
FROM_WHEEL = (PACKAGE / "sources").exists()
SOURCES = PACKAGE / "sources" if FROM_WHEEL else PACKAGE.parent.parent
HELPERS = (PACKAGE.parent if FROM_WHEEL else SOURCES) / "helpers"


def chapter_paths(sources: Path = SOURCES) -> dict[int, Path]:
    """The chapters' notebooks by number, in order."""
    return {int(path.name[:2]): path for path in sorted(sources.glob("book/[0-9][0-9]-*.ipynb"))}


def files_in(*folders: Path) -> list[Path]:
    """Every file, apart from what Python and editors leave behind."""
    return [
        path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts)
    ]


def chapter_libraries(helpers: Path = HELPERS) -> list[Path]:
    """The project's files that a chapter's results depend on."""
    return files_in(helpers, PACKAGE / "derivations", PACKAGE / "prover", PACKAGE / "judge")


def digest(paths: Iterable[Path], *texts: str) -> str:
    """A key that changes with the files' names and contents, and with the texts."""
    contents = [(path.name, sha256(path.read_bytes()).hexdigest()) for path in paths]
    return sha256(repr([texts, contents]).encode()).hexdigest()


def write_times(paths: Iterable[Path]) -> dict[Path, int]:
    """Compared before and after a job, these show even an edit that has been undone, which a digest cannot."""
    return {path: path.stat().st_mtime_ns for path in paths}


def write_whole(path: Path, data: bytes) -> None:
    """Create or replace a file, and its folders. If that fails or is interrupted, the file stays as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
