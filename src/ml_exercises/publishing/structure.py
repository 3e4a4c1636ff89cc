"""Carry the cells' roles into Sphinx's document tree, for the HTML and the PDF alike."""

import json
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from .cells import Role, question_name, role, roles, source

FOLD_MARK = "<!-- fold -->"


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def code_cells(root: nodes.Element) -> list[tuple[Role, nodes.container]]:
    cells = [node for node in root.findall(nodes.container) if node.get("nb_element") == "cell_code"]
    return [(role({"cell_type": "code", "metadata": cell["cell_metadata"], "source": ""}), cell) for cell in cells]


def is_fold(node: nodes.Node) -> bool:
    return isinstance(node, nodes.section) and "fold" in node["classes"]


def sections_around(node: nodes.Node) -> list[nodes.section]:
    """Outermost first, and ending with the node itself if that is a section."""
    outer = sections_around(node.parent) if node.parent else []
    return [*outer, node] if isinstance(node, nodes.section) else outer


def mark_markdown_cells(app: Sphinx, docname: str, text: list[str]) -> None:
    """MyST-NB keeps a code cell's tags but drops a Markdown cell's, so those are written into its text."""
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    notebook = json.loads(text[0])
    for kind, cell in roles(notebook["cells"]):
        if kind == "fold":
            cell["source"] = f"{source(cell)}\n\n{FOLD_MARK}"
        elif kind == "question":
            opening = f'<div class="question" data-question="{escape(question_name(cell))}">'
            cell["source"] = f"{opening}\n\n{source(cell)}\n\n</div>"
    text[0] = json.dumps(notebook)


def find_folds(app: Sphinx, doctree: nodes.document) -> None:
    for mark in [raw for raw in doctree.findall(nodes.raw) if raw.astext().strip() == FOLD_MARK]:
        mark.parent["classes"].append("fold")
        mark.parent.remove(mark)


def name_solutions(app: Sphinx, doctree: nodes.document) -> None:
    """Give each solution the anchor of its part, plus "-solution". Left alone, they would be id1, id2, ..."""
    slugs = app.env.metadata[app.env.docname].get("myst_slugs", {})
    slug_of = {anchor: slug for slug, (_, anchor, _) in slugs.items()}
    for fold in doctree.findall(is_fold):
        if fold[0].astext() == "Solution":
            part = fold.parent["ids"][0]
            fold["ids"].insert(0, f"{part}-solution")
            fold["classes"].append("solution")
            slugs[f"{slug_of[part]}-solution"] = fold.line, fold["ids"][0], "Solution"


def drop_references(app: Sphinx, doctree: nodes.document) -> None:
    for kind, cell in code_cells(doctree):
        if kind == "references":
            cell.parent.remove(cell)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", mark_markdown_cells)
    for step in find_folds, name_solutions, drop_references:
        app.connect("doctree-read", step, priority=50)  # before anything reads the tree
    return {"parallel_read_safe": True}
