"""`derive`: check a chain of steps, and display the very objects that were checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

import sympy as sp

from ..prover.objects import DerivationError
from ..prover.proof import Unproved, check_form, prove
from ..prover.setting import Setting
from .layout import mark, quotation, typesetter
from .lookalikes import check_legible
from .preamble import preamble
from .second_opinion import objection
from .steps import Sizes, read_sizes, read_steps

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
    sizes: Sizes = NOTHING,
    order: Sequence[Any] = (),
    name: str = "",
    assumes: str = "",
) -> Derivation:
    """Prove each step `(expression, "reason")` or `(sp.Le, expression, "reason")`, or raise `DerivationError`.

    `given` holds hypotheses and `where` definitions; every symbol is real. A step is proved for every size,
    unless `sizes` lists some. Terms that contain earlier items of `order` are printed earlier. `name` is LaTeX for
    a left side, which is not checked, and `assumes` names a hypothesis that is the hard part.
    """
    chain = read_steps(start, steps)
    setting = Setting.read({step.title: step.claim for step in chain}, given, where)
    listed = read_sizes(sizes, setting.sizes)
    check_form(setting)
    check_legible(setting)
    tex = typesetter(chain, order)
    require_both_opinions(setting, listed)
    paragraphs = preamble(setting, tex), quotation(chain, name, tex), mark(listed, name, assumes)
    return Derivation(chain[-1].after, "\n\n".join(filter(None, paragraphs)))


def require_both_opinions(setting: Setting, listed: Mapping[sp.Symbol, list[int]]) -> None:
    """The prover must prove every step, and the judge must find no fault with it on actual numbers."""
    where = {definition.key: definition.body for definition in setting.definitions.values()}
    try:
        prove(setting, listed)
    except Unproved as failure:
        claim = {failure.title: setting.claims[failure.title]}
        raise DerivationError(refusal(failure, objection(claim, setting.given, where, listed, thorough=True))) from None
    if found := objection(setting.claims, setting.given, where, listed):
        raise DerivationError(found)


def refusal(failure: Unproved, found: str) -> str:
    """The prover knows only that it has no proof. What the judge found may say why."""
    if failure.cause:
        return f"{failure} {found}".strip()
    if found.startswith(failure.title):
        return found
    return f"{failure.title} is undecided: it is not proved. {found or 'No counterexample was found.'}"
