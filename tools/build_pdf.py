"""`make pdf`: the whole book, and a handout of the problems, from the notebooks that `make book` executes."""

import re
import shutil
import subprocess
import sys
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

import nbformat
import yaml
from jupyter_cache import get_cache

from build_book import fill_cache, jupyter_book, only_build
from loader import ROOT, chapters, read
from ml_exercises.publishing import paper
from ml_exercises.publishing.cells import question_name, role
from ml_exercises.publishing.questions import compiled

OUTPUT = ROOT / "_build" / "pdf"
INSTALL = """`make pdf` needs XeLaTeX, latexmk and the GNU FreeFont fonts. On Debian or Ubuntu:
  sudo apt-get install --no-install-recommends texlive-xetex latexmk texlive-latex-extra \\
    texlive-fonts-recommended fonts-freefont-otf tex-gyre
Elsewhere, install TeX Live or MacTeX."""
HANDOUT_OPENING = """# Problems

These are corrected statements of the problems on two exercise sheets. Problems 4, 5, 8, 9, 10 and 12 come from
Paul J. Atzberger's *Machine Learning: Foundations and Applications* (MATH 260).
The rest come from a sheet that names no author.
"""


def statements(notebook: Any) -> list[Any]:
    """A chapter's title and its exercise, with the parts one level up. The practice problems are not set work."""
    cells = list(takewhile(lambda cell: not cell.source.startswith("## Practice"), notebook.cells))
    title, *kept = [cells[0], *(cell for cell in cells if role(cell) in ("statement", "diagram"))]
    title.source = title.source.splitlines()[0]
    for cell in kept:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"^### ", "## ", cell.source.removeprefix("## The exercise"), flags=re.MULTILINE)
    return [title, *kept]


def name_frames(notebook: Any) -> None:
    """Paper shows one frame of a slider, so the caption says which."""
    for cell in notebook.cells:
        for still, caption in pairwise(output.get("data", {}) for output in cell.get("outputs", [])):
            if frame := re.search(r"<output>(.*)</output>", still.get("text/html", "")):
                caption["text/markdown"] += f" (One frame of a slider: {frame[1]}.)"


def spell_out_questions(path: Path, notebook: Any) -> None:
    """On paper no box shows that a prompt is a question, or holds its choices."""
    for cell in notebook.cells:
        if role(cell) == "question":
            choices = compiled(path)["questions"][question_name(cell)].get("choices") or []
            options = [re.sub(r"([\\`*_$<\[])", r"\\\1", text) for text in choices]  # they are plain text
            cell.source = f"**Question.** {cell.source}\n\n" + "\n".join(f"- [ ] {text}" for text in options)


def settings(name: str, handout: bool) -> dict[str, Any]:
    config = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))
    config["execute"]["execute_notebooks"] = "off"
    document = {"targetname": f"{name}.tex", "title": config["title"], "theme": "howto" if handout else "manual"}
    config["latex"] |= {"latex_engine": "xelatex", "latex_documents": document}
    sphinx = config["sphinx"]["config"]
    general = [extension for extension in sphinx["extensions"] if not extension.startswith("ml_exercises.")]
    sphinx["extensions"] = [*general, paper.__name__]
    sphinx["latex_elements"] = paper.ELEMENTS | (paper.HANDOUT_ELEMENTS if handout else {})
    sphinx["latex_additional_files"] = paper.CODE_FONTS
    sphinx["latex_show_pagerefs"] = True
    return config


def stage(folder: Path, handout: bool) -> None:
    """Write a book of notebooks that already hold their outputs."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "book", folder / "book", ignore=shutil.ignore_patterns("*.ipynb", ".*"))
    cache = get_cache(ROOT / "_build" / ".jupyter_cache")
    for path in chapters() if handout else ROOT.glob("book/*.ipynb"):
        _, notebook = cache.merge_match_into_notebook(read(path))
        if handout:
            notebook.cells = statements(notebook)
        name_frames(notebook)
        spell_out_questions(path, notebook)
        nbformat.write(notebook, folder / "book" / path.name)
    (folder / "_config.yml").write_text(yaml.safe_dump(settings(folder.name, handout)), "utf-8")
    if handout:
        (folder / "book" / "intro.md").write_text(HANDOUT_OPENING, "utf-8")
        toc = {"format": "jb-book", "root": "book/intro", "chapters": [{"file": f"book/{p.stem}"} for p in chapters()]}
        (folder / "_toc.yml").write_text(yaml.safe_dump(toc), "utf-8")
    else:
        shutil.copy(ROOT / "_toc.yml", folder)


def faults(log: str) -> list[str]:
    """What TeX lets pass but a reader would see: a missing glyph or page number, or 3 pt into the margin."""
    overfull = re.finditer(r"^Overfull \\[hv]box \(([\d.]+)pt.*", log, re.MULTILINE)
    missing = re.findall(r"^(?:Missing character|LaTeX Warning: (?:Hyper r|R)eference).*", log, re.MULTILINE)
    return missing + [box[0] for box in overfull if float(box[1]) > 3]


def build(name: str) -> None:
    folder, target = OUTPUT / name, OUTPUT / f"{name}.pdf"
    target.unlink(missing_ok=True)
    print(f"Typesetting {target.name}", flush=True)
    stage(folder, handout=name == "problems")
    jupyter_book(folder, "--builder", "latex")
    tex = folder / "_build" / "latex" / f"{name}.tex"
    command = ["latexmk", "-xelatex", "-interaction=nonstopmode", "-halt-on-error", tex.name]
    run = subprocess.run(command, cwd=tex.parent, capture_output=True, text=True, errors="replace")
    log = tex.with_suffix(".log").read_text("utf-8", "replace")
    if run.returncode or faults(log):
        sys.exit("\n".join([f"In {tex}:", *faults(log), f"{log[-1500:]}\n{INSTALL}" if run.returncode else ""]))
    shutil.copy(tex.with_suffix(".pdf"), target)
    print(f"Wrote {target}")


if __name__ == "__main__":
    if not (shutil.which("xelatex") and shutil.which("latexmk")):
        sys.exit(INSTALL)
    with only_build(ROOT):
        fill_cache(ROOT)
        build("problems")
        build("book")
