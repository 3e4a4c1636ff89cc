"""The sentence above a chain, which states every definition and assumption that its proof could use."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, permutations
from typing import Any

import sympy as sp

from ..prover.names import NAMED, RANGING, SIGNS, declared_sign, free_uses, name_of, operands, outer_range
from ..prover.objects import Entry, ForAll, Gradient, Member
from ..prover.setting import Definition, Setting
from .steps import RELATIONS

Typeset = Callable[[Any], str]


def preamble(setting: Setting, tex: Typeset) -> str:
    definitions = [defined(definition, tex) for definition in setting.definitions.values()]
    assumptions = [*declarations(setting, tex), *hypotheses(setting, tex)]
    sentences = {"Let": definitions, "Assume": assumptions}
    stated = [f"{verb} {'; '.join(items)}." for verb, items in sentences.items() if items]
    if fixed := ", ".join(f"${tex(use)}$" for use in held_fixed(setting)):
        stated.append(f"Derivatives hold {fixed} fixed.")
    return " ".join(stated)


def held_fixed(setting: Setting) -> list[sp.Basic]:
    """The hypothesis s = z² reads like a definition, but a derivative by z treats s as a constant."""

    def names_in(e: sp.Basic) -> set[str]:
        return {name_of(name) for use in free_uses(e) for name in (use, *setting.behind(use))}

    derivatives = [part for part, _ in setting.parts if isinstance(part, sp.Derivative | Gradient)]
    differentiated = set().union(*(names_in(derivative.args[0]) for derivative in derivatives))
    found = []
    for hypothesis in setting.given:
        claim = hypothesis.condition if isinstance(hypothesis, ForAll) else hypothesis
        for side, other in permutations(claim.args) if isinstance(claim, sp.Eq) else ():
            is_unknown = isinstance(side, (*NAMED, Entry)) and name_of(side) in setting.unknowns
            if (
                is_unknown
                and name_of(side) in differentiated
                and (names_in(other) - names_in(side)) & setting.variables
            ):
                found.append(side)
    return list(dict.fromkeys(found))


def defined(definition: Definition, tex: Typeset) -> str:
    key, body = definition.key, definition.body
    if isinstance(key, Entry) and len(key.args) == 3:
        matrix, row, column = key.args
        if sp.KroneckerDelta(row, column) in sp.Mul.make_args(body) and body.is_Mul and not body.has(*RANGING[:3]):
            entry = body.xreplace({column: row})
            return rf"${tex(matrix)}$ be diagonal with $\displaystyle {tex(Entry(matrix, row, row))} = {tex(entry)}$"
    return rf"$\displaystyle {tex(key)} = {tex(body)}$"


def is_index_range(claim: Any) -> bool:
    """Whether a hypothesis is `k <= n`, which is printed with the 1 <= k that k's declaration holds."""
    return isinstance(claim, sp.Le) and all(side.is_Symbol and side.is_integer for side in claim.args)


def hypotheses(setting: Setting, tex: Typeset) -> Iterator[str]:
    """Neighbouring hypotheses over one range share its statement."""
    stated = [claim for claim in setting.given if claim is not sp.true]
    for limits, claims in groupby(stated, lambda claim: isinstance(claim, ForAll) and tuple(claim.limits)):
        if limits:
            index, first, last = map(tex, limits)
            conditions = " and ".join(f"${tex(claim.condition)}$" for claim in claims)
            yield rf"{conditions} for ${index} = {first}, \dots, {last}$"
            continue
        for claim in claims:
            from_one = is_index_range(claim) and claim.lhs.is_positive
            yield rf"$1 \le {tex(claim.lhs)} \le {tex(claim.rhs)}$" if from_one else f"${tex(claim)}$"


def used_as_numbers(e: Any, setting: Setting) -> set[str]:
    """The names that e calculates with, leaving out those that only count: as sizes, or as plain subscripts."""
    if isinstance(e, RANGING):
        body, (index, *ends) = outer_range(e)
        return (used_as_numbers(body, setting) - {name_of(index)}) | used_as_numbers(sp.Tuple(*ends), setting)
    if isinstance(e, sp.MatrixSymbol | sp.Identity | sp.ZeroMatrix | sp.OneMatrix):
        return set()
    inside = e.args[1:] if isinstance(e, Member) else operands(e)
    if takes_subscripts(e, setting):
        inside = tuple(operand for operand in inside if not operand.is_Symbol)
    return {name_of(e)}.union(*(used_as_numbers(operand, setting) for operand in inside))


def takes_subscripts(e: sp.Basic, setting: Setting) -> bool:
    """False of a[i] = 2i, which calculates with its subscript."""
    if isinstance(e, sp.KroneckerDelta):
        return all(index.is_Symbol for index in e.args)
    definition = setting.definitions.get(name_of(e))
    calculates = definition is not None and definition.bound & used_as_numbers(definition.body, setting)
    return isinstance(e, sp.Indexed | Member | Entry) and not calculates


def plainly_counting(setting: Setting) -> set[str]:
    """The positive integers that go without saying: they only count, or a range in view runs from 1 up to them."""
    numbers: set[str] = set()
    for formula, parameters in setting.scopes():
        if not is_index_range(formula):
            numbers |= used_as_numbers(formula, setting) - parameters
    ranges = [outer_range(part)[1] for part, _ in setting.parts if isinstance(part, RANGING)]
    numbers -= {name_of(last) for _, first, last in ranges if first == 1}
    counting = {name for name, use in setting.unknowns.items() if use.is_Symbol and use.is_integer and use.is_positive}
    return counting - numbers


def declarations(setting: Setting, tex: Typeset) -> Iterator[str]:
    """What the symbols were declared to be, with those of one kind together."""
    silent = plainly_counting(setting)
    alike: dict[tuple[str, bool], list[str]] = {}
    for name, use in setting.unknowns.items():
        if name in silent or use.is_Matrix or not (declared_sign(use) or use.is_integer):
            continue
        kind = declared_sign(use), bool(use.is_integer)
        if example := size_by_example(use, setting, tex):
            yield example
        elif use.is_Symbol:
            alike.setdefault(kind, []).append(tex(use))
        else:
            yield f"every {declaration([tex(use)], *kind)}"
    yield from (declaration(names, *kind) for kind, names in alike.items())


def size_by_example(size: sp.Basic, setting: Setting, tex: Typeset) -> str:
    """x ∈ Rⁿ says both that n is a positive integer and what it counts. Empty if nothing has that size."""
    for matrix, _ in setting.parts:
        if isinstance(matrix, Member | sp.MatrixSymbol | sp.OneMatrix) and size in matrix.shape:
            shape = matrix.shape[:1] if matrix.cols == 1 else matrix.shape
            exponent = r" \times ".join(map(tex, shape))
            return rf"${tex(matrix)} \in \mathbb{{R}}^{{{exponent}}}$"
    return ""


def declaration(names: Sequence[str], sign: str, whole: bool) -> str:
    listed = ", ".join(names)
    if not whole:
        return f"${listed} {RELATIONS[SIGNS[sign]]} 0$"
    if len(names) > 1:
        return f"${listed}$ are {sign} integers" if sign else f"${listed}$ are integers"
    return f"${listed}$ is a {sign} integer" if sign else f"${listed}$ is an integer"
