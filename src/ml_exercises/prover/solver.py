"""Scalar conditions in z3. Whatever is not a polynomial becomes an unknown real, with some true facts about it."""

import operator
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, reduce
from random import Random
from typing import Any

import sympy as sp
import z3

from .names import SIGNS
from .objects import DerivationError
from .scalars import Exp, Index, Log, Total, WholePower

RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATIONS: dict[Any, Callable[..., Any]] = {
    sp.Add: lambda *terms: reduce(operator.add, terms),
    sp.Mul: lambda *factors: reduce(operator.mul, factors),
    sp.Max: lambda *values: reduce(lambda a, b: z3.If(a >= b, a, b), values),
    sp.Min: lambda *values: reduce(lambda a, b: z3.If(a <= b, a, b), values),
    sp.Abs: lambda x: z3.If(x >= 0, x, -x),
    sp.sign: lambda x: z3.If(x > 0, 1.0, z3.If(x < 0, -1.0, 0.0)),
    sp.KroneckerDelta: lambda a, b: z3.If(a == b, 1.0, 0.0),
    sp.And: z3.And,
    sp.Or: z3.Or,
    sp.Not: z3.Not,
    sp.ITE: z3.If,
}
EFFORT = 3_000_000  # z3's own count of work, which does not depend on how busy the machine is
PATIENCE = 10_000  # milliseconds, for the searches whose work z3 does not count


class Encoding:
    def __init__(self, conditions: Iterable[sp.Basic]) -> None:
        self.unknowns: dict[sp.Basic, Any] = {}
        self.facts: list[Any] = []
        self.encode = cache(self.term)
        self.facts += [self.encode(condition) for condition in conditions]

    def solver(self, kind: Any = z3.SimpleSolver, milliseconds: int = 0) -> Any:
        solver = kind()
        solver.set(rlimit=EFFORT, timeout=milliseconds or PATIENCE, ctrl_c=False)  # or Ctrl-C means `unknown`
        solver.add(self.facts)
        return solver

    def is_contradictory(self) -> bool:
        """True only on z3's word `unsat`. Its `unknown` shows nothing."""
        for kind in z3.SimpleSolver, z3.Solver:
            if (verdict := self.solver(kind, milliseconds=100).check()) != z3.unknown:
                return bool(verdict == z3.unsat)
        if self.guessing_succeeds():
            return False
        return any(search(self.solver(kind)) == z3.unsat for kind in (z3.Solver, z3.SimpleSolver))

    def guessing_succeeds(self) -> bool:
        """z3 can search for minutes for a solution that a few guesses would hit."""
        solver, rng = self.solver(milliseconds=100), Random(0)
        for _ in range(5):
            pins = [x == rng.choice((-3, -1, 1, 2, 5)) for x in self.unknowns.values()]
            while (verdict := solver.check(pins)) == z3.unsat and (core := solver.unsat_core()):
                pins = [pin for pin in pins if not pin.eq(core[len(core) - 1])]
            if verdict == z3.sat:
                return True
        return False

    def term(self, e: sp.Basic) -> Any:
        if e.is_Rational:
            return z3.RealVal(str(e))
        if e in (sp.true, sp.false):
            return z3.BoolVal(bool(e))
        if e.func in OPERATIONS:
            return OPERATIONS[e.func](*map(self.encode, e.args))
        if isinstance(e, sp.Rel):
            return self.relation(e)
        if isinstance(e, sp.Piecewise):
            return self.cases(e)
        return self.power(e) if e.is_Pow and e.exp.is_Rational else self.unknown(e)

    def relation(self, e: sp.Rel) -> Any:
        if isinstance(e, sp.Lt | sp.Gt) and (e.gts - e.lts).is_integer:
            return self.encode(e.gts) >= self.encode(e.lts) + 1
        return RELATIONS[e.rel_op](self.encode(e.lhs), self.encode(e.rhs))

    def cases(self, e: sp.Piecewise) -> Any:
        *earlier, (last, _) = e.args
        result = self.encode(last)
        for value, condition in reversed(earlier):
            result = z3.If(self.encode(condition), self.encode(value), result)
        return result

    def power(self, e: sp.Pow) -> Any:
        """A product of copies of the base, or of its root or reciprocal, which is an unknown."""
        copies = abs(e.exp.p)
        if copies > 1:
            return z3.Product([self.encode(sp.Pow(e.base, e.exp / copies, evaluate=False))] * copies)
        return self.encode(e.base) if e.exp == 1 else self.unknown(e)

    def unknown(self, e: sp.Basic) -> Any:
        if not isinstance(e, sp.Symbol | sp.Indexed | sp.Pow | sp.Function | sp.NumberSymbol | Total):
            raise DerivationError(f"{e} is not a real number.")
        if e not in self.unknowns:
            x = self.unknowns[e] = z3.Real(f"x{len(self.unknowns)}")  # integers too: z3 decides reals far better
            self.facts.extend([*self.about_symbol(e, x)] if e.is_symbol else [*self.about_function(e, x)])
        return self.unknowns[e]

    def about_symbol(self, e: sp.Symbol | sp.Indexed, x: Any) -> Iterator[Any]:
        for sign, relation in SIGNS.items():
            if getattr(e, f"is_{sign}"):
                yield self.encode(relation(e, 0, evaluate=False))
        if isinstance(e, Index):
            yield x <= self.encode(e.size)
        for other in [other for other in self.unknowns if may_coincide(e, other)]:
            same = [self.encode(a) == self.encode(b) for a, b in zip(e.indices, other.indices, strict=True)]
            yield z3.Implies(z3.And(same), x == self.unknowns[other])

    def about_function(self, e: sp.Basic, x: Any) -> Iterator[Any]:
        """Each fact is guarded by the function's domain, since a case that does not apply may leave it."""
        if e.is_Pow and e.exp.is_Rational:
            base, power = self.encode(e.base), z3.Product([x] * e.exp.q)
            relation = power == base if e.exp > 0 else z3.Implies(base != 0, power * base == 1)
            yield relation if e.exp.q == 1 else z3.Implies(base >= 0, z3.And(x >= 0, relation))
        elif isinstance(e, Exp | sp.exp):
            yield z3.And(x > 0, on_one_side(self.encode(e.args[0]), x))
        elif isinstance(e, Log | sp.log):
            argument = self.encode(e.args[0])
            yield z3.Implies(argument > 0, on_one_side(x, argument))
        elif isinstance(e, WholePower):
            base, exponent = map(self.encode, e.args)
            yield z3.And(z3.Implies(base >= 0, x >= 0), z3.Implies(base != 0, x != 0))
            yield z3.And(z3.Implies(base == -1, x * x == 1), z3.Implies(z3.Or(base == 1, exponent == 0), x == 1))
        elif isinstance(e, sp.sin | sp.cos):
            sine, cosine = (self.encode(f(*e.args, evaluate=False)) for f in (sp.sin, sp.cos))
            yield sine * sine + cosine * cosine == 1
        elif e.is_NumberSymbol:
            yield z3.And(x > int(e), x < int(e) + 1)


def may_coincide(e: sp.Basic, other: sp.Basic) -> bool:
    """Whether two different entries of one family could have equal subscripts."""
    of_one_family = e.is_Indexed and other.is_Indexed and e.base == other.base
    return bool(of_one_family and e != other and not all(k.is_number for k in e.indices + other.indices))


def on_one_side(exponent: Any, value: Any) -> Any:
    """All that z3 is told of value = exp(exponent)."""
    return z3.And((exponent > 0) == (value > 1), (exponent < 0) == (value < 1))


def search(solver: Any) -> Any:
    """A long check. Python sees Ctrl-C only between its own instructions, so z3 works in another thread."""
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(solver.check).result()
        except KeyboardInterrupt:
            solver.interrupt()
            raise
