"""What a proof is about: claims, hypotheses, and the definitions that they use."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy as sp

from .names import NAMED, RANGING, address, declared_sign, free_uses, name_of, outer_range, parts
from .objects import DerivationError, Entry, ForAll, Gradient


@dataclass(frozen=True)
class Definition:
    key: sp.Basic
    body: sp.Basic

    @property
    def parameters(self) -> tuple[sp.Basic, ...]:
        return address(self.key)[1]

    @property
    def bound(self) -> frozenset[str]:
        return frozenset(map(name_of, self.parameters))


def read_definitions(where: Mapping[sp.Basic, Any]) -> dict[str, Definition]:
    definitions: dict[str, Definition] = {}
    for key, body in where.items():
        if not isinstance(key, (*NAMED, Entry)) or not name_of(key):
            raise DerivationError(f"{key} cannot be defined: a key is a symbol, a[i], f(z) or an Entry of a symbol.")
        definition = Definition(key, sp.sympify(body, strict=True))
        plain = all(isinstance(parameter, sp.Symbol | sp.MatrixSymbol) for parameter in definition.parameters)
        if name_of(key) in definitions or not plain or len(definition.bound) < len(definition.parameters):
            raise DerivationError(f"Define {name_of(key)} once, with distinct symbols as its arguments.")
        definitions[name_of(key)] = definition
    return definitions


def in_use(definitions: Mapping[str, Definition], formulas: Sequence[Any]) -> dict[str, Definition]:
    """The definitions that the formulas use, directly or through one another."""
    used: set[str] = set()

    def visit(e: Any, bound: frozenset[str], path: tuple[str, ...]) -> None:
        for name in map(name_of, free_uses(e, bound)):
            if name in path:
                raise DerivationError(f"The definition of {name} is circular.")
            if name in definitions and name not in used:
                used.add(name)
                definition = definitions[name]
                visit(sp.Tuple(definition.body, *definition.parameters), definition.bound, (*path, name))

    for formula in formulas:
        visit(formula, frozenset(), ())
    return {name: definition for name, definition in definitions.items() if name in used}


@dataclass(frozen=True)
class Setting:
    claims: Mapping[str, sp.Rel]  # by the name that a refusal gives each
    given: Sequence[Any]
    definitions: Mapping[str, Definition]

    @classmethod
    def read(cls, claims: Mapping[str, sp.Rel], given: Sequence[Any], where: Mapping[sp.Basic, Any]) -> "Setting":
        hypotheses = [claim if isinstance(claim, ForAll) else sp.sympify(claim, strict=True) for claim in given]
        return cls(claims, hypotheses, in_use(read_definitions(where), [*hypotheses, *claims.values()]))

    def scopes(self) -> Iterator[tuple[Any, frozenset[str]]]:
        """Everything that is written, each with the names of its parameters."""
        for claim in (*self.given, *self.claims.values()):
            yield claim, frozenset()
        for definition in self.definitions.values():
            yield sp.Tuple(definition.key, definition.body), definition.bound

    def behind(self, use: sp.Basic) -> list[sp.Basic]:
        """What the definition of a name depends on besides its arguments, directly or through other definitions."""
        definition = self.definitions.get(name_of(use))
        direct = free_uses(definition.body, definition.bound) if definition else []
        return list(dict.fromkeys([*direct, *(further for inside in direct for further in self.behind(inside))]))

    @cached_property
    def parts(self) -> list[tuple[Any, frozenset[str]]]:
        return [part for formula, bound in self.scopes() for part in parts(formula, bound)]

    @cached_property
    def unknowns(self) -> dict[str, sp.Basic]:
        """One use of each name that is neither bound nor defined."""
        first: dict[str, sp.Basic] = {}
        for part, bound in self.parts:
            if isinstance(part, NAMED) and name_of(part) not in {*bound, *self.definitions}:
                first.setdefault(name_of(part), part)
        return first

    @cached_property
    def lengths(self) -> list[sp.Symbol]:
        """The symbols that give the shape of a matrix or the length of a range, defined ones included."""
        found = []
        for part, bound in self.parts:
            if isinstance(part, RANGING):
                found += free_uses(outer_range(part)[1][1:], bound)
            elif isinstance(part, sp.MatrixSymbol | sp.Identity | sp.ZeroMatrix | sp.OneMatrix):
                found += free_uses(sp.Tuple(*part.shape))
        return [use for use in dict.fromkeys(found) if isinstance(use, sp.Symbol)]

    @cached_property
    def sizes(self) -> list[sp.Symbol]:
        """The free symbols that the lengths depend on."""
        uses = [*self.lengths, *(use for length in self.lengths for use in self.behind(length))]
        return list(sp.ordered({use for use in uses if use.is_Symbol and name_of(use) in self.unknowns}))

    @cached_property
    def variables(self) -> set[str]:
        """The names that something is differentiated by."""
        names = set()
        for part, _ in self.parts:
            if isinstance(part, sp.Derivative):
                names |= {name_of(variable) for variable, _ in part.variable_count}
            elif isinstance(part, Gradient):
                names.add(name_of(part.args[1]))
        return names

    @cached_property
    def closed_variables(self) -> set[str]:
        """The variables whose declared range has an end, where a derivative must still look to both sides."""
        closed = ("nonnegative", "nonpositive")
        return {name for name, use in self.unknowns.items() if name in self.variables and declared_sign(use) in closed}
