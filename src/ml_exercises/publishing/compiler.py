"""The process behind `questions.compiled`: a job on standard input, and its result on standard output."""

import json
import sys
from contextlib import redirect_stdout
from itertools import count
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from ..derivations.practice import Practice

PATIENCE = 60  # seeds in a row that give nothing new, after which a problem has few variants left


class Shell(InteractiveShell):
    """Receives what a diagram displays."""

    def enable_gui(self, gui: str | None = None) -> None:
        """matplotlib calls this, and there is no window to open."""


def displayed(code: str, namespace: dict[str, Any]) -> list[dict[str, Any]]:
    Shell.instance(config=Config(HistoryManager={"enabled": False}))
    with capture_output() as captured:
        exec(code, namespace)
    return [output.data for output in captured.outputs]


def variants(practice: Practice, first_seed: int, wanted: int) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    repeats = 0
    for problem in map(practice, count(first_seed)):
        repeats = repeats + 1 if problem.statement in found else 0
        if not repeats:
            question = problem.answer.data()
            found[problem.statement] = {
                "statement": problem.statement,
                "question": question,
                "solution": problem.solution,
            }
        if len(found) == wanted or repeats == PATIENCE:
            break
    return list(found.values())


def run(code: list[tuple[str, str]], questions: list[str], first_seed: int, wanted: int) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "chapter"}
    diagrams = []
    for role, text in code:
        if role == "diagram":
            diagrams.append(displayed(text, namespace))
        else:
            exec(compile(text, f"<{role} cell: {text.splitlines()[:1]}>", "exec"), namespace)
    problems = [value for value in namespace.values() if isinstance(value, Practice)]
    return {
        "questions": {name: namespace[f"{name}_answer"].data() for name in questions},
        "practice": {practice.name: variants(practice, first_seed, wanted) for practice in problems},
        "diagrams": diagrams,
    }


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # a cell may print
        result = run(**json.load(sys.stdin))
    json.dump(result, sys.stdout, separators=(",", ":"))
