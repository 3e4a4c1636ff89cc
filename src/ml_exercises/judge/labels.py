"""What stands to the left of an answer. It is not tested, so it may only be a name: w or J(α), but never w/2."""

from __future__ import annotations

from .cursor import Cursor
from .names import UnknownName
from .parser import Parser
from .spellings import ACCENTS, FUNCTIONS, GREEK
from .tokens import outermost, span_of, split, texts, tokenise
from .trees import Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tokens import Token
    from .vocabulary import Vocabulary

LONGEST_LABEL = 16  # tokens
DECORATIONS = ("^", "{", "}", "*", "star", "'", *ACCENTS.values())
IN_ORDER = "Leave the names out, and list the values in the order that the question asks for."
BARS = {"⟪": "||", "⟫": "||", "⟦": "|", "⟧": "|"}
ARITHMETIC = ("+", "-", "*", "·", "/")


def bare(tokens: list[Token]) -> str:
    letters = [GREEK.get(token.word, token.text) for token in tokens if token.text not in "_^{}"]
    return "".join(BARS.get(letter, letter) for letter in letters)


def stem(tokens: list[Token]) -> list[Token]:
    """The tokens without their decorations, subscripts and arguments: w, of w_i^*(t)."""
    cursor = Cursor(tokens)
    kept: list[Token] = []
    while cursor.at < len(tokens):
        follows_letter = cursor.at > 0 and cursor.peek(-1).is_letter
        if cursor.take("_") or (follows_letter and cursor.peek().is_number):
            cursor.subscript()
        elif cursor.sees("(", "[") and kept:
            inside = cursor.enclosed()
            kept += inside if any(text in ARITHMETIC for text in texts(inside)) else []
        elif not cursor.take(*DECORATIONS):
            kept.append(cursor.advance())
    return kept


class Labels:
    """`label` is the left side that the question names, and `spare` are symbols that can only be meant as one."""

    def __init__(self, vocabulary: Vocabulary, label: str, spare: tuple[str, ...]) -> None:
        self.vocabulary, self.label, self.spare = vocabulary, label, spare
        self.letters = vocabulary.letters | set(texts(tokenise(label, GREEK)))
        tokens = tokenise(label, self.letters)
        self.own, self.own_stem = bare(tokens), texts(stem(tokens))
        self.entries = [bare(name) for name in split(tokens, ",")]

    def is_own(self, tokens: list[Token]) -> bool:
        return bool(tokens) and bare(tokens) == self.own

    def accepts(self, tokens: list[Token], sign: str) -> bool:
        """The question's own left side, or anything else that can only be a name for the answer."""
        if not tokens or self.is_own(tokens) or (tokens[0].text == "grad" and "_" not in texts(tokens)):
            return True
        if len(tokens) == 1 and tokens[0].text in FUNCTIONS:  # cos >= ...
            return True
        try:
            tree = Parser(tokens, self.vocabulary).formula_in(tokens).tree
        except UnknownName:
            return self.accepts_unknown(tokens)
        except Unreadable:
            return False
        return sign == "=" and tree[0] == "name" and tree[1] in self.spare

    def accepts_unknown(self, tokens: list[Token]) -> bool:
        listed = split(tokens[1:-1], ",") if tokens[0].text in "([" and tokens[-1].text in ")]" else []
        if len(listed) > 1:  # [c, α] = ...
            names = [bare(name) for name in listed]
            places = [self.place_of(name, names) for name in names]
            if -1 in places or places != sorted(set(places)):
                raise Unreadable(IN_ORDER, span_of(tokens))
            return True
        letters = stem(tokens)
        if len(tokens) <= LONGEST_LABEL and letters and self.is_name(letters):
            return True
        if any(token.is_letter and token.text in self.own_stem for token in letters):
            message = f"Only a name can stand on the left. Solve for {self.label}, and give that alone."
            raise Unreadable(message, span_of(tokens))
        return False

    def is_name(self, letters: list[Token]) -> bool:
        if texts(letters) == self.own_stem:
            return True
        if any(token.is_number or token.text in ("+", "-", "if", "sqrt") for token in letters):
            return False
        if self.own:  # then another name is one word, and no product of symbols
            return len({token.word for token in letters}) == 1 and not set(texts(letters)) <= self.letters
        before = ["", *texts(letters)]
        factors = [t for k, t in enumerate(letters) if GREEK.get(t.word, t.word) in self.letters and before[k] != "d"]
        return len(letters) == 1 or not factors

    def named_entries(self, tokens: list[Token]) -> list[list[Token]]:
        """The values in "b = 0, a_1 = a_2 = 1", in the order of their names. Any other text has none."""
        items = [split(item, "=") for item in split(tokens, ",", ";", "\n", "and") if item]
        if len(items) < 2 or any(len(sides) < 2 for sides in items) or "if" in texts(tokens):
            return []
        names = [bare(name) for sides in items for name in sides[:-1]]
        if len(set(names)) == 1:
            return []
        values = [sides[-1] for sides in items for _ in sides[:-1]]
        places = [self.place_of(name, names) for name in names]
        if len(set(places)) == len(places) and -1 not in places:
            return [values[places.index(place)] for place in sorted(places)]
        if any(tokens[k].text == "\n" for k in outermost(tokens)):  # equations, one below another
            return []
        raise Unreadable(IN_ORDER, span_of(tokens))

    def place_of(self, name: str, names: list[str]) -> int:
        """Where the label lists the name or its first entry, or else the number that tells it from the others."""
        listed = [k for k, entry in enumerate(self.entries) if name in (entry, without_digits(entry))]
        listed += [k for k, entry in enumerate(self.entries) if name.startswith(entry + "(")]  # J(w), for J
        if listed and len(self.entries) > 1:
            return listed[0]
        digits = "".join(character for character in name if character.isdigit())
        is_numbered = len({without_digits(other) for other in names}) == 1
        return int(digits) if is_numbered and digits and 0 < int(digits) <= len(names) else -1


def without_digits(name: str) -> str:
    return "".join(character for character in name if not character.isdigit())
