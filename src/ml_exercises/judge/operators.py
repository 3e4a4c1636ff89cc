"""Reads the things that have a name: functions, sums, fractions, derivatives and LaTeX's environments."""

from __future__ import annotations

from . import shapes
from .names import Index
from .shapes import Formula
from .spellings import RELATIONS
from .tokens import Token, outermost, split, texts
from .trees import ONE, ZERO, Unreadable, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .parser import Parser

MINUS_ONE = Formula(["negate", ONE])
OF_ONE = {
    "abs": shapes.norm,
    "norm": shapes.norm,
    "squarednorm": shapes.squared_norm,
    "trace": shapes.trace,
    "det": shapes.determinant,
    "transpose": shapes.transpose,
    "inv": lambda formula: shapes.power(formula, MINUS_ONE),
    "relu": lambda formula: shapes.call("max", [Formula(ZERO), formula]),
    "cases": lambda formula: formula,
}
OF_TWO = {"inner": shapes.inner, "rational": shapes.divide}


def applied(name: str, arguments: list[Formula]) -> Formula:
    count = 2 if name in OF_TWO else 1
    if name in ("max", "min"):
        if len(arguments) < 2:
            raise Unreadable(f"{name} takes two numbers or more, as in {name}(0, a).")
    elif len(arguments) != count:
        raise Unreadable(f"That function takes {['one thing', 'two things'][count - 1]}, not {len(arguments)}.")
    if name in OF_TWO:
        return OF_TWO[name](arguments[0], arguments[1])
    return OF_ONE[name](arguments[0]) if name in OF_ONE else shapes.call(name, arguments)


def arguments_of(parser: Parser, name: Token) -> list[Formula]:
    if parser.sees("(", "[", "{"):
        inside = parser.enclosed()
        while inside[0].text == "(" and inside[-1].text == ")" and len(split(inside[1:-1], ",")) > 1:
            if name.text not in ("max", "min") or len(split(inside, ",")) > 1:
                break
            inside = inside[1:-1]  # sympy prints \max{\left(a, b\right)}
        parts = [inside] if name.text == "cases" else split(inside, ",")
        return [parser.formula_in(part) for part in parts]
    start, argument = parser.at, parser.factor()
    if parser.peek().is_letter or parser.peek().is_number or parser.sees("("):
        message = f"It is not clear how far {name.word} reaches. Put what it takes in brackets."
        raise Unreadable(message, (name.span[0], parser.peek().span[1]))
    if parser.sees("/") and name.text != "sqrt" and not parser.peek().spaced:
        raise Unreadable(f"Put what {name.word} takes in brackets.", parser.span_from(start))
    return [argument]


def function(parser: Parser) -> Formula:
    start, name = parser.at, parser.advance()
    base = parser.subscripts(1)[0] if name.text == "log" and parser.take("_") else None
    is_root = name.text == "sqrt" and parser.sees("[") and parser.peek(3).text == "{"
    degree = parser.formula_in(parser.enclosed()) if is_root else None
    exponent = parser.exponent() if parser.take("^") else None
    if exponent and exponent.tree[0] != "number":
        raise Unreadable("Put this power after the brackets.", parser.span_from(start))
    arguments = arguments_of(parser, name)
    result = parser.built(start, applied, name.text, arguments)
    if degree:
        result = shapes.power(arguments[0], parser.built(start, shapes.divide, Formula(ONE), degree))
    if base:
        result = shapes.divide(result, parser.built(start, shapes.call, "log", [base]))
    return parser.built(start, shapes.power, result, exponent) if exponent else result


def limits(parser: Parser) -> tuple[list[str], Formula, Formula | None]:
    """The letters below a sum, its first value and its last. What is left out is found from the body."""
    below = parser.subscript() if parser.take("_") else []
    first = Formula(ONE)
    if cuts := [k for k, token in enumerate(below) if token.text in ("=", ">=", ">")]:
        cut = cuts[0]
        first = parser.formula_in(below[cut + 1 :])
        if below[cut].text == ">":
            first = parser.built(parser.at - 1, shapes.add, [first, Formula(ONE)])
        below = below[:cut]
    letters = [token for token in below if token.text != ","]
    if not all(token.is_letter for token in letters):
        raise Unreadable("Type a sum as sum_i, or as sum_{i=1}^m.", below[0].span)
    return texts(letters) or [""], first, parser.exponent() if parser.take("^") else None


def ranging(parser: Parser) -> Formula:
    start, kind = parser.at, parser.advance().text
    letters, first, last = limits(parser)
    indices = [Index(letter) for letter in letters]
    parser.indices += indices
    is_a_call = letters == [""] and parser.sees("(")
    body = parser.formula_in(parser.enclosed()) if is_a_call else parser.term(closed_by=letters)
    del parser.indices[-len(indices) :]
    parser.ended += [index.letter for index in indices]
    if is_a_call and body.tree[0] == "rows":
        raise Unreadable("Type a sum as sum_i, or as sum_{i=1}^m.", parser.span_from(start))
    for index in indices[::-1]:
        if not index.letter or not (last or index.last):
            message = "It is not clear what this runs over. Give the range, as in sum_{i=1}^m."
            raise Unreadable(message, parser.tokens[start].span)
        end = last or Formula(index.last or ONE)
        body = parser.built(start, shapes.ranging, kind, "_" + index.letter, first, end, body)
    return body


def differentiated(parser: Parser, start: int, variable: Formula, times: int) -> Formula:
    result = parser.term()
    for _ in range(times):
        result = parser.built(start, shapes.slope, result, variable)
    return result


def take_square(parser: Parser) -> bool:
    return parser.take_all("^", "2") or parser.take_all("^", "{", "2", "}")


def gradient(parser: Parser) -> Formula:
    start, _ = parser.at, parser.advance()
    twice = take_square(parser)
    if not parser.take("_"):
        raise Unreadable("Name the variable, as in ∇_x.", parser.span_from(start))
    [variable, *_] = parser.subscripts(1)
    return differentiated(parser, start, variable, 2 if take_square(parser) or twice else 1)


def is_differential(parser: Parser, token: Token) -> bool:
    return token.text == "d" and (token.word == "partial" or ("d",) not in parser.vocabulary.by_base)


def derivative(parser: Parser) -> Formula:
    """d/dz, which the parser has seen coming."""
    start = parser.at
    parser.at += 3
    return differentiated(parser, start, parser.name(), 1)


def fraction(parser: Parser) -> Formula:
    start, _ = parser.at, parser.advance()
    if len(digits := parser.peek().text) == 2 and digits.isdigit():  # \frac12
        parser.advance()
        return shapes.divide(Formula(number(int(digits[0]))), Formula(number(int(digits[1]))))
    above, below = [parser.enclosed() if parser.sees("{") else [parser.advance()] for _ in range(2)]
    mark = [token for token in above if token.text not in "{}"]
    if texts(mark) in (["d"], ["d", "^", "2"]) and is_differential(parser, mark[0]) and below[0].text == "d":
        variable = parser.formula_in(below[1:])
        if len(mark) == 1:
            return differentiated(parser, start, variable, 1)
        if variable.tree[0] == "power" and variable.tree[2] == number(2):
            return differentiated(parser, start, Formula(variable.tree[1]), 2)
    return parser.built(start, shapes.divide, parser.formula_in(above), parser.formula_in(below))


def as_cases(tokens: list[Token]) -> list[Token]:
    """An ampersand means "if", unless a word follows it."""
    kept, tabs = [], [k for k in outermost(tokens) if tokens[k].text == "&"]
    for k, token in enumerate(tokens):
        if k not in tabs:
            kept.append(token)
        elif texts(tokens[k + 1 : k + 2]) not in (["if"], ["otherwise"], ["else"]):
            kept.append(Token("if", token.span, spaced=True))
    return kept


def environment(parser: Parser) -> Formula:
    """Cases or a matrix, in LaTeX."""
    start, inside = parser.at, parser.enclosed()
    rows = [row for row in split(inside, "\n") if row]
    if any(inside[k].text in RELATIONS for k in outermost(inside)):
        return parser.formula_in(as_cases(inside))
    cells = [[parser.formula_in(cell) for cell in split(row, "&")] for row in rows]
    if not cells:
        raise Unreadable("This matrix is empty.", parser.span_from(start))
    return parser.built(start, shapes.matrix, cells)
