"""Every chain of the book, as printed, passes as a reader's working; with a slip in any line, it does not.

So the page shows what was proved, and the judge can follow real derivations in the floats that the page uses.
"""

import re

import pytest
import sympy as sp

import helpers
from loader import chapters, read, run
from ml_exercises.judge.numbers import FLOATS
from ml_exercises.judge.question import Question
from ml_exercises.publishing.cells import role

FORMULA = re.compile(r"\$\\displaystyle (?:\\phantom\{\{\}=\{\}\} |\{\} )?(.*?)\$")
SIGN = re.compile(r"(=|\\le|\\ge|<|>|\\ne) (.*)")


def printed_chains(path, monkeypatch):
    """For each chain, a question whose answer is its last line, and its lines as (sign, LaTeX)."""
    found, derive = [], helpers.derive

    def recording(start, *steps, given=(), where=None, **layout):
        chain = derive(start, *steps, given=given, where=where or {}, **layout)
        quoted = "\n".join(line.split("&emsp;")[0] for line in chain.markdown.splitlines() if line.startswith(">"))
        first, *later = FORMULA.findall(quoted)[-len(steps) - 1 :]
        lines = [("", first.removeprefix("= ")), *(SIGN.fullmatch(line).groups() for line in later)]
        symbols = [sp.sympify(line) for line in (start, *(step[-2] for step in steps))]
        found.append((helpers.Answer(chain.result, given=given, where=where, symbols=symbols), lines))
        return chain

    monkeypatch.setattr("ml_exercises.derivations.chain.require_both_opinions", lambda *_: None)  # nbval proves them
    monkeypatch.setattr(helpers, "derive", recording)
    cells = [cell for cell in read(path).cells if cell.cell_type == "code"]
    last = max(place for place, cell in enumerate(cells) if "derive(" in cell.source)
    run(cell for cell in cells[: last + 1] if role(cell) not in ("practice", "diagram"))
    return [(Question(answer.data(), FLOATS), lines) for answer, lines in found]


def working(lines):
    return "\n".join(f"{sign} {tex}" for sign, tex in lines)


def slipped(question, sign, tex):
    """A line that is off by a little. After an inequality, it is off by enough to cross to the wrong side."""
    if question.data["shape"]:
        return rf"\frac{{101}}{{100}} \left({tex}\right)"
    return f"{tex} " + {r"\le": "- 1000", "<": "- 1000", r"\ge": "+ 1000", ">": "+ 1000"}.get(sign, "+ 1/100")


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_each_chain(path, monkeypatch, shown):
    chains = printed_chains(path, monkeypatch)
    assert chains
    for question, lines in chains:
        verdict = question.check(working(lines))
        assert verdict.kind == "right", (working(lines), verdict)
        for number, (sign, tex) in enumerate(lines[1:], 2):
            planted = [*lines[: number - 1], (sign, slipped(question, sign, tex)), *lines[number:]]
            verdict = question.check(working(planted))
            assert (verdict.kind, verdict.line) == ("wrong", number), (working(planted), verdict)
