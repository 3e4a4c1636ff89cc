"""`make pdf`: the whole book, and a handout of the problems, from the notebooks that `make book` executes."""

import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import nbformat
import yaml
from jupyter_cache import get_cache

from build_book import fill_cache, jupyter_book
from loader import ROOT, chapters, read
from ml_exercises.publishing.cells import keeping
from ml_exercises.publishing.paper import ELEMENTS, HANDOUT_ELEMENTS

OUTPUT = ROOT / "_build" / "pdf"
INSTALL = """`make pdf` needs XeLaTeX, latexmk and the GNU FreeFont fonts. On Debian or Ubuntu:
  sudo apt-get install --no-install-recommends texlive-xetex latexmk texlive-latex-extra \\
    texlive-fonts-recommended fonts-freefont-otf xindy tex-gyre
Elsewhere, install TeX Live or MacTeX."""
HANDOUT_OPENING = """# Problems

These are corrected statements of the problems on two exercise sheets. Problems 4, 5, 8, 9, 10 and 12 come from
Paul J. Atzberger's *Machine Learning: Foundations and Applications* (MATH 260).
The rest come from a sheet that names no author.
"""


def stage(folder: Path, handout: bool) -> None:
    """Write a book of notebooks that already hold their outputs, without the cells that paper has no use for."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "book", folder / "book", ignore=shutil.ignore_patterns("*.ipynb", ".*"))
    cache = get_cache(ROOT / "_build" / ".jupyter_cache")
    for path in chapters() if handout else ROOT.glob("book/*.ipynb"):
        _, notebook = cache.merge_match_into_notebook(read(path))
        if handout:
            title = notebook.cells[0]
            title.source = title.source.splitlines()[0]
            notebook.cells = [title, *keeping(notebook, {"statement"})["cells"]]
            notebook.cells[1].source = notebook.cells[1].source.removeprefix("## The exercise")
            for cell in notebook.cells:
                cell.source = re.sub(r"^### ", "## ", cell.source)
        for cell in notebook.cells:
            if "hide-input" in cell.metadata.get("tags", []):
                cell.metadata.tags = ["remove-input"]
            for still, caption in pairwise(output.get("data", {}) for output in cell.get("outputs", [])):
                if frame := re.search(r"<output>(.*)</output>", still.get("text/html", "")):
                    caption["text/markdown"] += f" (One frame of a slider: {frame[1]}.)"
        nbformat.write(notebook, folder / "book" / path.name)

    config, toc = (yaml.safe_load((ROOT / name).read_text("utf-8")) for name in ("_config.yml", "_toc.yml"))
    config["execute"]["execute_notebooks"] = "off"
    config["latex"] = {"latex_engine": "xelatex", "use_jupyterbook_latex": False}
    config["latex"]["latex_documents"] = {"targetname": f"{folder.name}.tex", "title": config["title"]}
    config["sphinx"]["extra_extensions"] = ["ml_exercises.publishing.paper"]
    config["sphinx"]["config"]["latex_elements"] = ELEMENTS | {"releasename": ""}
    if handout:
        (folder / "book" / "intro.md").write_text(HANDOUT_OPENING, "utf-8")
        toc = {"format": "jb-book", "root": "book/intro", "chapters": [{"file": f"book/{p.stem}"} for p in chapters()]}
        config["latex"]["latex_documents"] |= {"theme": "howto"}
        config["sphinx"]["config"]["latex_elements"] |= HANDOUT_ELEMENTS
    for name, settings in ("_config.yml", config), ("_toc.yml", toc):
        (folder / name).write_text(yaml.safe_dump(settings), "utf-8")


def faults(log: str) -> list[str]:
    """What TeX lets pass but a reader would see: a missing glyph, or anything over a millimetre into the margin."""
    overfull = re.finditer(r"^Overfull \\[hv]box \(([\d.]+)pt.*", log, re.MULTILINE)
    return re.findall(r"^Missing character.*", log, re.MULTILINE) + [box[0] for box in overfull if float(box[1]) > 3]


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
    fill_cache(ROOT)
    build("problems")
    build("book")
