"""A Sphinx extension for the HTML pages: folded solutions, offline mathematics, and the front page's pictures."""

import re
import shutil
from html import escape
from importlib.util import find_spec
from pathlib import Path

from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx

# The SVG output, because the default one drops the bar of a \top. This one bundle needs no other file.
MATHJAX = "tex-svg-full.js"
# No setting removes these. Thebe's scripts throw an error; the icons render without FontAwesome's 1.5 MB script;
# and a browser refuses to preload fonts for a page that is opened from a folder.
UNUSED = re.compile(
    r"<script[^>]*(thebe|fontawesome)[^>]*></script>|<script>const THEBE_JS_URL.*?</script>"
    r'|<link rel="preload" as="font".*?>'
)
THUMBNAIL_SIZE = (480, 270)


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def fold_solutions(app: Sphinx, doctree: nodes.document) -> None:
    """Turn each section called Solution, which JupyterLab folds by its heading, into a <details> element."""
    solutions = [section for section in doctree.findall(nodes.section) if section[0].astext() == "Solution"]
    for section in solutions:
        opening = html('<details class="solution"><summary>Solution</summary>')
        section.parent.replace(section, [opening, *section[1:], html("</details>")])
    if solutions:
        source = f"_sources/{app.env.docname}.ipynb"
        toolbar = html(
            f'<p class="chapter-tools"><span><a href="{"../" * app.env.docname.count("/")}{source}" download>Download '
            "this chapter as a notebook</a> to type in your answers and have them checked.</span> "
            '<button type="button" class="unfold-all" aria-pressed="false">Unfold all solutions</button></p>'
        )
        chapter = doctree.next_node(nodes.section)
        chapter.insert(chapter.first_child_matching_class(nodes.section), toolbar)


def save_thumbnail(app: Sphinx, doctree: nodes.document) -> None:
    for cell in doctree.findall(lambda node: isinstance(node, nodes.container) and "tag_thumbnail" in node["classes"]):
        _, path = app.env.relfn2path(cell.next_node(nodes.image)["uri"])
        target = Path(app.doctreedir, "thumbnails", Path(app.env.docname).name + ".webp")
        target.parent.mkdir(exist_ok=True)
        with Image.open(path) as image:
            image.thumbnail(THUMBNAIL_SIZE)
            image.save(target)
        alt = cell.next_node(lambda node: isinstance(node, nodes.container) and node.get("mime_type") == "text/plain")
        app.env.metadata[app.env.docname]["thumbnail"] = alt.astext()


def add_pictures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """On the front page, a list of links to chapters becomes a row of cards."""
    if docname != app.config.root_doc or app.builder.format != "html":
        return
    for item in doctree.findall(nodes.list_item):
        link = item.next_node(nodes.reference)
        name = Path(link.get("refuri", "")).stem if link else ""
        if alt := app.env.metadata.get(f"book/{name}", {}).get("thumbnail"):
            item.parent["classes"] = ["gallery"]
            item.insert(0, html(f'<img src="../_static/thumbnails/{name}.webp" alt="{escape(alt)}">'))


def keep_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """A browser would break the line between a formula and the comma after it."""
    for formula in list(doctree.findall(nodes.math)):
        text = formula.next_node(descend=False, siblings=True)
        if isinstance(text, nodes.Text) and (marks := re.match(r"[.,;:?)]+", text)):
            text.parent.replace(text, nodes.Text(text[marks.end() :]))
            pair = nodes.inline("", "", formula.deepcopy(), nodes.Text(marks[0]), classes=["unbroken"])
            formula.parent.replace(formula, pair)


def settle_assets(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    for page in Path(app.outdir).rglob("*.html"):
        page.write_text(UNUSED.sub("", page.read_text("utf-8")), "utf-8")
    static = Path(app.outdir, "_static")
    shutil.rmtree(next(static.glob("vendor/fontawesome/*")) / "js", ignore_errors=True)
    package = find_spec("sphinx-mathjax-offline")  # as an extension, it would copy all 24 MB
    assert package and package.origin, "pip install sphinx-mathjax-offline"
    shutil.copy(Path(package.origin).parent / "static" / "mathjax" / MATHJAX, static)
    if (thumbnails := Path(app.doctreedir, "thumbnails")).exists():
        shutil.copytree(thumbnails, static / "thumbnails", dirs_exist_ok=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", lambda app, config: setattr(config, "mathjax_path", MATHJAX))
    app.connect("doctree-read", fold_solutions, priority=100)  # before the page's contents list is collected
    app.connect("doctree-read", save_thumbnail, priority=100)
    app.connect("doctree-read", keep_punctuation, priority=900)
    app.connect("env-updated", lambda app, env: [app.config.root_doc])  # a chapter's picture may have changed
    app.connect("doctree-resolved", add_pictures)
    app.connect("build-finished", settle_assets)
    app.add_css_file("book.css")
    app.add_js_file("book.js", loading_method="defer")
    return {"parallel_read_safe": True}
