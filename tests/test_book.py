"""The book's sources keep the shape that the tools, JupyterLab and the PDF rely on."""

import re

import pytest
import yaml

from loader import ROOT, chapters, read
from ml_exercises.publishing.cells import roles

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
def test_every_part_has_a_hint_a_turn_and_a_solution(path):
    cells = list(roles(read(path).cells))
    letters = {"statement": "q", "hint": "h", "turn": "t", "answer": "a", "solution": "s", "discussion": "d"}
    outline = "".join("P" if cell.source.startswith("### ") and role == "statement" else letters.get(role, "")
                      for role, cell in cells)  # fmt: skip
    assert re.fullmatch(r"q+(Pq*h+t+a?s+)+d+", outline)
    headings = [line for _, cell in cells if cell.cell_type == "markdown" for line in cell.source.splitlines()]
    sections = [line[3:] for line in headings if line.startswith("## ") and line != "## A tempting mistake"]
    assert sections == ["The exercise", "Check it with numbers", "See it", "Takeaways"]


@each_chapter
def test_what_should_start_folded_does(path):
    cells = read(path).cells
    for cell in cells:
        tags, hidden = cell.metadata.get("tags", []), cell.metadata.get("jupyter", {}).get("source_hidden")
        if cell.source.startswith("#### Solution"):
            # JupyterLab folds the cells under a heading, but not the rest of the heading's own cell.
            assert cell.metadata["jp-MarkdownHeadingCollapsed"] and cell.source == "#### Solution"
        if cell.cell_type == "code" and "Answer(" in cell.source:
            assert hidden and {"answers", "remove-cell"} <= set(tags) and cell.source.startswith("#")
        if cell.source.startswith("%%your_turn"):
            assert "remove-cell" in tags
    assert sum("thumbnail" in cell.metadata.get("tags", []) for cell in cells) == 1


@each_chapter
def test_all_randomness_comes_from_one_generator(path):
    code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
    assert re.findall(r"np\.random\.\w+", code) in ([], ["np.random.default_rng"])
    assert not re.search(r"random_state=\d", code)
