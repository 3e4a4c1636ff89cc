"""A place in a list of tokens, and complaints that point to it."""

from __future__ import annotations

from .spellings import CLOSERS, OPENERS
from .tokens import Token
from .trees import Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

AS_TYPED = {"⟪": "||", "⟫": "||", "⟦": "|", "⟧": "|", "\n": "a new line", "log": "ln", "⊤": "^T"}


def quoted(token: Token) -> str:
    return f"“{AS_TYPED.get(token.text, token.word)}”"


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.at = tokens, 0

    def peek(self, ahead: int = 0) -> Token:
        if self.at + ahead < len(self.tokens):
            return self.tokens[self.at + ahead]
        return Token("the end", self.tokens[-1].span if self.tokens else (0, 0), spaced=True)

    def sees(self, *texts: str) -> bool:
        return self.at < len(self.tokens) and self.tokens[self.at].text in texts

    def touches(self, *texts: str) -> bool:
        return self.sees(*texts) and not self.peek().spaced

    def advance(self) -> Token:
        token = self.peek()
        self.at += 1
        return token

    def take(self, *texts: str) -> str:
        return self.advance().text if self.sees(*texts) else ""

    def take_all(self, *texts: str) -> bool:
        """Take exactly this sequence, or nothing."""
        found = [token.text for token in self.tokens[self.at : self.at + len(texts)]] == list(texts)
        self.at += len(texts) * found
        return found

    def span_from(self, start: int) -> tuple[int, int]:
        first, last = (self.tokens[min(max(k, start), len(self.tokens) - 1)] for k in (start, self.at - 1))
        return first.span[0], last.span[1]

    def complaint(self, message: str) -> Unreadable:
        return Unreadable(message, self.peek().span)

    def unexpected(self) -> Unreadable:
        token = self.peek()
        if self.at >= len(self.tokens):
            return self.complaint("It stops short: something is missing at the end.")
        if token.text in OPENERS:
            return self.complaint(f"This {quoted(token)} closes nothing, or something is missing before it.")
        return self.complaint(f"Something is missing before {quoted(token)}, or it does not belong here.")

    def close(self, opener: Token) -> None:
        if not self.take(CLOSERS.get(opener.text, "|")):
            if self.at >= len(self.tokens) or self.peek().text in OPENERS:
                raise Unreadable(f"This {quoted(opener)} is not closed by its partner.", opener.span)
            raise self.unexpected()

    def enclosed(self) -> list[Token]:
        """The tokens between the bracket that comes next and its partner."""
        opener, start, depth = self.advance(), self.at, 0
        while self.at < len(self.tokens) and (depth or self.peek().text not in OPENERS):
            text = self.advance().text
            depth += (text in CLOSERS) - (text in OPENERS)
        self.close(opener)
        if self.at == start + 1:
            raise Unreadable("There is nothing inside these brackets.", self.span_from(start - 1))
        return self.tokens[start : self.at - 1]

    def run(self) -> list[Token]:
        """The letters and digits ahead that no space divides, as far as they could be one subscript."""
        run = [self.peek()] if self.peek().is_letter or self.peek().is_number or self.sees("+", "-") else []
        while run and not (token := self.peek(len(run))).spaced and (token.is_letter or token.is_number):
            if self.peek(len(run) + 1).text == "_":
                break
            run.append(token)
        return run

    def subscript(self) -> list[Token]:
        """Take what follows an underscore."""
        if self.sees("{", "("):
            return self.enclosed()
        run = self.run()
        self.at += len(run)
        return run

    def built(self, start: int, build: Callable[..., Any], *parts: Any) -> Any:
        """What `build` makes of the parts. If they do not fit, the fault lies in the text from `start` to here."""
        try:
            return build(*parts)
        except Unreadable as fault:
            raise Unreadable(str(fault), fault.span or self.span_from(start)) from None
