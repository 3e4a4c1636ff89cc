"""`derive`: check a chain of steps, and display the very objects that were checked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from types import MappingProxyType
from typing import Any, NoReturn

import sympy as sp

from ..prover.entries import SIGNS, Translator, address
from ..prover.objects import DerivationError, ForAll
from ..prover.prover import Prover
from ..prover.samples import describe, samples
from .printing import latex

NOTHING: Mapping[Any, Any] = MappingProxyType({})
SYMBOLS = {sp.Eq: "=", sp.Le: r"\le", sp.Lt: "<", sp.Ge: r"\ge", sp.Gt: ">", sp.Ne: r"\ne"}


@dataclass(frozen=True)
class Derivation:
    """A checked chain. `result` is its last line."""

    result: sp.Basic
    markdown: str = field(repr=False)

    def _repr_markdown_(self) -> str:
        return self.markdown


def derive(
    start: Any,
    *steps: tuple[Any, ...],
    given: Sequence[Any] = (),
    where: Mapping[sp.Basic, Any] = NOTHING,
    sizes: Mapping[sp.Symbol, Iterable[int]] | Iterable[int] = NOTHING,
    order: Sequence[Any] = (),
    name: str = "",
    assumes: str = "",
) -> Derivation:
    """Prove each step `(expression, "reason")` or `(sp.Le, expression, "reason")`, or raise `DerivationError`.

    `given` holds hypotheses and `where` definitions; every symbol is real. A step is proved for every size,
    unless `sizes` lists some. Terms that contain earlier items of `order` are printed earlier.
    """
    lines, claims = [sp.sympify(start, strict=True)], {}
    text = [rf"$\displaystyle \phantom{{{{}}={{}}}} {latex(lines[0], order)}$"]
    for number, step in enumerate(steps or [()], 1):
        if not isinstance(step, tuple) or len(step) < 2 or step[:-2] not in [(), *zip(SYMBOLS)]:
            raise DerivationError(f'Step {number} must be (expression, "reason") or (sp.Le, expression, "reason").')
        relation, line, reason = (sp.Eq, *step)[-3:]
        lines.append(sp.sympify(line, strict=True))
        if latex(lines[-1], order) == latex(lines[-2], order):
            raise DerivationError(f"Step {number} shows nothing: sympy has made its two sides one expression.")
        claims[f"Step {number} ({reason})"] = without_inverse(relation(*lines[-2:], evaluate=False))
        text.append(rf"$\displaystyle {{}} {SYMBOLS[relation]} {latex(lines[-1], order)}$ &emsp; *{reason}*")
    given = [claim if isinstance(claim, ForAll) else sp.sympify(claim, strict=True) for claim in given]
    scope = Translator.defining(where)
    try:
        for claim in [*given, *claims.values()]:
            list(scope.statements(claim))  # shows the scope every symbol and size
        if clashes := [name for name, uses in scope.seen.items() if len(uses) > 1]:
            raise DerivationError(f"Two different symbols are called {clashes[0]}, and would print alike.")
        if not isinstance(sizes, Mapping):
            sizes = dict.fromkeys(scope.sizes, list(sizes))
        listed = {symbol: list(sizes[symbol]) or refuse("`sizes` lists no size.") for symbol in sp.ordered(sizes)}
        for values in product(*listed.values()):
            check(claims, given, scope.fixing(dict(zip(listed, values, strict=True))))
    except (RecursionError, TypeError) as error:  # circular definitions or rules; a comparison with 1/0 or sqrt(-1)
        raise DerivationError(f"The chain is circular or not real-valued: {error}") from error
    chain = "> " + "\n>\n> ".join(text)
    return Derivation(lines[-1], "\n\n".join([preamble(scope, given, where, order), chain, verdict(scope, listed)]))


def refuse(message: str) -> NoReturn:
    raise DerivationError(message)


def without_inverse(claim: sp.Rel) -> sp.Rel:
    """A⁻¹ = B is proved as AB = I, which also shows that the inverse exists."""
    for inverse, other in claim.args, claim.args[::-1]:
        if isinstance(inverse, sp.Inverse) and isinstance(claim, sp.Eq) and other.is_Matrix:
            return sp.Eq(sp.MatMul(inverse.arg, other), sp.Identity(inverse.rows), evaluate=False)
    return claim


def check(claims: dict[str, sp.Rel], given: list[Any], scope: Translator) -> None:
    if given and next(samples(scope, given, count=24), None) is None:
        refuse(
            "No case satisfies all the hypotheses: they are contradictory, or an equation among them is a definition."
        )
    prover = Prover()

    def require(condition: sp.Basic, culprit: sp.Basic) -> None:
        if not prover.entails(condition):
            raise DerivationError(f"{culprit} is not shown to be defined: that needs {condition}")

    guarded = replace(scope, require=require)
    for hypothesis in given:
        for statement in guarded.statements(hypothesis):
            prover.assume(*statement)
    for name, claim in claims.items():
        try:
            proved = all(prover.entails(condition) for _, condition in guarded.statements(claim))
        except DerivationError as error:
            refuse(f"{name}: {error}. {counterexample(claim, given, scope, undefined=True)}".strip())
        if not proved:
            found = counterexample(claim, given, scope, undefined=False)
            refuse(f"{name} is false. {found}" if found else f"{name} is undecided: no proof and no counterexample.")


def counterexample(claim: sp.Rel, given: list[Any], scope: Translator, undefined: bool) -> str:
    def failure(fixed: Translator) -> sp.Basic:
        needs: list[sp.Basic] = []
        statements = list(replace(fixed, require=lambda condition, _: needs.append(condition)).statements(claim))
        return sp.Not(sp.And(*(needs if undefined else (condition for _, condition in statements))))

    found = next(samples(scope, given, count=48, wanted=failure), None)
    return "" if found is None else f"Counterexample: {describe(found[1]) or 'any values'}."


def preamble(scope: Translator, given: list[Any], where: Mapping[sp.Basic, Any], order: Sequence[Any]) -> str:
    used = {key: value for key, value in where.items() if address(key)[0].name in scope.seen}
    definitions = [rf"$\displaystyle {latex(key, order)} = {latex(value, order)}$" for key, value in used.items()]
    kinds: dict[str, list[str]] = {}
    for name, [(root, use)] in ((name, uses.items()) for name, uses in scope.seen.items()):
        sign = next((f" {SYMBOLS[relation]} 0" for flag, relation in SIGNS.items() if getattr(use, f"is_{flag}")), "")
        counts = use.is_positive and name in {s.name for s in scope.sizes | scope.counters}  # goes without saying
        if name not in scope.definitions and not counts and (sign or use.is_integer):
            kind = "every " * (root != use) + "integer " * bool(use.is_integer) + "${}" + sign + "$"
            kinds.setdefault(kind, []).append(latex(use))
    hypotheses = [kind.format(", ".join(names)) for kind, names in kinds.items()]
    hypotheses += [f"${latex(claim, order)}$" for claim in given if claim is not sp.true]
    parts = {"Let": definitions, "Assume": hypotheses}
    return "\n\n".join(f"{verb} {'; '.join(items)}." for verb, items in parts.items() if items)


def verdict(scope: Translator, listed: Mapping[sp.Symbol, list[int]]) -> str:
    some = " and ".join(f"${latex(size)} = {', '.join(map(str, values))}$" for size, values in listed.items())
    free = [f"${latex(size)}$" for size in sp.ordered(scope.sizes) if size.name not in {s.name for s in listed}]
    extent = f" only for {some}" if some else f" for every size {', '.join(free)}" if free else ""
    return f"<small>Each step is proved by the checker{extent}.</small>"
