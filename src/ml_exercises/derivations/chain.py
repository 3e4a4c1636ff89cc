"""`derive`: check a chain of steps, and display the very objects that were checked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from types import MappingProxyType
from typing import Any, NoReturn

import sympy as sp

from ..prover.entries import Translator
from ..prover.objects import DerivationError
from ..prover.prover import Prover
from ..prover.samples import describe, samples
from ..prover.setting import Setting
from .layout import mark, quotation, typesetter
from .preamble import preamble
from .steps import read_sizes, read_steps

NOTHING: Mapping[Any, Any] = MappingProxyType({})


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
    chain = read_steps(start, steps)
    tex = typesetter(chain, order)
    setting = Setting.read({step.title: step.claim for step in chain}, given, where)
    listed = read_sizes(sizes, setting.sizes)
    claims = {title: without_inverse(claim) for title, claim in setting.claims.items()}
    scope = Translator.defining(where)
    try:
        for claim in [*setting.given, *claims.values()]:
            list(scope.statements(claim))  # shows the scope every symbol and size
        if clashes := [name for name, uses in scope.seen.items() if len(uses) > 1]:
            raise DerivationError(f"Two different symbols are called {clashes[0]}, and would print alike.")
        for values in product(*listed.values()):
            check(claims, list(setting.given), scope.fixing(dict(zip(listed, values, strict=True))))
    except (RecursionError, TypeError) as error:  # circular definitions or rules; a comparison with 1/0 or sqrt(-1)
        raise DerivationError(f"The chain is circular or not real-valued: {error}") from error
    paragraphs = preamble(setting, tex), quotation(chain, name, tex), mark(listed, name, assumes)
    return Derivation(chain[-1].after, "\n\n".join(filter(None, paragraphs)))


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
