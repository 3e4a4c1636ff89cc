"""Time `ml-homework` for a class of 300, on three chapters, from the command line."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench_build import wall_time
from ml_exercises.judge.latex import Printer
from ml_exercises.teaching.homework.key import read_key
from ml_exercises.teaching.homework.setting import cell_id, handout
from ml_exercises.teaching.notebooks import to_bytes

STUDENTS = 300
CHAPTERS = "3", "6", "12"


def hand_in(homework: Path, returned: Path) -> None:
    """Every third answer is wrong, which takes the judge longest."""
    returned.mkdir()
    for number, sheet in enumerate(read_key(homework)):
        notebook = handout(sheet)
        cells = {cell["id"]: cell for cell in notebook["cells"]}
        for place, problem in enumerate(sheet.problems, number):
            answer = Printer({}).latex(problem["question"]["reference"])
            cells[cell_id(problem)]["source"] += answer if place % 3 else f"7({answer})"
        (returned / f"{number}.ipynb").write_bytes(to_bytes(notebook))


def main() -> None:
    command = Path(sys.executable).with_name("ml-homework")
    with TemporaryDirectory() as folder:
        homework, students, returned = (Path(folder, name) for name in ("week", "class.csv", "returned"))
        students.write_text("\n".join(["name", *(f"Student {number}" for number in range(STUDENTS))]))
        setting = wall_time(command, "set", homework, "--chapters", *CHAPTERS, "--students", students)
        hand_in(homework, returned)
        marking = wall_time(command, "mark", homework, returned)
    print(f"\n| Homework for {STUDENTS} students | s |\n|---|--:|")
    print(f"| Setting | {setting:.1f} |\n| Marking, with feedback pages | {marking:.1f} |", flush=True)


if __name__ == "__main__":
    main()
