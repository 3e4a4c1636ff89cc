"""On the front page, a list of links to chapters becomes a row of cards, each with its chapter's thumbnail."""

import shutil
from pathlib import Path

from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx

from .structure import code_cells, html

THUMBNAIL_SIZE = (480, 270)


def thumbnails(app: Sphinx) -> Path:
    return Path(app.doctreedir, "thumbnails")


def save_thumbnail(app: Sphinx, doctree: nodes.document) -> None:
    for _, cell in code_cells(doctree):
        if "tag_thumbnail" in cell["classes"] and (figure := cell.next_node(nodes.image)):
            _, path = app.env.relfn2path(figure["uri"])
            thumbnails(app).mkdir(exist_ok=True)
            with Image.open(path) as image:
                image.thumbnail(THUMBNAIL_SIZE)
                image.save(thumbnails(app) / f"{Path(app.env.docname).name}.webp")


def add_pictures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if docname != app.config.root_doc:
        return
    for item in doctree.findall(nodes.list_item):
        link = item.next_node(nodes.reference)
        name = f"{Path(link.get('refuri', '')).stem}.webp" if link else None
        if name and (thumbnails(app) / name).exists():
            item.parent["classes"] = ["gallery"]
            # The link names the card. The figure's own alt text was written for a reader who has seen the solution.
            item.insert(0, html(f'<img src="../_static/thumbnails/{name}" alt="">'))


def copy_pictures(app: Sphinx, error: Exception | None) -> None:
    if not error and thumbnails(app).exists():
        shutil.copytree(thumbnails(app), Path(app.outdir, "_static", "thumbnails"), dirs_exist_ok=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", save_thumbnail, priority=100)
    app.connect("env-updated", lambda app, env: [app.config.root_doc])  # a chapter's picture may have changed
    app.connect("doctree-resolved", add_pictures)
    app.connect("build-finished", copy_pictures)
    return {"parallel_read_safe": True}
