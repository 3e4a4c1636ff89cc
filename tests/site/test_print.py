"""A chapter printed by the browser, read back from the PDF with Poppler."""

import re
import subprocess

import numpy as np
import pytest
from browsing import chapter, visit
from PIL import Image


def printed(page, folder):
    """Return the text, and the second page in shades of grey."""
    page.pdf(path=folder / "page.pdf", format="A4")
    subprocess.run(
        ["pdftoppm", "-gray", "-r", "80", "-f", "2", "-singlefile", "page.pdf", "page"], cwd=folder, check=True
    )
    text = subprocess.check_output(["pdftotext", "page.pdf", "-"], cwd=folder, text=True)
    return text, np.asarray(Image.open(folder / "page.pgm"), dtype=int)


def test_a_folded_chapter_prints_as_a_problem_sheet(page, tmp_path):
    visit(page, chapter(6))
    text, _ = printed(page, tmp_path)
    assert text.startswith("6. ") and "(e)" in text and "\\" not in text
    assert not re.findall(r"^\W*(Hint \d|Answer|Solution|Takeaways|Unfold all|Check|(?:setup )?code)\s*$", text, re.M)
    choices = page.locator(".box-choices label").all_inner_texts()
    assert choices and all("".join(choice.split()) in "".join(text.split()) for choice in choices)


@pytest.mark.parametrize("unfolded", [False, True], ids=["folded", "unfolded"])
def test_both_themes_print_alike_in_black_on_white(page, tmp_path, unfolded):
    pictures = []
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        page.goto("about:blank")
        visit(page, chapter(3))
        if unfolded:
            page.locator(".unfold-all").click()
        pictures.append(printed(page, tmp_path)[1])
        assert page.locator("html").get_attribute("data-theme") == theme
    light, dark = pictures
    assert np.median(dark) == 255 and (dark < 64).sum() > 200
    assert np.abs(light - dark).mean() < 0.01


def test_an_unfolded_chapter_prints_whole(page, tmp_path):
    visit(page, chapter(9))
    page.locator(".unfold-all").click()
    text, _ = printed(page, tmp_path)
    assert all(heading in text for heading in ("Hint 1", "Solution", "Takeaways"))
    assert not re.findall(r"\\\(|\\\[|\\frac", text)
    squeezed = "".join(text.split())
    lines = [line for code in page.locator(".tag_function pre").all_inner_texts() for line in code.splitlines()]
    longest = sorted((line for line in lines if line.isascii()), key=len)[-5:]
    assert longest and all("".join(line.split()) in squeezed for line in longest)
