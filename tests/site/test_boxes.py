"""An answer box, as a reader uses it, from a folder."""

import gzip
import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from answering import CHAPTER, PRACTICE, RIGHT, WRONG, Box, first_tick, open_box, practice_answer
from browsing import FOLDER, PHONE, SITE, visit, watch
from playwright.sync_api import expect
from test_pages import serious_violations

WORKING = "2 q_i/(2 + 2 gamma)\n= q_i/(2 + gamma)\n= q_i/(1 + gamma)"


def test_the_judge_is_loaded_only_when_a_box_is_used(page):
    faults, loaded = watch(page, (FOLDER, "blob:")), []
    page.on("request", lambda request: request.url.startswith("file:") and loaded.append(request.url))
    box = open_box(page)
    assert not [url for url in loaded if "runtime" in url or PRACTICE in url]
    loaded.clear()
    box.check(RIGHT, "right")
    more = [Path(url2pathname(urlparse(url).path)).read_bytes() for url in loaded]
    assert 100_000 < sum(len(gzip.compress(file)) for file in more) <= 2_000_000
    assert faults == []


def test_text_is_read_as_it_is_typed_and_a_change_clears_the_verdict(page):
    box = open_box(page)
    box.field.press_sequentially(WRONG)
    expect(box.reading.locator("li mjx-container")).to_contain_text("2+γ")
    box.expect_no_verdict()
    box.field.press("Shift+Enter")
    box.expect_verdict("wrong")
    expect(box.result).to_contain_text("Wrong.")
    expect(box.field).to_have_value(WRONG)
    box.field.press("Backspace")
    box.expect_no_verdict()
    box.check("", "not attempted")


def test_a_verdict_on_earlier_text_is_never_shown(page):
    box = open_box(page)
    box.field.fill(RIGHT)
    box.container.evaluate("""container => {
        container.querySelector('.box-check').click();
        container.querySelector('.box-symbol').click();
    }""")
    expect(box.reading.locator("li, mark").first).to_be_visible()
    box.expect_no_verdict()


def test_the_field_grows_with_the_working_and_the_first_false_line_is_marked(page):
    box = open_box(page)
    one_line = box.field.bounding_box()["height"]
    box.field.press_sequentially(WORKING)
    assert box.field.bounding_box()["height"] > 2 * one_line
    assert box.field.evaluate("field => field.scrollHeight <= field.clientHeight + 1")
    box.press("Check")
    box.expect_verdict("wrong")
    expect(box.reading.locator("li")).to_have_class(["", "box-failing", ""])
    expect(box.result.locator("mjx-container").first).to_be_visible()
    box.check(WORKING.replace("q_i/(2 + gamma)", "(1 + gamma)^-1 q_i"), "right")


def test_an_unreadable_place_is_marked_before_and_after_a_check(page):
    box = open_box(page)
    text = "# 😀 counts as one character\nq_i + ? + 1"
    box.field.fill(text)
    expect(box.reading.locator("mark")).to_have_text("?")
    box.check(text, "unreadable")
    expect(box.reading.locator(".box-place")).to_have_text("q_i + ? + 1")


def test_an_answer_can_be_made_with_the_buttons(page):
    box = open_box(page)
    gamma, q = box.container.locator(".box-symbol").all()
    q.click()
    gamma.click()
    expect(box.field).to_have_value("q_i γ")
    box.field.press("ArrowLeft")
    box.press("divide")
    page.keyboard.type("(1+")
    page.keyboard.press("End")
    page.keyboard.type(")")
    box.press("Check")
    box.expect_verdict("right")
    box.field.fill("2")
    box.field.select_text()
    box.press("square root")
    expect(box.field).to_have_value("sqrt(2)")


def test_the_buttons_are_one_stop_for_the_keyboard_and_arrows_stay_on_the_page(page):
    box = open_box(page)
    keys = box.container.get_by_role("toolbar").get_by_role("button")
    keys.first.press("ArrowRight")
    expect(keys.nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(box.field).to_have_value("q_i")
    assert [key.get_attribute("tabindex") for key in keys.all()].count("0") == 1
    assert CHAPTER in page.url


def test_a_choice(page):
    box = open_box(page, "unique")
    box.press("Check")
    expect(box.result).to_have_text("Choose one first.")
    box.container.get_by_role("radio").first.check()
    box.press("Check")
    box.expect_verdict("wrong")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    box.expect_no_verdict()
    page.keyboard.press("Enter")
    box.expect_verdict("right")


def test_typed_markup_stays_text_also_after_a_reload(page):
    texts = {
        "ridge": "<b id=typed>x</b>",
        "ridge_rule": "</textarea><i id=typed>",
        "lasso": r"\href{x}{y}",
        "lasso_rule": r"\(\style{color:red}{x}\) &amp;",
    }
    visit(page, CHAPTER)
    for name, text in texts.items():
        Box(page, name).check(text, "unreadable")
    page.reload()
    for name, text in texts.items():
        box = Box(page, name)
        box.container.evaluate("container => book.typeset(container)")
        expect(box.field).to_have_value(text)
        expect(box.reading.locator(".box-place")).to_have_text(text)
    assert page.locator("#typed, .box-reading mjx-container, .box-result mjx-container").count() == 0


def test_new_numbers_bring_their_own_answer_and_a_folded_solution(page):
    box = open_box(page, PRACTICE)
    statement, fold = box.container.locator("[aria-live]"), box.container.locator("details")
    box.check(practice_answer(0), "right")
    fold.locator("summary").click()
    expect(fold.locator("mjx-container").first).to_be_visible()
    before = statement.text_content(), fold.text_content()
    box.press("New numbers")
    expect(box.field).to_have_value("")
    box.expect_no_verdict()
    assert fold.get_attribute("open") is None
    box.check(practice_answer(0), "wrong")
    box.check(practice_answer(1), "right")
    fold.locator("summary").click()
    expect(fold.locator("mjx-container").first).to_be_visible()
    assert statement.text_content() != before[0] and fold.text_content() != before[1]


def test_a_judge_that_cannot_be_loaded_says_so_and_is_tried_again(page, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site", ignore=shutil.ignore_patterns("runtime.js", "downloads", "_images"))
    visit(page, CHAPTER, base=site.as_uri())
    box = Box(page)
    box.field.fill(RIGHT)
    box.press("Check")
    expect(box.result).to_contain_text("has not been judged")
    assert box.container.get_attribute("data-verdict") is None
    shutil.copy(SITE / "_static/boxes/data/runtime.js", site / "_static/boxes/data")
    box.press("Check")
    box.expect_verdict("right")


def test_the_judge_runs_in_a_browser_without_the_new_set_methods(page):
    page.add_init_script("""window.Blob = class extends Blob {
        constructor(parts, options) { super(['delete Set.prototype.difference;', ...parts], options); }
    }""")
    open_box(page).check(RIGHT, "right")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_state_on_a_phone(page, theme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=theme)
    box = open_box(page)
    box.check(WORKING, "wrong")
    Box(page, "ridge").check("[1/2, 1/2, 1/2, 2]", "right")
    Box(page, "lasso").check("?" + "long" * 40, "unreadable")
    first_tick(page).check()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert box.field.evaluate("""field => parseFloat(getComputedStyle(field).fontSize) >= 16 && !field.spellcheck
        && field.autocapitalize === 'none' && field.getAttribute('autocorrect') === 'off'""")
    assert serious_violations(page) == []


def test_the_help_link_lands_and_print_keeps_only_the_prompt_and_the_choices(page):
    box = open_box(page)
    page.emulate_media(media="print")
    expect(box.container.locator("p").first).to_be_visible()
    assert page.locator(".box:visible:not(:has(.box-choices)), article :is(button, textarea):visible").count() == 0
    expect(page.locator(".box-choices").first).to_be_visible()
    page.emulate_media(media="screen")
    box.container.get_by_role("link", name="How to type").click()
    expect(page.locator("#typing-an-answer")).to_be_in_viewport()
