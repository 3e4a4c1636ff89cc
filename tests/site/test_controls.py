"""The folds, the code switch, the sliders and the drawer, by keyboard, mouse and finger."""

import pytest
from browsing import CHAPTERS, PHONE, chapter, is_near_the_top, markup, settle, visit
from playwright.sync_api import expect

CLOSED = "article details:not([open], .code, .question *)"


def test_unfold_all_follows_the_folds(page):
    visit(page, chapter(3))
    button = page.locator(".unfold-all")
    for _ in range(2):
        expect(button).to_have_text("Unfold all")
        button.press("Enter")
        expect(button).to_have_text("Fold all")
        assert page.locator(CLOSED).count() == 0 and page.locator("details.code[open]").count() == 0
        page.locator("summary", has_text="Hint").first.press("Enter")
    button.press("Enter")
    button.press("Enter")
    assert page.locator("article details[open]").count() == 0


def test_one_switch_shows_all_code_and_is_remembered(page):
    visit(page, chapter(3))
    page.get_by_role("switch", name="Show all code").check()
    visit(page, chapter(1))
    assert page.locator("details.code").count() == page.locator("article details[open]").count() > 0
    page.get_by_role("switch", name="Show all code").uncheck()
    page.reload()
    assert page.locator("article details[open]").count() == 0


def test_blocked_storage_stops_nothing(page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})")
    visit(page, chapter(3))
    page.get_by_role("switch", name="Show all code").check()
    page.locator(".unfold-all").click()
    assert page.locator("article details:not([open], .question *)").count() == 0


def test_the_tab_key_stops_only_at_controls_and_each_shows_it(page):
    visit(page, chapter(9))
    settle(page)
    page.locator(".unfold-all").focus()
    stop = """() => { const stop = document.activeElement;
        return stop.closest('article') && [stop.localName, getComputedStyle(stop).outlineStyle] }"""
    stops = []
    while page.keyboard.press("Tab") or (reached := page.evaluate(stop)):
        stops.append(reached)
    assert len(stops) > 10
    assert {tag for tag, _ in stops} <= {"a", "button", "summary", "input", "textarea"}
    assert "none" not in {outline for _, outline in stops}


def test_sliders_change_the_frame_and_keep_their_track_still(page):
    names = [name for name in CHAPTERS if markup(name).select(".book-figure input")]
    assert names
    for name in names:
        visit(page, name)
        page.locator(".unfold-all").click()
        for slider in page.locator(".book-figure:has(input)").all():
            frames, places = set(), set()
            for key in "Home", "ArrowRight", "End":
                slider.locator("input").press(key)
                frame = slider.locator("img:visible")
                expect(slider.locator("output")).to_have_text(frame.get_attribute("title"))
                frames.add(frame.get_attribute("src"))
                places.add(slider.locator("input").bounding_box()["x"])
            assert len(frames) == 3 and len(places) == 1


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True)
    context.set_default_timeout(120_000)
    yield context.new_page()
    context.close()


def test_the_drawer_lists_the_parts_closes_and_keeps_the_place(phone):
    visit(phone, chapter(3))
    drawer, part = phone.locator(".bd-sidebar-secondary"), phone.locator("#the-exercise > section").nth(2)
    phone.get_by_role("button", name="Contents").tap()
    drawer.locator(f"a[href='#{part.get_attribute('id')}']").tap()
    expect(drawer).to_be_hidden()
    settle(phone)
    assert is_near_the_top(part) and part.locator("details[open]").count() == 0

    phone.get_by_role("button", name="Contents").tap()
    expect(drawer).to_be_visible()
    phone.touchscreen.tap(10, 400)
    expect(drawer).to_be_hidden()
    assert is_near_the_top(part) and phone.locator(".tooltip:visible").count() == 0
