"""The index of terms: every <dfn> of the book, listed on one page with a link, or a page number, for each place."""

import re
import unicodedata
from collections import defaultdict
from html import unescape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.nodes import make_refnode

from .structure import html

INDEX_PAGE = "book/terms"
OPENING = re.compile(r'<dfn(?: title="([^"]*)")?>')


def sort_key(entry: str) -> str:
    """Accents, capitals and dashes do not count, so that one term is listed once and where it is looked for."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", entry).casefold() if letter.isalnum())


def collect_terms(app: Sphinx, doctree: nodes.document) -> None:
    """MyST leaves the two tags as raw siblings of the term's text."""
    found = app.env.metadata[app.env.docname]["terms"] = {}
    for opening in list(doctree.findall(nodes.raw)):
        if not (tag := OPENING.fullmatch(opening.astext())):
            continue
        parent = opening.parent
        start = parent.index(opening)
        closing = [k for k in range(start, len(parent)) if parent[k].astext() == "</dfn>"]
        if not closing:
            logging.getLogger(__name__).warning("A <dfn> is not closed in its paragraph.", location=parent)
            continue
        words = parent[start + 1 : closing[0]]
        term = nodes.inline("", "", html("<dfn>"), *words, html("</dfn>"), classes=["term"])
        parent[start : closing[0] + 1] = [term]
        entry = " ".join((unescape(tag[1] or "") or "".join(word.astext() for word in words)).split())
        if sort_key(entry) not in found:
            term["ids"] = [nodes.make_id(f"term {entry}")]
            found[sort_key(entry)] = entry, term["ids"][0]


def place(app: Sphinx, docname: str, anchor: str) -> nodes.Node:
    if app.builder.format == "latex":
        return nodes.raw("", rf"\pageref{{\detokenize{{{docname}:{anchor}}}}}", format="latex")
    title = app.env.titles[docname].astext()
    number = re.match(r"\d+", title)
    label = nodes.inline(text=f"chapter\N{NO-BREAK SPACE}{number[0]}" if number else title)
    return make_refnode(app.builder, INDEX_PAGE, docname, anchor, label, title)


def list_terms(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    # The LaTeX builder joins all pages into one tree, in which each is a `start_of_file` with its name.
    page = doctree if docname == INDEX_PAGE else doctree.next_node(lambda node: is_page(node, INDEX_PAGE))
    if page is None:
        return
    spellings: dict[str, list[str]] = defaultdict(list)
    places: dict[str, list[nodes.Node]] = defaultdict(list)
    for name in sorted(app.env.found_docs):
        for key, (entry, anchor) in app.env.metadata[name].get("terms", {}).items():
            spellings[key].append(entry)
            places[key] += [nodes.Text(", "), place(app, name, anchor)]
    # Of "Margin" at the start of a sentence and "margin", the greater is the one in lower case.
    entries = [nodes.paragraph("", max(spellings[key]), *places[key]) for key in sorted(places)]
    page.next_node(nodes.section).append(nodes.container("", *entries, classes=["terms"]))


def is_page(node: nodes.Node, docname: str) -> bool:
    return isinstance(node, nodes.Element) and node.get("docname") == docname


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", collect_terms, priority=100)
    app.connect("env-updated", lambda app, env: env.found_docs & {INDEX_PAGE})  # any chapter may have a new term
    app.connect("doctree-resolved", list_terms)
    return {"parallel_read_safe": True}
