"""What students hand in: whose each file is, and what is typed in it. Nothing in a file is executed."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ...files import files_in
from .key import Sheet
from .setting import cell_id, handout

LARGEST_FILE = 20_000_000
CODE = re.compile(r"(?<![0-9a-f])[0-9a-f]{10}(?![0-9a-f])")
# Students also comment the line out, or lose one of its percent signs.
FIRST_LINE = re.compile(r"^[ \t#]*%*your_turn\b[ \t]*(\S*)[ \t]*([0-9a-f]{10}\b)?(.*)$", re.MULTILINE)


@dataclass
class Submission:
    """`answers` holds, for each problem, the text of every cell that answers it."""

    file: str
    owner: Sheet | None = None
    answers: dict[str, list[str]] = field(default_factory=dict)
    has_other_writing: bool = False
    doubts: list[str] = field(default_factory=list)
    named_after: Sheet | None = None  # another student, whose name the file bears


def words(text: str) -> set[str]:
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return set(re.findall(r"[^\W_]+", plain.casefold()))


def cells_of(data: bytes) -> tuple[list[tuple[str, str]], str]:
    """Each cell's id and text, whatever its type, and the code in the notebook's metadata."""
    notebook = json.loads(data)
    cells = [(str(cell.get("id")), "".join(cell.get("source", ""))) for cell in notebook["cells"]]
    return [(id_, "\n".join(text.splitlines())) for id_, text in cells], str(
        notebook.get("metadata", {}).get("homework")
    )


class Collector:
    def __init__(self, sheets: list[Sheet]) -> None:
        self.by_code = {sheet.code: sheet for sheet in sheets}
        self.name_words = [(sheet, words(sheet.student)) for sheet in sheets]

    def collect(self, folder: Path) -> list[Submission]:
        paths = [path for path in files_in(folder) if "__MACOSX" not in path.parts]
        return [self.submission(path, path.relative_to(folder).as_posix()) for path in paths]

    def named_in(self, file: str) -> Sheet | None:
        """The one student whom the file's name points to, by name or else by code."""
        found = words(file)
        named = [(len(name), sheet) for sheet, name in self.name_words if name and name <= found]
        best = [sheet for length, sheet in named if length == max(length for length, _ in named)]
        coded = [self.by_code[code] for code in CODE.findall(file) if code in self.by_code]
        return coded[0] if coded and (len(best) != 1 or coded[0] in best) else best[0] if len(best) == 1 else None

    def submission(self, path: Path, file: str) -> Submission:
        named = self.named_in(file)
        data = b""
        try:
            if path.stat().st_size > LARGEST_FILE:
                return Submission(file, named, doubts=[f"{file} is larger than {LARGEST_FILE // 10**6} MB: not read."])
            data = path.read_bytes()
            cells, stamp = cells_of(data)
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            codes = [code for code in CODE.findall(data.decode("latin-1")) if code in self.by_code]
            cure = " Unpack it, and mark again." if path.suffix == ".zip" else ""
            doubt = f"{file} is not a notebook that can be read.{cure}"
            return Submission(file, self.by_code[codes[0]] if codes else named, doubts=[doubt])
        submission = self.attributed(file, cells, stamp, named)
        if submission.owner and submission.answers:
            self.read_answers(submission, submission.owner, cells)
        return submission

    def attributed(self, file: str, cells: list[tuple[str, str]], stamp: str, named: Sheet | None) -> Submission:
        """The codes inside a file say whose numbers it answers. Its name counts only when they are gone."""
        codes = Counter(line[2] for _, text in cells for line in FIRST_LINE.finditer(text) if line[2])
        known = [code for code in (stamp, *dict(codes.most_common())) if code in self.by_code]
        if not known and (codes or CODE.fullmatch(stamp) or not named):
            cause = "is from another homework" if codes else "is not one of the handouts"
            return Submission(file, named, doubts=[f"{file} {cause}: not marked."])
        owner = self.by_code[known[0]] if known else named
        assert owner
        submission = Submission(file, owner, {problem["name"]: [] for problem in owner.problems})
        if not known:
            submission.doubts.append(f"{file} has lost its code, and was matched by its name alone.")
        elif named and named is not owner:
            submission.named_after = named
            submission.doubts.append(f"{file} is this student's handout, but it is named after {named.student}.")
        return submission

    def read_answers(self, submission: Submission, sheet: Sheet, cells: list[tuple[str, str]]) -> None:
        by_id = {cell_id(problem): problem["name"] for problem in sheet.problems}
        printed = {cell["source"].strip() for cell in handout(sheet)["cells"]}
        for id_, text in cells:
            before, *parts = FIRST_LINE.split(text)
            if not parts and id_ in by_id:
                submission.answers[by_id[id_]].append(text)
                submission.doubts.append(f"{by_id[id_]}: the cell has lost its first line, and was marked as it is.")
            elif before.strip() and text.strip() not in printed:
                submission.has_other_writing = True
            for name, code, rest, below in zip(*[iter(parts)] * 4, strict=True):  # merged cells hold several
                name = name if name in submission.answers else by_id.get(id_, name)
                if name not in submission.answers:
                    submission.doubts.append(f"A cell answers {name[:40]!r}, which is no problem of this homework.")
                    continue
                if code and code != sheet.code:
                    other = self.by_code[code].student if code in self.by_code else "another homework"
                    submission.doubts.append(f"{name}: a cell comes from the handout of {other}.")
                submission.answers[name].append(rest + below)
