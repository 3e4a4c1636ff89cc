"""Compiled questions are made once for each content, away from the caller."""

import subprocess
import sys

import pytest

from ml_exercises.publishing.questions import ChapterError, compile_all, compiled, is_compiled
from ml_exercises.teaching.notebooks import code, markdown, notebook, to_bytes

PRACTICE = """
@Practice
def double(rng):
    k = rng.randint(1, 3)
    return Problem(f"Double {k}.", Answer(2 * k), f"It is {2 * k}.", (k,))
"""


def write(path, reference="1", prose="Prose"):
    def tagged(cell, *tags):
        return cell | {"metadata": {"tags": list(tags)}}

    cells = [
        markdown(prose),
        tagged(code("from helpers import Answer, Practice, Problem\nprint('noise')"), "setup"),
        tagged(code(f"one_answer = Answer({reference})"), "references"),
        tagged(markdown("What is one?"), "question", "asks:one"),
        code("raise RuntimeError('an experiment ran')"),
        tagged(code(PRACTICE), "practice"),
    ]
    path.write_bytes(to_bytes(notebook(cells)))
    return path


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ML_EXERCISES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_only_a_change_of_code_compiles_again(tmp_path, cache):
    paths = [write(tmp_path / name) for name in ("a.ipynb", "b.ipynb")]
    first, second = compile_all(paths).values()  # two writers of one entry
    assert first == second and list(first["questions"]) == ["one"]
    assert sorted(variant["statement"] for variant in first["practice"]["double"]) == [f"Double {k}." for k in "123"]
    assert is_compiled(write(paths[0], prose="Other prose")) and not is_compiled(write(paths[0], reference="2"))
    [entry] = cache.iterdir()
    entry.write_text("{cut off")
    assert compiled(paths[1]) == first


def test_a_failure_names_the_chapter_and_is_not_cached(tmp_path):
    path = write(tmp_path / "a.ipynb", reference="1 / 0")
    with pytest.raises(ChapterError, match=r"(?s)a\.ipynb.*references cell.*ZeroDivisionError"):
        compiled(path)
    assert not is_compiled(path)


def test_importing_it_loads_neither_sympy_nor_sphinx():
    check = "import sys, ml_exercises.publishing.questions; assert not {'sympy', 'sphinx'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
