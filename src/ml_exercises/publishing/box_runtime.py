"""The program that judges in the page: Brython, the judge's own source, and the few lines that call it."""

import json
from importlib.resources import files
from pathlib import Path

JUDGE = Path(__file__).parents[1] / "judge"
LIBRARY = ("math", "__future__")  # all that the judge needs of Brython's 5 MB of standard library
PRELUDE = """
// Brython would work out its folder from the worker's address, which has none. It loads nothing from there.
self.__BRYTHON__ = { brython_path: "file:///" };
// Its own stand-in for this method is broken, so it could import nothing in a browser that lacks it.
Set.prototype.difference ??= function (other) { return new Set([...this].filter((item) => !other.has(item))); };
"""
BRIDGE = """
from ml_exercises.judge.numbers import FLOATS
from ml_exercises.judge.question import Question

questions = {}

def reply(action, data, text):
    if data not in questions:
        questions[data] = Question(eval(data), FLOATS)  # the book's own literal; the reader's text is only parsed
    verdict = getattr(questions[data], action)(text)
    fields = {name: getattr(verdict, name) for name in ("kind", "detail", "reading", "case", "line", "span")}
    return {name: value for name, value in fields.items() if value is not None}  # None cannot leave a worker
"""


def modules() -> dict[str, list[object]]:
    """Brython's virtual file system: for each module its suffix, its source, its imports, and 1 for a package."""
    library = files("brython").joinpath("data", "brython_stdlib.js").read_text("utf-8")
    standard = json.loads(library[library.index("{") : library.rindex("}") + 1])
    found = {name: standard[name] for name in LIBRARY}
    for package in "ml_exercises", "ml_exercises.judge":
        found[package] = [".py", "", [], 1]
    for path in sorted(JUDGE.glob("[!_]*.py")):
        found[f"ml_exercises.judge.{path.stem}"] = [".py", path.read_text("utf-8"), []]
    return found


def program() -> str:
    parts = [
        PRELUDE,
        files("brython").joinpath("data", "brython.js").read_text("utf-8"),
        f"__BRYTHON__.loadBrythonPackage({json.dumps(modules())})",
        f"const BRIDGE = {json.dumps(BRIDGE)}",
        Path(__file__).with_name("box_worker.js").read_text("utf-8"),
    ]
    return ";\n".join(parts)
