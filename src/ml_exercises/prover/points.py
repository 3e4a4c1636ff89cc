"""Finds points that satisfy hypotheses. z3 proposes each one, and the plain evaluator confirms it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any

import z3

from ..judge.digits import DIGITS
from ..judge.evaluator import Evaluator, Work
from ..judge.points import Point, address, drawn, moved
from ..judge.trees import ONE, Symbols, Tree, Undefined, free_names
from .constraints import Beyond, Constraints, Terms

LARGEST_SIZE = 5
TRIES = 12  # seeds for each point, since some hypotheses are met only by chance
EFFORT = 500_000  # z3's own count of work, which does not depend on how busy the machine is
PATIENCE = 5000  # milliseconds, for the searches whose work z3 does not count
SIGN_FACTS = {"+": ">", "0+": ">=", "-": "<", "-0": "<=", "-+": "distinct", "0": "="}


@dataclass(frozen=True)
class Wish:
    """What a point should be like: sizes from `size` up if `apart`, and inequalities at their limits if `tight`."""

    size: int
    spread: str = "mixed"
    apart: bool = False
    tight: bool = False


def conjuncts(trees: Sequence[Tree]) -> list[Tree]:
    return [part for tree in trees for part in (conjuncts(tree[1:]) if tree[0] == "and" else [tree])]


def tightened(condition: Tree) -> Tree | None:
    """The condition at its very limit, or close to it where it is strict."""
    match condition:
        case ["all", *limits, body] if (inner := tightened(body)) is not None:
            return ["all", *limits, inner]
        case ["relation", "<=" | ">=", left, right]:
            return ["relation", "=", left, right]
        case ["relation", "<" | ">" as sign, left, right]:
            return ["relation", "=", ["add", left, ["number", "1/32" if sign == "<" else "-1/32"]], right]
    return None


class Sampler:
    """It has a z3 context of its own, so its points do not depend on what z3 did before."""

    def __init__(self, symbols: Symbols, sizes: Sequence[Tree]) -> None:
        self.symbols, self.is_undecided = symbols, False
        self.context: Any = None
        self.wholes = [
            key
            for key, symbol in symbols.items()
            if symbol["whole"] and not (symbol["arity"] or "definition" in symbol)
        ]
        self.sizes = [key for key in self.wholes if any(key in self.free_in(size) for size in sizes)]
        self.sized = [["relation", ">=", size, ONE] for size in sizes if free_names(size)]

    def free_in(self, tree: Tree) -> set[str]:
        found = set()
        for name in free_names(tree) & self.symbols.keys():
            definition = self.symbols[name].get("definition")
            found |= self.free_in(definition["body"]) if definition else {name}
        return found

    def holds(self, conditions: list[Tree], point: Point) -> bool:
        return Evaluator(self.symbols, point, DIGITS, Work(inf)).holds(conditions)

    def points(
        self, conditions: Sequence[Tree], wishes: Sequence[Wish], fixed: Mapping[str, str], seed: int = 0
    ) -> Iterator[Point]:
        """One point for each wish that can be met."""
        parts = conjuncts([*self.sized, *conditions])
        for number, wish in enumerate(wishes, seed):
            seeds = range(number * TRIES, (number + 1) * TRIES)
            for candidate in (self.candidate(parts, wish, dict(fixed), seed) for seed in seeds):
                if candidate is None:
                    break
                if self.holds(parts, candidate):
                    yield candidate
                    break

    def candidate(self, conditions: list[Tree], wish: Wish, fixed: dict[str, str], seed: int) -> Point | None:
        rng, point = Random(seed), {"seed": seed, "spread": wish.spread, "values": fixed}
        steps = rng.sample(range(len(self.sizes)), len(self.sizes))
        sizes = {key: wish.size + step * wish.apart for key, step in zip(self.sizes, steps, strict=True)}
        guesses = {key: drawn(seed, wish.spread, key, self.symbols[key]) for key in self.wholes}
        guesses |= {key: str((size - 1) % LARGEST_SIZE + 1) for key, size in sizes.items()}
        about_wholes = [condition for condition in conditions if self.free_in(condition) <= set(self.wholes)]
        wholes = self.satisfying(about_wholes, point, guesses | fixed, rng)
        if wholes is None:
            return None
        point = moved(point, guesses | fixed | wholes)
        limits = [limit for part in conditions if wish.tight and part not in about_wholes if (limit := tightened(part))]
        rng.shuffle(limits)
        for count in sorted({len(limits), rng.randint(0, len(limits)), min(1, len(limits)), 0}, reverse=True):
            values = self.satisfying(conditions + limits[:count], point, {}, rng)
            if values is not None:
                return self.assigned(moved(point, values), conditions)
        return None

    def assigned(self, point: Point, conditions: list[Tree]) -> Point:
        """Meet each equation that is beyond z3 but has a lone symbol on its left, such as w = A⁻¹y."""
        for condition in conditions:
            match condition:
                case ["relation", "=", ["name", key], other] if not self.holds([condition], point):
                    with suppress(Undefined):
                        value = Evaluator(self.symbols, point, DIGITS, Work(inf)).finite(other)
                        point = moved(point, by_address(key, value))
        return point

    def satisfying(
        self, conditions: list[Tree], point: Point, guesses: dict[str, str], rng: Random
    ) -> dict[str, str] | None:
        """What to store in the point, so that the conditions hold as far as z3 can tell."""
        if self.holds(conditions, moved(point, guesses)):
            return {}
        terms = Terms()
        evaluator = Constraints(self.symbols, point, terms, Work(inf))
        for condition in conditions:
            with suppress(Beyond, Undefined):
                terms.facts.append(evaluator.value(condition, {}))
        keys = [key for key in terms.unknowns if not key.startswith("|")]
        rng.shuffle(keys)
        keys.sort(key=lambda key: key in self.sizes)  # a size gives way last
        offers = {key: self.offers(key, point, guesses.get(key), rng) for key in keys}
        return self.solve(terms, offers)

    def offers(self, key: str, point: Point, guess: str | None, rng: Random) -> list[str]:
        """The values to try for one unknown, in order of preference."""
        symbol = self.symbols[key.split("|")[0]]
        first = guess or drawn(point["seed"], point["spread"], key, symbol)
        if symbol["whole"]:
            return [first, *(str(int(first) + step) for step in (1, -1, 2, -2, 3, -3))]
        sign = "-" * first.startswith("-")
        return [first, drawn(rng.randrange(10**6), point["spread"], key, symbol), f"{sign}{rng.randint(1, 7)}/8"]

    def solve(self, terms: Terms, offers: dict[str, list[str]]) -> dict[str, str] | None:
        self.context = self.context or z3.Context()
        solver = z3.SimpleSolver(ctx=self.context)
        solver.set(rlimit=EFFORT, timeout=PATIENCE, ctrl_c=False)  # Python is to see a Ctrl-C
        lines = [f"(declare-const {name} {'Int' if whole else 'Real'})" for name, whole in terms.unknowns.values()]
        lines += [f"(assert {fact.text})" for fact in terms.facts]
        variables, pins = {}, {}
        for key, values in offers.items():
            name, whole = terms.unknowns[key]
            variables[key] = variable = (z3.Int if whole else z3.Real)(name, self.context)
            if relation := SIGN_FACTS.get(self.symbols[key.split("|")[0]]["signs"]):
                lines.append(f"(assert ({relation} {name} 0))")
            pins[key] = self.pins(variable, values)
        solver.from_string("\n".join(lines))
        model = self.pinned(solver, pins)
        return None if model is None else {key: exact(model.eval(x, True)) for key, x in variables.items()}

    def pins(self, variable: Any, values: list[str]) -> Iterator[Any]:
        for value in values:
            yield variable == z3.RealVal(value, self.context)
        yield variable < 0 if values[0].startswith("-") else variable > 0

    def pinned(self, solver: Any, pins: dict[str, Iterator[Any]]) -> Any:
        """Pin every unknown to its first offer. While that is impossible, one pin that is to blame gives way."""
        current = {key: next(offers) for key, offers in pins.items()}
        while (outcome := solver.check(list(current.values()))) != z3.sat:
            self.is_undecided |= outcome == z3.unknown
            blamed = {pin.get_id() for pin in solver.unsat_core()} if outcome == z3.unsat else set()
            key = next((key for key, pin in current.items() if pin.get_id() in blamed), None)
            if key is None:
                return None
            if (pin := next(pins[key], None)) is None:
                del current[key]
            else:
                current[key] = pin
        return solver.model()

    def why_none(self) -> str:
        if self.is_undecided:
            return "The search for a case that satisfies the hypotheses was undecided."
        return (
            "No case satisfies all the hypotheses: they are contradictory, or an equation among them is a definition."
        )


def by_address(key: str, value: Any) -> dict[str, str]:
    if not isinstance(value, list):
        return {key: str(value)}
    return {address(key, [i, j]): str(x) for i, row in enumerate(value, 1) for j, x in enumerate(row, 1)}


def exact(value: Any) -> str:
    return value.as_decimal(70).rstrip("?") if z3.is_algebraic_value(value) else value.as_string()
