"""Links lead to what the site holds, and land on it."""

import json
from urllib.parse import unquote, urljoin, urlparse

import pytest
from browsing import CHAPTERS, FOLDER, PAGES, RAW_ON_SCREEN, SITE, chapter, is_near_the_top, markup, settle, visit
from playwright.sync_api import expect


def anchors_into(name, source):
    links = (link["href"].partition("#") for link in markup(source).article.select("a[href]"))
    return sorted({anchor for address, _, anchor in links if address == f"{name}.html" and anchor})


def assert_lands(page, name, anchor):
    """Within the page that is open, only the hash changes, which is much quicker than loading it again."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = false)")
    visit(page, name, f"#{anchor}")
    page.evaluate("new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)))")
    target = page.locator(f"#{anchor}")
    assert is_near_the_top(target), anchor
    assert page.evaluate(RAW_ON_SCREEN) == 0
    assert page.locator(f"#{anchor} > details:has(> summary > :is(h2, h3, h4)):not([open])").count() == 0


@pytest.mark.parametrize("name", PAGES)
def test_no_page_points_to_a_file_or_an_anchor_that_the_site_lacks(name):
    for tag in markup(name).select("[href], [src]"):
        address = urlparse(urljoin(f"/book/{name}.html", tag.get("href") or tag.get("src") or ""))
        if address.scheme:
            continue
        target = SITE / unquote(address.path).lstrip("/")
        assert target.is_file(), tag
        if address.fragment:
            assert markup(target.stem).find(id=address.fragment), tag


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_erratum_lands_on_its_place(page, name):
    for anchor in anchors_into(name, "errata"):
        if anchor == "a-tempting-mistake":
            assert len(markup(name).select(f"#{anchor} section")) <= 1, "Link to the mistake's own heading."
        assert_lands(page, name, anchor)


def test_a_link_to_a_solution_opens_that_one_and_the_text_then_stays_still(page):
    anchor = markup(chapter(6)).select(".solution")[2]["id"]
    assert_lands(page, chapter(6), anchor)
    assert page.locator("article details[open]").count() == 1
    top = page.locator(f"#{anchor}").bounding_box()["y"]
    settle(page)
    assert page.locator(f"#{anchor}").bounding_box()["y"] == pytest.approx(top, abs=5)


def test_the_contents_open_a_fold_each_time(page):
    visit(page, chapter(3))
    fold = page.locator("#takeaways > details")
    for _ in range(2):
        page.locator(".bd-toc-nav a[href='#takeaways']").click()
        expect(fold).to_have_attribute("open", "")
        fold.locator("> summary").press("Enter")


def test_the_index_leads_to_every_chapters_terms_and_opens_their_folds(page):
    marked = {(name, term["id"]) for name in CHAPTERS for term in markup(name).select(".term[id]")}
    assert {(name, anchor) for name in CHAPTERS for anchor in anchors_into(name, "terms")} == marked
    folded = [(name, anchor) for name, anchor in sorted(marked) if markup(name).find(id=anchor).find_parent("details")]
    assert_lands(page, *folded[0])
    assert_lands(page, *folded[-1])


def test_the_downloads_page_offers_the_wheel_and_every_notebook():
    offered = {link["href"].removeprefix("../downloads/") for link in markup("downloads").article.select("a")}
    [wheel] = [name for name in offered if name.endswith(".whl")]
    assert wheel in markup("downloads").article.pre.text
    assert {f"{kind}/{name}.ipynb" for kind in ("worksheets", "worked") for name in CHAPTERS} <= offered
    assert {path.name for path in SITE.glob("downloads/*.pdf")} <= offered


@pytest.mark.parametrize(("label", "kind"), [("Worksheet", "worksheets"), ("Worked notebook", "worked")])
def test_a_notebook_is_saved_from_a_folder(page, label, kind):
    visit(page, chapter(9))
    with page.expect_download() as download:
        page.locator(".chapter-tools").get_by_role("link", name=label).press("Enter")
    saved = download.value.path().read_bytes()
    assert saved == (SITE / "downloads" / kind / f"{chapter(9)}.ipynb").read_bytes() and json.loads(saved)["cells"]
    assert download.value.suggested_filename.endswith(".ipynb") and page.url.startswith(f"{FOLDER}/book/")
