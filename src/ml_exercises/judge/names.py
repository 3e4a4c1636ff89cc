"""Reads one symbol with its subscripts. The symbols' types decide what x1, w_u, θ_+m and γ(n) mean."""

from __future__ import annotations

from . import shapes
from .cursor import Cursor, quoted
from .shapes import Formula
from .tokens import Token, split, texts
from .trees import ONE, Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .trees import Tree
    from .vocabulary import Spelling, Vocabulary


class UnknownName(Unreadable):
    pass


class Index:
    """The index of a sum that is being read. Its letter may be left out, and its range found from its use."""

    def __init__(self, letter: str) -> None:
        self.letter = letter
        self.last: Tree | None = None


class NameReader(Cursor):
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary) -> None:
        super().__init__(tokens)
        self.vocabulary, self.symbols = vocabulary, vocabulary.symbols
        self.indices: list[Index] = []
        self.ended: list[str] = []  # the letters of sums that have been read to their end

    def formula_in(self, tokens: list[Token]) -> Formula:
        raise NotImplementedError

    def index_called(self, letter: str) -> Index | None:
        return next((index for index in self.indices[::-1] if index.letter == letter), None)

    def counts(self, token: Token) -> bool:
        """Whether the token alone is a whole number, and so could be a subscript."""
        spellings = self.vocabulary.by_base.get((token.text,), [])
        whole = any(self.symbols[s.key]["whole"] and not s.subscript for s in spellings)
        return token.is_number or whole or self.index_called(token.text) is not None

    def name(self) -> Formula:
        start, letter = self.at, self.peek().text
        if self.index_called(letter) and not (self.peek(1).text == "_" and (letter,) in self.vocabulary.by_base):
            return Formula(["name", "_" + self.advance().text])
        bases = [base for base in self.vocabulary.by_base if base[0] == letter and not self.is_exponential(base)]
        base = next((base for base in sorted(bases, key=len)[::-1] if self.take_all(*base)), None)
        if base and (formula := self.symbol(self.vocabulary.by_base[base], start)):
            return formula
        self.at = start
        return self.built_in()

    def is_exponential(self, base: tuple[str, ...]) -> bool:
        """Beside unit vectors e_n, a bare e is still Euler's number."""
        needs_subscript = all(s.subscript or self.symbols[s.key]["arity"] for s in self.vocabulary.by_base[base])
        return base == ("e",) and needs_subscript and self.peek(1).text == "^"

    def built_in(self) -> Formula:
        start, token = self.at, self.advance()
        if token.text in ("π", "e") and not self.sees("_"):
            return Formula(["constant", "pi" if token.text == "π" else "e"])
        if token.text == "I":
            is_sized = self.take("_") or (self.touches("(") and self.counts(self.peek(1)) and self.peek(2).text == ")")
            size = self.size(self.subscripts(1)[0].tree) if is_sized else self.vocabulary.open_size
            return Formula(["identity", size], [size, size])
        if token.text == "δ" and self.take("_") and len(pair := self.subscripts(2)) == 2:
            return self.built(start, shapes.call, "delta", pair)
        if token.text in self.ended:
            message = f"“{token.text}” stands outside its sum, which ends at the next + or -. Use brackets."
            raise Unreadable(message, token.span)
        subscript = "_…" if self.peek().text == "_" else ""
        name = quoted(token)[:-1] + subscript + "”"
        raise UnknownName(f"{name} is not a symbol of this question. {self.vocabulary.listed()}", token.span)

    def size(self, tree: Tree) -> Tree:
        """A size as shapes hold it, which is with its definition written out."""
        definition = self.symbols.get(tree[1], {}).get("definition") if tree[0] == "name" else None
        return definition["body"] if definition else tree

    def symbol(self, spellings: list[Spelling], start: int) -> Formula | None:
        marked = self.marked(spellings)
        spellings = marked or spellings
        before = self.at
        inside, braced = self.subscript_ahead(spellings)
        fitting = [s for s in spellings if texts(inside[: len(s.subscript)]) == s.subscript]
        length = max([len(s.subscript) for s in fitting], default=0)
        fitting = [s for s in fitting if len(s.subscript) == length]
        if not fitting:
            return None
        symbol = self.symbols[fitting[0].key]
        if not length and (symbol["function"] or not (symbol["arity"] or symbol["shape"])):
            self.at, inside = before, []
        elif not braced:
            inside = inside[: length + self.places_in_run(inside[length:], symbol, first=not length)]
            self.at = self.at + len(inside) if inside else before
        chosen = fitting if marked else self.marked(fitting) or [s for s in fitting if not s.mark]
        rest = inside[length + (texts(inside[length : length + 1]) == [","]) :]
        return self.applied(chosen[0].key, rest, start) if chosen else None

    def marked(self, spellings: list[Spelling]) -> list[Spelling]:
        """Take a mark such as the star of w*, and return the spellings that have it."""
        for mark in [spelling.mark for spelling in spellings if spelling.mark]:
            forms = [["^", *mark], ["^", "{", *mark, "}"]]
            if mark == ["*"]:
                forms += [["^", "star"], ["^", "{", "star", "}"], ["_", "star"], ["star"]]
            after = self.peek(1)
            multiplies = after.is_letter or after.is_number or after.text in ("(", "[", "sqrt", "log", "exp")
            is_plain_too = any(not spelling.mark for spelling in spellings)
            if mark == ["'"] or (self.touches("*") and not (multiplies and is_plain_too)):
                forms.append(mark)
            if any(self.take_all(*form) for form in forms):
                return [spelling for spelling in spellings if spelling.mark == mark]
        return []

    def subscript_ahead(self, spellings: list[Spelling]) -> tuple[list[Token], bool]:
        """The tokens of a subscript, and whether brackets held them. Only then have they been taken."""
        if self.take("_"):
            return (self.enclosed(), True) if self.sees("{", "(", "[") else (self.run(), False)
        if self.touches("[") and self.is_subscript_bracket():
            return self.enclosed(), True
        token, bare = self.peek(), [self.symbols[s.key] for s in spellings if not s.subscript]
        if self.touches("+", "-") and not bare:  # θ+m
            return self.run(), False
        if token.spaced or not (token.is_letter or token.is_number):
            return [], False
        is_a_symbol = (token.text,) in self.vocabulary.by_base or self.index_called(token.text)
        is_product = token.is_letter and is_a_symbol and any(not symbol["arity"] for symbol in bare)
        return ([] if is_product else self.run()), False

    def is_subscript_bracket(self) -> bool:
        """In γ[Aα]_n and in K[α - y] the bracket is a factor."""
        start, inside = self.at, self.enclosed()
        has_own_subscript, self.at = self.sees("_"), start
        return not has_own_subscript and not any(self.is_vector(token) for token in inside)

    def is_vector(self, token: Token) -> bool:
        spellings = self.vocabulary.by_base.get((token.text,), [])
        return any(self.symbols[s.key]["shape"] for s in spellings) and not self.counts(token)

    def places_in_run(self, run: list[Token], symbol: dict, first: bool) -> int:
        axes = sum(size != ONE for size in symbol["shape"] or [])
        taken = symbol["arity"] or int(first and self.tokens[self.at - 1].text == "_")
        while taken < min(len(run), symbol["arity"] + axes) and self.counts(run[taken]):
            taken += 1
        return taken

    def subscripts(self, wanted: int) -> list[Formula]:
        """The subscripts that follow an underscore, which has been taken."""
        if self.sees("{", "(", "["):
            return self.places(self.enclosed(), wanted)
        run = self.run()[:wanted]
        if not run:
            raise self.complaint("A subscript must follow the underscore.")
        self.at += len(run)
        return self.places(run, wanted)

    def places(self, tokens: list[Token], wanted: int) -> list[Formula]:
        """Subscripts are divided by commas. Where several are wanted, "ij" and "12" need none."""
        parts = split(tokens, ",") if tokens else []
        if len(parts) == 1 and wanted > 1:
            if len(tokens) == 1 and len(tokens[0].text) == wanted and tokens[0].text.isdigit():
                parts = [[Token(digit, tokens[0].span, spaced=False)] for digit in tokens[0].text]
            elif all(token.is_letter or token.is_number for token in tokens):
                parts = [[token] for token in tokens]
        for part in parts:
            unnamed = self.index_called("")
            if unnamed and len(part) == 1 and part[0].is_letter and not self.index_called(part[0].text):
                unnamed.letter = part[0].text
        return [self.formula_in(part) for part in parts]

    def note_ranges(self, places: list[Formula], lasts: list[Tree | None]) -> None:
        for place, last in zip(places, lasts, strict=False):
            is_index = place.tree[0] == "name" and place.tree[1] not in self.symbols
            if is_index and (index := self.index_called(place.tree[1][1:])):
                index.last = index.last or last

    def entry(self, formula: Formula, places: list[Formula], start: int) -> Formula:
        self.note_ranges(places, [size for size in formula.shape or [] if size != ONE or len(places) == 2])
        return self.built(start, shapes.entry, formula, places)

    def applied(self, key: str, subscript: list[Token], start: int) -> Formula:
        symbol = self.symbols[key]
        arity, axes = symbol["arity"], sum(size != ONE for size in symbol["shape"] or [])
        if not subscript and self.stands_as_vector(symbol, start):
            last = self.size(symbol["ranges"][0])
            return Formula(["column", "_i", ONE, last, ["name", key, ["name", "_i"]]], [last, ONE])
        places = self.places(subscript, arity + axes)
        primed = symbol["function"] and arity == 1 and "definition" in symbol and self.take_prime()
        while len(places) < arity:
            if not (self.take("_") or self.sees("(", "[", "{")):
                usage = self.vocabulary.as_used(key)
                raise Unreadable(f"Something is missing here: type it as in {usage}.", self.span_from(start))
            places += self.subscripts(1 if symbol["function"] else arity - len(places))
        arguments = [self.argument(place, symbol, start) for place in places[:arity]]
        self.note_ranges(places, symbol["ranges"])
        formula = Formula(["name", key, *arguments], symbol["shape"])
        if primed:
            return Formula(["prime", ["name", key, self.built(start, shapes.scalar, places[0], "Its argument")]])
        is_written_as_call = self.touches("(") and self.counts(self.peek(1)) and self.peek(2).text == ")"
        if formula.is_column and is_written_as_call and len(places) == arity:  # γ(n)
            places += self.subscripts(1)
        return self.entry(formula, places[arity:], start) if places[arity:] else formula

    def stands_as_vector(self, symbol: dict, start: int) -> bool:
        """Whether the numbers α_i are meant all together, as in α^T y."""
        if symbol["arity"] != 1 or symbol["shape"] or symbol["function"] or not symbol["ranges"][0]:
            return False
        before = [text for text in texts(self.tokens[max(start - 2, 0) : start]) if text != "}"]
        after = [text for text in texts(self.tokens[self.at : self.at + 3]) if text not in "^{"]
        return not self.sees("_", "[") and any(text in ("T", "⊤", "'", "·") for text in before[-1:] + after[:1])

    def take_prime(self) -> bool:
        return self.take_all("'") or self.take_all("^", "'") or self.take_all("^", "{", "'", "}")

    def argument(self, place: Formula, symbol: dict, start: int) -> Tree:
        takes_vectors = symbol.get("definition", {}).get("of_vectors")
        return place.tree if takes_vectors else self.built(start, shapes.scalar, place, "A subscript or an argument")
