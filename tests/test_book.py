"""The book's sources keep the shape that the tools, JupyterLab and the PDF rely on."""

import ast
import re

import pytest
import yaml

from loader import ROOT, chapters, read
from ml_exercises.files import PACKAGE
from ml_exercises.publishing.cells import roles, tags

each_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


def test_the_table_of_contents_lists_every_page_once_and_the_chapters_in_order():
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
    listed = [toc["root"], *(entry["file"] for part in toc["parts"] for entry in part["chapters"])]
    pages = [*ROOT.glob("book/*.ipynb"), *ROOT.glob("book/*.md")]
    assert sorted(listed) == sorted(f"book/{page.stem}" for page in pages)
    assert [name for name in listed if name[5].isdigit()] == [f"book/{path.stem}" for path in chapters()]


@each_chapter
def test_the_front_page_links_to_the_chapter_by_its_title(path):
    title = read(path).cells[0].source.splitlines()[0]
    assert re.fullmatch(rf"# {int(path.name[:2])}\. .*\?", title)
    assert f"- [{title[2:]}]({path.name})" in (ROOT / "book" / "intro.md").read_text("utf-8")


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_has_no_outputs_and_no_markup_that_jupyterlab_would_show_raw(path):
    for cell in read(path).cells:
        assert not cell.get("outputs") and not cell.get("execution_count")
        if cell.cell_type == "markdown":
            assert not re.search(r"```\{|:::|\{\w+\}`|\\tag|\\label|\\mathbb\{1\}|<summary>[^<]*\$", cell.source)


@each_chapter
def test_every_part_has_a_hint_a_question_an_answer_and_a_folded_solution(path):
    cells = list(roles(read(path).cells))
    letters = {"statement": "S", "hint": "h", "question": "q", "answer": "a", "fold": "F", "practice": "P"}
    assert re.fullmatch(r"S+(S+h+q+aF+)+SP+F+", "".join(letters.get(role, "") for role, _ in cells))
    headings = [(role, cell.source.splitlines()[0]) for role, cell in cells if cell.source.startswith("## ")]
    assert [pair for pair in headings if pair != ("fold", "## A tempting mistake")] == [
        ("statement", "## The exercise"),
        ("statement", "## Practice"),
        ("fold", "## Check it with numbers"),
        ("fold", "## See it"),
        ("fold", "## Takeaways"),
    ]


@each_chapter
def test_whatever_could_give_an_answer_away_is_in_a_fold(path):
    fold_level = None
    for role, cell in roles(read(path).cells):
        heading = re.match(r"(#+) .*", cell.source) if cell.cell_type == "markdown" else None
        if heading and fold_level and len(heading[1]) <= fold_level:
            fold_level = None
        if role == "fold":
            assert heading and heading[0] == cell.source
            fold_level = fold_level or len(heading[1])
        if role in ("prose", "derivation", "function", "plot", "experiment"):
            assert fold_level, cell.source
        if role in ("hint", "answer"):
            assert cell.source.startswith("<details>") and cell.source.endswith("</details>")


@each_chapter
def test_a_chapter_has_a_chain_a_numerical_check_figures_and_one_thumbnail(path):
    cells = read(path).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert "derive(" in code and "compare(" in code and len(re.findall(r"\b(?:figure|slider)\(", code)) >= 2
    assert sum("thumbnail" in tags(cell) for cell in cells) == 1


@each_chapter
def test_every_assertion_says_what_no_longer_holds(path):
    for cell in read(path).cells:
        for node in ast.walk(ast.parse(cell.source)) if cell.cell_type == "code" else ():
            assert not isinstance(node, ast.Assert) or node.msg, ast.unparse(node)


@each_chapter
def test_all_randomness_comes_from_one_generator(path):
    code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
    assert re.findall(r"np\.random\.\w+", code) in ([], ["np.random.default_rng"])
    assert not re.search(r"random_state=\d", code)


def test_imports_run_one_way():
    """The engine never imports `helpers`, a layer never imports one above it, and only the prover imports z3."""
    layers = ["commands", "teaching", "publishing", "derivations", "prover", "judge"]
    for depth, layer in enumerate(layers):
        for path in (PACKAGE / layer).rglob("*.py"):
            imported = set()
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import):
                    imported |= {alias.name.split(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and node.level != 1:
                    imported.add((node.module or "").removeprefix("ml_exercises.").split(".")[0])
            assert not imported & {"helpers", *layers[:depth]}, path
            assert layer == "prover" or "z3" not in imported, path
