"""A point gives every symbol a value. It stores only those that hypotheses constrain, and draws the rest.

It is a dict of a `seed`, a `spread` that names the values on offer, and the stored `values` by their addresses.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Point = dict[str, "Any"]

# Few enough values are on offer that ties and zeros occur. All are well conditioned in floats.
MAGNITUDES = {
    "small": "1 2 1 3 2",
    "mixed": "1/4 3/8 1/2 5/8 3/4 13/16 1 9/8 21/16 3/2 7/4 2 37/16 3 7/2",
    "wide": "1/32 1/8 1/2 15/16 1 17/16 5/2 5 7 12",
}
WHOLE_MAGNITUDES = {"small": "1 2 3", "mixed": "1 2 3 4 5 6 7 8", "wide": "1 9 13 40"}
MODULUS = 67108859  # a prime below 2**26, so that products are exact in JavaScript too


def address(name: str, place: list[Any]) -> str:
    """The name of one number in a point, such as "H|1|2"."""
    for index in place:
        name = f"{name}|{index}"
    return name


def scrambled(seed: int, text: str) -> int:
    state = (seed * 7919 + 104729) % MODULUS
    for character in text + "..":
        state = (state * state + 31 * state + ord(character)) % MODULUS
    return state


def drawn(seed: int, spread: str, key: str, symbol: dict[str, Any]) -> str:
    """A value that the symbol's own signs allow. It depends on nothing but the arguments."""
    state, signs = scrambled(seed, key), symbol["signs"]
    if "0" in signs and (state % 13 == 0 or signs == "0"):
        return "0"
    magnitudes = (WHOLE_MAGNITUDES if symbol["whole"] else MAGNITUDES)[spread].split()
    negative = "+" not in signs or ("-" in signs and state // 13 % 5 < 2)
    return "-" * negative + magnitudes[state // 65 % len(magnitudes)]


def value_at(point: Point, key: str, symbol: dict[str, Any]) -> str:
    return point["values"].get(key) or drawn(point["seed"], point["spread"], key, symbol)


def moved(point: Point, values: dict[str, str]) -> Point:
    copy = point.copy()
    copy["values"] = point["values"].copy()
    copy["values"].update(values)
    return copy
