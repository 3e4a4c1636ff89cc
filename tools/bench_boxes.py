"""Time the answer boxes in Chromium, from a folder, and weigh what their first use loads.

Each typed question is given the first right answer in tests/typed/. The clock runs from the moment at which the box
gets the focus, the text and the press of Check, all at once, to the frame that shows the typeset verdict. A reader
who takes time to type waits less, since the judge loads meanwhile.
"""

import gzip
import sys
import tomllib
from pathlib import Path
from statistics import median
from typing import Any

from bench_site import chromium
from loader import ROOT, chapters

STOPWATCH = """async ([name, text]) => {
    const container = document.querySelector(`[data-question="${name}"]`);
    const field = container.querySelector("textarea");
    const start = performance.now();
    field.focus();
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    container.querySelector(".box-check").click();
    await new Promise((resolve) => new MutationObserver(resolve).observe(container, { attributes: true }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return [container.dataset.verdict, (performance.now() - start) / 1000];
}"""
AT_REST = "![...document.querySelectorAll('article .math:not(:has(svg))')].some((box) => box.checkVisibility())"


def verdict_times(browser: Any, site: Path, chapter: Path) -> dict[str, float]:
    """The seconds for each question in turn, in a browser with an empty cache. The first one also loads the judge."""
    typed = tomllib.loads((ROOT / "tests" / "typed" / f"{chapter.name[:2]}.toml").read_text("utf-8"))
    context = browser.new_context()
    page = context.new_page()
    page.goto((site / "book" / f"{chapter.stem}.html").as_uri())
    page.wait_for_function(AT_REST, polling=200, timeout=120_000)
    times = {}
    for name, texts in typed.items():
        if page.locator(f'[data-question="{name}"] textarea').count():
            kind, times[f"{chapter.name[:2]} {name}"] = page.evaluate(STOPWATCH, [name, texts["right"][0]])
            if kind != "right":
                sys.exit(f"{chapter.stem}, {name}: the verdict on a right answer is {kind!r}.")
    context.close()
    return times


def row(title: str, times: dict[str, float]) -> str:
    worst = max(times, key=times.__getitem__)
    return f"| {title} | {len(times)} | {median(times.values()):.2f} | {times[worst]:.2f} ({worst}) |"


def main(site: Path = ROOT / "_build" / "html", prefix: str = "") -> None:
    from playwright.sync_api import sync_playwright  # only the browser's targets install it

    first: dict[str, float] = {}
    later: dict[str, float] = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for chapter in chapters(prefix):
            (name, seconds), *others = verdict_times(browser, site, chapter).items()
            first[name] = seconds
            later.update(others)
    print("| Verdict in the page | Questions | Median, s | Worst, s |\n|---|--:|--:|--:|")
    print(row("First on its page", first), row("Later", later), sep="\n")
    weight = len(gzip.compress((site / "_static" / "boxes" / "data" / "runtime.js").read_bytes()))
    print(f"\nThe first use of a box loads {weight / 1e6:.2f} MB, compressed.", flush=True)


if __name__ == "__main__":
    main()
