"""What the tests of the built site share. They find things by their roles, so that a chapter's wording may change."""

import os
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup

from loader import ROOT, chapters

SITE = Path(os.environ.get("BOOK_SITE", ROOT / "_build" / "html"))
FOLDER = SITE.as_uri()
PAGES = sorted(path.stem for pattern in ("*.ipynb", "*.md") for path in (ROOT / "book").glob(pattern))
CHAPTERS = [path.stem for path in chapters()]
PHONE = {"width": 375, "height": 700}
RAW_ON_SCREEN = """[...document.querySelectorAll('article .math:not(:has(svg))')].filter(box => {
    const {top, bottom} = box.getBoundingClientRect();
    return box.checkVisibility() && bottom > 0 && top < innerHeight;
}).length"""
RAW_UNFOLDED = "[...document.querySelectorAll('article .math:not(:has(svg))')].filter(b => b.checkVisibility()).length"


def chapter(number):
    return CHAPTERS[number - 1]


@cache
def markup(name):
    return BeautifulSoup((SITE / "book" / f"{name}.html").read_text("utf-8"), "html.parser")


def watch(page, base=FOLDER):
    """Return a list that collects every error, and every request for anything outside the site."""
    faults = []
    page.route(lambda url: not url.startswith(base), lambda route: (faults.append(route.request.url), route.abort()))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    return faults


def visit(page, name, anchor="", base=FOLDER):
    page.goto(f"{base}/book/{name}.html{anchor}")
    page.evaluate("book.typesetScreen()")


def settle(page):
    """Wait for the typesetting that goes on in the background, which must not move the text on the screen."""
    page.wait_for_function(f"{RAW_UNFOLDED} === 0", polling=200)


def is_near_the_top(element):
    """Below the bar, and in the upper third of the screen unless the page ends too soon for that."""
    return element.evaluate("""element => {
        const top = element.getBoundingClientRect().top;
        const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
        const bar = document.querySelector('.bd-header-article').getBoundingClientRect().bottom;
        return element.checkVisibility() && top >= bar - 1 && top < innerHeight / (atEnd ? 1 : 3);
    }""")
