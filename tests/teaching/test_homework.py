"""A teacher sets homework, a class answers it rightly, wrongly and carelessly, and the marks are as expected."""

import csv
import json
import shutil
from pathlib import Path

import nbformat
import pytest

from ml_exercises.commands.homework import main
from ml_exercises.judge.latex import Printer
from ml_exercises.teaching.homework.key import read_key
from ml_exercises.teaching.homework.roster import HomeworkError, read_names

SAMPLE = Path(__file__).parent.parent / "samples" / "homework-1"
NAMES = ["Ada Byron", "Émile Borel", "=1+1", "../<b>$x$</b>", "CON", "Curie, Marie", "李华"]
OWN_PROBLEMS = """
from helpers import Answer, Practice, Problem

@Practice
def product(rng):
    a, b = rng.randint(11, 99), rng.randint(11, 99)
    return Problem(f"Find ${a} \\\\cdot {b}$.", Answer(a * b), f"It is ${a * b}$.", (a, b))

@Practice
def pair(rng):
    a = rng.randint(1000, 9999)
    return Problem(f"List the neighbours of ${a}$.", Answer([a - 1, a + 1]), "Count.", (a,))
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Set from a teacher's own chapter."""
    root = tmp_path_factory.mktemp("teacher")
    (root / "book").mkdir()
    cell = nbformat.v4.new_code_cell(OWN_PROBLEMS, metadata={"tags": ["practice"]})
    for name in "20-mine", "21-more":
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), root / "book" / f"{name}.ipynb")
    with (root / "class.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([("Name", "Group"), (), *((name, 1) for name in NAMES), ("", "")])
    set_again(root)
    return root


def set_again(root, chapter="20"):
    main(["set", str(root / "week"), "--chapters", chapter, "--students", str(root / "class.csv"), "--book", str(root)])


@pytest.fixture
def root(original, tmp_path):
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    (tmp_path / "returned").mkdir()
    return tmp_path


def answered(root, student=0):
    """The student's handout with every answer right, and its answer cells."""
    sheet = read_key(root / "week")[student]
    notebook = json.loads((root / "week" / "handouts" / f"{sheet.stem}.ipynb").read_bytes())
    cells = [cell for cell in notebook["cells"] if cell["source"].startswith("%%your_turn")]
    for cell, problem in zip(cells, sheet.problems, strict=True):
        cell["source"] += Printer({}).latex(problem["question"]["reference"])
    return notebook, cells


def hand_in(root, notebook, name="work.ipynb"):
    (root / "returned" / name).parent.mkdir(exist_ok=True)
    (root / "returned" / name).write_text(json.dumps(notebook))


def marks(root):
    main(["mark", str(root / "week"), str(root / "returned")])
    with (root / "week" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def first_line(cell):
    return cell["source"].splitlines()[0]


def test_each_student_has_a_valid_handout_with_numbers_of_their_own_and_no_answer(root):
    sheets = read_key(root / "week")
    assert [sheet.student for sheet in sheets] == NAMES
    assert len({sheet.problems[0]["statement"] for sheet in sheets}) == len(NAMES)
    for sheet in sheets:
        notebook = nbformat.read(root / "week" / "handouts" / f"{sheet.stem}.ipynb", 4)
        nbformat.validate(notebook)
        text = "\n".join(cell.source for cell in notebook.cells).replace(sheet.code, "")
        assert sheet.problems[0]["solution"] not in text and "seed" not in str(notebook) and "<b>" not in text


def test_setting_again_adds_a_late_student_and_overwrites_nothing(root):
    before = {path: path.read_bytes() for path in (root / "week").rglob("*.*")}
    (root / "class.csv").write_text("Name\nLate Comer\nAda Byron\n")
    set_again(root)
    with pytest.raises(SystemExit, match="already holds homework on chapters 20"):
        set_again(root, chapter="21")
    assert all(path.read_bytes() == data for path, data in before.items())
    assert [sheet.student for sheet in read_key(root / "week")] == [*NAMES, "Late Comer"]


def retype(cell, text):
    cell["source"] = f"{first_line(cell)}\n{text}"


HABITS = {
    "tidy": (lambda notebook, a, b: None, 2, ""),
    "wrong": (lambda notebook, a, b: retype(a, "7"), 1, ""),
    "blank": (lambda notebook, a, b: retype(a, ""), 1, ""),
    "unreadable": (lambda notebook, a, b: retype(a, "about <b>ten"), 1, "unreadable, so no mark until you have read"),
    "reordered": (lambda notebook, a, b: notebook["cells"].reverse(), 2, ""),
    "made Markdown": (lambda notebook, a, b: a.update(cell_type="markdown"), 2, ""),
    "Windows lines": (
        lambda notebook, a, b: a.update(source=a["source"].replace("\n", "\r\n").splitlines(True)),
        2,
        "",
    ),
    "on the first line": (lambda notebook, a, b: a.update(source=a["source"].replace("\n", " ")), 2, ""),
    "metadata lost": (lambda notebook, a, b: notebook.pop("metadata"), 2, ""),
    "copied": (lambda notebook, a, b: notebook["cells"].append({**a, "id": "copy"}), 2, ""),
    "merged": (
        lambda notebook, a, b: (a.update(source=f"{a['source']}\n\n{b['source']}"), notebook["cells"].pop()),
        2,
        "",
    ),
    "copied and changed": (
        lambda notebook, a, b: notebook["cells"].append({"source": first_line(a) + "\n7"}),
        2,
        "2 different",
    ),
    "deleted": (lambda notebook, a, b: notebook["cells"].remove(a), 1, "product: its answer cell is missing"),
    "first line lost": (lambda notebook, a, b: a.update(source=a["source"].splitlines()[1]), 2, "lost its first line"),
    "answered elsewhere": (
        lambda notebook, a, b: (retype(a, ""), notebook["cells"].append({"source": "7"})),
        1,
        "another cell",
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_no_habit_silently_costs_a_mark(root, habit):
    change, total, doubt = HABITS[habit]
    notebook, cells = answered(root)
    change(notebook, *cells)
    hand_in(root, notebook)
    first, *others = marks(root)
    assert int(first["total"]) == total and doubt in first["doubts"] and bool(doubt) == bool(first["doubts"])
    assert [row["doubts"] for row in others] == ["Nothing was handed in."] * (len(NAMES) - 1)


def test_files_that_are_doubled_misnamed_or_broken(root, capsys):
    notebook, cells = answered(root)
    hand_in(root, notebook, "upload/Emile_Borel.ipynb")
    hand_in(root, notebook, ".ipynb_checkpoints/work.ipynb")
    retype(cells[0], "")
    hand_in(root, notebook, "work (1).ipynb")
    (root / "returned" / "cut.ipynb").write_text(json.dumps(answered(root, 2)[0])[:-60])
    for name, data in {"marie curie.pdf": b"%PDF\xff", "empty.ipynb": b"", "list.ipynb": b"[" * 10**5}.items():
        (root / "returned" / name).write_bytes(data)
    ada, emile, cut, _, _, curie, _ = marks(root)
    assert ada["total"] == "2" and "Handed in 2 files" in ada["doubts"] and "named after Émile" in ada["doubts"]
    assert emile["total"] == "0" and "is the handout of Ada Byron" in emile["doubts"]
    assert "cut.ipynb is not a notebook" in cut["doubts"] and "marie curie.pdf is not" in curie["doubts"]
    assert capsys.readouterr().out.count("No student:") == 2


def test_names_and_answers_stay_text_and_nothing_is_executed(root):
    notebook, cells = answered(root, 3)
    code = f"open({str(root / 'touched')!r}, 'w') <script>"
    retype(cells[0], code)
    notebook["cells"].append({"cell_type": "code", "source": code})
    hand_in(root, notebook)
    assert marks(root)[2]["student"] == "'=1+1" and not (root / "touched").exists()
    pages = sorted((root / "week" / "feedback").iterdir())
    page = (root / "week" / "feedback" / f"{read_key(root / 'week')[3].stem}.html").read_text("utf-8")
    assert len(pages) == len(NAMES) and "1 of 2 right" in page and "<math>" in page
    assert "&lt;script&gt;" in page and "<script>" not in page and "<b>" not in page


def test_marking_again_keeps_a_table_that_the_teacher_changed(root):
    marks(root)
    marks(root)
    assert not list(root.glob("week/marks-*"))
    (root / "week" / "marks.csv").write_text("my own marks")
    marks(root)
    assert (root / "week" / "marks-earlier-1.csv").read_text() == "my own marks"


@pytest.mark.parametrize(
    "text",
    [
        "name\nAda\nCurie, Marie\n",
        '\ufeffname,id\r\n\r\nAda,1\r\n"Curie, Marie",2\r\n,\r\n',
        "Name, first;id\nAda;1\n;\n Curie,  Marie ;2",
        "sep=;\nname;id\nAda;1,5\nCurie, Marie;2,5\n",
        "name\tid\nAda\t1\nCurie, Marie\t2\n",
    ],
)
def test_class_lists_as_spreadsheets_save_them(tmp_path, text):
    (tmp_path / "class.csv").write_bytes(text.encode())
    assert read_names(tmp_path / "class.csv") == ["Ada", "Curie, Marie"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"name\n", "needs a header"),
        (b"name\n\xc9mile\n", "CSV UTF-8"),
        (b"name\nAda\nAda\n", "lines 2 and 3"),
        (b"name,id\n,7\n", "line 2"),
        (b"Class 3;\nname;id\nAda;1\n", "must be the header"),
        (b"Class 3\nname,id\nAda,1\n", "must be the header"),
        (b"Class 3\nAutumn\nname,id\nAda,1\n", "must be the header"),
        (b"name\n" + b"".join(b"%d\n" % k for k in range(2001)), "1 to 2000"),
    ],
    ids=range(8),
)
def test_an_ambiguous_class_list_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "class.csv").write_bytes(data)
    with pytest.raises(HomeworkError, match=cause):
        read_names(tmp_path / "class.csv")


def test_a_folder_of_format_1_is_marked_as_it_was(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    with (SAMPLE / "week" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        expected = [{**row, "doubts": bool(row["doubts"])} for row in csv.DictReader(file)]
    assert [{**row, "doubts": bool(row["doubts"])} for row in marks(tmp_path)] == expected


def test_a_key_from_a_later_release_is_refused(root):
    path = next(root.glob("week/key/*.json"))
    path.write_text(json.dumps({"format": 2}))
    with pytest.raises(SystemExit, match="later release"):
        marks(root)
