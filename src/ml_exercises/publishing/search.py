"""The search index: each page's passages by section, and whether a result may quote them.

Sphinx's own search finds whole pages, and quotes them by fetching their HTML. That fails from a folder, and it
would quote solutions.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .structure import is_fold, sections_around

NEVER_QUOTED = {"book/errata"}  # it gives answers away, and has no folds
FORMULA = "\x1f"  # stands on both sides of a formula's TeX; search.js splits on it


def readable(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return f"{FORMULA}{node.astext()}{FORMULA}"
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    return "" if isinstance(node, nodes.raw) else "".join(map(readable, node.children))


def searchable_text(node: nodes.Node) -> str:
    """Prose and headings; of the code, only the names that a function cell defines."""
    if isinstance(node, nodes.paragraph | nodes.title):
        return readable(node).strip()
    if isinstance(node, nodes.container) and "tag_function" in node["classes"]:
        return " ".join(re.findall(r"^def (\w+)", node[0].astext(), re.MULTILINE))
    return ""


def passages(doctree: nodes.document) -> Iterator[tuple[nodes.Element, str, str]]:
    """Yield each passage's node and text, and the summary of the <details> that it is in, if any."""
    summaries: list[str] = []
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.raw):
            for tag in re.finditer(r"<summary>(.*?)</summary>|</details>", node.astext()):
                summaries = summaries[:-1] if tag[1] is None else [*summaries, tag[1]]
        elif (text := searchable_text(node)) and sections_around(node):
            yield node, text, summaries[0] if summaries else ""


def index_page(app: Sphinx, doctree: nodes.document) -> None:
    groups: dict[tuple[str, ...], dict[str, Any]] = {}
    for number, (node, text, summary) in enumerate(passages(doctree)):
        # A fold's own heading is in view. The headings within it are not, so a result does not name them.
        around = sections_around(node)
        fold = next(filter(is_fold, around), None)
        named = around[: around.index(fold) + 1] if fold else around
        headings = [readable(section[0]) for section in named]
        if summary and not fold:
            headings.append(summary)
        folded = bool(fold or summary) or app.env.docname in NEVER_QUOTED
        target = node.parent if isinstance(node, nodes.title) else node
        target["ids"] = target["ids"] or [f"passage-{number}"]
        group = groups.setdefault((named[-1]["ids"][0], *headings), {"headings": headings, "folded": folded})
        group.setdefault("passages", []).append([target["ids"][0], text])
    app.env.metadata[app.env.docname]["search"] = list(groups.values())


def write_index(app: Sphinx, error: Exception | None) -> None:
    """As a script, because a page that is opened from a folder may not fetch JSON."""
    if error:
        return
    sections = [
        section | {"page": app.builder.get_target_uri(name)}
        for name in sorted(app.env.found_docs)
        for section in app.env.metadata[name].get("search", [])
    ]
    script = f"window.searchIndex = {json.dumps(sections, ensure_ascii=False)};"
    Path(app.outdir, "_static", "search-index.js").write_text(script, "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("doctree-read", index_page, priority=800)
    app.connect("html-collect-pages", lambda app: [("search", {}, "search.html")])
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
