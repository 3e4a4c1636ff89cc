"""A broken book must not build green, the first time or the next."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from build_pdf import faults
from execute import execute
from loader import ROOT, chapters, read


def notebook(*cells):
    return new_notebook(cells=list(cells), metadata=read(chapters()[0]).metadata)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "careful"),
        ("%%your_turn\nmissing", "NameError"),
    ],
)
def test_a_failure_names_the_chapter_and_the_cell(tmp_path, code, cause):
    cells = new_markdown_cell("# Title"), new_code_cell("import helpers"), new_code_cell(code)
    failure = execute(tmp_path / "chapter.ipynb", notebook(*cells)).failure
    assert failure.startswith("chapter.ipynb, cell 3") and cause in failure


def test_a_readers_variables_do_not_outlive_their_cell(tmp_path):
    sources = "import helpers; M = 1", "%%your_turn\nM = sum = 5\nM + 1", "assert M == 1 and sum([2]) == 2"
    run = execute(tmp_path / "chapter.ipynb", notebook(*map(new_code_cell, sources)))
    assert not run.failure and run.notebook.cells[1].outputs[0].data["text/plain"] == "6"


def test_an_incremental_build_cannot_pass_on_a_stale_result(tmp_path):
    root = tmp_path / "a book"
    for folder in "tools", "book/_static":
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copy(ROOT / "_config.yml", root)
    (root / "helpers").mkdir()
    (root / "helpers" / "value").write_text("1")
    (root / "_toc.yml").write_text("format: jb-book\nroot: book/intro\nchapters:\n- file: book/one\n")
    (root / "book" / "intro.md").write_text("# Intro\n\n[There](one.ipynb#part)\n")

    def write(text):
        cells = new_markdown_cell(f"# One\n\n{text}"), new_code_cell("assert open('../helpers/value').read() == '1'")
        nbformat.write(notebook(*cells), root / "book" / "one.ipynb")
        os.utime(root / "book" / "one.ipynb", (1, 1))  # as when an old copy is restored

    def build():
        run = subprocess.run([sys.executable, root / "tools" / "build_book.py"], capture_output=True, text=True)
        return run.returncode, run.stdout + run.stderr

    write("## Part")
    assert build()[0] == 0 and (root / "_build" / "html" / "index.html").exists()
    write("## Part\n\n[Nowhere](gone.md)")
    for _ in range(2):
        code, log = build()
        assert code and "one.ipynb, cell 1" in log and "[ 1/1]" not in log
    write("## Part")
    assert build()[0] == 0
    write("## Renamed")
    code, log = build()
    assert code and "intro.md" in log
    (root / "helpers" / "value").write_text("2")
    for _ in range(2):
        code, log = build()
        assert code and "one.ipynb, cell 2" in log


def test_the_pdf_log_is_read_for_missing_glyphs_and_overflow():
    log = "Overfull \\hbox (0.4pt too wide)\nOverfull \\hbox (31.0pt too wide)\nMissing character: There is no ∞\n"
    assert faults(log) == ["Missing character: There is no ∞", "Overfull \\hbox (31.0pt too wide)"]
