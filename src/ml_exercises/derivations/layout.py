"""A chain as Markdown: its preamble, a quotation with one paragraph for each step, and a mark of what was proved."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import sympy as sp

from ..prover.objects import DerivationError
from .preamble import Typeset
from .printing import latex
from .steps import RELATIONS, Step


def typesetter(steps: Sequence[Step], order: Sequence[Any]) -> Typeset:
    """The printer tidies signs and roots, unless that is the very move that a step makes."""
    for tidy in True, False:
        tex = partial(latex, order=order, tidy=tidy)
        empty = [step for step in steps if tex(step.before) == tex(step.after)]
        if not empty:
            return tex
    raise DerivationError(f"Step {empty[0].number} shows nothing: sympy has made its two sides one expression.")


def displayed(tex: str) -> str:
    return rf"$\displaystyle {tex}$"


def quotation(steps: Sequence[Step], name: str, tex: Typeset) -> str:
    """Each side is a formula of its own, so that a narrow screen can break a line between them."""
    start = tex(steps[0].before)
    moves = [displayed(f"{{}} {RELATIONS[s.relation]} {tex(s.after)}") + f" &emsp; *{s.reason}*" for s in steps]
    if name:
        opening = f"{displayed(name)} {displayed('{} = ' + start)}"
    else:
        opening = displayed(start if len(steps) == 1 else rf"\phantom{{{{}}={{}}}} {start}")
    lines = [f"{opening} {moves[0]}"] if len(steps) == 1 else [opening, *moves]
    return "\n>\n".join(f"> {line}" for line in lines)


def mark(listed: Mapping[sp.Symbol, Sequence[int]], name: str, assumes: str) -> str:
    words = "✓ proved"
    title = "Each step is proved from the stated assumptions, for every size."
    if listed:
        cases = (f"${latex(size)} = {', '.join(map(str, values))}$" for size, values in listed.items())
        words += f" only for {' and '.join(cases)}"
        title = "Each step is proved from the stated assumptions, at the listed sizes."
    if assumes:
        words += f", assuming {assumes}"
        title += " What the chain assumes is not proved here."
    if name:
        title += " The left side of the first line is a name, and is not checked."
    return f'<small class="proof-mark" title="{title}">{words}</small>'
