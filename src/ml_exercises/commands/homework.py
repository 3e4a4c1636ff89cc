"""Set the chapters' practice problems as homework, with different numbers for each student, and mark it."""

import argparse
import sys
from pathlib import Path

from ..files import SOURCES
from ..publishing.questions import ChapterError
from ..teaching.homework.key import read_key
from ..teaching.homework.marking import mark
from ..teaching.homework.reports import write_reports
from ..teaching.homework.roster import HomeworkError, read_names
from ..teaching.homework.setting import set_homework
from .export import chosen_chapters


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ml-homework", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    setting = commands.add_parser("set", help="write DIR/handouts/, and the key that marking needs")
    setting.add_argument("folder", metavar="DIR", type=Path)
    setting.add_argument("--chapters", nargs="+", type=int, metavar="N", required=True)
    setting.add_argument("--students", metavar="CSV", type=Path, required=True, help="a header, then a name a row")
    setting.add_argument("--book", metavar="COPY", type=Path, default=SOURCES, help="your own copy of the chapters")
    marking = commands.add_parser("mark", help="write DIR/marks.csv and DIR/feedback/")
    marking.add_argument("folder", metavar="DIR", type=Path)
    marking.add_argument("returned", metavar="RETURNED", type=Path, help="the folder of notebooks that came back")
    return parser


def run_set(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    folder, chapters = options.folder, chosen_chapters(parser, options.chapters, options.book)
    students = read_names(options.students)
    added, written = set_homework(folder, chapters, students)
    print(f"Students on the list: {len(students)}, of whom {added} are new. Handouts written: {written}.")
    print(f"Give each student their own notebook from {folder / 'handouts'}.")
    print(f"Keep {folder / 'key'} to yourself: it holds the answers, and marking needs it.")


def run_mark(folder: Path, returned: Path) -> None:
    if not (sheets := read_key(folder)):
        raise HomeworkError(f"{folder} holds no homework. Give the folder that “ml-homework set” wrote.")
    if not returned.is_dir():
        raise HomeworkError(f"{returned} is not a folder. Put the returned notebooks in one.")
    if folder.resolve().is_relative_to(returned.resolve()):
        raise HomeworkError(
            f"{returned} holds the homework itself. Put the returned notebooks in a folder of their own."
        )
    results, strays = mark(sheets, returned)
    kept = write_reports(folder, results)
    doubts = [f"{result.sheet.student}: {doubt}" for result in results for doubt in result.doubts]
    for doubt in doubts + [f"No student: {stray}" for stray in strays]:
        print("".join(letter if letter.isprintable() else "?" for letter in doubt))
    print(f"Students: {len(results)}. Handed in: {sum(bool(result.files) for result in results)}.", end=" ")
    print(f"Doubts for you to read: {len(doubts) + len(strays)}.")
    print(f"Wrote {folder / 'marks.csv'}, and a page for each student in {folder / 'feedback'}.")
    if kept:
        print(f"The earlier table is kept as {kept}.")


def main(arguments: list[str] | None = None) -> None:
    parser = argument_parser()
    options = parser.parse_args(arguments)
    try:
        if options.command == "set":
            run_set(parser, options)
        else:
            run_mark(options.folder, options.returned)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}.")
    except (HomeworkError, ChapterError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to finish.")
