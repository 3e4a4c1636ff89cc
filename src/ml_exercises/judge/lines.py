"""Reads a whole attempt: lines of working with perhaps a label in front, or a condition, or an interval."""

from __future__ import annotations

from . import shapes
from .labels import Labels
from .parser import Parser, listed
from .shapes import OPEN, Formula
from .spellings import RELATIONS
from .tokens import outermost, span_of, split, texts, tokenise
from .trees import Unreadable, branches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tokens import Token
    from .trees import Tree
    from .vocabulary import Vocabulary

MOST_LINES = 12
TALLEST_TREE = 80
REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


class Line:
    """`sign` relates it to the line above. On the first line it is the sign after the label, if there was one."""

    def __init__(self, sign: str, formula: Formula, span: tuple[int, int] | None = None) -> None:
        self.sign, self.formula, self.span = sign, formula, span


def require_shallow(tree: Tree) -> None:
    level = [tree]
    for _ in range(TALLEST_TREE):
        level = [branch for node in level for branch in branches(node)]
    if level:
        raise Unreadable("That has too many operations inside one another.")


def require_sized(line: Line) -> None:
    level = [line.formula.tree]
    while level:
        if OPEN in level:
            raise Unreadable("The size of I is not clear here. Give it, as in I_n.", line.span)
        level = [branch for node in level for branch in branches(node)]


def without_repeated_label(tokens: list[Token], label: list[Token]) -> list[Token]:
    """Later lines may begin with the label again: as further working, or as further cases."""
    first, *later = split(tokens, "\n")
    is_by_cases = "if" in texts(first)
    kept = first
    for line in filter(None, later):
        is_repeat = len(line) > len(label) and texts(line[: len(label)]) == texts(label)
        is_repeat = is_repeat and line[len(label)].text in RELATIONS
        line_break = tokens[tokens.index(line[0]) - 1]
        if is_repeat and not is_by_cases:
            kept = kept + line[len(label) :]
        else:
            kept = [*kept, line_break, *(line[len(label) + 1 :] if is_repeat else line)]
    return kept


def require_one_chain(tokens: list[Token]) -> None:
    """Equations below one another, each with a left side of its own, are not a chain."""
    outer = [tokens[k] for k in outermost(tokens)]
    words = texts(outer)
    if "\n" in words and "if" not in words and any(word in RELATIONS for word in words[words.index("\n") :]):
        message = "Start each later line with =, <= or >=: working is one chain, and not a list of equations."
        cure = " For cases, write “a if x > 0”." if "," in words else ""
        raise Unreadable(message + cure, outer[words.index("\n")].span)


class Reader:
    def __init__(self, vocabulary: Vocabulary, label: str = "", spare: tuple[str, ...] = ()) -> None:
        self.vocabulary, self.labels = vocabulary, Labels(vocabulary, label, spare)

    def tokens(self, text: str) -> list[Token]:
        return tokenise(text, self.labels.letters)

    def lines(self, tokens: list[Token]) -> list[Line]:
        parser = Parser(tokens, self.vocabulary)
        if entries := self.labels.named_entries(tokens):
            values = [parser.formula_in(entry) for entry in entries]
            return [Line("", listed([values]), span_of(tokens))]
        signs = [k for k in outermost(tokens) if tokens[k].text in RELATIONS]
        sign, left = "", tokens[: signs[0]] if signs else []
        if left and "\n" not in texts(left):
            tokens = without_repeated_label(tokens, left)
        require_one_chain(tokens)
        if signs and "if" not in texts(left) and self.labels.accepts(left, tokens[signs[0]].text):
            sign, tokens = tokens[signs[0]].text, tokens[signs[0] + 1 :]
        elif len(signs) == 1 and self.labels.is_own(tokens[signs[0] + 1 :]):
            sign, tokens = REVERSED[tokens[signs[0]].text], left
        return parser.within(tokens, lambda: self.chain(parser, sign))

    def chain(self, parser: Parser, sign: str) -> list[Line]:
        lines: list[Line] = []
        while not lines or (sign := parser.take(*RELATIONS)):
            if len(lines) == MOST_LINES:
                raise parser.complaint(f"At most {MOST_LINES} lines can be tested at a time.")
            start, formula = parser.at, parser.listing()
            require_shallow(formula.tree)
            lines.append(Line(sign, formula, parser.span_from(start)))
        return lines

    def condition(self, tokens: list[Token], variable: str | None) -> Tree:
        """An equation or an inequality. Where it is about one `variable`, an interval will do too."""
        parser = Parser(tokens, self.vocabulary)
        is_named = len(tokens) > 2 and tokens[0].is_letter and tokens[1].text in ("in", "=")
        interval = tokens[2:] if is_named else tokens
        ends = split(interval[1:-1], ",", ";")
        if variable and len(ends) == 2 and interval[0].text in "([]" and interval[-1].text in "[])":
            signs = "<=" if interval[0].text == "[" else "<", ">=" if interval[-1].text == "]" else ">"
            unending = ["-", "inf"], ["inf"]
            tree: Tree = ["and"]
            for sign, end, infinity in zip(signs, ends, unending, strict=True):
                if texts(end) not in (infinity, ["+", *infinity]):
                    tree.append(shapes.relation(sign, parser.formula_in(end), Formula(["name", variable])))
            if len(tree) == 3:  # the upper end stands on the right
                tree[2] = ["relation", REVERSED[tree[2][1]], tree[2][3], tree[2][2]]
        else:
            for position in outermost(tokens):
                if tokens[position].text in (",", "&", "\n"):
                    tokens[position].text = "and"
            tree = parser.within(tokens, parser.condition)
        require_shallow(tree)
        require_sized(Line("", Formula(tree)))
        return tree
