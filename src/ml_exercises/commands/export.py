"""Write the worksheets and worked notebooks into a folder. A file that you have changed is never overwritten."""

import argparse
import os
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from ..files import PACKAGE, SOURCES, chapter_paths
from ..publishing.questions import ChapterError, is_compiled
from ..teaching.copies import Delivery
from ..teaching.export import START, export


def chosen_chapters(
    parser: argparse.ArgumentParser, numbers: list[int] | None, sources: Path = SOURCES
) -> dict[int, Path]:
    """The chapters with these numbers, or all of them. A number that is no chapter's ends the command."""
    if not (paths := chapter_paths(sources)):
        parser.error(f"{sources / 'book'} holds no chapters")
    if unknown := sorted(set(numbers or ()) - paths.keys()):
        parser.error(f"there is no chapter {unknown[0]}: choose from {min(paths)} to {max(paths)}")
    return {number: path for number, path in paths.items() if not numbers or number in numbers}


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ml-exercises", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--no-solutions", action="store_true", help="write the worksheets only")
    parser.add_argument("--chapters", nargs="+", type=int, metavar="N", help="write these chapters only")
    parser.add_argument("--lab", nargs=argparse.REMAINDER, help="then open JupyterLab, with any options that follow")
    return parser


def python_command(*arguments: str) -> str:
    """A command to paste, which works whether or not the environment is on the path."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([sys.executable, "-m", *arguments])


def counted(files: list[str]) -> str:
    return "1 file" if len(files) == 1 else f"{len(files)} files"


def report(folder: Path, delivery: Delivery) -> None:
    if delivery.written:
        print(f"Wrote {counted(delivery.written)} to {folder}.")
    if delivery.refreshed:
        print(f"Updated {counted(delivery.refreshed)} that you had not changed.")
    if not (delivery.written or delivery.refreshed or delivery.held_back):
        print(f"{folder} is up to date.")
    if delivery.held_back:
        print("Your work in these is kept. The book has newer versions: to get one, rename yours and run this again.")
        print(*(f"  {folder / name}" for name in delivery.held_back), sep="\n")


def open_lab(folder: Path, options: list[str]) -> None:
    if not find_spec("jupyterlab"):
        sys.exit(f"JupyterLab is not installed. Install it with:\n  {python_command('pip', 'install', 'jupyterlab')}")
    from jupyterlab.labapp import main as jupyterlab

    os.environ.setdefault("PYTHONSTARTUP", str(PACKAGE / "teaching" / "startup.py"))
    # As the default address, the start page is also where the links that JupyterLab prints lead.
    jupyterlab([str(folder.absolute()), f"--LabApp.default_url=/lab/tree/{START}", *options])


def main(arguments: list[str] | None = None) -> None:
    parser = argument_parser()
    options = parser.parse_args(arguments)
    folder, chapters = options.folder, chosen_chapters(parser, options.chapters)
    if folder.resolve() == SOURCES:
        parser.error("that folder holds the book's own sources: choose another, such as my-work")
    if not all(map(is_compiled, chapters.values())):
        print("Preparing the questions. This happens once, and takes a few seconds for each chapter.", flush=True)
    try:
        report(folder, export(folder, solutions=not options.no_solutions, chapters=chapters))
    except OSError as error:
        sys.exit(f"Cannot write to {folder}: {error.strerror}.")
    except ChapterError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to finish.")
    if options.no_solutions and chapter_paths(folder):
        print(f"{folder / 'book'} may hold solutions. For a class, use an empty folder.")
    if options.lab is not None:
        open_lab(folder, options.lab)
        return
    print("To work the exercises:")
    if not find_spec("jupyterlab"):
        print(f"  {python_command('pip', 'install', 'jupyterlab')}")
    print(f"  {python_command('jupyterlab', str(folder.absolute() / START))}")
