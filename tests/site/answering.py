"""What a reader does with an answer box, for the tests of the boxes."""

from browsing import chapter, visit
from playwright.sync_api import expect

from loader import chapters
from ml_exercises.judge.latex import Printer
from ml_exercises.publishing.questions import compiled

# Chapter 12 has every sort of box. Its question `ridge_rule` has the answer q_i/(1 + γ), and `unique` is a choice.
CHAPTER = chapter(12)
RIGHT, WRONG = "q_i/(1 + gamma)", "q_i/(2 + gamma)"
PRACTICE = "absolute_penalty"


def data_of(name):
    [path] = chapters(name)
    return compiled(path)


def printed(data, tree):
    return Printer(data["symbols"]).latex(tree)


def practice_answer(variant):
    data = data_of(CHAPTER)["practice"][PRACTICE][variant]["question"]
    return printed(data, data["reference"])


class Box:
    def __init__(self, page, name="ridge_rule"):
        self.container = page.locator(f'[data-question="{name}"]')
        self.field = self.container.get_by_role("textbox", name="Your answer")
        self.reading = self.container.locator(".box-reading")
        self.result = self.container.locator(".box [role=status]")

    def press(self, name):
        self.container.get_by_role("button", name=name, exact=True).click()

    def check(self, text, expected):
        self.field.fill(text)
        self.press("Check")
        self.expect_verdict(expected)

    def expect_verdict(self, kind):
        expect(self.container).to_have_attribute("data-verdict", kind)

    def expect_no_verdict(self):
        expect(self.result).to_be_empty()
        assert self.container.get_attribute("data-verdict") is None


def open_box(page, name="ridge_rule"):
    visit(page, CHAPTER)
    return Box(page, name)


def first_tick(page):
    tick = page.locator("[data-tick]").first
    tick.evaluate("tick => tick.closest('details').open = true")
    return tick
