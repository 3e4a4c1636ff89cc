"""What a page keeps closed until the reader asks for it: sections tagged `fold`, and code that is not the point."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from .structure import code_cells, html, is_fold, sections_around

FOLDED_CODE = {
    "setup": "setup code",
    "diagram": "code",
    "derivation": "code",
    "plot": "code",
    "practice": "code",
}


def shorten_contents(app: Sphinx, doctree: nodes.document) -> None:
    """The contents list is in view, so it names nothing inside a fold. Nor does it repeat "Solution" for each part."""
    unlisted = {
        f"#{section['ids'][0]}"
        for section in doctree.findall(nodes.section)
        if "solution" in section["classes"] or any(map(is_fold, sections_around(section.parent)))
    }
    for link in list(app.env.tocs[app.env.docname].findall(nodes.reference)):
        if link["anchorname"] in unlisted:
            entry = link.parent.parent
            entries = entry.parent
            entries.remove(entry)
            if not entries.children:
                entries.parent.remove(entries)


def fold_sections(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for fold in doctree.findall(is_fold):
        title, *body = fold.children
        fold[:] = [html("<details><summary>"), title, html("</summary>"), *body, html("</details>")]


def fold_code(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """The code comes after its output, so that a sentence runs on into its mathematics."""
    for kind, cell in code_cells(doctree):
        if kind in FOLDED_CODE:
            code, *output = cell.children
            if kind == "practice":
                name = code.astext().split()[-1]  # the cell ends with the problem's bare name
                output = [html(f'<div class="practice" data-question="{escape(name)}">'), *output, html("</div>")]
            opening = html(f'<details class="code"><summary>{FOLDED_CODE[kind]}</summary>')
            cell[:] = [*output, opening, code, html("</details>")]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", shorten_contents, priority=600)  # once Sphinx has collected the list
    app.connect("doctree-resolved", fold_sections, priority=900)  # last, as a section no longer starts with its title
    app.connect("doctree-resolved", fold_code)
    return {"parallel_read_safe": True}
