"""Refuse a chain in which a reader would take one symbol for another, and so see something else than was proved."""

import re
import unicodedata

import sympy as sp

from ..prover.names import NAMED, address, name_of
from ..prover.objects import DerivationError, Entry
from ..prover.setting import Setting
from .printing import latex

LOOKED_UP = (*NAMED, Entry, sp.NumberSymbol, sp.Identity, sp.OneMatrix, sp.Function)


def check_legible(setting: Setting) -> None:
    check_distinct(setting)
    for part, bound in setting.parts:
        if isinstance(part, NAMED) and bound:
            for use in part, *setting.behind(part):
                check_not_indexed(use, bound)
    for use in setting.unknowns.values():
        check_not_an_entry(use, setting)


def spelt_out(letter: re.Match[str]) -> str:
    """α as LaTeX spells it."""
    *words, name = unicodedata.name(letter[0], "?").replace("LAMDA", "LAMBDA").split()
    return "\\" + (name.capitalize() if "CAPITAL" in words else name.lower())


def appearance(e: sp.Basic) -> str:
    return re.sub(r"[{}\s,]", "", re.sub("[Α-ω]", spelt_out, latex(e)))


def check_distinct(setting: Setting) -> None:
    items = [part for part, _ in setting.parts if isinstance(part, LOOKED_UP) or is_decorated_name(part)]
    if any(isinstance(item, sp.exp) for item in items):
        items.append(sp.E)
    seen: dict[str, sp.Basic] = {}
    for item in dict.fromkeys(items):
        looks = [appearance(item)]
        if isinstance(item, NAMED) and address(item)[1]:
            looks.append(appearance(sp.Symbol(name_of(item))) + "[]")  # the family, whatever its subscripts
        for look in looks:
            first = seen.setdefault(look, item)
            if origin(first) != origin(item):
                raise DerivationError(f"{first} and {item} are different things, and would print alike.")


def is_decorated_name(e: sp.Basic) -> bool:
    """x², or Aᵀ: a symbol's name can look like these too."""
    return isinstance(e, sp.Pow | sp.MatPow | sp.Transpose) and isinstance(e.args[0], NAMED)


def origin(e: sp.Basic) -> str:
    """The name that e is made from. It is empty for all that is not a symbol or an entry of one."""
    return name_of(e) if isinstance(e, (*NAMED, Entry)) else ""


def stem_and_subscripts(use: sp.Basic) -> tuple[str, list[str]]:
    """Of the name alone: a and [i, j] for a symbol called a_ij. A longer subscript, as in w_min, is a word."""
    stem, _, subscript = appearance(sp.Symbol(name_of(use))).partition("_")
    letters = re.findall(r"\\[a-zA-Z]+|[a-zA-Z]|\d+", subscript)
    return stem, letters if len(letters) <= 2 else []


def check_not_indexed(use: sp.Basic, bound: frozenset[str]) -> None:
    """A symbol called a_i is a constant, but inside a sum over i it does not look like one."""
    _, subscripts = stem_and_subscripts(use)
    for index in sorted(bound):
        if name_of(use) not in bound and appearance(sp.Symbol(index)) in subscripts:
            raise DerivationError(f"{use} looks as if it changed with {index}, but {index} is only part of its name.")


def check_not_an_entry(use: sp.Basic, setting: Setting) -> None:
    """A derivative holds a symbol called w_1 apart from the vector w, and a reader would not."""
    stem, subscripts = stem_and_subscripts(use)
    if not (use.is_Symbol and subscripts):
        return
    for name, family in setting.unknowns.items():
        is_differentiated = setting.variables & {name, use.name}
        if is_differentiated and not family.is_Symbol and appearance(sp.Symbol(name)) == stem:
            raise DerivationError(f"{use} looks like an entry of {name}, but is a symbol of its own.")
