"""The arguments of `derive`, read into named parts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy as sp

from ..prover.objects import DerivationError

RELATIONS = {sp.Eq: "=", sp.Le: r"\le", sp.Lt: "<", sp.Ge: r"\ge", sp.Gt: ">", sp.Ne: r"\ne"}
Sizes = Mapping[sp.Symbol, Iterable[int]] | Iterable[int]


@dataclass(frozen=True)
class Step:
    number: int
    before: sp.Basic
    relation: type[sp.Rel]
    after: sp.Basic
    reason: str

    @property
    def title(self) -> str:
        return f"Step {self.number} ({self.reason})"

    @property
    def claim(self) -> sp.Rel:
        return self.relation(self.before, self.after, evaluate=False)


def read_line(line: Any) -> sp.Basic:
    formula = sp.sympify(line, strict=True)
    if not isinstance(formula, sp.Expr):
        raise DerivationError(f"A line of a chain is a scalar, a vector or a matrix, and {line} is none of these.")
    return formula


def read_step(number: int, before: sp.Basic, step: Any) -> Step:
    match step:
        case (line, str(reason)):
            return Step(number, before, sp.Eq, read_line(line), reason)
        case (type() as relation, line, str(reason)) if relation in RELATIONS:
            return Step(number, before, relation, read_line(line), reason)
    raise DerivationError(f'Step {number} must be (expression, "reason") or (sp.Le, expression, "reason").')


def read_steps(start: Any, written: Sequence[Any]) -> list[Step]:
    first, *others = written or [None]
    steps = [read_step(1, read_line(start), first)]
    for number, step in enumerate(others, 2):
        steps.append(read_step(number, steps[-1].after, step))
    return steps


def read_sizes(sizes: Sizes, every_size: Sequence[sp.Symbol]) -> dict[sp.Symbol, list[int]]:
    """The values listed for each symbol. A plain list stands for every size."""
    if not isinstance(sizes, Mapping):
        sizes = dict.fromkeys(every_size, list(sizes))
    listed = {symbol: list(sizes[symbol]) for symbol in sp.ordered(sizes)}
    for symbol, values in listed.items():
        if not values:
            raise DerivationError(f"`sizes` lists no size for {symbol}.")
        if not isinstance(symbol, sp.Symbol) or not all(sp.sympify(value, strict=True).is_Integer for value in values):
            raise DerivationError(f"`sizes` takes a symbol and whole numbers, and not {symbol} and {values}.")
    return listed
