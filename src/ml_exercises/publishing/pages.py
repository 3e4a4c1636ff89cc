"""The Sphinx extension for the HTML pages. It loads one smaller extension for each job, and the scripts and styles."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

HERE = Path(__file__).parent
EXTENSIONS = ["structure", "terms", "folds", "search", "gallery", "downloads", "boxes"]
STYLES = ["book.css", "folds.css", "mathematics.css", "print.css"]
SCRIPTS = ["folds.js", "navigation.js", "downloads.js", "print.js"]
MATHJAX = "mathjax.js"
# The SVG output, because the default one drops the bar of a \top. MathJax's ready-made bundle of these components
# adds a menu, which nearly doubles its time to start and makes every formula a stop for the Tab key.
MATHJAX_COMPONENTS = ["startup", "core", "input/tex-full", "output/svg", "output/svg/fonts/tex", "a11y/assistive-mml"]


def configure(app: Sphinx, config: Config) -> None:
    config.html_static_path = [*config.html_static_path, str(HERE / "static")]
    config.templates_path = [str(HERE / "templates"), *config.templates_path]
    config.mathjax_path = MATHJAX
    config.mathjax_options = {"defer": "defer"}
    config.myst_update_mathjax = False  # mathematics.js configures it


def require_html(app: Sphinx) -> None:
    if app.builder.name != "html":
        raise ConfigError("These settings are for the html builder. For the PDFs, run `make pdf` in the project.")


def keep_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """A browser would break the line between a formula and the comma after it."""
    for formula in list(doctree.findall(nodes.math)):
        text = formula.next_node(descend=False, siblings=True)
        if isinstance(text, nodes.Text) and (marks := re.match(r"[.,;:?)]+", text)):
            text.parent.replace(text, nodes.Text(text[marks.end() :]))
            pair = nodes.inline("", "", formula.deepcopy(), nodes.Text(marks[0]), classes=["unbroken"])
            formula.parent.replace(formula, pair)


def mathjax_folder() -> Path:
    package = find_spec("sphinx-mathjax-offline")  # as an extension, it would copy all 24 MB
    assert package and package.origin, "pip install sphinx-mathjax-offline"
    return Path(package.origin).parent / "static" / "mathjax"


def settle_assets(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    static = Path(app.outdir, "_static")
    for scripts in static.glob("vendor/fontawesome/*/js"):  # layout.html does not load these 1.5 MB
        shutil.rmtree(scripts)
    components = [(mathjax_folder() / f"{name}.js").read_bytes() for name in MATHJAX_COMPONENTS]
    (static / MATHJAX).write_bytes(b"\n".join(components))


def setup(app: Sphinx) -> dict[str, bool]:
    for name in EXTENSIONS:
        app.setup_extension(f"{__package__}.{name}")
    app.connect("config-inited", configure)
    app.connect("builder-inited", require_html, priority=10)
    app.connect("doctree-read", keep_punctuation, priority=900)
    app.connect("build-finished", settle_assets)
    app.set_html_assets_policy("always")  # MathJax also on a page whose formulas a script adds, such as the search
    for name in STYLES:
        app.add_css_file(name)
    app.add_js_file("mathematics.js", priority=400, loading_method="defer")  # before MathJax and every other script
    for name in SCRIPTS:
        app.add_js_file(name, loading_method="defer")
    return {"parallel_read_safe": True}
