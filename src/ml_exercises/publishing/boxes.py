"""A Sphinx extension that puts an answer box under each question. The scripts in static/boxes/ draw the boxes."""

import json
from collections import Counter
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx

from . import box_runtime
from .cells import role
from .questions import compile_all
from .structure import html

Json = dict[str, Any]
# A page runs its deferred scripts in the order of these priorities, all after the site's own.
SHARED, DATA, BOXES, SIDEBAR = 600, 610, 620, 630
BOX_SCRIPTS = ("judge", "fields", "feedback", "box", "practice", "chapter")
CHECKBOX = "task-list-item-checkbox"  # the class that MyST gives it


def delimited(tex: str, options: Json) -> str:
    return escape(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=delimited, double_inline=True)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]


def write_script(app: Sphinx, name: str, script: str) -> str:
    """Return its address within _static/boxes, which changes with its content, so that no cache serves an old one."""
    path = Path(app.outdir, "_static", "boxes", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(script, "utf-8")
    return f"{name}?v={digest(script)}"


def write_on_demand(app: Sphinx, name: str, content: object) -> str:
    return write_script(app, name, f"boxes.deliver({json.dumps(content)});\n")


def question_for_page(data: Json) -> Json:
    literal = repr(data)  # not JSON, in which JavaScript would turn 2.0 into 2 and round a long integer
    return {
        "buttons": data.get("buttons", []),
        "choices": data.get("choices") or None,
        "takesWorking": data.get("kind", "value") == "value",
        "data": literal,
        "edition": digest(literal),
    }


def variant_for_page(place: int, variant: Json) -> Json:
    return {
        # An attempt outlives a rewording of its statement, but is never shown under numbers with another answer.
        "id": f"{place}-{digest(repr(variant['question'].get('reference')))}",
        "statement": MARKDOWN.render(variant["statement"]),
        "solution": MARKDOWN.render(variant["solution"]),
        "question": question_for_page(variant["question"]),
    }


def write_chapter(app: Sphinx, name: str, chapter: Json, runtime: str) -> None:
    practice = {}
    for problem, variants in chapter["practice"].items():
        rendered = [variant_for_page(place, variant) for place, variant in enumerate(variants)]
        practice[problem] = {"first": rendered[0], "file": write_on_demand(app, f"data/{name}.{problem}.js", rendered)}
    questions = {question: question_for_page(data) for question, data in chapter["questions"].items()}
    page = {"name": name, "runtime": runtime, "questions": questions, "practice": practice}
    write_script(app, f"data/{name}.js", f"boxes.chapter = {json.dumps(page)};\n")


def asks_questions(path: Path) -> bool:
    cells = json.loads(path.read_text("utf-8"))["cells"] if path.suffix == ".ipynb" else []
    return any(role(cell) in ("question", "practice") for cell in cells)


def write_data(app: Sphinx, env: Any) -> None:
    if app.builder.format != "html":
        return
    runtime = write_on_demand(app, "data/runtime.js", box_runtime.program())
    contents = {}
    pages = sorted(Path(env.doc2path(docname)) for docname in env.found_docs)
    for path, chapter in compile_all(filter(asks_questions, pages)).items():
        write_chapter(app, path.stem, chapter, runtime)
        contents[path.stem] = [*chapter["questions"], *chapter["practice"]]
    write_script(app, "data/contents.js", f"boxes.contents = {json.dumps(contents)};\n")


def add_boxes(app: Sphinx, docname: str, template: str, context: Json, doctree: nodes.document | None) -> None:
    if doctree is not None and asks_questions(Path(app.env.doc2path(docname))):
        add_script(app, f"data/{Path(docname).name}", DATA)
        for name in BOX_SCRIPTS:
            add_script(app, name, BOXES)


def name_ticks(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """A tick is saved under its line's words, so that it stays with a line that moves."""
    if app.builder.format != "html":
        return
    seen: Counter[str] = Counter()
    for checkbox in [raw for raw in doctree.findall(nodes.raw) if CHECKBOX in raw.astext()]:
        line = checkbox.parent
        line.remove(checkbox)
        words = line.astext().strip()
        seen[words] += 1
        tick = f'<input class="{CHECKBOX}" type="checkbox" data-tick="{digest(words)}-{seen[words]}">'
        line.insert(0, html(f'<label class="box-tick">{tick}'))
        line.append(html("</label>"))


def add_script(app: Sphinx, name: str, priority: int) -> None:
    app.add_js_file(f"boxes/{name}.js", priority=priority, loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-updated", write_data)
    app.connect("doctree-resolved", name_ticks)
    app.connect("html-page-context", add_boxes)
    app.add_css_file("boxes/boxes.css")
    add_script(app, "dom", SHARED)
    add_script(app, "record", SHARED)
    add_script(app, "data/contents", DATA)
    add_script(app, "progress", SIDEBAR)
    return {"parallel_read_safe": True}
