"""A Sphinx extension for the PDFs: what folds on screen is labelled, and what scrolls on screen is made to fit."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

PREAMBLE = r"""
\usepackage{adjustbox}
\usepackage{needspace}
\setcounter{secnumdepth}{-2}  % the titles carry their own numbers
\setlength{\emergencystretch}{4em}
\raggedbottom
\AtBeginDocument{\renewcommand{\sectionmark}[1]{}}  % every chapter has the same sections, so the foot names the chapter
\AtBeginDocument{\def\chaptermark#1{\markboth{#1}{#1}}}
\newcommand{\fitted}[1]{\adjustbox{max width=\linewidth}{$\displaystyle #1$}}
\newcommand{\displayed}[1]{\par\nopagebreak\smallskip{\centering\fitted{#1}\par}\smallskip}
% A step's reason stands at the right margin, on the next line if need be.
\newcommand{\reason}{\unskip\nobreak\hfill\penalty50\hskip1em\hbox{}\nobreak\hfill}
"""
ELEMENTS = {
    "papersize": "a4paper",
    "extraclassoptions": "oneside,openany",
    "fncychap": "",
    "printindex": "",
    "fvset": r"\fvset{fontsize=\footnotesize}",
    "sphinxsetup": "verbatimforcewraps, verbatimwithframe=false, VerbatimColor={gray}{0.96}, TitleColor={gray}{0}",
    "preamble": PREAMBLE,
}
HANDOUT_ELEMENTS = {
    "extraclassoptions": "",
    "maketitle": r"\makeatletter{\sffamily\bfseries\LARGE\@title: the problems\par}\makeatother",
    "tableofcontents": "",
}


def latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def add_parts(app: Sphinx, doctree: nodes.document) -> None:
    """The front page becomes a preface, and the groups of chapters become parts."""
    if app.env.docname == app.config.root_doc and (sections := list(doctree.findall(nodes.section))[1:]):
        sections[0].parent.insert(1, latex(r"\chapter*{Preface}\markboth{Preface}{Preface}"))
        for section in sections:
            heading = [nodes.target(ids=section["ids"]), nodes.rubric(text=section[0].astext())]
            section.parent.replace(section, [*heading, *section[1:]])
    for toctree in list(doctree.findall(addnodes.toctree)):
        if toctree.get("caption"):
            toctree.parent.insert(toctree.parent.index(toctree), latex(rf"\part{{{toctree['caption']}}}"))
            toctree["caption"] = None  # or the first would become the title of the table of contents


def typeset(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        if summary := re.search(r"<summary>(.*?)</summary>", raw.astext()):
            raw.replace_self(
                latex(rf"\par\smallskip\needspace{{3\baselineskip}}\textbf{{{summary[1]}}}\par\nopagebreak")
            )
        elif raw.astext() in ("<small>", "</small>"):
            raw.replace_self(latex(r"{\small " if raw.astext() == "<small>" else "}"))
    for formula in list(doctree.findall(nodes.math_block)):
        formula.replace_self(latex(rf"\displayed{{{formula.astext().strip()}}}"))
    for formula in list(doctree.findall(nodes.math)):
        if formula.astext().startswith(r"\displaystyle"):  # a step or a definition from `derive`
            step = isinstance(formula.parent.parent, nodes.block_quote) and formula.parent[0] is formula
            has_reason = step and len(formula.parent) > 1
            formula.replace_self(latex(rf"\fitted{{{formula.astext()}}}" + r"\reason " * has_reason))
    for image in list(doctree.findall(nodes.image)):
        image["width"] = "80%"
        place = image.parent.index(image)
        # No page break between a figure and its caption.
        image.parent[place : place + 1] = [latex(r"\par{\centering"), image, latex(r"\par}\nopagebreak")]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", add_parts, priority=900)
    app.connect("doctree-resolved", typeset)
