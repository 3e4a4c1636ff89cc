"""Time the first readable view of chapter 6 in Chromium: typeset on demand, against typesetting everything at load.

Both methods open the same built page from a folder, in turn, each time in a browser context with an empty cache.
"""

import os
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from loader import ROOT
from ml_exercises.publishing.pages import MATHJAX, mathjax_folder

RUNS = 9
SCREENS = {"Laptop": {"width": 1280, "height": 900}, "Phone": {"width": 375, "height": 700}}
# In place of mathematics.js. With no settings, MathJax's ready-made bundle typesets the whole page as it starts.
EVERYTHING_AT_LOAD = "window.book = { typeset: async () => {}, typesetScreen: async () => {} };"
# Milliseconds from the navigation's start to the end of the first frame in which no formula on the screen is raw TeX.
STOPWATCH = """window.readable = new Promise((resolve) => {
    const onScreen = (box) => box.checkVisibility() && box.getBoundingClientRect().top < innerHeight;
    const isRaw = (box) => !box.querySelector("svg") && onScreen(box);
    const look = () => {
        const formulas = [...document.querySelectorAll("article .math")];
        if (!document.querySelector("article .math svg") || formulas.some(isRaw)) return requestAnimationFrame(look);
        setTimeout(() => resolve([performance.now(), document.querySelectorAll("article .math > * > svg").length]));
    };
    requestAnimationFrame(look);
})"""


def chromium() -> str | None:
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


def first_view(browser: Any, site: Path, screen: dict[str, int]) -> tuple[float, int]:
    """Return the seconds that it took, and how many formulas had been typeset by then."""
    context = browser.new_context(viewport=screen)
    context.add_init_script(STOPWATCH)
    page = context.new_page()
    page.goto(next(site.glob("book/06-*.html")).as_uri())
    milliseconds, formulas = page.evaluate("window.readable")
    context.close()
    return milliseconds / 1000, formulas


def main(site: Path = ROOT / "_build" / "html") -> None:
    from playwright.sync_api import sync_playwright  # only the browser's targets install it

    if not (chromium() and site.exists()):
        sys.exit("This benchmark needs Chromium, and the site that `make book` writes.")
    print(
        "| First readable view of chapter 6 | Everything at load, s | On demand, s | Times as fast | Formulas typeset |"
    )
    print("|---|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        eager = shutil.copytree(site, Path(folder, "site"), ignore=shutil.ignore_patterns("downloads"))
        (eager / "_static" / "mathematics.js").write_text(EVERYTHING_AT_LOAD)
        shutil.copy(mathjax_folder() / "tex-svg-full.js", eager / "_static" / MATHJAX)
        browser = playwright.chromium.launch(executable_path=chromium())
        for name, screen in SCREENS.items():
            runs = [[first_view(browser, copy, screen) for copy in (eager, site)] for _ in range(RUNS)]
            slow, fast = (median(seconds for seconds, _ in method) for method in zip(*runs, strict=True))
            (_, every), (_, few) = runs[-1]
            print(f"| {name} | {slow:.2f} | {fast:.2f} | {slow / fast:.1f} | {every} and {few} |", flush=True)
        browser.close()


if __name__ == "__main__":
    main()
