"""Text into tokens. Every spelling of a thing ends as the same token."""

from __future__ import annotations

from .spellings import (
    ACCENTS,
    ALIGNING,
    CLOSERS,
    COMBINING,
    COMMANDS,
    DOTS,
    FRACTIONS,
    FUNCTIONS,
    GREEK,
    HATTED,
    KEYWORDS,
    MODULES,
    OPENERS,
    RELATIONS,
    SIGNS,
    SILENT,
    SUBSCRIPT_WORDS,
    SUBSCRIPTS,
    SUPERSCRIPTS,
    WRAPPERS,
)
from .trees import Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

LONGEST_TEXT = 2000
DIGITS = "0123456789"
LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Token:
    """`span` is its place in the text, and `word` the whole run of letters that it came from."""

    def __init__(self, text: str, span: tuple[int, int], spaced: bool, word: str = "") -> None:
        self.text, self.span, self.spaced, self.word = text, span, spaced, word or text
        self.is_number = text[0] in DIGITS
        self.is_letter = len(text) == 1 and text.isalpha()


class Scanner:
    """`letters` are those of the question's symbols: "xi" is Greek only where there is a ξ."""

    def __init__(self, text: str, letters: Container[str]) -> None:
        self.text, self.letters, self.at, self.spaced = text, letters, 0, True
        self.tokens: list[Token] = []
        self.unwrapping: list[bool] = []  # for each open brace, whether it belongs to a command such as \text
        self.aligning = [False]  # for each open environment, whether it only lays lines out

    def emit(self, length: int, *texts: str, word: str = "") -> None:
        for text in texts:
            self.tokens.append(Token(text, (self.at, self.at + length), self.spaced, word))
            self.spaced = False
        self.at += length

    def skip(self, length: int) -> None:
        self.at, self.spaced = self.at + length, True

    def run_end(self, start: int, characters: Container[str]) -> int:
        while start < len(self.text) and self.text[start] in characters:
            start += 1
        return start

    def scan(self) -> list[Token]:
        while self.at < len(self.text):
            character = self.text[self.at]
            if self.text.startswith(DOTS, self.at):
                message = "Dots cannot be read. Write every entry out, or type a sum as sum_{i=1}^m."
                raise Unreadable(message, (self.at, self.at + 1))
            if character in DIGITS or (character == "." and self.run_end(self.at + 1, DIGITS) > self.at + 1):
                self.number()
            elif character in LATIN and self.text[self.at + 1 : self.at + 2] not in COMBINING:
                self.word()
            elif character == "\\":
                self.command()
            elif character in SUPERSCRIPTS or character in SUBSCRIPTS:
                self.script(character in SUPERSCRIPTS)
            elif character in "#$`~\u200b\ufeff" or character.isspace() or (character == "&" and self.aligning[-1]):
                self.blank(character)
            else:
                self.sign(character)
        return self.tokens

    def blank(self, character: str) -> None:
        if character == "#":
            self.skip((self.text + "\n").index("\n", self.at) - self.at)
        elif character == "\n":
            self.emit(1, "\n")
            self.spaced = True
        else:
            self.skip(1)

    def number(self) -> None:
        text, end = self.text, self.run_end(self.at, DIGITS)
        if text[end : end + 1] == "." and not text.startswith("..", end):
            end = self.run_end(end + 1, DIGITS)
        if text[end : end + 1] in ("e", "E"):
            start = end + 1 + (text[end + 1 : end + 2] in ("+", "-", "−"))
            end = self.run_end(start, DIGITS) if self.run_end(start, DIGITS) > start else end
        written = text[self.at : end].replace("−", "-").lower().rstrip(".")
        if len(written) > 40 or len(written.partition("e")[2].lstrip("+-0")) > 2:
            raise Unreadable("That number is too long or too large to test.", (self.at, end))
        self.emit(end - self.at, "0" * (written[0] == ".") + written)

    def word(self) -> None:
        word = self.text[self.at : self.run_end(self.at, LATIN)]
        after = self.text[self.at + len(word) : self.at + len(word) + 1]
        is_subscript = bool(self.tokens) and self.tokens[-1].text == "_" and word in ("in", "or")
        if word in MODULES and after == ".":
            self.skip(len(word) + 1)
        elif word == "x" and "x" not in self.letters and self.text[self.at + 1 :].lstrip().startswith("10"):
            self.emit(1, "*")  # 6.3 x 10^-3
        elif word in SUBSCRIPT_WORDS and self.tokens and self.tokens[-1].text in ("_", "{"):
            self.emit(len(word), SUBSCRIPT_WORDS[word])
        elif (whole := KEYWORDS.get(word) or FUNCTIONS.get(word.lower())) and not is_subscript:
            self.emit(len(word), whole, word=word)
        else:
            self.run_of_letters(word)

    def known(self, name: str) -> str:
        letter = GREEK.get(name)
        if letter and (letter in self.letters or letter in "πδ"):
            return letter
        return "" if name == "tr" else FUNCTIONS.get(name, "star" * (name == "star"))

    def run_of_letters(self, word: str) -> None:
        """Split a run such as "Kalpha" or "sqrtT", taking the longest name at each place."""
        rest = word
        while rest:
            heads = [rest[:length] for length in range(min(len(rest), 10), 1, -1)]
            head = next((head for head in heads if self.known(head)), rest[0])
            self.emit(len(head), self.known(head) or head, word=word)
            rest = rest[len(head) :]

    def script(self, raised: bool) -> None:
        characters = SUPERSCRIPTS if raised else SUBSCRIPTS
        end = self.run_end(self.at, characters)
        plain = "".join(characters[character] for character in self.text[self.at : end])
        inside = [plain] if plain.isdigit() else list(plain)
        self.emit(end - self.at, "^" if raised else "_", "{", *inside, "}")

    def sign(self, character: str) -> None:
        pair = self.text[self.at : self.at + 2]
        if len(pair) == 2 and pair in SIGNS:
            self.emit(2, SIGNS[pair])
        elif character in "‖∥":
            self.emit(1, "|", "|")
        elif character in FRACTIONS:
            self.emit(1, "{", FRACTIONS[character][0], "/", FRACTIONS[character][1], "}")
        elif pair[1:] in COMBINING:
            self.emit(2, COMBINING[pair[1]], character)
        elif character in HATTED:
            self.emit(1, "hat", HATTED[character])
        elif pair == "{}":
            self.skip(2)
        elif character in "{}":
            self.brace(character)
        elif character in SIGNS or character in GREEK:
            self.emit(1, SIGNS.get(character, character))
        else:
            raise Unreadable(f"The character “{character}” has no meaning here.", (self.at, self.at + 1))

    def brace(self, character: str) -> None:
        if character == "{":
            self.unwrapping.append(False)
        if character == "}" and self.unwrapping and self.unwrapping.pop():
            self.at += 1
        else:
            self.emit(1, character)

    def command(self) -> None:
        name = self.text[self.at + 1 : self.run_end(self.at + 1, LATIN)]
        length = len(name) + 1
        rest = self.text[self.at + length :]
        if not name:
            self.escape(rest[:1])
        elif name in ("left", "right") and rest.startswith(("|", "\\|")):
            single, double = ("⟦", "⟪") if name == "left" else ("⟧", "⟫")
            self.emit(length + rest.index("|") + 1, single if rest[0] == "|" else double)
        elif name in SILENT:
            self.skip(length + rest.startswith("."))
        elif name in ("begin", "end") and "}" in rest:
            self.environment(name, rest[: rest.index("}") + 1])
        elif name in ("mathbf", "mathbb") and rest.startswith("{1}"):
            self.emit(length + 3, "ones")
        elif name in WRAPPERS or name in ACCENTS:
            self.emit(length, *([ACCENTS[name]] if name in ACCENTS else []))
            if rest.startswith("{"):
                self.unwrapping.append(True)
                self.at += 1
        elif known := GREEK.get(name) or FUNCTIONS.get(name) or COMMANDS.get(name) or KEYWORDS.get(name):
            self.emit(length, known, word=name)
        else:
            raise Unreadable(f"The command “{name}” is not one that can be read.", (self.at, self.at + length))

    def environment(self, command: str, kind: str) -> None:
        if command == "begin":
            self.aligning.append(kind in ALIGNING)
        elif len(self.aligning) > 1:
            self.aligning.pop()
        length = 1 + len(command) + len(kind)
        if (command, kind) == ("begin", "{array}"):  # the alignment of its columns follows
            length += self.text[self.at + length :].find("}") + 1
        if kind in ALIGNING:
            self.skip(length)
        else:
            self.emit(length, command)

    def escape(self, character: str) -> None:
        if character == "\\":
            self.emit(2, "\n")
        elif character == "|":
            self.emit(2, "|", "|")
        elif character in ("{", "}"):
            self.emit(2, character)
        else:  # a space such as \, or a delimiter such as \(
            self.skip(2)


def mark_inner_products(tokens: list[Token]) -> None:
    """In <u, v> the two signs are brackets."""
    for start, token in enumerate(tokens):
        if token.text == "<":
            texts = [later.text for later in tokens[start + 1 : start + 60]]
            end = next((k for k, text in enumerate(texts) if text in RELATIONS or text in ("if", "\n")), 0)
            if end and texts[end] == ">" and "," in texts[:end]:
                token.text, tokens[start + 1 + end].text = "⟨", "⟩"


def joined(tokens: list[Token]) -> list[Token]:
    """Drop each line break that only continues a line, or that stands before a relation."""
    open_ended = ("\n", "+", "-", "/", "·", ",", ";", "(", "[", "{", "begin", "else", *RELATIONS)
    continuing = ["\n", "+", ")", "]", "}", "end", "else", *RELATIONS]
    has_rows = any(token.text in ("if", "begin", "[") for token in tokens)
    kept: list[Token] = []
    for k, token in enumerate(tokens):
        following = tokens[k + 1].text if k + 1 < len(tokens) else "\n"
        subtracts = following == "-" and not has_rows and k + 2 < len(tokens) and tokens[k + 2].spaced
        goes_on = not kept or kept[-1].text in open_ended or following in continuing or subtracts
        if token.text != "\n" or not goes_on:
            kept.append(token)
    return kept


def tidied(tokens: list[Token]) -> list[Token]:
    """Drop a comma or a full stop that ends something, and read w^{*T} as w^* and a transpose."""
    words, kept, k = [*texts(tokens), "end"], [], 0
    while k < len(tokens):
        if words[k : k + 3] == ["^", "{", "*"] and words[k + 3 : k + 5] in (["T", "}"], ["⊤", "}"]):
            kept += [tokens[k], tokens[k + 2], Token("⊤", tokens[k + 3].span, spaced=False)]
            k += 4
        elif words[k] == "_" and words[k - 1] in ("sum", "product") and words[k + 2 : k + 3] == ["="]:  # sum_i=1^m
            braces = [Token(brace, tokens[k].span, spaced=False) for brace in "{}"]
            kept += [tokens[k], braces[0], *tokens[k + 1 : k + 4], braces[1]]
            k += 3
        elif not (words[k] in ("·", ",", ";") and words[k + 1] in (")", "]", "end")):
            kept.append(tokens[k])
        k += 1
    return kept


def tokenise(text: str, letters: Container[str]) -> list[Token]:
    if len(text) > LONGEST_TEXT:
        raise Unreadable(f"That is longer than {LONGEST_TEXT} characters.")
    tokens = tidied(joined(Scanner(text, letters).scan()))
    mark_inner_products(tokens)
    return tokens


def texts(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]


def span_of(tokens: list[Token]) -> tuple[int, int]:
    return tokens[0].span[0], tokens[-1].span[1]


def outermost(tokens: list[Token]) -> list[int]:
    """The positions of the tokens that stand outside all brackets."""
    depth, found = 0, []
    for position, token in enumerate(tokens):
        depth -= token.text in OPENERS
        if depth <= 0:
            found.append(position)
        depth += token.text in CLOSERS
    return found


def split(tokens: list[Token], *separators: str) -> list[list[Token]]:
    cuts = [position for position in outermost(tokens) if tokens[position].text in separators]
    return [tokens[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]
