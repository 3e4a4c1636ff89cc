"""The search, from a folder: readable results by section that spoil nothing, and that land on the match."""

import re
from urllib.parse import quote, urlparse

import pytest
from browsing import FOLDER, PHONE, RAW_ON_SCREEN, markup, settle, watch
from playwright.sync_api import expect


def search(page, words):
    page.goto(f"{FOLDER}/search.html?q={quote(words)}")
    page.evaluate("book.typesetScreen()")
    return page.locator("#search-results li")


def addresses(results):
    links = results.locator("a").evaluate_all("links => links.map(link => link.href)")
    return [(urlparse(link).path.split("/")[-1].removesuffix(".html"), urlparse(link).fragment) for link in links]


@pytest.mark.parametrize(("words", "number"), [("KKT", "05"), ("Radon", "05"), ("soft thresholding", "12")])
@pytest.mark.parametrize("screen", [PHONE, {"width": 1280, "height": 900}], ids=["phone", "laptop"])
def test_a_result_lands_on_the_match(page, words, number, screen):
    page.set_viewport_size(screen)
    faults = watch(page)
    search(page, words).locator(f"a[href*='book/{number}-']").last.click()
    page.wait_for_url(re.compile(f"book/{number}-"))
    page.evaluate("book.typesetScreen()")
    assert page.evaluate(RAW_ON_SCREEN) == 0
    settle(page)
    expect(page.locator(f"#{urlparse(page.url).fragment} .highlighted").first).to_be_in_viewport()
    assert faults == []


@pytest.mark.parametrize("words", ["margin", "kernel", "minimum"])
def test_results_are_readable_and_quote_nothing_that_is_folded(page, words):
    results = search(page, words)
    quoted = results.filter(has=page.locator("p:not(.unquoted)"))
    assert 0 < quoted.count() < results.count()
    for name, anchor in addresses(quoted):
        assert name != "errata" and not markup(name).find(id=anchor).find_parent("details")
    text = results.evaluate_all("""items => items.map(item => { const copy = item.cloneNode(true);
        copy.querySelectorAll('mjx-container').forEach(node => node.remove()); return copy.textContent }).join()""")
    assert not re.search(r"[\\$<\x1f]|import \w", text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("REGULARIZATION", "regularisation"), ("cauchy-schwarz", "Cauchy–Schwarz"), ("kernels", "kernel")],
)
def test_spelling_does_not_change_the_results(page, typed, meant):
    assert addresses(search(page, typed)) == addresses(search(page, meant)) != []


def test_a_function_is_found_by_its_name(page):
    assert any(name.startswith("09-") for name, _ in addresses(search(page, "ridge_dual")))


@pytest.mark.parametrize("words", ["<img src=x onerror=alert(1)> zzyzx", r"\(zzyzx\) (["])
def test_a_query_stays_text(page, words):
    faults = watch(page)
    assert search(page, words).count() == 0
    expect(page.locator("#search-status")).to_contain_text(words)
    assert faults == []


def test_the_search_box_shows_what_is_typed_and_submits_it(page):
    page.goto(f"{FOLDER}/book/intro.html")
    page.keyboard.press("Control+k")
    page.keyboard.type("margin")
    field, magnifier = (page.locator(f".search-button__wrapper {part}").bounding_box() for part in ("input", "i"))
    assert magnifier["x"] + magnifier["width"] <= field["x"]
    page.keyboard.press("Enter")
    expect(page.locator("#search-results li").first).to_be_visible()
