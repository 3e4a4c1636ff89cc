"""The Sphinx extension for the PDFs: what folds on screen is labelled, and what scrolls on screen is made to fit."""

import re
from pathlib import Path

import matplotlib
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .structure import code_cells

OUTPUT_ONLY = {"diagram", "derivation", "plot", "practice"}
ELEMENTS = {
    "papersize": "a4paper",
    "extraclassoptions": "oneside,openany",
    "fncychap": "",
    "releasename": "",
    "makeindex": "",  # book/terms.md is the index
    "printindex": "",
    "fvset": r"\fvset{fontsize=\footnotesize}",
    "sphinxsetup": "hmargin=25mm, vmargin={20mm,24mm}, verbatimforcewraps, verbatimhintsturnover=false, "
    "pre_border-width=0pt, pre_border-radius=0pt, VerbatimColor={gray}{0.96}, TitleColor={gray}{0}",
    "preamble": (Path(__file__).parent / "templates" / "preamble.tex").read_text("utf-8"),
}
# Sphinx's font for code lacks signs such as ᵀ. This one comes with matplotlib, and preamble.tex selects it.
CODE_FONTS = [str(path) for path in Path(matplotlib.get_data_path()).glob("fonts/ttf/DejaVuSansMono*.ttf")]
HANDOUT_ELEMENTS = {
    "extraclassoptions": "",
    "maketitle": r"\makeatletter{\sffamily\bfseries\LARGE\@title: the problems\par}\makeatother",
    "tableofcontents": "",
}
# The HTML that a chapter may hold within a paragraph. Sphinx drops any other.
INLINE_TAGS = {
    r'<small class="proof-mark".*>': r"{\proofmark ",
    r"<small>": r"{\small ",
    r"</small>": r"\par}",
    r"<dfn>": r"\emph{",
    r"</dfn>": "}",
}


def latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def drop_code(app: Sphinx, doctree: nodes.document) -> None:
    for kind, cell in code_cells(doctree):
        if kind == "setup":
            cell.parent.remove(cell)
        elif kind in OUTPUT_ONLY:
            del cell[0]


def add_parts(app: Sphinx, doctree: nodes.document) -> None:
    """The front page becomes a preface, and the groups of chapters become lines in the table of contents."""
    if app.env.docname == app.config.root_doc and (sections := list(doctree.findall(nodes.section))[1:]):
        sections[0].parent.insert(1, latex(r"\chapter*{Preface}\markboth{Preface}{Preface}"))
        for section in sections:
            heading = [nodes.target(ids=section["ids"]), nodes.rubric(text=section[0].astext())]
            section.parent.replace(section, [*heading, *section[1:]])
    for toctree in list(doctree.findall(addnodes.toctree)):
        if toctree.get("caption"):
            toctree.parent.insert(toctree.parent.index(toctree), latex(rf"\chaptergroup{{{toctree['caption']}}}"))
            toctree["caption"] = None  # or the first would become the title of the table of contents


def label_fold(raw: nodes.raw, summary: str) -> None:
    """The label runs in with the fold's first paragraph, if it starts with one."""
    label = latex(rf"\summary{{{summary}}}")
    following = raw.next_node(descend=False, siblings=True)
    if isinstance(following, nodes.paragraph):
        following.insert(0, label)
    else:
        raw.replace_self([latex(r"\par"), label, latex(r"\par\nopagebreak")])


def translate_html(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        if summary := re.search(r"<summary>(.*?)</summary>", raw.astext()):
            label_fold(raw, summary[1])
        for tag, command in INLINE_TAGS.items():
            if re.fullmatch(tag, raw.astext()):
                raw.replace_self(latex(command))
    for ticks in list(doctree.findall(nodes.bullet_list)):
        if "contains-task-list" in ticks["classes"]:
            ticks.parent.replace(ticks, [latex(r"{\setlist[itemize]{label=$\square$}"), ticks, latex("}")])


def set_terms(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in list(doctree.findall(nodes.Element)):
        if "term" in node["classes"] and node["ids"]:
            node.insert(0, nodes.target(ids=node["ids"]))  # what the index takes its page number from
        elif "terms" in node["classes"]:
            node[:] = [latex(r"\begin{terms}"), *node.children, latex(r"\end{terms}")]


def is_from_derive(node: nodes.Node) -> bool:
    return isinstance(node, nodes.math) and node.astext().startswith(r"\displaystyle")


def fit_mathematics(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for formula in list(doctree.findall(nodes.math_block)):
        formula.replace_self(latex(rf"\displayed{{{formula.astext().strip()}}}"))
    for quotation in doctree.findall(nodes.block_quote):
        for line in quotation.children:
            if is_from_derive(line[0]) and isinstance(line[-1], nodes.emphasis):
                line.insert(len(line) - 1, latex(r"\reason "))
    for formula in list(doctree.findall(is_from_derive)):
        formula.replace_self(latex(rf"\fitted{{{formula.astext()}}}"))


def place_figures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for image in list(doctree.findall(nodes.image)):
        # No page break between a figure and its caption.
        opening = latex(r"\par{\centering\adjustbox{max width=0.78\linewidth, max totalheight=68mm}{")
        image.parent.replace(image, [opening, image, latex(r"}\par}\nopagebreak")])


def setup(app: Sphinx) -> None:
    for name in "structure", "terms":
        app.setup_extension(f"{__package__}.{name}")
    app.connect("doctree-read", drop_code)
    app.connect("doctree-read", add_parts, priority=900)
    for step in translate_html, set_terms, fit_mathematics, place_figures:
        app.connect("doctree-resolved", step, priority=600)  # once the index is in the tree
