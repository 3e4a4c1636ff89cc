"""Brython is not CPython. In the page, from a folder, every question must give the notebook's verdicts."""

import json
import tomllib
from importlib import import_module

import pytest
from answering import CHAPTER, Box, data_of, printed
from browsing import CHAPTERS, FOLDER, visit, watch
from playwright.sync_api import expect

from loader import ROOT
from ml_exercises.judge.digits import DIGITS
from ml_exercises.judge.question import Question
from ml_exercises.publishing.boxes import question_for_page

VARIANTS = 3
# Through the box's own controls, but in one call, which is several times as quick as Playwright's typing and clicking.
ANSWER = """async (container, text) => {
    const field = container.querySelector(`textarea, input[value="${CSS.escape(text)}"]`);
    if (field.type === 'radio') field.checked = true;
    else field.value = text;
    field.dispatchEvent(new Event('input', { bubbles: true }));
    container.querySelector('.box-check').click();
    const sentence = () => container.querySelector('.box-result p')?.textContent ?? '';
    while (!container.dataset.verdict && !sentence().includes('not been judged')) {
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
    await book.typeset(container);
    const badTeX = container.querySelectorAll('[data-mjx-error], mjx-container [fill=red]').length;
    return [container.dataset.verdict, sentence().trim(), badTeX];
}"""
ASK = "([question, text]) => boxes.judge.ask('check', question, text)"


def attempts(data, typed):
    """Pairs of a text and the kind of verdict that it must get."""
    if data["kind"] == "choice":
        return [(chr(ord("a") + k), "wrong" if reply else "right") for k, reply in enumerate(data["replies"])]
    pairs = [(text, kind) for kind, texts in typed.items() for text in texts]
    slips = [(printed(data, tree), "wrong") for tree, _ in data["slips"]]
    return [*pairs, *slips, (printed(data, data["reference"]), "right")]


def assert_same_verdicts(box, data, typed):
    question = Question(data, DIGITS)
    for text, kind in attempts(data, typed):
        assert box.container.evaluate(ANSWER, text) == [kind, question.check(text).headline(), 0], text


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_question_accepts_its_answers_and_rejects_its_slips(page, name):
    faults, data = watch(page, (FOLDER, "blob:")), data_of(name)
    typed = tomllib.loads((ROOT / "tests" / "typed" / f"{name[:2]}.toml").read_text("utf-8"))
    visit(page, name)
    assert page.locator("[data-question] .box").count() == len(data["questions"]) + len(data["practice"])
    for question, question_data in data["questions"].items():
        assert_same_verdicts(Box(page, question), question_data, typed[question])
    for problem, variants in data["practice"].items():
        box = Box(page, problem)
        for variant in variants[:VARIANTS]:
            assert_same_verdicts(box, variant["question"], {})
            box.press("New numbers")
            expect(box.result).to_be_empty()
    assert faults == []


def test_the_judge_s_own_cases(page, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests" / "judge")
    tables = import_module("test_typed")
    data = {name: json.loads(json.dumps(answer.data())) for name, answer in tables.QUESTIONS.items()}
    visit(page, CHAPTER)
    for kind, name, text in tables.CASES:
        found = page.evaluate(ASK, [question_for_page(data[name]), text])
        expected = Question(data[name], DIGITS).check(text)
        assert (found["kind"], found["detail"], found["reading"]) == (kind, expected.detail, expected.reading), text
        assert (found.get("line"), tuple(found.get("span", ())) or None) == (expected.line, expected.span), text
