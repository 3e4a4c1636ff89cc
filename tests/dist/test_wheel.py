"""The wheel, built from the sdist, in a clean environment and another folder."""

import re
import subprocess
import sys
import zipfile

import pytest

from loader import ROOT, chapters

RUN_NOTEBOOKS = """
import pathlib, nbclient, nbformat
for path in sorted(pathlib.Path().glob("*/book/*.ipynb")):
    nbclient.execute(nbformat.read(path, 4), cwd=path.parent)
    print(path)
"""


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def test_the_wheel_adds_two_top_level_names(wheel):
    names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in names if not name.endswith(".dist-info")} == {"helpers", "ml_exercises"}


def test_a_reader_and_a_teacher_need_no_checkout(wheel, tmp_path):
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    scripts = tmp_path / "env" / "bin"
    run(scripts / "pip", "install", "nbclient", cwd=tmp_path)  # stands in for the reader's JupyterLab
    run(scripts / "pip", "install", wheel, cwd=tmp_path)
    assert not re.search("sphinx|playwright", run(scripts / "pip", "list", cwd=tmp_path), re.IGNORECASE)
    assert "jupyter lab" in run(scripts / "ml-exercises", "my book", cwd=tmp_path)
    run(scripts / "ml-exercises", "handout", "--no-solutions", cwd=tmp_path)
    assert len(run(scripts / "python", "-c", RUN_NOTEBOOKS, cwd=tmp_path).splitlines()) == 2 * (len(chapters()) + 1)

    run(scripts / "pip", "install", f"{wheel}[book]", cwd=tmp_path)
    run(scripts / "jupyter-book", "build", "--warningiserror", "my book", cwd=tmp_path)
    ours, theirs = (root / "_build" / "html" for root in (ROOT, tmp_path / "my book"))
    for pattern in "book/*.html", "_static/thumbnails/*", "_static/*.js":
        assert {path.name for path in theirs.glob(pattern)} == {path.name for path in ours.glob(pattern)}
    for page in ours.glob("book/*.html"):
        tags = [re.findall(r"<(\w+)", (site / "book" / page.name).read_text("utf-8")) for site in (ours, theirs)]
        assert tags[0] == tags[1], page.name
