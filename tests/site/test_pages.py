"""Every page, on a laptop from a folder and on a phone from a server."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import CHAPTERS, FOLDER, PAGES, PHONE, RAW_ON_SCREEN, SITE, chapter, markup, settle, visit, watch
from playwright.sync_api import expect

each_page = pytest.mark.parametrize("name", PAGES)
UNFOLD = """() => {
    document.querySelectorAll('article details').forEach(details => details.open = true);
    return book.typeset(document.querySelector('article'));
}"""
CUT_OFF = """[...document.querySelectorAll('article .math')]
    .filter(box => box.scrollWidth > box.clientWidth + 2).map(box => box.textContent.slice(0, 80))"""


@pytest.fixture(scope="module")
def served():
    """The site under a sub-path."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=SITE.parent))
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/{SITE.name}"
    server.shutdown()


def serious_violations(page):
    page.evaluate("document.getAnimations().forEach(fade => fade.finish())")
    options = {"resultTypes": ["violations"], "preload": False}  # its preloading asks for files by wrong addresses
    # The theme's own markup, and the insides of MathJax's drawings, are not the chapters'.
    context = {"include": ["article.bd-article"], "exclude": ["mjx-container", ".copybtn", ".headerlink"]}
    found = Axe().run(page, context=context, options=options).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"][:150], v["nodes"][0]["failureSummary"])
        for v in found
        if v["impact"] in ("serious", "critical")
    ]


@each_page
def test_on_a_laptop_from_a_folder(page, name):
    faults, loaded = watch(page), set()
    page.on("request", lambda request: request.url.startswith("file:") and loaded.add(urlparse(request.url).path))
    visit(page, name)
    assert page.evaluate(RAW_ON_SCREEN) == 0
    assert sum(Path(url2pathname(path)).stat().st_size for path in loaded) <= 5e6
    assert page.locator("article details[open]").count() == 0
    page.evaluate(UNFOLD)
    assert page.locator("article .math:not(:has(svg)), [data-mjx-error], mjx-container [fill=red]").count() == 0
    assert page.locator("mjx-container[tabindex]").count() == 0
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate("[...document.querySelectorAll('.book-figure img')].every(i => i.alt.length > 30)")
    prose = page.evaluate("""() => { const copy = document.querySelector('article.bd-article').cloneNode(true);
        copy.querySelectorAll('pre, code, .math, script').forEach(node => node.remove()); return copy.textContent }""")
    assert not [mark for mark in ("$", "**", "\\", "<details", "<dfn", "&emsp", "[ ]") if mark in prose]
    assert serious_violations(page) == []
    assert faults == []


@each_page
def test_on_a_phone_in_dark_mode_under_a_sub_path(page, served, name):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    faults = watch(page, served)
    visit(page, name, base=served)
    assert page.locator("html").get_attribute("data-theme") == "dark"
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    reasons = "[...document.querySelectorAll('.cell_output blockquote em')].map(e => e.getBoundingClientRect().right)"
    assert all(right <= PHONE["width"] for right in page.evaluate(reasons))
    assert serious_violations(page) == []
    page.locator(".bd-header-article .primary-toggle").click()
    expect(page.locator(".bd-sidebar-primary .bd-sidenav a").first).to_be_visible()
    assert faults == []


def test_formulas_are_typeset_when_they_are_needed(page):
    visit(page, chapter(6))
    settle(page)
    solution = page.locator(".solution").last
    assert solution.locator(".math").count() > 0 and solution.locator(".math svg").count() == 0
    solution.locator("summary").first.click()
    expect(solution.locator(".math:not(:has(svg)):visible")).to_have_count(0)


def test_a_wide_formula_shrinks_a_little_and_then_scrolls(page):
    page.set_viewport_size(PHONE)
    visit(page, "terms")
    page.evaluate(r"""async () => {
        const sum = (terms) => `<div class="math">\\[${Array(terms).fill('x').join('+')}\\]</div>`;
        const place = document.querySelector('article section');
        place.insertAdjacentHTML('afterbegin', sum(13) + sum(40));
        await book.typeset(place);
    }""")
    nearly, far = page.locator("article div.math").all()
    expect(far).to_have_attribute("tabindex", "0")
    assert far.evaluate("box => (box.scrollLeft = 20, box.scrollLeft)") == 20
    assert nearly.get_attribute("tabindex") is None


def test_the_front_page_shows_every_chapter_with_a_picture(page):
    page.goto(f"{FOLDER}/index.html")
    expect(page.locator(".gallery li:has(img):has(a)")).to_have_count(len(CHAPTERS))
    page.wait_for_function("[...document.querySelectorAll('.gallery img')].every(picture => picture.naturalWidth)")


@pytest.mark.parametrize("name", CHAPTERS)
def test_only_the_problem_and_the_practice_are_in_view(name):
    article = markup(name).article
    unfolded = [cell for cell in article.select("div.cell") if not cell.find_parent("details")]
    assert all({"tag_setup", "tag_diagram", "tag_practice"} & set(cell["class"]) for cell in unfolded)
    assert not article.select(".tag_references")
    assert all(code.find_parent("details", class_="code") for code in article.select(".tag_derivation .cell_input"))
    assert not article.select(".tag_function details")
    listed = {link["href"] for link in markup(name).select(".bd-toc-nav a")}
    assert {f"#{part['id']}" for part in article.select("#the-exercise > section")} <= listed
    assert not listed & {f"#{section['id']}" for section in article.select("details section")}


def test_the_weight_of_the_site():
    assert sum(path.stat().st_size for path in SITE.rglob("*") if "downloads" not in path.parts) <= 25e6
