"""The table of marks, and a feedback page for each student. What a student typed stays text in both."""

import csv
import io
from functools import cache
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...files import write_whole
from ...judge.verdict import Verdict
from .marking import Result

# MathML, so that a page is one small file, which any browser shows without a script.
MATHML = LatexToMathML(continue_on_error=True)
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Homework: {student}</title>
<style>
body {{ max-width: 42rem; margin: 1rem auto; padding: 0 1rem; font: 1.05rem/1.5 system-ui, sans-serif; }}
pre {{ padding: 0.5rem; background: #f3f3f3; white-space: pre-wrap; overflow-wrap: anywhere; }}
p, div.math {{ overflow-x: auto; }}
th, td {{ padding: 0.1rem 0.6rem; }}
.right, .other {{ padding: 0.3rem 0.6rem; border-left: 4px solid #d55e00; }}
.right {{ border-color: #009e73; }}
</style>
<h1>{student}</h1>
<p>{summary}</p>
{problems}
</html>
"""


@cache
def typeset(tex: str, display: bool = False) -> str:
    return str(MATHML.convert_with_local_state(tex, displaystyle=display))


MARKDOWN = MarkdownIt("commonmark").enable("table")
MARKDOWN.use(dollarmath_plugin, double_inline=True, renderer=lambda tex, options: typeset(tex, options["display_mode"]))


def as_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def marks_table(results: list[Result]) -> bytes:
    names = list(dict.fromkeys(problem["name"] for result in results for problem in result.sheet.problems))
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(["student", *names, "total", "out of", "doubts"])
    for result in results:
        pairs = zip(result.sheet.problems, result.answers, strict=True)
        marks = {problem["name"]: int(verdict.correct) for problem, (_, verdict) in pairs}
        row = [marks.get(name, "") for name in names]
        writer.writerow(
            [as_cell(result.sheet.student), *row, result.total, len(marks), as_cell(" ".join(result.doubts))]
        )
    return stream.getvalue().encode("utf-8-sig", "replace")  # with the mark, Excel shows accents


def problem_section(number: int, problem: dict[str, Any], text: str, verdict: Verdict) -> str:
    parts = [f"<h2>Problem {number}</h2>", MARKDOWN.render(problem["statement"])]
    if text:
        parts.append(f"<p>You typed:</p><pre>{escape(text[:2000])}</pre>")
    if verdict.reading:
        parts.append(f"<p>It was read as: {'<br>'.join(map(typeset, verdict.reading))}</p>")
    case = f"<br>{typeset(verdict.case)}" if verdict.case else ""
    parts.append(f'<p class="{"right" if verdict else "other"}">{escape(verdict.headline())}{case}</p>')
    return "\n".join([*parts, "<h3>Solution</h3>", MARKDOWN.render(problem["solution"])])


def feedback_page(result: Result) -> bytes:
    """It leaves out the doubts, which may name another student."""
    pairs = enumerate(zip(result.sheet.problems, result.answers, strict=True), 1)
    sections = [problem_section(number, problem, *answer) for number, (problem, answer) in pairs]
    summary = f"{result.total} of {len(sections)} right." + " Nothing was handed in." * (not result.files)
    page = PAGE.format(student=escape(result.sheet.student), summary=summary, problems="\n".join(sections))
    return page.encode(errors="replace")


def write_reports(folder: Path, results: list[Result]) -> Path | None:
    """An earlier table that differs may hold the teacher's own marks, so it is kept. Return where."""
    path, table, kept = folder / "marks.csv", marks_table(results), None
    if path.exists() and (earlier := path.read_bytes()) != table:
        kept = next(free for n in count(1) if not (free := folder / f"marks-earlier-{n}.csv").exists())
        write_whole(kept, earlier)
    write_whole(path, table)
    for result in results:
        write_whole(folder / "feedback" / f"{result.sheet.stem}.html", feedback_page(result))
    return kept
