"""How a question's symbols are spelt. A symbol is typed as it prints, so its spelling comes from its LaTeX."""

from __future__ import annotations

from .shapes import OPEN
from .spellings import GREEK
from .tokens import texts, tokenise
from .trees import ONE, Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .trees import Symbols, Tree


class Spelling:
    """Token texts: the `base`, a subscript that is part of the name, as in w_u, and a `mark`, as in w^*."""

    def __init__(self, key: str, tex: str) -> None:
        parts: dict[str, list[str]] = {"": [], "_": [], "^": []}
        current = ""
        for text in texts(tokenise(tex, GREEK)):
            if text in parts:
                current = text
            elif text not in "{}":
                parts["^" if text == "'" else current].append("*" if text == "star" else text)
        self.key, self.base, self.subscript, self.mark = key, tuple(parts[""]), parts["_"], parts["^"]

    def typed(self, base: tuple[str, ...]) -> str:
        subscript, mark = "".join(self.subscript), "".join(self.mark)
        if len(self.mark) > 1:
            mark = "{" + mark + "}"
        name = " ".join(base) if base[0] in ("cal", "hat", "bar", "tilde") else "".join(base)
        return name.replace("cal ", "\\mathcal ") + "_" * bool(subscript) + subscript + "^" * bool(mark) + mark


class Vocabulary:
    def __init__(self, symbols: Symbols, shape: list[Tree] | None = None) -> None:
        self.symbols = symbols
        self.by_base: dict[tuple[str, ...], list[Spelling]] = {}
        self.typed: dict[str, str] = {}  # the shortest way to type each symbol
        for key, symbol in symbols.items():
            try:
                spelling = Spelling(key, symbol["tex"])
            except Unreadable:  # only a sympy expression can name this one
                continue
            if spelling.base:
                self.by_base.setdefault(spelling.base, []).append(spelling)
        for base, spellings in list(self.by_base.items()):
            plain = base[1:] if base[0] == "cal" and base[1:] not in self.by_base else base
            self.by_base[plain] = spellings
            for spelling in spellings:
                self.typed[spelling.key] = spelling.typed(plain)
        self.letters = {text for base in self.by_base for text in base}
        shapes = [shape, *[symbol["shape"] for symbol in symbols.values()]]
        self.open_size, self.has_vectors = self.only_size(shapes), any(shapes)

    @staticmethod
    def only_size(shapes: list[list[Tree] | None]) -> Tree:
        """The size of a bare I: the question's only size, if it has just one."""
        sizes = [size for shape in shapes if shape for size in shape if size != ONE]
        return sizes[0] if sizes and sizes.count(sizes[0]) == len(sizes) else OPEN

    def as_used(self, key: str) -> str:
        symbol = self.symbols[key]
        places = symbol["letters"]
        if symbol["function"]:
            return f"{self.typed[key]}(…)"
        return self.typed[key] + "_" * (bool(places) and "_" not in self.typed[key]) + places

    def listed(self) -> str:
        names = ", ".join(self.as_used(key) for key in self.typed)
        return f"You can use {names}." if names else "The answer needs numbers only."
