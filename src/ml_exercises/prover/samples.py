"""Concrete sizes and values that satisfy hypotheses: witnesses, counterexamples, and points to test an answer at."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from random import Random
from typing import Any

import sympy as sp
import z3

from .entries import SIGNS, Translator
from .solver import Encoding
from .sums import Index, outermost

DIGITS = 60
LARGEST_SIZE = 5
MAGNITUDES = [sp.Rational(p, 64) for p in (1, 5, 13, 16, 23, 32, 43, 48, 61, 64, 64, 83, 96, 128, 151, 192, 467, 8000)]


def unknowns(e: sp.Basic) -> list[sp.Basic]:
    items = outermost(e, sp.Indexed)
    return [*items, *outermost(sp.Tuple(e, *(k for item in items for k in item.indices)), sp.Symbol, (sp.Indexed,))]


def draw(unknown: sp.Basic, rng: Random) -> sp.Expr:
    """A value that the symbol's own assumptions allow. Few enough values are on offer that ties and zeros occur."""
    pool = [*range(1, 9), 13, 40] if unknown.is_integer else MAGNITUDES
    signs = [relation for flag, relation in SIGNS.items() if getattr(unknown, f"is_{flag}")]
    while True:
        value = sp.sympify(rng.choice(pool) * rng.choice([0, *[1, 1, -1] * 5]))
        if all(relation(value, 0) for relation in signs):
            return value


def evaluate(expressions: Sequence[sp.Expr], point: dict[sp.Basic, sp.Expr]) -> list[sp.Expr]:
    """Values to DIGITS digits, working out each shared part once. All are NaN if one cannot be found."""

    @cache
    def value(e: sp.Basic) -> sp.Basic:
        if e in point:
            return point[e] if e.is_integer else sp.Float(point[e], DIGITS)
        if e.is_Add or e.is_Mul:
            return reduce(operator.add if e.is_Add else operator.mul, map(value, e.args))
        return e.func(*map(value, e.args)) if e.args else e

    try:
        return [x if (x := value(e)).is_Float else x.evalf(DIGITS) for e in expressions]
    except (TypeError, ValueError, ZeroDivisionError):  # how sympy reports 1/0 inside a comparison
        return [sp.nan for _ in expressions]


def holds(condition: sp.Basic, point: dict[sp.Basic, sp.Expr]) -> bool:
    """Judge by value what z3 took on trust: it knows little about logarithms and exponentials."""

    def judged(relation: sp.Rel) -> sp.Basic:
        left, right = evaluate(relation.args, point)
        if not (left.is_real and right.is_real):
            return sp.false
        return relation.func(left - right if abs(left - right) > 1e-30 * (1 + abs(left)) else 0, 0)

    return bool(condition.xreplace({relation: judged(relation) for relation in outermost(condition, sp.Rel)}))


def solutions(conditions: list[sp.Basic], guess: Callable[[sp.Basic], Any], rng: Random) -> Iterator[dict[Any, Any]]:
    """Endless solutions, if z3 finds any. Each unknown in turn takes a guessed value where the rest allow it."""
    conditions = [condition.xreplace({sp.pi: sp.Rational(str(sp.pi.evalf(DIGITS)))}) for condition in conditions]
    encoding = Encoding(conditions, whole_numbers=True)
    variables = {unknown: encoding.encode(unknown) for unknown in unknowns(sp.Tuple(*conditions))}
    solver = encoding.solver()
    while solver.check() == z3.sat:
        model, pins = solver.model(), []
        for unknown in rng.sample(list(variables), len(variables)):
            for _ in range(3):
                pins.append(variables[unknown] == encoding.encode(sp.sympify(guess(unknown))))
                if solver.check(pins) == z3.sat:
                    model = solver.model()
                    break
                pins.pop()
        values = {u: model.eval(x, model_completion=True) for u, x in variables.items()}
        yield {
            u: sp.Rational((v.approx(DIGITS) if z3.is_algebraic_value(v) else v).as_string()) for u, v in values.items()
        }


def samples(
    scope: Translator,
    given: Sequence[Any],
    count: int,
    wanted: Callable[[Translator], sp.Basic] = lambda scope: sp.true,
) -> Iterator[tuple[Translator, dict[sp.Basic, sp.Expr]]]:
    """About `count` points, small sizes first, each with a scope that fixes them. `scope` has seen every symbol."""
    rng = Random(0)
    discrete = [s for s in sp.ordered(scope.sizes | scope.counters) if s.name not in scope.definitions]
    discrete = [s for s in discrete if not isinstance(s, Index)]
    about_sizes = [c for claim in given for _, c in scope.statements(claim) if set(unknowns(c)) <= set(discrete)]
    about_sizes += [sp.Eq(s, s, evaluate=False) for s in discrete]
    # Sizes grow together from 1 and are then drawn apart; subscripts are drawn below them.
    limits = [(top, top) for top in range(1, LARGEST_SIZE + 1)] + [(1, 3)] * 3 if discrete else [(1, 1)]
    for low, high in limits:
        guesses = {s: rng.randint(low if s in scope.sizes else 1, high) for s in discrete}
        if (sizes := next(solutions(about_sizes, guesses.__getitem__, rng), None)) is None:
            return
        fixed = scope.fixing(sizes)
        conditions = [wanted(fixed), *(c for claim in given for _, c in fixed.statements(claim))]
        inexact = [c for c in conditions if c.has(sp.Function, sp.NumberSymbol) or any(
            not power.exp.is_Rational for power in c.atoms(sp.Pow))]  # fmt: skip
        points = solutions(conditions, lambda unknown: draw(unknown, rng), rng)
        for _, point in zip(range(count // len(limits)), points, strict=False):
            if all(holds(condition, point) for condition in inexact):
                yield fixed, sizes | point


def describe(point: dict[sp.Basic, sp.Expr]) -> str:
    return ", ".join(f"{u} = {value if value.q < 10**6 else value.evalf(6)}" for u, value in point.items())
