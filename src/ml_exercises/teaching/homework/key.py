"""The key: all that marking needs, in the teacher's folder. Each student has a file, which is written once."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ...files import write_whole
from .roster import HomeworkError

FORMAT = 1


@dataclass(frozen=True)
class Sheet:
    """One student's homework. Each problem has a `name`, `chapter`, `statement`, `solution` and `question`."""

    student: str
    code: str  # it stands in the handout, and says nothing about the numbers
    problems: list[dict[str, Any]]

    @property
    def stem(self) -> str:
        """A file name that is safe on every system, whatever the student is called."""
        return "-".join([*re.findall(r"[^\W_]+", self.student[:40]), self.code])


def read_key(folder: Path) -> list[Sheet]:
    """The sheets, in the order in which they were set."""
    sheets = []
    for path in sorted(folder.glob("key/[0-9]*.json")):
        try:
            record = json.loads(path.read_bytes())
            if record.pop("format") != FORMAT:
                raise HomeworkError(f"{path} comes from a later release. Upgrade the package to read it.")
            sheets.append(Sheet(**record))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise HomeworkError(f"{path} is damaged. Restore it from a copy.") from None
    return sheets


def add_to_key(folder: Path, sheets: list[Sheet]) -> None:
    last = max((int(path.stem[:5]) for path in folder.glob("key/" + "[0-9]" * 5 + "*.json")), default=0)
    for number, sheet in enumerate(sheets, last + 1):
        record = json.dumps({"format": FORMAT, **asdict(sheet)}, ensure_ascii=False)
        write_whole(folder / "key" / f"{number:05}-{sheet.code}.json", record.encode())
