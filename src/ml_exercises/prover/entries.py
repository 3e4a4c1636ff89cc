"""Write any expression entry by entry, as real scalars, reporting what must hold for it to be defined."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial, reduce
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from .objects import DerivationError, Entry, ForAll, Gradient, Inner, Member, SquaredNorm, VectorSum
from .sums import Index, Total, summed

ONE = sp.S.One
LONGEST_SUM = 1000
SIGNS = {"positive": sp.Gt, "negative": sp.Lt, "nonnegative": sp.Ge, "nonpositive": sp.Le, "nonzero": sp.Ne}
NAMED = (sp.Symbol, sp.MatrixSymbol, sp.Indexed, Member, AppliedUndef)
SMOOTH = (sp.Add, sp.Mul, sp.Pow, sp.exp, sp.log, sp.sin, sp.cos)
DEFINED = (*SMOOTH, sp.Abs, sp.sign, sp.Max, sp.Min, sp.KroneckerDelta, sp.Rel, sp.And, sp.Or, sp.Not)


def address(e: sp.Basic) -> tuple[Any, tuple[sp.Expr, ...]]:
    """The named thing in `x`, `a[i]`, `f(z)` or `Entry(x[i], k)`, and its arguments."""
    if isinstance(e, Entry | Member | sp.Indexed):
        root, arguments = address(e.args[0])
        return root, (*arguments, *e.args[1:])
    return (e.func, e.args) if isinstance(e, AppliedUndef) else (e, ())


def shape(e: sp.Basic) -> tuple[sp.Expr, ...]:
    return tuple(map(sp.sympify, e.shape)) if e.is_Matrix else (ONE, ONE)


@dataclass(frozen=True)
class Translator:
    """Call it on an expression, and on a row and a column if that is a matrix. Symbols are told apart by name."""

    definitions: Mapping[str, tuple[tuple[sp.Expr, ...], sp.Basic]]
    require: Callable[[sp.Basic, sp.Basic], None] = lambda condition, culprit: None
    seen: dict[str, dict[Any, sp.Basic]] = field(default_factory=dict)  # name -> root -> one use of it
    sizes: set[sp.Symbol] = field(default_factory=set)
    counters: set[sp.Symbol] = field(default_factory=set)  # whole numbers used as subscripts
    bound: Mapping[str, Callable[..., sp.Expr]] = field(default_factory=dict)
    branch: sp.Basic = sp.true
    done: dict[tuple[sp.Basic, ...], sp.Basic] = field(default_factory=dict, init=False)  # empty in each new scope

    @classmethod
    def defining(cls, where: Mapping[sp.Basic, Any]) -> "Translator":
        definitions = {}
        for key, value in where.items():
            (root, parameters), body = address(key), sp.sympify(value, strict=True)
            if root.name in definitions or len({p for p in parameters if p.is_symbol}) < len(parameters):
                raise DerivationError(f"Define {root.name} once, with distinct symbols as its arguments.")
            if shape(key) != shape(body):
                raise DerivationError(f"{key} has shape {shape(key)}, but its definition has shape {shape(body)}.")
            definitions[root.name] = (parameters, body)
        return cls(definitions)

    def fixing(self, values: Mapping[sp.Symbol, Any]) -> "Translator":
        fixed = {symbol.name: ((), sp.Integer(value)) for symbol, value in values.items()}
        return replace(self, definitions={**self.definitions, **fixed})

    def need(self, condition: sp.Basic, culprit: sp.Basic) -> None:
        self.require(sp.Or(sp.Not(self.branch), condition), culprit)

    def positions(self, size: sp.Expr) -> list[sp.Expr]:
        """Every position up to a size that is a number; one arbitrary position otherwise."""
        count = self(size)
        if not count.is_integer or count.has(Index) or (count.is_Integer and count > LONGEST_SUM):
            raise DerivationError(f"The size {size} must be an integer symbol, or a number up to {LONGEST_SUM}.")
        self.require(count >= 1, size)
        self.sizes.update(count.free_symbols)
        return [sp.Integer(k + 1) for k in range(count)] if count.is_Integer else [Index(count)]

    def ranging(self, limits: Any) -> Iterator[tuple[list[Index], "Translator"]]:
        """For each value of the index in (index, first, last): what is arbitrary in it, and a scope that has it."""
        index, first, last = sp.Tuple(*limits)
        for k in self.positions(last - first + 1):
            bound = {**self.bound, index.name: constant(k + self(first) - 1)}
            yield arbitrary(k), replace(self, bound=bound)

    def add_up(self, size: sp.Expr, term: Callable[[sp.Expr], sp.Expr]) -> sp.Expr:
        return sp.Add(*(summed(term(k), arbitrary(k)) for k in self.positions(size)))

    def cells(self, e: sp.Basic) -> list[tuple[sp.Expr, sp.Expr]]:
        rows, columns = map(self.positions, shape(e))
        return [(i, j) for i in rows for j in columns]

    def statements(self, claim: Any) -> Iterator[tuple[list[Index], sp.Basic]]:
        """A claim as scalar conditions, each with the indices for all values of which it is made."""
        if isinstance(claim, ForAll):
            for outer, scope in self.ranging(claim.limits):
                yield from ((outer + inner, condition) for inner, condition in scope.statements(claim.condition))
        elif isinstance(claim, sp.And):
            yield from (statement for part in claim.args for statement in self.statements(part))
        elif isinstance(claim, sp.Rel):
            left, right = ([self(size) for size in shape(side)] for side in claim.args)
            if left != right or (left != [1, 1] and not isinstance(claim, sp.Eq)):
                raise DerivationError(f"Shapes {tuple(left)} and {tuple(right)} cannot be related by {claim.rel_op}.")
            for i, j in self.cells(claim.lhs):
                yield arbitrary(i, j), claim.func(self(claim.lhs, i, j), self(claim.rhs, i, j), evaluate=False)
        else:
            yield [], self(claim)

    def named(self, e: sp.Basic, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        root, arguments = address(e)
        if root.name in self.bound and not arguments:
            return self.bound[root.name](i, j)
        uses = self.seen.setdefault(root.name, {})
        uses.setdefault(root, e)
        place = () if not e.is_Matrix else (i,) if e.cols == 1 else (i, j)
        values: list[Any] = [*(partial(self, argument) for argument in arguments), *map(constant, place)]
        if root.name in self.definitions:
            parameters, body = self.definitions[root.name]
            if len(parameters) not in (len(arguments), len(values)):
                raise DerivationError(f"{e} does not have the arguments that its definition has.")
            return replace(self, bound={p.name: v for p, v in zip(parameters, values, strict=False)})(body, i, j)
        if any(argument.is_Matrix for argument in arguments):
            raise DerivationError(f"{e} takes a vector, so it needs a definition.")
        first = next(iter(uses.values()))
        flags = tuple(flag for flag in (*SIGNS, "integer") if getattr(first, f"is_{flag}"))
        indices = [value() for value in values]
        self.counters.update(s for index in indices for s in index.free_symbols if s.is_integer)
        return unknown(root.name, flags, *indices)

    def __call__(self, e: sp.Basic, i: sp.Expr = ONE, j: sp.Expr = ONE) -> sp.Basic:
        if (e, i, j) not in self.done:
            self.done[e, i, j] = self.translate(e, i, j)
        return self.done[e, i, j]

    def translate(self, e: sp.Basic, i: sp.Expr, j: sp.Expr) -> sp.Basic:
        if isinstance(e, NAMED):
            return self.named(e, i, j)
        if e.is_Float:
            return sp.nsimplify(e, rational=True)
        if e.is_Rational or e in (sp.pi, sp.E, sp.true, sp.false):
            return e
        if isinstance(e, sp.MatrixBase):
            return sp.Add(*(sp.KroneckerDelta(i, r + 1) * sp.KroneckerDelta(j, c + 1) * self(value)
                            for (r, c), value in e.todok().items()))  # fmt: skip
        if isinstance(e, sp.Sum | sp.Product | VectorSum):
            body = e.func(*e.args[:-1]) if len(e.args) > 2 else e.args[0]
            if body.is_Matrix != e.is_Matrix:
                raise DerivationError("Add vectors with VectorSum, and scalars with sympy.Sum.")
            terms = [(scope(body, i, j), indices) for indices, scope in self.ranging(e.args[-1])]
            if not isinstance(e, sp.Product):
                return sp.Add(*(summed(*term) for term in terms))
            if not any(indices for _, indices in terms):
                return sp.Mul(*(factor for factor, _ in terms))
            [(factor, indices)] = terms
            self.need(factor > 0, e)  # a product of symbolic length is handled through its logarithm
            return sp.exp(summed(sp.log(factor), indices))
        if isinstance(e, Gradient):
            function, variable = e.args
            return self.slope(self(function, i), variable, j if function.is_Matrix else i)
        if isinstance(e, sp.Derivative):
            if e.expr.is_Matrix or any(variable.is_Matrix for variable in e.variables):
                raise DerivationError("Derivative is for scalars; use Gradient.")
            return reduce(self.slope, e.variables, self(e.expr))
        return self.matrix(e, i, j) if e.is_Matrix else self.scalar(e)

    def matrix(self, e: sp.Basic, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        if isinstance(e, sp.Identity | sp.ZeroMatrix | sp.OneMatrix):
            return sp.KroneckerDelta(i, j) if e.is_Identity else sp.Integer(not e.is_ZeroMatrix)
        if isinstance(e, sp.Transpose):
            return self(e.arg, j, i)
        if isinstance(e, sp.MatAdd):
            return sp.Add(*(self(term, i, j) for term in e.args))
        if isinstance(e, sp.MatPow) and e.exp.is_Integer and e.exp > 0:
            return self(sp.MatMul(*[e.base] * e.exp), i, j)
        if isinstance(e, sp.MatMul):
            first, *rest = (factor for factor in e.args if factor.is_Matrix)
            scale = sp.Mul(*(self(factor) for factor in e.args if not factor.is_Matrix))
            if not rest:
                return scale * self(first, i, j)
            return scale * self.add_up(shape(first)[1], lambda k: self(first, i, k) * self(sp.MatMul(*rest), k, j))
        raise DerivationError(f"{type(e).__name__} is beyond the checker here: {e}.")

    def scalar(self, e: sp.Basic) -> sp.Basic:
        if isinstance(e, Inner | SquaredNorm):
            u, v = e.args[0], e.args[-1]
            rows, columns = shape(u)
            if shape(v) != (rows, columns) or (isinstance(e, Inner) and columns != 1):
                raise DerivationError(f"{e} needs two columns of one size.")
            return self.add_up(rows, lambda i: self.add_up(columns, lambda j: self(u, i, j) * self(v, i, j)))
        if isinstance(e, Entry):
            place = [*map(self, e.args[1:]), ONE][:2]
            self.need(sp.true if len(e.args) == 3 or shape(e.args[0])[1] == 1 else sp.false, e)
            for k, size in zip(place, shape(e.args[0]), strict=True):
                self.positions(size)
                self.need((k >= 1) & (k <= self(size)) if k.is_integer else sp.false, e)
            return self(e.args[0], *place)
        if isinstance(e, sp.Piecewise):
            pieces, scope = [], self
            for value, written in e.args:
                condition = scope(written)
                pieces.append((replace(scope, branch=scope.branch & condition)(value), condition))
                scope = replace(scope, branch=scope.branch & ~condition)
            scope.need(sp.false, e)  # no case may be left over
            return sp.Piecewise(*pieces[:-1], (pieces[-1][0], True))
        if isinstance(e, MatrixElement):
            return self(Entry(e.parent, e.i + 1, e.j + 1))
        if isinstance(e, sp.Trace):
            return self.add_up(shape(e.arg)[0], lambda k: self(e.arg, k, k))
        if isinstance(e, sp.UnevaluatedExpr):
            return self(e.args[0])
        if not isinstance(e, (sp.Function, *DEFINED)) or any(argument.is_Matrix for argument in e.args):
            raise DerivationError(f"{type(e).__name__} is beyond the checker here: {e}.")
        arguments = [self(argument) for argument in e.args]
        if isinstance(e, sp.Pow) and arguments[1].is_Rational:
            base, power = arguments
            self.need(sp.Ne(base, 0) if power < 0 else sp.true, e)
            self.need(sp.true if power.is_Integer else base >= 0, e)
        elif isinstance(e, sp.Pow | sp.log):
            self.need(arguments[0] > 0, e)
        elif not isinstance(e, DEFINED):
            self.need(sp.false, e)  # its domain is unknown, but an answer may still use it
        return e.func(*arguments)

    def slope(self, f: sp.Expr, variable: sp.Basic, row: sp.Expr = ONE) -> sp.Expr:
        """The partial derivative of a translated f. sympy's own is wrong near a Sum."""
        root, _ = address(variable)
        if not hasattr(root, "name") or root.name in {*self.definitions, *self.bound} or shape(variable)[1] != 1:
            raise DerivationError(f"Cannot differentiate by {root}, which is not a free scalar or column.")
        if (target := self(variable, row)).is_integer:
            raise DerivationError(f"Cannot differentiate by the whole number {variable}.")

        def derivative(e: sp.Basic) -> sp.Expr:
            if e == target:
                return ONE
            if e.is_Indexed and target.is_Indexed and e.base == target.base:
                return sp.Mul(*(sp.KroneckerDelta(*pair) for pair in zip(e.indices, target.indices, strict=True)))
            if not e.has(target.base if target.is_Indexed else target):
                return sp.S.Zero
            if isinstance(e, Total):
                body, indices = e.opened()
                return summed(derivative(body), indices)
            if not isinstance(e, (*SMOOTH, sp.Abs)):
                raise DerivationError(f"{type(e).__name__} may have no derivative; treat its cases one by one.")
            if isinstance(e, sp.Abs) or (e.is_Pow and not e.exp.is_Integer):
                self.need(sp.Ne(e.args[0], 0), variable)
            slots = [argument if argument.is_number else sp.Dummy(real=True) for argument in e.args]
            actual = {slot: argument for slot, argument in zip(slots, e.args, strict=True) if slot.is_Dummy}
            return sp.Add(*(e.func(*slots).diff(s).xreplace(actual) * derivative(actual[s]) for s in actual))

        return derivative(f)


@lru_cache(4096)  # sympy would work out the assumptions of each new copy again
def unknown(name: str, flags: tuple[str, ...], *indices: sp.Expr) -> sp.Expr:
    label = sp.Symbol(name, real=True, **dict.fromkeys(flags, True))
    return sp.IndexedBase(label)[indices] if indices else label


def constant(value: sp.Expr) -> Callable[..., sp.Expr]:
    return lambda *place: value


def arbitrary(*positions: sp.Expr) -> list[Index]:
    return [k for k in positions if isinstance(k, Index)]
