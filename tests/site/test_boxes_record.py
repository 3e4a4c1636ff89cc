"""The reader's work stays in the browser, and storage that fails stops nothing."""

import json

import pytest
from answering import CHAPTER, PRACTICE, RIGHT, WRONG, Box, data_of, first_tick, open_box, practice_answer
from browsing import visit
from playwright.sync_api import expect

from loader import ROOT

SAMPLE = json.loads((ROOT / "tests" / "samples" / "saved-answers-1.json").read_text("utf-8"))
KEY = f"ml-exercises/1/{CHAPTER}/answer/"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
FILL_UP = """() => {
    for (let size = 2 ** 22, k = 0; size >= 1; k++) {
        try { localStorage.setItem(k, 'x'.repeat(size)); } catch { size = Math.floor(size / 2); }
    }
}"""


def stored(page):
    return page.evaluate("({ ...localStorage })")


def with_record(page, entries):
    box = open_box(page)
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)
    page.reload()
    return box


def progress(page):
    return page.locator(".bd-sidebar-primary a", has_text="12.").locator(".box-count")


def out_of(right):
    return f"{right}/{len(data_of(CHAPTER)['questions']) + len(data_of(CHAPTER)['practice'])} right"


def test_work_survives_a_reload_without_the_judge_and_shows_on_other_pages(page):
    box, practice = open_box(page), Box(page, PRACTICE)
    expect(progress(page)).to_be_empty()
    box.check(RIGHT, "right")
    Box(page, "ridge").field.fill("[1/2, unfinished")
    practice.check(practice_answer(0), "right")
    practice.press("New numbers")
    expect(practice.field).to_have_value("")
    practice.field.fill(practice_answer(1))
    first_tick(page).check()
    page.reload()
    box.expect_verdict("right")
    expect(box.field).to_have_value(RIGHT)
    expect(Box(page, "ridge").field).to_have_value("[1/2, unfinished")
    expect(practice.field).to_have_value(practice_answer(1))
    expect(page.locator("[data-tick]:checked")).to_have_count(1)
    assert page.locator("script[src*=runtime]").count() == 0
    practice.press("Check")
    practice.expect_verdict("right")
    visit(page, "intro")
    expect(progress(page)).to_have_text(out_of(2))


def test_the_record_of_format_1_still_opens(page):
    box = with_record(page, SAMPLE)
    box.expect_verdict("right")
    expect(box.field).to_have_value("q_i/(1 + γ)")
    Box(page, "lasso").expect_verdict("wrong")
    expect(Box(page, "unique").container.get_by_role("radio", name="J is strictly convex")).to_be_checked()
    Box(page, PRACTICE).expect_verdict("right")
    expect(first_tick(page)).to_be_checked()
    expect(progress(page)).to_have_text(out_of(3))


def test_after_a_rebuild_a_changed_question_is_judged_again_and_lost_numbers_are_replaced(page):
    outdated = json.loads(SAMPLE[KEY + "ridge_rule"]) | {"text": WRONG, "edition": "earlier"}
    gone = {"text": "[1, 2, 3]", "variant": "earlier", "solved": True}
    box = with_record(page, {KEY + "ridge_rule": json.dumps(outdated), KEY + PRACTICE: json.dumps(gone)})
    box.expect_verdict("wrong")
    expect(progress(page)).to_have_text(out_of(1))
    Box(page, PRACTICE).check(practice_answer(0), "right")


def test_a_damaged_entry_costs_only_itself(page):
    edition = json.loads(SAMPLE[KEY + "ridge_rule"])["edition"]
    no_reading = json.dumps({"text": RIGHT, "verdict": {}, "edition": edition})
    box = with_record(page, SAMPLE | {KEY + "ridge": "{cut o", KEY + "zeros": "null", KEY + "ridge_rule": no_reading})
    Box(page, "lasso").expect_verdict("wrong")
    box.check(RIGHT, "right")


def test_clearing_asks_first_and_spares_what_is_not_its_own(page):
    others = {f"ml-exercises/2/{CHAPTER}/answer/ridge_rule": "a later format", "another-site": "its own"}
    elsewhere = {"ml-exercises/1/01-naive-bayes/answer/weight": '{"text": "x"}'}
    box = with_record(page, SAMPLE | others | elsewhere)
    box.check(WRONG, "wrong")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Clear this chapter").click()
    expect(box.field).to_have_value(WRONG)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear this chapter").click()
    expect(box.field).to_have_value("")
    expect(page.locator("[data-verdict], [data-tick]:checked, .box input:checked")).to_have_count(0)
    assert elsewhere.items() <= stored(page).items()
    page.get_by_role("button", name="Clear all").click()
    assert others.items() <= stored(page).items()
    assert not [key for key in stored(page) if key.startswith("ml-exercises/1/")]


def test_two_tabs_keep_and_show_each_other_s_work(page):
    other = page.context.new_page()
    here, there = open_box(page), open_box(other, "ridge")
    here.check(RIGHT, "right")
    there.check("[1/2, 1/2, 1/2, 2]", "right")
    expect(Box(other).field).to_have_value(RIGHT)
    expect(progress(page)).to_have_text(out_of(2))
    page.reload()
    expect(page.locator("[data-verdict=right]")).to_have_count(2)


def test_a_tab_of_another_edition_is_followed_and_not_corrected(page):
    box, other = open_box(page), page.context.new_page()
    visit(other, "intro")
    entry = json.dumps(json.loads(SAMPLE[KEY + "ridge_rule"]) | {"edition": "later"})
    other.evaluate("entries => Object.assign(localStorage, entries)", {KEY + "ridge_rule": entry})
    box.expect_verdict("right")
    assert stored(page)[KEY + "ridge_rule"] == entry


@pytest.mark.parametrize("fault", ["blocked", "full"])
def test_storage_that_fails_stops_nothing_and_is_named(page, fault):
    if fault == "blocked":
        page.add_init_script(BLOCKED)
    box, practice = open_box(page), Box(page, PRACTICE)
    if fault == "full":
        page.evaluate(FILL_UP)
    box.check(RIGHT, "right")
    practice.field.fill("1")
    practice.press("New numbers")
    expect(practice.field).to_have_value("")
    practice.check(practice_answer(1), "right")
    first_tick(page).check()
    expect(progress(page)).to_have_text(out_of(2))
    expect(page.locator(".box-record")).to_contain_text("not saving")
