"""Time the first readable view of chapter 6 in Chromium: typeset on demand, against typesetting everything at load.

The pages are opened from a folder, in turn, each time in a browser context with an empty cache.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from loader import ROOT
from ml_exercises.publishing.pages import MATHJAX, mathjax_folder

RUNS = 9
RELEASED = "d0ee197"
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


def released_site(folder: Path) -> Path:
    """Version 0.1, built from the repository's history by its own tools."""
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, check=True, capture_output=True).stdout
    folder.mkdir()
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(folder / "tools")])}
    subprocess.run(
        [sys.executable, "tools/build_book.py"], cwd=folder, env=environment, check=True, capture_output=True
    )
    return folder / "_build" / "html"


def eager_site(site: Path, folder: Path) -> Path:
    shutil.copytree(site, folder, ignore=shutil.ignore_patterns("downloads"))
    (folder / "_static" / "mathematics.js").write_text(EVERYTHING_AT_LOAD)
    shutil.copy(mathjax_folder() / "tex-svg-full.js", folder / "_static" / MATHJAX)
    return folder


def main(site: Path = ROOT / "_build" / "html") -> None:
    from playwright.sync_api import sync_playwright  # only the browser's targets install it

    if not (chromium() and site.exists()):
        sys.exit("This benchmark needs Chromium, and the site that `make book` writes.")
    print("\n| First readable view of chapter 6 | Screen | s | Times as long | Formulas typeset |")
    print("|---|---|--:|--:|--:|")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        sites = {
            "On demand": site,
            "The same page, with everything typeset at load": eager_site(site, Path(folder, "eager")),
            "Version 0.1's page": released_site(Path(folder, "released")),
        }
        browser = playwright.chromium.launch(executable_path=chromium())
        for name, screen in SCREENS.items():
            runs = [[first_view(browser, copy, screen) for copy in sites.values()] for _ in range(RUNS)]
            times = [median(seconds for seconds, _ in method) for method in zip(*runs, strict=True)]
            for title, taken, (_, formulas) in zip(sites, times, runs[-1], strict=True):
                print(f"| {title} | {name} | {taken:.2f} | {taken / times[0]:.1f} | {formulas} |", flush=True)
        browser.close()


if __name__ == "__main__":
    main()
