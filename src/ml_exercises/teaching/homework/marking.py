"""Marks: one for each right answer, by the book's one judge. Whatever is in doubt is named."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...judge.digits import DIGITS
from ...judge.question import Question
from ...judge.verdict import Verdict
from .key import Sheet
from .submissions import Collector, Submission

BEST_FIRST = ("right", "close", "unreadable", "wrong")
BLANK = Verdict("not attempted")


@dataclass
class Result:
    """`answers` pairs each problem's text with its verdict."""

    sheet: Sheet
    files: list[str]
    answers: list[tuple[str, Verdict]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(verdict.correct for _, verdict in self.answers)


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line[:200]}{'…' * (len(line) > 200)}”"


def marked(problem: dict[str, Any], submissions: list[Submission], doubts: list[str]) -> tuple[str, Verdict]:
    """Of several different answers the best counts, so that a second copy never costs a mark."""
    name, question = problem["name"], Question(problem["question"], DIGITS)
    texts = list(dict.fromkeys(text.strip() for one in submissions for text in one.answers[name]))
    attempts = [(text, verdict) for text in texts if (verdict := question.check(text)).kind in BEST_FIRST]
    if not attempts:
        if not texts:
            doubts.append(f"{name}: its answer cell is missing.")
        elif any(texts) or any(one.has_other_writing for one in submissions):
            doubts.append(f"{name}: blank, but there is a comment, or writing in another cell.")
        return "", BLANK
    text, verdict = min(attempts, key=lambda attempt: BEST_FIRST.index(attempt[1].kind))
    if len({tuple(other.reading) or other_text for other_text, other in attempts}) > 1:
        listed = ", ".join(quoted(other) for other, _ in attempts[:5])
        doubts.append(f"{name}: {len(attempts)} different answers, of which the best counts: {listed}.")
    if verdict.kind in ("unreadable", "close") or verdict.line:
        fault = {"unreadable": "unreadable", "close": "rounded"}.get(verdict.kind, "a false line of working")
        doubts.append(f"{name}: {fault}, so no mark until you have read it: {quoted(text)}.")
    return text, verdict


def result_of(sheet: Sheet, own: list[Submission], misnamed: list[Submission]) -> Result:
    result = Result(sheet, [one.file for one in own], doubts=[doubt for one in own for doubt in one.doubts])
    result.doubts += [
        f"{one.file} bears this name, but is the handout of {one.owner.student}." for one in misnamed if one.owner
    ]
    if len(own) != 1:
        result.doubts.append(f"Handed in {len(own)} files." if own else "Nothing was handed in.")
    readable = [one for one in own if one.answers]
    result.answers = [
        marked(problem, readable, result.doubts) if readable else ("", BLANK) for problem in sheet.problems
    ]
    result.doubts = list(dict.fromkeys(result.doubts))
    return result


def mark(sheets: list[Sheet], returned: Path) -> tuple[list[Result], list[str]]:
    """A result for every student, and what is wrong with each file that belongs to none."""
    submissions = Collector(sheets).collect(returned)
    results = [
        result_of(
            sheet,
            [one for one in submissions if one.owner is sheet],
            [one for one in submissions if one.named_after is sheet],
        )
        for sheet in sheets
    ]
    return results, [doubt for one in submissions if not one.owner for doubt in one.doubts]
