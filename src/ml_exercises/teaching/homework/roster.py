"""The class list: a CSV file with a header, whose first column names the student."""

import csv
import io
import re
import unicodedata
from pathlib import Path

MOST_STUDENTS = 2000
LARGEST_FILE = 5_000_000
DELIMITERS = ";\t,"


class HomeworkError(Exception):
    """Something that the teacher must put right. The message says what."""


def rows_of(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, each with its line number."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return [(reader.line_num, row) for row in reader if any(cell.strip(f" {DELIMITERS}") for cell in row)]


def table(text: str) -> list[tuple[int, list[str]]]:
    """The delimiter is the one that cuts every row as it cuts the header, into the most columns."""

    def fit(rows: list[tuple[int, list[str]]]) -> tuple[bool, bool, int]:
        widths = [len(row) for _, row in rows] or [0]
        return widths[0] > 1, len(set(widths)) == 1, widths[0]

    return max((rows_of(text, delimiter) for delimiter in DELIMITERS), key=fit)


def has_title(rows: list[tuple[int, list[str]]]) -> bool:
    """Whether one lone cell stands above rows of several. "Curie, Marie" is one name."""
    first, *later = ([cell for cell in row if cell.strip()] for _, row in rows[:6])
    return len(first) == 1 and any(len(row) > 1 or re.search(r"[;\t]|,\S", row[0]) for row in later)


def read_names(path: Path) -> list[str]:
    if path.stat().st_size > LARGEST_FILE:
        raise HomeworkError(f"{path} is larger than {LARGEST_FILE // 10**6} MB, which is too large for a class list.")
    try:
        rows = table(path.read_text("utf-8-sig").removeprefix("sep=;").removeprefix("sep=,"))
    except (UnicodeDecodeError, csv.Error):
        raise HomeworkError(f"{path} is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.") from None
    if not 2 <= len(rows) <= MOST_STUDENTS + 1:
        raise HomeworkError(f"{path} needs a header, and then 1 to {MOST_STUDENTS} students, one to a row.")
    if has_title(rows):
        raise HomeworkError(
            f"{path}, line {rows[0][0]}: the first row must be the header, with a name for each column."
        )
    lines: dict[str, int] = {}
    for line, (cell, *_) in rows[1:]:
        name = " ".join(unicodedata.normalize("NFC", cell).split())
        if not name:
            raise HomeworkError(f"{path}, line {line}: the first column must name the student, but it is empty.")
        if name in lines:
            raise HomeworkError(f"{path}, lines {lines[name]} and {line}: both are {name!r}. Tell the two apart.")
        lines[name] = line
    return list(lines)
