"""Write the book's sources into a folder. No file that is already there is overwritten."""

import argparse
import json
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from ..publishing.cells import keeping

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries its own copy; an editable install reads the checkout.
SOURCES = PACKAGE / "sources" if (PACKAGE / "sources").exists() else PACKAGE.parent.parent


def contents(solutions: bool) -> dict[Path, bytes]:
    if solutions:
        patterns = ["_config.yml", "_toc.yml", "book/*.ipynb", "book/*.md", "book/_static/*"]
        return {path: path.read_bytes() for pattern in patterns for path in sorted(SOURCES.glob(pattern))}
    files = {path: path.read_bytes() for path in SOURCES.glob("book/notation.ipynb")}
    for path in sorted(SOURCES.glob("book/[0-9]*.ipynb")):
        handout = keeping(json.loads(path.read_bytes()), {"opening", "setup", "statement", "hint", "question"})
        files[path] = json.dumps(handout, indent=1, ensure_ascii=False).encode()
    return files


def export(folder: Path, solutions: bool) -> tuple[int, list[Path]]:
    """Return how many files were written, and the existing files that differ from the book's."""
    written, left_alone = 0, []
    for path, data in contents(solutions).items():
        target = folder / path.relative_to(SOURCES)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(data)
            written += 1
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != data:
                left_alone.append(target)
    return written, left_alone


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="ml-exercises", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--no-solutions", action="store_true", help="only statements, hints and Your turn cells")
    options = parser.parse_args(arguments)
    try:
        written, left_alone = export(options.folder, solutions=not options.no_solutions)
    except OSError as error:
        sys.exit(f"Cannot write to {options.folder}: {error.strerror}.")
    print(f"Wrote {written} files to {options.folder}.")
    if left_alone:
        print("Left alone, because they differ from the book's (move one away to get a new copy):")
        print(*(f"  {path}" for path in left_alone), sep="\n")
        if options.no_solutions:
            print("Those may hold solutions. For a handout, use an empty folder.")
    print("To work the exercises:")
    if not find_spec("jupyterlab"):
        print("  pip install jupyterlab")
    print(f"  jupyter lab {shlex.quote(str(options.folder.absolute() / 'book'))}")


if __name__ == "__main__":
    main()
