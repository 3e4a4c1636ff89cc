"""Links to what the site's downloads/ folder holds, and to nothing else: in each chapter's toolbar, and on one page."""

import json
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from .structure import html, is_fold

DOWNLOADS_PAGE = "book/downloads"
NOTEBOOKS = {"worksheets": "Worksheet", "worked": "Worked notebook"}
PDFS = {"book.pdf": "The whole book", "problems.pdf": "The problems alone, as a handout"}


def folder(app: Sphinx) -> Path:
    return Path(app.outdir, "downloads")


def notebooks(app: Sphinx, docname: str) -> list[dict[str, str]]:
    """A chapter's two notebooks share a name, so the worksheet is saved under a longer one."""
    stem = Path(docname).name
    saved_as = {"worksheets": f"{stem}-worksheet.ipynb", "worked": f"{stem}.ipynb"}
    return [
        {"path": f"{kind}/{stem}.ipynb", "label": label, "saved_as": saved_as[kind]}
        for kind, label in NOTEBOOKS.items()
        if (folder(app) / kind / f"{stem}.ipynb").exists()
    ]


def add_toolbar(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if not doctree.next_node(is_fold):
        return
    context = {"notebooks": notebooks(app, docname), "has_instructions": DOWNLOADS_PAGE in app.env.found_docs}
    chapter = doctree.next_node(nodes.section)
    toolbar = html(app.builder.templates.render("chapter-tools.html", context))
    chapter.insert(chapter.first_child_matching_class(nodes.section), toolbar)


def list_files(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if docname != DOWNLOADS_PAGE:
        return
    chapters = {app.env.titles[name].astext(): notebooks(app, name) for name in sorted(app.env.found_docs)}
    context = {
        "wheels": [path.name for path in folder(app).glob("*.whl")],
        "pdfs": {name: label for name, label in PDFS.items() if (folder(app) / name).exists()},
        "chapters": {title: files for title, files in chapters.items() if files},
    }
    doctree.next_node(nodes.section).append(html(app.builder.templates.render("download-list.html", context)))


def name_wheel(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """So that the command to install it can be copied as it stands."""
    if docname == DOWNLOADS_PAGE and (wheel := next(folder(app).glob("*.whl"), None)):
        for commands in doctree.findall(nodes.literal_block):
            commands.rawsource = re.sub(r"\S+\.whl", wheel.name, commands.astext())  # the text that Sphinx highlights
            commands[:] = [nodes.Text(commands.rawsource)]


def write_twins(app: Sphinx, error: Exception | None) -> None:
    """From a folder, a browser shows a notebook's JSON instead of saving it. It will load a script that holds it."""
    for path in folder(app).rglob("*.ipynb"):
        script = f"document.currentScript.save({json.dumps(path.read_bytes().decode())});"
        path.with_suffix(".ipynb.js").write_text(script, "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-updated", lambda app, env: env.found_docs & {DOWNLOADS_PAGE})  # the folder may have changed
    app.connect("doctree-resolved", add_toolbar)
    app.connect("doctree-resolved", list_files)
    app.connect("doctree-resolved", name_wheel)
    app.connect("build-finished", write_twins)
    return {"parallel_read_safe": True}
