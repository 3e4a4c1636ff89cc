"""`%%your_turn`, in real kernels."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from execute import execute
from loader import chapters
from ml_exercises.publishing.questions import compiled
from ml_exercises.teaching.magic import split_cell
from ml_exercises.teaching.worksheets import first_cell

[CHAPTER] = chapters("03")
OPENING = first_cell("open_worksheet", CHAPTER.stem)["source"]


def shown_by(cell):
    bundles = (output.get("data", {}) for output in cell.outputs)
    return "\n".join(
        bundle.get("text/markdown") or bundle.get("text/html") or bundle.get("text/plain", "") for bundle in bundles
    )


def run(folder, *sources):
    result = execute(folder / "sheet.ipynb", new_notebook(cells=list(map(new_code_cell, sources))))
    assert not result.failure
    return [shown_by(cell) for cell in result.notebook.cells]


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("%%your_turn gain\nm", (["gain"], "m")),
        ("\r\n# mine\r\n  %%your_turn  gain 2 # note\r\n2m\r\n= m + m\r\n", (["gain", "2"], "2m\n= m + m")),
        ("%%your_turn", ([], "")),
        ("x = 1\n%%your_turn gain\nm", None),
        ("%%your_turnip\nm", None),
        ("", None),
    ],
)
def test_a_cell_is_split_as_people_type_it(source, parts):
    assert split_cell(source) == parts


def test_a_worksheets_verdicts_load_no_sympy_and_depend_on_no_variable(tmp_path):
    (tmp_path / "helpers.py").write_text("raise SystemExit")  # the reader's own
    expected = {
        OPENING: "now work",
        "m = 2\ndef twice(x): return 2 * x": "",
        "%%your_turn gain\nm": "Right",
        "%%your_turn gain\n2": "Wrong",
        "# my note\n%%your_turn gain\n# and another\n2m - m\n= m": "Right",
        "%%your_turn gain\n": "No answer yet",
        "%%your_turn gain m": "on the line below",
        "%%your_turn {m}\nm": "distance, ",
        "%%your_turn\nm": "distance, ",
        "import sys; twice(m), {'sympy', 'numpy'} & set(sys.modules)": "(4, set())",
        "%reset -f": "",
        "%%your_turn gain\nm + 0": "Right",
    }
    for (source, wanted), shown in zip(expected.items(), run(tmp_path, *expected), strict=True):
        assert wanted in shown, source


def test_importing_helpers_leaves_a_worksheet_working(tmp_path):
    assert "Right" in run(tmp_path, OPENING, "import helpers", "%%your_turn gain\nm")[-1]


def test_practice_gives_new_numbers_and_its_solution_only_when_asked(tmp_path):
    name, variants = next(iter(compiled(CHAPTER)["practice"].items()))
    cells = [f"%%your_turn {name} {rest}" for rest in ("1\n", "2\n12345", "2\n12345\nSolution ", "0\n", "\n")]
    _, blank, wrong, asked, *unnumbered = run(tmp_path, OPENING, *cells)
    assert variants[0]["statement"] in blank and variants[0]["solution"] not in blank
    assert variants[1]["statement"] in wrong and variants[1]["solution"] not in wrong and "Right" not in wrong
    assert asked.startswith(wrong) and variants[1]["solution"] in asked
    assert all(f"from 1 to {len(variants)}" in shown for shown in unnumbered)


def test_a_handout_shows_only_how_the_text_was_read(tmp_path):
    _, reading, blank = run(tmp_path, first_cell("open_handout")["source"], "%%your_turn any\n1/2", "%%your_turn any")
    assert r"\frac{1}{2}" in reading and "Right" not in reading and "No answer yet" in blank


def test_with_no_name_the_cell_is_python_whose_variables_do_not_outlive_it(tmp_path):
    sources = "import helpers; M = 1", "%%your_turn\nM = sum = 5\nM + 1", "M, sum([2])", "%%your_turn gain\nm"
    _, inside, after, named = run(tmp_path, *sources)
    assert (inside, after) == ("6", "(1, 2)") and "first code cell" in named


def test_without_the_package_the_first_cell_says_how_to_install_it(tmp_path):
    cells = [new_code_cell(OPENING.replace("from ml_exercises", "from not_installed"))]
    assert "ImportError: This notebook needs" in execute(tmp_path / "sheet.ipynb", new_notebook(cells=cells)).failure
