"""The wheel that the site carries, in a clean environment and another folder."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from loader import ROOT, chapters

SITE = ROOT / "_build" / "html"
RUN_NOTEBOOKS = """
import concurrent.futures, os, pathlib, sys, nbclient, nbformat
def run(path):
    return nbclient.execute(nbformat.read(path, 4), cwd=path.parent)
with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
    for notebook in pool.map(run, sorted(pathlib.Path().glob(sys.argv[1]))):
        print(ascii([output.get("data") for cell in notebook.cells for output in cell.get("outputs", [])])[:5000])
"""


class Reader:
    """Someone with a new environment, and no checkout."""

    def __init__(self, home):
        self.home = home
        subprocess.run([sys.executable, "-m", "venv", home / "env"], check=True)

    def run(self, program, *arguments):
        caches = {"XDG_CACHE_HOME": str(self.home / "cache")} if program != "pip" else {}
        command = [self.home / "env" / "bin" / program, *arguments]
        result = subprocess.run(command, cwd=self.home, env=os.environ | caches, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
        return result.stdout

    def outputs(self, pattern):
        return self.run("python", "-c", RUN_NOTEBOOKS, pattern).splitlines()


@pytest.fixture(scope="module")
def wheel():
    [path] = SITE.glob("downloads/*.whl")
    return path


@pytest.fixture(scope="module")
def reader(wheel, tmp_path_factory):
    reader = Reader(tmp_path_factory.mktemp("reader"))
    reader.run("pip", "install", "nbclient", wheel)  # nbclient stands in for the reader's JupyterLab
    assert not re.search("sphinx|playwright", reader.run("pip", "list"), re.IGNORECASE)
    return reader


def test_the_wheel_adds_two_top_level_names_and_the_sdist_gives_the_same_files(wheel, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path], cwd=ROOT, check=True, capture_output=True)
    files = set(zipfile.ZipFile(wheel).namelist())
    assert {name.split("/")[0] for name in files if ".dist-info/" not in name} == {"helpers", "ml_exercises"}
    assert set(zipfile.ZipFile(tmp_path / wheel.name).namelist()) == files


def test_notebooks_downloaded_alone_run(reader):
    [chapter] = chapters("03")
    sheet = (SITE / "downloads" / "worksheets" / chapter.name).read_text("utf-8")
    (reader.home / "sheet.ipynb").write_text(sheet.replace("%%your_turn gain\\n", "%%your_turn gain\\nm"), "utf-8")
    shutil.copy(SITE / "downloads" / "worked" / chapter.name, reader.home / "worked.ipynb")
    answered, worked = reader.outputs("*.ipynb")
    assert "Right" in answered and "text/markdown" in worked


def test_every_exported_notebook_runs(reader):
    assert "-m jupyterlab" in reader.run("ml-exercises", "my book")
    assert len(reader.outputs("my book/*/*.ipynb")) == 2 * (len(chapters()) + 1)


def test_homework_is_set_and_marked(reader):
    (reader.home / "class.csv").write_text("Name\nAda\nBruno\n")
    reader.run("ml-homework", "set", "week", "--chapters", "3", "--students", "class.csv")
    (reader.home / "returned").mkdir()
    shutil.copy(min(reader.home.glob("week/handouts/*.ipynb")), reader.home / "returned")
    assert "Students: 2. Handed in: 1." in reader.run("ml-homework", "mark", "week", "returned")
    assert len(list(reader.home.glob("week/feedback/*.html"))) == 2


def test_chosen_chapters_build_into_the_same_pages(reader, wheel):
    reader.run("pip", "install", f"{wheel}[book]")
    reader.run("ml-exercises", "two", "--chapters", "3", "14")
    reader.run("jupyter-book", "build", "--warningiserror", "two")
    theirs = reader.home / "two" / "_build" / "html"
    assert {path.name for path in theirs.glob("_static/*.js")} == {path.name for path in SITE.glob("_static/*.js")}
    for chapter in *chapters("03"), *chapters("14"):
        pages = [(site / "book" / f"{chapter.stem}.html").read_text("utf-8") for site in (SITE, theirs)]
        ours, built = (re.findall(r"<(details|img|table|h\d|div class=\"question)", page) for page in pages)
        assert ours == built and (theirs / "downloads" / "worksheets" / chapter.name).exists()
