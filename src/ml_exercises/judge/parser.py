"""Tokens into a tree, by recursive descent. Nothing that is typed is ever executed.

From the loosest binding to the tightest: `listing`, `item` (cases), `sum`, `term`, `factor` (powers), `atom`.
"""

from __future__ import annotations

from . import operators, shapes
from .names import NameReader
from .shapes import Formula
from .spellings import ACCENTS, CLOSERS, FUNCTIONS, RELATIONS
from .tokens import split
from .trees import ONE, TRUE, Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .tokens import Token
    from .trees import Tree
    from .vocabulary import Vocabulary

DEEPEST = 20
OPERATORS = {
    "sum": operators.ranging,
    "product": operators.ranging,
    "grad": operators.gradient,
    "frac": operators.fraction,
    "begin": operators.environment,
}


def is_list(formula: Formula) -> bool:
    return formula.tree[0] == "rows" and ONE in formula.shape


def members(formula: Formula) -> list[Formula]:
    return [Formula(entry) for row in formula.tree[1:] for entry in row[1:]] if is_list(formula) else [formula]


def listed(rows: list[list[Formula]]) -> Formula:
    """A flat list is a column, and a list of lists is a matrix by rows."""
    items = [item for row in rows for item in row]
    if len(items) == 1:
        return items[0]
    if all(is_list(item) for item in items):
        return shapes.matrix([members(item) for item in items])
    if len(rows) == 1:
        return shapes.matrix([[member] for item in items for member in members(item)])
    return shapes.matrix(rows)


def stands_beside(below: Formula, rest: list[Formula], spaced: bool, bracketed: bool) -> bool:
    """Whether the `rest` is plainly no part of a divisor, as in 1/2 x, γ/2||w||^2, 1/(1 + γ) q and 1/N Aα."""
    first = rest[0]
    if below.tree[0] == "number":
        return spaced or bool(first.shape) or (first.tree[0] == "norm" and first.tree[2] == "squared")
    if spaced and bracketed and first.tree[0] != "add":  # but 1/(1 - a) (1 - b) could be one divisor
        return True
    matrices = [factor for factor in rest if factor.shape]
    return bool(matrices) if spaced else matrices == [first]


class Parser(NameReader):
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary) -> None:
        super().__init__(tokens, vocabulary)
        self.depth = 0
        self.bars = 0  # how many | are open within the innermost brackets

    def within(self, tokens: list[Token], read: Callable[[], Any]) -> Any:
        """Read all of these tokens, and then go on from where the parser was."""
        if not tokens:
            raise Unreadable("Something is missing here.", self.span_from(max(self.at - 1, 0)))
        outer = self.tokens, self.at, self.bars
        self.tokens, self.at, self.bars = tokens, 0, 0
        result = read()
        if self.at < len(tokens):
            raise self.unexpected()
        self.tokens, self.at, self.bars = outer
        return result

    def formula_in(self, tokens: list[Token]) -> Formula:
        return self.within(tokens, self.listing)

    def listing(self) -> Formula:
        start, rows, broken = self.at, [[self.item()]], None
        while self.sees(",", "and", ";", "\n"):
            separator = self.advance()
            self.take("and")
            broken = separator if separator.text == "\n" else broken
            if separator.text in ";\n":
                rows.append([])
            rows[-1].append(self.item())
        if broken and all(len(row) == 1 and not is_list(row[0]) for row in rows):
            message = "Start each later line with =, <= or >=. For a list, put commas between the entries."
            raise Unreadable(message, broken.span)
        return self.built(start, listed, rows)

    def item(self) -> Formula:
        """A value, or cases: "a if p else b", or "a if p, b if q, c otherwise"."""
        start, values, conditions = self.at, [self.sum()], []
        while self.take("if") or self.take_all(",", "if"):
            conditions.append(self.condition())
            goes_on = self.take(",", ";", "\n")
            ends = self.take("else", "otherwise")
            if not (goes_on or ends):
                return self.built(start, shapes.cases, values, conditions)
            values.append(self.sum())
            if not (self.sees("if") or (self.sees(",") and self.peek(1).text == "if")):
                if not (ends or self.take("otherwise", "else") or self.take_all(",", "otherwise")):
                    raise self.complaint("Give this case a condition with “if”, or end it with “otherwise”.")
                return self.built(start, shapes.cases, values, [*conditions, TRUE])
        return values[0]

    def condition(self) -> Tree:
        options = [[self.comparison()]]
        while word := self.take("and", "or"):
            if word == "or":
                options.append([])
            options[-1].append(self.comparison())
        trees = [parts[0] if len(parts) == 1 else ["and", *parts] for parts in options]
        return trees[0] if len(trees) == 1 else ["or", *trees]

    def comparison(self) -> Tree:
        start, left = self.at, self.sum()
        links: list[Tree] = []
        while sign := self.take(*(RELATIONS[2:] if links else RELATIONS)):
            right = self.sum()
            links.append(self.built(start, shapes.relation, sign, left, right))
            left = right
        if not links:
            raise Unreadable("This needs to be an equation or an inequality.", self.span_from(start))
        return links[0] if len(links) == 1 else ["and", *links]

    def sum(self) -> Formula:
        start = self.at
        terms: list[Formula] = []
        while (sign := self.take("+", "-")) or not terms:
            is_negative = (sign == "-") != (self.take("-") == "-")
            terms.append(shapes.negate(self.term()) if is_negative else self.term())
        return self.built(start, shapes.add, terms)

    def starts_factor(self) -> bool:
        token = self.peek()
        if token.text == "|":
            return not self.bars
        named = token.text in FUNCTIONS or token.text in ACCENTS or token.text == "ones"
        return token.is_letter or token.is_number or token.text in CLOSERS or named

    def restarts(self, letters: Sequence[str], ahead: int = 0) -> bool:
        """Whether a sum or a product over one of these letters comes next, as in Π_c a_c / Π_c b_c."""
        if not letters or self.peek(ahead).text not in ("sum", "product") or self.peek(ahead + 1).text != "_":
            return False
        return self.peek(ahead + 2 + (self.peek(ahead + 2).text in ("{", "("))).text in letters

    def sees_ones(self, before: Token) -> bool:
        """As in t 1, or 1 1^T. But [2 1] is a list without its commas."""
        is_transposed = self.peek(1).text in ("^", "'", "⊤")
        is_apart = self.sees("1") and self.peek().spaced and self.vocabulary.has_vectors
        return is_apart and (is_transposed or not before.is_number)

    def require_no_number(self, before: Token) -> None:
        if self.peek().is_number and (before.is_number or before.is_letter):
            message = "A number cannot follow directly. Put *, ^, _ or a comma before it."
            if before.is_number:
                message = "Put a comma between the entries of a list, or * between factors."
            raise Unreadable(message, (before.span[0], self.peek().span[1]))

    def juxtaposed(self, closed_by: Sequence[str] = ()) -> list[Formula]:
        factors = [self.signed()]
        while self.starts_factor() and not self.restarts(closed_by):
            before = self.tokens[self.at - 1]
            if self.sees_ones(before):
                self.peek().text, self.peek().is_number = "ones", False
                factors[-1] = self.ones() if factors[-1].tree == ONE else factors[-1]
            self.require_no_number(before)
            factors.append(self.factor())
        return factors

    def term(self, closed_by: Sequence[str] = ()) -> Formula:
        """The body of a sum is a term, which another sum over the same letters closes."""
        start, factors = self.at, self.juxtaposed(closed_by)
        while not self.restarts(closed_by, ahead=1) and (sign := self.take("*", "·", "/")):
            if sign == "/":
                above = self.built(start, shapes.multiply, factors)
                below, rest = self.divisor()
                factors = [self.built(start, shapes.divide, above, below), *rest]
                continue
            following = self.juxtaposed(closed_by)
            sides = [self.built(start, shapes.multiply, side) for side in (factors, following) if sign == "·"]
            is_dot_product = sides and sides[0].is_column and sides[1].is_column
            factors = [self.built(start, shapes.inner, *sides)] if is_dot_product else factors + following
        return self.built(start, shapes.multiply, factors)

    def divisor(self) -> tuple[Formula, list[Formula]]:
        """What follows a slash, and any factors beside it that cannot be meant as part of it."""
        slash, below = self.at - 1, self.signed()
        if not self.starts_factor():
            return below, []
        before, following = self.peek(-1), self.peek()
        if before.is_number:
            self.require_no_number(before)
        rest = self.juxtaposed()
        bracketed = (self.tokens[slash + 1].text, before.text) == ("(", ")")
        if not (following.text == "sum" or stands_beside(below, rest, following.spaced, bracketed)):
            message = "It is not clear how much lies below the line. Use brackets: a/(bc), or (a/b)c."
            raise Unreadable(message, self.span_from(slash))
        return below, rest

    def signed(self) -> Formula:
        return shapes.negate(self.factor()) if self.take("-") else self.factor()

    def go_deeper(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.complaint(f"That is nested more than {DEEPEST} deep.")

    def factor(self) -> Formula:
        self.go_deeper()
        start, formula = self.at, self.atom()
        while self.sees("^", "'", "⊤", "_") or (formula.shape and self.touches("[") and self.is_subscript_bracket()):
            if self.take("'", "⊤") or self.takes_transpose(formula):
                formula = self.transposed(formula, start)
            elif self.takes_positive_part():
                formula = self.built(start, operators.applied, "relu", [formula])
            elif self.take("^"):
                formula = self.raised(formula, start)
            else:
                self.take("_")
                formula = self.entry(formula, self.subscripts(1 if ONE in (formula.shape or [ONE]) else 2), start)
        self.depth -= 1
        return formula

    def takes_positive_part(self) -> bool:
        """(a)_+ or (a)^+, but not a^+2."""
        if self.peek(1).text == "+" and self.peek(2).spaced and self.take_all("^", "+"):
            return True
        return self.take_all("_", "+") or self.take_all("_", "{", "+", "}") or self.take_all("^", "{", "+", "}")

    def takes_transpose(self, base: Formula) -> bool:
        """^T is a power only of a number, and only where T is a symbol."""
        letters = [letter for letter in "Tt" if base.shape or (letter,) not in self.vocabulary.by_base]
        return any(self.take_all("^", mark) or self.take_all("^", "{", mark, "}") for mark in ["⊤", *letters])

    def transposed(self, formula: Formula, start: int) -> Formula:
        if formula.tree == ["number", "11"]:
            return shapes.multiply([self.ones(), shapes.transpose(self.ones())])
        if formula.tree == ONE:
            formula = self.ones()
        if formula.shape is None and formula.tree[0] != "scalar":
            raise Unreadable("This is a number, so it has no transpose.", self.span_from(start))
        return shapes.transpose(formula)

    def ones(self) -> Formula:
        return Formula(["ones", self.vocabulary.open_size, ONE], [self.vocabulary.open_size, ONE])

    def exponent(self, in_tower: bool = False) -> Formula:
        """A tower such as 2^2^n is read from the top, and the minus of e^-x^2 comes last."""
        start, sign = self.at, self.take("-", "+")
        formula = self.atom()
        if in_tower and self.take("^"):
            self.go_deeper()
            formula = self.built(start, shapes.power, formula, self.exponent(in_tower))
            self.depth -= 1
            if self.touches("/"):  # e^-x^2/2
                raise self.unclear_exponent(start)
        return shapes.negate(formula) if sign == "-" else formula

    def unclear_exponent(self, start: int) -> Unreadable:
        self.advance()
        return Unreadable("It is not clear where the exponent ends. Put it in brackets.", self.span_from(start))

    def raised(self, base: Formula, start: int) -> Formula:
        exponent = self.exponent(in_tower=not base.shape)
        is_bare = self.peek(-1).text not in (")", "}", "]")
        is_root = exponent.tree == ONE and self.sees("/")  # T^1/2
        runs_on = not self.peek().spaced and (self.peek().is_letter or self.sees("("))
        is_numeral = exponent.tree[0] == "number" or exponent.tree == ["negate", ONE]
        ends_plainly = base.shape or (is_numeral and base.tree[0] not in ("constant", "number"))  # R^2B, but not e^2z
        if is_bare and (is_root or (runs_on and not ends_plainly)):
            raise self.unclear_exponent(start)
        return self.built(start, shapes.power, base, exponent)

    def atom(self) -> Formula:
        token = self.peek()
        if token.is_number:
            return Formula(["number" if self.advance().text.isdigit() else "decimal", token.text])
        if token.text in OPERATORS:
            return OPERATORS[token.text](self)
        if token.text in FUNCTIONS:
            return operators.function(self)
        if token.text in CLOSERS or token.text == "|":
            return self.bracketed()
        if operators.is_differential(self, token) and (self.peek(1).text, self.peek(2).text) == ("/", "d"):
            return operators.derivative(self)
        if token.is_letter or token.text in ACCENTS:
            return self.name()
        if self.take("ones"):
            if self.touches("("):
                raise self.complaint("Type ones without a size, which is found from what stands beside it.")
            return self.ones()
        raise self.unexpected()

    def bracketed(self) -> Formula:
        start, kind = self.at, self.peek().text
        if kind == "|":
            return self.barred()
        inside = self.enclosed()
        if kind == "⟨":
            pair = [self.formula_in(part) for part in split(inside, ",")]
            return self.built(start, operators.applied, "inner", pair)
        formula = self.formula_in(inside)
        if kind in ("⌊", "⌈"):
            return self.built(start, shapes.call, "floor" if kind == "⌊" else "ceil", [formula])
        return self.norm(formula, start, doubled=kind == "⟪") if kind in ("⟪", "⟦") else formula

    def barred(self) -> Formula:
        """||v|| is read as two pairs of bars, which also makes sense of ||a| - 1|."""
        start, opener = self.at, self.advance()
        self.bars += 1
        formula = self.sum()
        self.bars -= 1
        self.close(opener)
        doubled = start > 0 and self.tokens[start - 1].text == "|" and self.sees("|")
        return self.norm(formula, start, doubled)

    def norm(self, formula: Formula, start: int, doubled: bool) -> Formula:
        if formula.shape and ONE not in formula.shape and not doubled:
            raise Unreadable("For a matrix, type ||A|| or det(A).", self.span_from(start))
        formula = shapes.norm(formula)
        if formula.tree[0] != "norm":
            return formula
        is_squared = self.take_all("^", "2", "_") or self.take_all("^", "{", "2", "}", "_")
        if not (is_squared or self.take("_")):
            return formula
        kind = next((kind for kind in "12F" if self.take(kind) or self.take_all("{", kind, "}")), "")
        if not kind:
            raise self.complaint("The norms that can be read are ||v||, ||v||_1 and ||A||_F.")
        formula = Formula(["norm", formula.tree[1], "1" if kind == "1" else "2"])
        return shapes.squared_norm(formula) if is_squared else formula
