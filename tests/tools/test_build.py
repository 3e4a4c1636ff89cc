"""A broken book must not build green, the first time or the next."""

import os
import shutil
import signal
import subprocess
import sys
import time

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


def test_the_tests_kernels_raise_any_warning_that_a_reader_would_see(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONSTARTUP", str(ROOT / "tests" / "fatal_warnings.py"))
    cell = new_code_cell("import warnings; warnings.warn('going soon', FutureWarning)")
    assert "FutureWarning: going soon" in execute(tmp_path / "chapter.ipynb", notebook(cell), strict=False).failure


class Book:
    """A book of one page, with the real tools and settings."""

    def __init__(self, root):
        self.root = root
        shutil.copytree(ROOT / "tools", root / "tools")
        shutil.copy(ROOT / "_config.yml", root)
        for folder in "book", "helpers":
            (root / folder).mkdir()
        (root / "helpers" / "value").write_text("1")
        (root / "_toc.yml").write_text("format: jb-book\nroot: book/intro\nchapters:\n- file: book/one\n")
        (root / "book" / "intro.md").write_text("# Intro\n\n[There](one.ipynb#part)\n")

    def write(self, code, text="## Part", name="one"):
        path = self.root / "book" / f"{name}.ipynb"
        nbformat.write(notebook(new_markdown_cell(f"# One\n\n{text}"), new_code_cell(code)), path)
        os.utime(path, (1, 1))  # as when an old copy is restored

    def start(self, strict=""):
        return subprocess.Popen(
            [sys.executable, self.root / "tools" / "build_book.py"],
            env=os.environ | {"STRICT": strict, "PYTHONSTARTUP": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores Ctrl-C
        )

    def build(self, strict=""):
        return finish(self.start(strict))

    def wait_for(self, pattern):
        for _ in range(1200):
            if list(self.root.glob(pattern)):
                return
            time.sleep(0.1)
        pytest.fail(f"The build never made {pattern}.")

    def page(self):
        return (self.root / "_build" / "html" / "book" / "one.html").read_text("utf-8")


def finish(process):
    log, _ = process.communicate(timeout=200)
    return process.returncode, log


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "a book")


def test_an_incremental_build_cannot_pass_on_a_stale_result(book):
    check = "assert open('../helpers/value').read() == '1'"
    book.write(check)
    assert book.build()[0] == 0 and (book.root / "_build" / "html" / "index.html").exists()
    book.write(check, "## Part\n\n[Nowhere](gone.md)")
    for _ in range(2):
        code, log = book.build()
        assert code and "one.ipynb, cell 1" in log and "[ 1/1]" not in log
    book.write(check)
    assert book.build()[0] == 0
    book.write(check, "## Renamed")
    code, log = book.build()
    assert code and "intro.md" in log
    (book.root / "helpers" / "value").write_text("2")
    for _ in range(2):
        code, log = book.build()
        assert code and "one.ipynb, cell 2" in log


def test_an_edit_that_is_undone_during_a_build_leaves_no_trace(book):
    book.write(
        "from pathlib import Path\n"
        "value, once = Path('../helpers/value'), Path('../edited')\n"
        "if not once.exists(): value.write_text('2')\n"
        "print('saw', value.read_text())\n"
        "if not once.exists(): value.write_text('1'); once.touch()"
    )
    code, log = book.build()
    assert code and "value changed during the build" in log
    assert book.build()[0] == 0 and "saw 1" in book.page()


def test_a_second_build_waits_for_the_first_and_the_site_has_the_wheel_and_no_stale_pdf(book):
    book.write("import os, time\nopen('../started', 'w').close()\nwhile not os.path.exists('../go'): time.sleep(0.1)")
    (book.root / "_build" / "pdf").mkdir(parents=True)
    for name, written in ("problems.pdf", 2), ("book.pdf", time.time() + 3600):
        (book.root / "_build" / "pdf" / name).touch()
        os.utime(book.root / "_build" / "pdf" / name, (written, written))
    first = book.start()
    book.wait_for("started")
    second = book.start()
    waiting = second.stdout.readline()
    (book.root / "go").touch()
    (first_code, _), (second_code, log) = finish(first), finish(second)
    assert "Waiting" in waiting and first_code == second_code == 0 and "[ 1/1]" not in log
    downloads = book.root / "_build" / "html" / "downloads"
    assert len(list(downloads.glob("*.whl"))) == 1 and [path.name for path in downloads.glob("*.pdf")] == ["book.pdf"]


def test_ctrl_c_stops_the_kernels_and_the_queue(book):
    for number in range(os.cpu_count() + 2):
        book.write(f"open('../started{number}', 'w').close()\nimport time; time.sleep(250)", name=f"page{number}")
    build = book.start()
    book.wait_for("started*")
    build.send_signal(signal.SIGINT)
    code, log = finish(build)
    assert code and "Stopped" in log and "Traceback" not in log
    assert len(list(book.root.glob("started*"))) <= os.cpu_count()


def test_a_warning_stays_out_of_a_readers_page_and_fails_a_strict_build_even_from_the_cache(book):
    book.write("import warnings; warnings.warn('going ' + 'soon', FutureWarning)")
    code, log = book.build()
    assert code == 0 and "going soon" in log and "going soon" not in book.page()
    code, log = book.build(strict="1")
    assert code and "one.ipynb, cell 2" in log and "[ 1/1]" not in log


def test_the_pdf_log_is_read_for_missing_glyphs_and_overflow():
    log = "Overfull \\hbox (0.4pt too wide)\nOverfull \\hbox (31.0pt too wide)\nMissing character: There is no ∞\n"
    assert faults(log) == ["Missing character: There is no ∞", "Overfull \\hbox (31.0pt too wide)"]
