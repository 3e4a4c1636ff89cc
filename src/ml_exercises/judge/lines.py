"""Reads a whole attempt: lines of working with perhaps a label in front, or a condition, or an interval."""

from __future__ import annotations

from . import shapes
from .names import UnknownName
from .parser import Parser, listed
from .shapes import OPEN, Formula
from .spellings import GREEK, RELATIONS
from .tokens import outermost, split, texts, tokenise
from .trees import Unreadable, branches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tokens import Token
    from .trees import Tree
    from .vocabulary import Vocabulary

MOST_LINES = 12
LONGEST_LABEL = 16  # tokens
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


def bare(tokens: list[Token]) -> str:
    return "".join(GREEK.get(token.word, token.text) for token in tokens if token.text not in "_^{}")


class Reader:
    """`label` is the left side that the question names, and `spare` are symbols that can only be meant as one."""

    def __init__(self, vocabulary: Vocabulary, label: str = "", spare: tuple[str, ...] = ()) -> None:
        self.vocabulary, self.spare = vocabulary, spare
        self.letters = vocabulary.letters | set(texts(tokenise(label, GREEK)))
        self.label = bare(self.tokens(label))

    def tokens(self, text: str) -> list[Token]:
        return tokenise(text, self.letters)

    def is_label(self, tokens: list[Token], sign: str) -> bool:
        """The question's own left side, or anything else that can only be a name for the answer, such as J(α)."""
        if not tokens or bare(tokens) == self.label or (tokens[0].text == "grad" and "_" not in texts(tokens)):
            return True
        if tokens[0].is_number or len(tokens) > LONGEST_LABEL or len(split(tokens, "+", "-", "if", "frac")) > 1:
            return False
        try:
            tree = Parser(tokens, self.vocabulary).formula_in(tokens).tree
        except UnknownName:
            return True
        except Unreadable:
            return False
        return sign == "=" and tree[0] == "name" and tree[1] in self.spare

    def lines(self, tokens: list[Token]) -> list[Line]:
        parser = Parser(tokens, self.vocabulary)
        named = [split(part, "=") for part in split(tokens, ",", ";", "\n", "and")]
        names = {bare(sides[0]) for sides in named if len(sides) == 2 and self.is_name(sides[0])}
        if len(names) == len(named) > 1:  # θ = 1, b = 0
            values = [parser.formula_in(value) for _, value in named]
            return [Line("", listed([values]), (tokens[0].span[0], tokens[-1].span[1]))]
        signs = [k for k in outermost(tokens) if tokens[k].text in RELATIONS]
        sign = ""
        if signs and self.is_label(tokens[: signs[0]], tokens[signs[0]].text):
            sign, tokens = tokens[signs[0]].text, tokens[signs[0] + 1 :]
        elif len(signs) == 1 and self.label and bare(tokens[signs[0] + 1 :]) == self.label:
            sign, tokens = REVERSED[tokens[signs[0]].text], tokens[: signs[0]]
        return parser.within(tokens, lambda: self.chain(parser, sign))

    @staticmethod
    def is_name(tokens: list[Token]) -> bool:
        return bool(tokens) and len(split(tokens, "+", "-", "if")) == 1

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
        interval = tokens[texts(tokens).index("in") + 1 :] if "in" in texts(tokens) else tokens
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
            tree = parser.within(tokens, parser.condition)
        require_shallow(tree)
        require_sized(Line("", Formula(tree)))
        return tree
