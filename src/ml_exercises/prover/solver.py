"""Scalar conditions in z3. Whatever is not a polynomial becomes an unknown real, with some true facts about it."""

import operator
from collections.abc import Iterable
from functools import cache, reduce
from random import Random
from typing import Any

import sympy as sp
import z3

from .entries import SIGNS
from .normal import Exp, Log
from .objects import DerivationError
from .sums import Index, Total

RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FOLDS = {sp.Add: operator.add, sp.Mul: operator.mul, sp.And: z3.And, sp.Or: z3.Or}
FOLDS |= {sp.Max: lambda a, b: z3.If(a >= b, a, b), sp.Min: lambda a, b: z3.If(a <= b, a, b)}
EFFORT = 3_000_000  # z3's own count of work, which does not depend on how busy the machine is
PATIENCE = 10_000  # milliseconds, for the searches whose work z3 does not count


class Encoding:
    def __init__(self, conditions: Iterable[sp.Basic], whole_numbers: bool = False) -> None:
        self.whole_numbers = whole_numbers  # proofs read integers as reals, which z3 decides far better
        self.unknowns: dict[sp.Basic, Any] = {}
        self.facts: list[Any] = []
        self.encode = cache(self.term)
        self.facts += [self.encode(condition) for condition in conditions]

    def solver(self, kind: Any = z3.SimpleSolver, milliseconds: int = 0) -> Any:
        solver = kind()
        solver.set(rlimit=EFFORT, timeout=milliseconds or PATIENCE)
        solver.add(self.facts)
        return solver

    def is_contradictory(self) -> bool:
        for kind in z3.SimpleSolver, z3.Solver:
            if (verdict := self.solver(kind, milliseconds=100).check()) != z3.unknown:
                return bool(verdict == z3.unsat)
        # z3 can search for minutes for a solution that a few guesses would hit.
        solver, rng = self.solver(milliseconds=100), Random(0)
        for _ in range(5):
            pins = [x == rng.choice((-3, -1, 1, 2, 5)) for x in self.unknowns.values()]
            while (verdict := solver.check(pins)) == z3.unsat and (core := solver.unsat_core()):
                pins = [pin for pin in pins if not pin.eq(core[len(core) - 1])]
            if verdict == z3.sat:
                return False
        return any(self.solver(kind).check() == z3.unsat for kind in (z3.Solver, z3.SimpleSolver))

    def term(self, e: sp.Basic) -> Any:
        encode = self.encode
        if e.is_Rational or e in (sp.true, sp.false):
            return z3.RealVal(str(e)) if e.is_Rational else z3.BoolVal(bool(e))
        if e.func in FOLDS:
            return reduce(FOLDS[e.func], map(encode, e.args))
        if isinstance(e, sp.Lt | sp.Gt) and (e.gts - e.lts).is_integer:
            return encode(e.gts) >= encode(e.lts) + 1
        if isinstance(e, sp.Rel):
            return RELATIONS[e.rel_op](encode(e.lhs), encode(e.rhs))
        if isinstance(e, sp.Not | sp.ITE):
            return (z3.Not if isinstance(e, sp.Not) else z3.If)(*map(encode, e.args))
        if isinstance(e, sp.Piecewise):
            pieces = [(encode(condition), encode(value)) for value, condition in e.args]
            return reduce(lambda rest, piece: z3.If(*piece, rest), reversed(pieces[:-1]), pieces[-1][1])
        if isinstance(e, sp.Abs | sp.sign):
            x = encode(e.args[0])
            return z3.If(x > 0, 1.0, z3.If(x < 0, -1.0, 0.0)) if isinstance(e, sp.sign) else z3.If(x >= 0, x, -x)
        if isinstance(e, sp.KroneckerDelta):
            return z3.If(encode(e.args[0]) == encode(e.args[1]), 1.0, 0.0)
        if e.is_Pow and e.exp.is_Rational and abs(e.exp.p) > 1:
            return z3.Product([encode(sp.Pow(e.base, e.exp / abs(e.exp.p), evaluate=False))] * abs(e.exp.p))
        if e.is_Pow and e.exp == 1:
            return encode(e.base)
        if not isinstance(e, sp.Symbol | sp.Indexed | sp.Pow | sp.Function | sp.NumberSymbol | Total):
            raise DerivationError(f"{e} is not a real number.")
        return self.unknowns[e] if e in self.unknowns else self.unknown(e)

    def unknown(self, e: sp.Basic) -> Any:
        encode, name = self.encode, f"x{len(self.unknowns)}"
        x = self.unknowns[e] = z3.ToReal(z3.Int(name)) if self.whole_numbers and e.is_integer else z3.Real(name)
        facts: list[Any] = []
        if e.is_symbol:
            signs = (relation(e, 0, evaluate=False) for flag, relation in SIGNS.items() if getattr(e, f"is_{flag}"))
            facts += map(encode, signs)
        if isinstance(e, Index):
            facts.append(x <= encode(e.size))
        elif e.is_Indexed:
            for other in [other for other in self.unknowns if other.is_Indexed and other.base == e.base]:
                if other != e and other.rank == e.rank and not all(k.is_number for k in e.indices + other.indices):
                    same = [encode(a) == encode(b) for a, b in zip(e.indices, other.indices, strict=True)]
                    facts.append(z3.Implies(z3.And(same), x == self.unknowns[other]))
        elif e.is_Pow and e.exp.is_Rational:
            base, power = encode(e.base), z3.Product([x] * e.exp.q)
            relation = power == base if e.exp > 0 else z3.Implies(base != 0, power * base == 1)
            facts.append(relation if e.exp.q == 1 else z3.Implies(base >= 0, z3.And(x >= 0, relation)))
        elif isinstance(e, Exp | sp.exp | Log | sp.log):
            power, value = (encode(e.args[0]), x) if isinstance(e, Exp | sp.exp) else (x, encode(e.args[0]))
            facts.append(z3.Implies(value > 0, z3.And((power > 0) == (value > 1), (power < 0) == (value < 1))))
            facts += [x > 0] if isinstance(e, Exp | sp.exp) else []
        elif isinstance(e, sp.sin | sp.cos):
            pair = [encode(f(*e.args, evaluate=False)) for f in (sp.sin, sp.cos)]
            facts.append(pair[0] * pair[0] + pair[1] * pair[1] == 1)
        elif e.is_NumberSymbol:
            facts += [x > int(e), x < int(e) + 1]
        self.facts += facts
        return x
