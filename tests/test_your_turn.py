"""Every question accepts its answer as students type it, and rejects its slips, in sixty digits and in floats."""

import json
import re
import tomllib

import pytest

from loader import ROOT, answers, chapters, load, read
from ml_exercises.derivations.practice import Practice
from ml_exercises.judge.latex import Printer
from ml_exercises.judge.numbers import FLOATS
from ml_exercises.judge.question import Question
from ml_exercises.publishing.cells import roles

each_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


def in_page(answer):
    return Question(json.loads(json.dumps(answer.data())), FLOATS)


@each_chapter
def test_each_reference_is_right_and_each_slip_gets_its_message(path):
    solutions = "\n".join(
        cell.source for role, cell in roles(read(path).cells) if role in ("derivation", "experiment", "plot")
    )
    assert sorted(f"{name}_answer" for name in answers(path)) == sorted(
        name for name in vars(load(path.name[:2])) if name.endswith("_answer")
    )
    for name, answer in answers(path).items():
        assert answer.check(answer.reference) and answer.check(...).kind == "not attempted", name
        assert answer.slips, f"{name} names no likely slip"
        for slip, message in answer.slips:
            verdict = answer.check(slip)
            assert (verdict.kind, verdict.detail) == ("wrong", message), name
        data = answer.data()
        if data["kind"] != "choice":
            assert re.search(rf"\b{name}_answer\.check\(", solutions), f"no solution checks itself against {name}"
            for tree, kind in (data["reference"], "right"), *((slip, "wrong") for slip, _ in data["slips"]):
                printed = Printer(data["symbols"]).latex(tree)
                assert in_page(answer).check(printed).kind == kind, (name, printed)


@each_chapter
def test_answers_as_students_type_them(path):
    typed = tomllib.loads((ROOT / "tests" / "typed" / f"{path.name[:2]}.toml").read_text("utf-8"))
    assert typed.keys() == answers(path).keys()
    for name, answer in answers(path).items():
        assert len(typed[name]["right"]) >= 2 and typed[name]["wrong"], name
        for kind, texts in typed[name].items():
            for text in texts:
                for verdict in answer.check(text), in_page(answer).check(text):
                    assert verdict.kind == kind, (name, text, verdict)


@each_chapter
def test_each_practice_problem_has_a_hundred_variants_that_can_be_answered(path):
    problems = [item for item in vars(load(path.name[:2])).values() if isinstance(item, Practice)]
    assert 1 <= len(problems) <= 2
    for practice in problems:
        variants = [practice(seed) for seed in range(200)]
        assert len({variant.statement for variant in variants}) >= 100, practice.name
        assert practice(7).statement == variants[7].statement
        for variant in variants[:20]:
            data = variant.answer.data()
            assert in_page(variant.answer).check(Printer(data["symbols"]).latex(data["reference"])), variant.statement
