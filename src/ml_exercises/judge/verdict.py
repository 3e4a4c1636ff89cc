"""What the reader is told."""

from __future__ import annotations

COLOURS = {"right": "success", "close": "warning", "wrong": "danger", "unreadable": "warning"}


def escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class Verdict:
    """`kind` is right, close, wrong, unreadable or not attempted; for a text that was only read, it is read.

    `detail` is plain text, and may quote the reader. `case` and `reading` are LaTeX that the judge made: a small case
    that shows a fault, and each line as it was read. `line` counts from 1, and `span` is a place in the text.
    """

    def __init__(
        self, kind: str, detail: str = "", case: str = "", line: int | None = None, span: tuple[int, int] | None = None
    ) -> None:
        self.kind, self.detail, self.case, self.line, self.span = kind, detail, case, line, span
        self.reading: list[str] = []
        self.correct = kind == "right"

    def __bool__(self) -> bool:
        return self.correct

    def headline(self) -> str:
        return f"{self.kind.capitalize()}. {self.detail}".strip()

    def __repr__(self) -> str:
        return f"{self.headline()} {self.case}".strip()

    def _repr_html_(self) -> str:
        marks = [" ← here" * (number == self.line) for number in range(1, len(self.reading) + 1)]
        lines = [f"$\\displaystyle {escaped(tex)}${mark}" for tex, mark in zip(self.reading, marks, strict=True)]
        reading = f"<p>Read as: {'<br>'.join(lines)}</p>" if lines else ""
        if self.kind == "read":
            return reading
        # A span of its own keeps a typed dollar sign from opening a formula.
        words = escaped(self.headline()).replace("$", "<span>$</span>")
        case = f"<br>${escaped(self.case)}$" if self.case else ""
        return f'{reading}<div class="alert alert-{COLOURS.get(self.kind, "info")}" role="status">{words}{case}</div>'
