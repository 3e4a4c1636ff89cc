"""The built HTML, in a real browser."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from loader import ROOT, chapters, read

SITE = ROOT / "_build" / "html"
FOLDER = SITE.as_uri()
PAGES = sorted(path.stem for pattern in ("*.ipynb", "*.md") for path in (ROOT / "book").glob(pattern))
WITH_SLIDERS = ["03", "06", "09", "10", "12", "13"]
each_page = pytest.mark.parametrize("name", PAGES)
UNFOLD = "document.querySelectorAll('article details').forEach(details => details.open = true)"
CUT_OFF = """[...document.querySelectorAll('article .math, article div.math mjx-container')]
    .filter(box => box.scrollWidth > box.clientWidth + 2).map(box => box.textContent.slice(0, 80))"""


@pytest.fixture(scope="module")
def served():
    """The site under a sub-path."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=SITE.parent))
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/html"
    server.shutdown()


def visit(page, name, base=FOLDER):
    """Open a page, fail on any error or outside request, and return the addresses that it loaded."""
    requests, errors = [], []
    page.route(lambda url: not url.startswith(base), lambda route: route.abort())
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(f"{base}/book/{name}.html")
    page.evaluate("window.MathJax?.startup?.promise")
    assert not errors and all(url.startswith((base, "data:")) for url in requests)
    assert page.locator("article .math:not(:has(mjx-container svg))").count() == 0
    assert page.locator("[data-mjx-error], mjx-container [fill=red]").count() == 0
    return requests


def serious_violations(page):
    page.evaluate("document.getAnimations().forEach(fade => fade.finish())")
    options = {"resultTypes": ["violations"]}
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
    loaded = {urlparse(url).path for url in visit(page, name) if url.startswith("file:")}
    assert sum(Path(url2pathname(path)).stat().st_size for path in loaded) <= 5e6
    assert page.locator("article details[open]").count() == 0
    page.evaluate(UNFOLD)
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(
        "[...document.querySelectorAll('article img')].every(i => i.naturalWidth && i.alt.length > 30)"
    )
    prose = page.evaluate("""() => { const copy = document.querySelector('article.bd-article').cloneNode(true);
        copy.querySelectorAll('pre, code, .math').forEach(node => node.remove()); return copy.textContent }""")
    assert not [mark for mark in ("$", "**", "\\", "<details", "&emsp") if mark in prose]
    assert serious_violations(page) == []


@each_page
def test_on_a_phone_in_dark_mode_under_a_sub_path(page, served, name):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    visit(page, name, served)
    assert page.locator("html").get_attribute("data-theme") == "dark"
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    reasons = "[...document.querySelectorAll('.cell_output blockquote em')].map(e => e.getBoundingClientRect().right)"
    assert all(right <= 375 for right in page.evaluate(reasons))
    assert serious_violations(page) == []
    page.locator(".bd-header-article .primary-toggle").click()
    expect(page.locator(".bd-sidebar-primary").get_by_text("Is naive Bayes")).to_be_in_viewport()


def test_a_wide_display_formula_is_seen_to_scroll(page):
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, "01-naive-bayes")
    assert page.evaluate(CUT_OFF)
    formula = page.locator("article div.math").first
    expect(formula).to_have_attribute("tabindex", "0")
    assert formula.evaluate("box => (box.scrollLeft = 20, box.scrollLeft)") == 20


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_chapters_controls_work_from_the_keyboard(page, served, path):
    visit(page, path.stem, served)
    for summary in "Hint", "Solution":
        details = page.locator(f"details:has(> summary:has-text('{summary}'))").first
        details.locator("> summary").press("Enter")
        expect(details).to_have_attribute("open", "")
    page.get_by_role("button", name="Unfold all solutions").press("Enter")
    assert page.locator("details.solution:not([open])").count() == 0

    sliders = page.locator(".book-figure:has(input)").all()
    assert sliders or path.name[:2] not in WITH_SLIDERS
    for slider in sliders:
        frames = set()
        for key in "Home", "ArrowRight", "End":
            slider.locator("input").press(key)
            frame = slider.locator("img:visible")
            expect(slider.locator("output")).to_have_text(frame.get_attribute("title"))
            frames.add(frame.get_attribute("src"))
        assert len(frames) == 3

    with page.expect_download() as download:
        page.get_by_role("link", name="Download this chapter").press("Enter")
    assert download.value.path().read_bytes() == path.read_bytes()

    parts = page.locator("#the-exercise > section")
    assert parts.count() == sum(cell.source.startswith("#### Solution") for cell in read(path).cells)
    page.goto("about:blank")
    page.goto(f"{served}/book/{path.stem}.html")
    link = parts.last.locator("h3 .headerlink").evaluate("link => link.href")
    page.goto("about:blank")
    page.goto(link)
    page.evaluate("window.MathJax.startup.promise")
    expect(parts.last.locator("h3")).to_be_in_viewport()


@pytest.mark.parametrize(("words", "chapter"), [("soft thresholding", "12"), ("KKT", "05")])
def test_search(page, words, chapter):
    page.goto(f"{FOLDER}/search.html?q={words}")
    expect(page.locator(f"#search-results a[href*='book/{chapter}-']").first).to_be_visible()


def test_the_front_page_shows_every_chapter_with_a_picture(page):
    page.goto(f"{FOLDER}/index.html")
    expect(page.locator(".gallery li:has(img):has(a)")).to_have_count(len(chapters()))


def test_the_weight_of_the_site():
    assert sum(path.stat().st_size for path in SITE.rglob("*")) <= 25e6
