"""The `%%your_turn` magic. It judges typed text against compiled data, and reads no variable of the reader's."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from html import escape
from typing import Any

from IPython import get_ipython
from IPython.core.magic import no_var_expand
from IPython.display import Markdown, display

from ..files import SOURCES
from ..judge.digits import DIGITS
from ..judge.question import Question
from ..judge.verdict import Verdict
from ..publishing.questions import ChapterError, compiled

MAGIC = "%%your_turn"
EMPTY = "No answer yet. Type yours under the cell's first line, and run the cell again."


def split_cell(source: str) -> tuple[list[str], str] | None:
    """The words after `%%your_turn` and the text below it, or None for any other cell. Comments may come first."""
    lines = source.splitlines()
    for place, line in enumerate(lines):
        words = line.partition("#")[0].split()
        if words:
            return (words[1:], "\n".join(lines[place + 1 :])) if words[0] == MAGIC else None
    return None


def tidy_cell(lines: list[str]) -> list[str]:
    """IPython would refuse a cell magic that has a comment above it, or nothing below it."""
    if not (parts := split_cell("".join(lines))):
        return lines
    words, text = parts
    return f"{' '.join([MAGIC, *words])}\n{text}\n".splitlines(keepends=True)


def tell(message: str) -> None:
    html = f'<div class="alert alert-info" role="status">{escape(message)}</div>'
    display({"text/html": html, "text/plain": message}, raw=True)


def show(verdict: Verdict, symbols: Sequence[str] = ()) -> None:
    if verdict.kind != "not attempted":
        display(verdict)
    elif symbols:
        tell(f"{EMPTY} You may use: {', '.join(symbols)}")
    else:
        tell(EMPTY)


def check(question: dict[str, Any], text: str) -> None:
    show(Question(question, DIGITS).check(text), [button["label"] for button in question["buttons"]])


def practise(variants: list[dict[str, Any]], number: str, text: str) -> None:
    """The variant's number stands in the cell, so that a restart keeps a typed answer with its own problem."""
    numbered = {str(place): variant for place, variant in enumerate(variants, 1)}
    if number not in numbered:
        tell(f"End the first line with the number of a problem, from 1 to {len(variants)}. Your answer goes below it.")
        return
    variant, lines = numbered[number], text.splitlines()
    attempt = [line for line in lines if line.strip().lower() != "solution"]
    display(Markdown(f"**Problem {number}.** {variant['statement']}"))
    if attempt == lines or "".join(attempt).strip():
        check(variant["question"], "\n".join(attempt))
    if attempt != lines:
        display(Markdown(f"**Solution.** {variant['solution']}"))


def in_worksheet(chapter: Future[dict[str, Any]], words: list[str], text: str) -> None:
    try:
        data = chapter.result()
    except ChapterError as error:
        tell(f"The questions did not load. Run the first cell again. The cause: {str(error).splitlines()[-1]}")
        return
    name, *rest = words or [""]
    if name in data["practice"]:
        practise(data["practice"][name], " ".join(rest), text)
    elif name not in data["questions"]:
        names = ", ".join([*data["questions"], *data["practice"]])
        tell(f"The first line must be {MAGIC} and the name of one of this chapter's questions: {names}.")
    elif rest:
        tell(f"Type your answer on the line below {MAGIC} {name}.")
    else:
        check(data["questions"][name], text)


def in_handout(words: list[str], text: str) -> None:
    show(Question({"kind": "value"}, DIGITS).preview(text))


def in_other_notebook(words: list[str], text: str) -> None:
    """With no name, run the cell as Python and then put every variable back."""
    if words:
        tell("Run the first code cell, at the top of this notebook, and then this one again.")
        return
    shell = get_ipython()
    before = dict(shell.user_ns)
    try:
        shell.run_cell(text)  # shows an error, but does not stop "Run All"
    finally:
        shell.user_ns.clear()
        shell.user_ns.update(before)


def register(respond: Callable[[list[str], str], None]) -> None:
    @no_var_expand
    def your_turn(line: str, cell: str) -> None:
        """`%%your_turn NAME` checks the mathematics that is typed below it."""
        respond(line.split(), cell)

    shell = get_ipython()
    shell.register_magic_function(your_turn, "cell")
    if tidy_cell not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(tidy_cell)


def offer_magic() -> None:
    """Register the magic in a notebook that has none yet. A worksheet that imports `helpers` keeps its own."""
    if get_ipython() and not get_ipython().find_cell_magic("your_turn"):
        register(in_other_notebook)


def open_worksheet(name: str) -> None:
    """The first cell of a worksheet, whose chapter is book/NAME.ipynb."""
    chapter = SOURCES / "book" / f"{name}.ipynb"
    if not chapter.exists():
        raise ValueError(f"The installed book has no chapter {name}. Install the wheel that came with this worksheet.")
    # The first use after an installation compiles the chapter, while the reader reads the problem.
    register(partial(in_worksheet, ThreadPoolExecutor(1).submit(compiled, chapter)))
    tell("The answer cells below now work, in any order. Run this cell again each time you come back.")


def open_handout() -> None:
    """The first cell of a homework handout, which knows no answer."""
    register(in_handout)
    tell("Ready. Run an answer cell to see how your text is read. It will not say whether you are right.")
