"""sympy objects into the judge's trees. It reads them afresh, so that it shares no mistake with the prover."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from ..judge import shapes
from ..judge.shapes import Formula
from ..judge.trees import ONE, TRUE, ZERO, Symbols, Tree, Unreadable, free_names
from ..prover.objects import Entry, ForAll, Gradient, Inner, Member, SquaredNorm, Vectors
from .printing import latex

CALLS = {sp.Abs: "abs", sp.Max: "max", sp.Min: "min", sp.ceiling: "ceil", sp.KroneckerDelta: "delta"}
CALLS |= {getattr(sp, name): name for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "sign", "floor")}
PLAIN: dict[type, Callable[[list[Formula]], Formula]] = {
    sp.Add: shapes.add,
    sp.Mul: shapes.multiply,
    sp.Pow: lambda parts: shapes.power(*parts),
    sp.Inverse: lambda parts: shapes.power(parts[0], Formula(["negate", ONE])),
    sp.MatPow: lambda parts: shapes.power(*parts),
    sp.UnevaluatedExpr: lambda parts: parts[0],
    sp.Transpose: lambda parts: shapes.transpose(*parts),
    sp.Trace: lambda parts: shapes.trace(*parts),
    sp.Determinant: lambda parts: shapes.determinant(*parts),
    Inner: lambda parts: shapes.inner(*parts),
    SquaredNorm: lambda parts: shapes.squared_norm(*parts),
    Gradient: lambda parts: shapes.slope(*parts),
}
CONNECTIVES = {sp.And: "and", sp.Or: "or", sp.Not: "not"}


def rooted(e: Any) -> tuple[Any, tuple[sp.Basic, ...]]:
    """The named thing in `x`, `a[i]`, `x[i]` or `f(z)`, and its arguments."""
    if isinstance(e, Member | sp.Indexed):
        return e.args[0], e.args[1:]
    return (e.func, e.args) if isinstance(e, AppliedUndef) else (e, ())


def key_of(root: Any) -> str:
    """The judge keeps a bar for addresses, and a leading underscore for indices and parameters."""
    name = str(root.name).replace("|", "¦")
    return f" {name}" if name.startswith("_") else name


def signs_of(e: sp.Basic) -> str:
    if e.is_Matrix:
        return "-0+"
    excluded = {"-": e.is_negative is False, "0": e.is_zero is False, "+": e.is_positive is False}
    return "".join(sign for sign, is_out in excluded.items() if not is_out) or "-0+"


class Converter:
    """Collects the table of symbols as it goes. Symbols match by name. Once `closed`, it refuses a new one."""

    def __init__(self, where: Mapping[sp.Basic, Any]) -> None:
        self.symbols: Symbols = {}
        self.originals: dict[str, Any] = {}
        self.closed = False
        self.bound: dict[str, Tree | None] = {}  # each index in scope, with its last value
        self.sizes: list[Tree] = []  # the sizes of matrices and the lengths of sums
        self.where = {key: sp.sympify(body, strict=True) for key, body in where.items()}
        self.definitions = {key_of(rooted(key.args[0] if isinstance(key, Entry) else key)[0]): key for key in where}

    @contextmanager
    def scope(self, bound: dict[str, Tree | None]) -> Iterator[None]:
        outer, self.bound = self.bound, bound
        try:
            yield
        finally:
            self.bound = outer

    def declare(self, item: Any) -> str:
        """Admit a symbol, or a family given as `a`, `a[i]` or a `Vectors`. Return its key."""
        item = item.args[0] if isinstance(item, Entry) else item
        if isinstance(item, Vectors | sp.IndexedBase):
            item = item[1]
        if not isinstance(item, sp.Symbol | sp.MatrixSymbol | sp.Indexed | Member | AppliedUndef):
            self.formula(item)
            return ""
        key = key_of(rooted(item)[0])
        if key not in self.symbols:
            self.admit(key, item)
        return key

    def admit(self, key: str, use: Any) -> None:
        root, arguments = rooted(use)
        if self.closed:
            raise Unreadable(f"The answer should not contain {root.name}.")
        self.originals[key] = root
        symbol: dict[str, Any] = {
            "tex": latex(sp.Symbol(root.name)),
            "shape": [self.size(size) for size in use.shape] if use.is_Matrix else None,
            "arity": len(arguments),
            "letters": "".join(str(a) if str(a).isalpha() and len(str(a)) == 1 else "i" for a in arguments),
            "ranges": [None] * len(arguments),
            "function": isinstance(use, AppliedUndef),
            "whole": bool(not use.is_Matrix and use.is_integer),
            "signs": signs_of(use),
        }
        self.symbols[key] = symbol
        if key in self.definitions:
            symbol["definition"] = self.definition(self.definitions[key], symbol)

    def definition(self, key: sp.Basic, symbol: dict[str, Any]) -> dict[str, Any]:
        is_entry = isinstance(key, Entry)
        parameters = [*rooted(key.args[0])[1], *key.args[1:]] if is_entry else rooted(key)[1]
        if not all(isinstance(parameter, sp.Symbol | sp.MatrixSymbol) for parameter in parameters):
            raise Unreadable(f"The arguments of {key} must be symbols.")
        with self.scope({parameter.name: None for parameter in parameters}):
            body = self.formula(self.where[key])
        if body.shape != (None if is_entry else Formula(ONE, symbol["shape"]).shape):
            raise Unreadable(f"The definition of {key} has another shape.")
        return {
            "parameters": ["_" + parameter.name for parameter in parameters],
            "body": ["rows", ["row", body.tree]] if symbol["shape"] == [ONE, ONE] and not is_entry else body.tree,
            "of_vectors": any(parameter.is_Matrix for parameter in parameters),
        }

    def size(self, size: Any) -> Tree:
        """With its definitions written out, so that equal sizes have equal trees."""
        size = sp.sympify(size)
        for _ in self.where:
            defined = {s: self.where[self.definitions[s.name]] for s in size.free_symbols if s.name in self.definitions}
            size = size.xreplace(defined)
        with self.scope({}):
            tree = self.formula(size).tree
        self.note_size(tree)
        return tree

    def note_size(self, tree: Tree) -> None:
        if tree not in self.sizes and not any(name.startswith("_") for name in free_names(tree)):
            self.sizes.append(tree)

    def formula(self, e: Any) -> Formula:
        for kind in type(e).__mro__:
            if method := getattr(self, f"on_{kind.__name__}", None):
                return method(e)
            if kind in CALLS:
                return shapes.call(CALLS[kind], self.formulas(e.args[:2] if kind is sp.KroneckerDelta else e.args))
            if kind in PLAIN:
                return PLAIN[kind](self.formulas(e.args))
        raise Unreadable(f"{type(e).__name__} is beyond the checker: {e}.")

    def formulas(self, parts: Any) -> list[Formula]:
        return [self.formula(part) for part in parts]

    def condition(self, claim: Any) -> Tree:
        if isinstance(claim, ForAll):
            index, first, last = sp.Tuple(*claim.limits)
            ends = self.ends(first, last)
            with self.scope({**self.bound, index.name: ends[1].tree}):
                return ["all", "_" + index.name, ends[0].tree, ends[1].tree, self.condition(claim.condition)]
        claim = sp.sympify(claim, strict=True)
        if isinstance(claim, sp.Rel):
            return shapes.relation(claim.rel_op.replace("==", "="), *self.formulas(claim.args))
        if claim.func in CONNECTIVES:
            return [CONNECTIVES[claim.func], *map(self.condition, claim.args)]
        if isinstance(claim, sp.ITE):
            return self.condition(claim.to_nnf(simplify=False))
        if claim not in (sp.true, sp.false):
            raise Unreadable(f"{claim} is not a condition.")
        return TRUE if claim else ["or"]

    def on_Symbol(self, e: Any) -> Formula:
        root, arguments = rooted(e)
        if root.name in self.bound and not arguments:
            return Formula(["name", "_" + root.name], [self.size(size) for size in e.shape] if e.is_Matrix else None)
        key = self.declare(e)
        symbol = self.symbols[key]
        if len(arguments) != symbol["arity"]:
            raise Unreadable(f"{root.name} takes {symbol['arity']} subscripts or arguments, not {len(arguments)}.")
        for position, argument in enumerate(arguments):
            last = self.bound.get(argument.name) if argument.is_Symbol else None
            if last and not self.closed and not any(name.startswith("_") for name in free_names(last)):
                symbol["ranges"][position] = symbol["ranges"][position] or last
        parts = self.formulas(arguments)
        takes_vectors = symbol.get("definition", {}).get("of_vectors")
        trees = [part.tree if takes_vectors else shapes.scalar(part, "An argument") for part in parts]
        return Formula(["name", key, *trees], symbol["shape"])

    on_MatrixSymbol = on_Indexed = on_Member = on_AppliedUndef = on_Symbol

    def on_Rational(self, e: sp.Rational) -> Formula:
        if max(abs(e.p), e.q) > 10**300:
            raise Unreadable("That number is too long or too large to test.")
        return Formula(["number", str(e)])

    def on_Float(self, e: sp.Float) -> Formula:
        return Formula(["decimal", repr(float(e)) if e == sp.Float(float(e)) else str(e)])

    def on_Pi(self, e: sp.Basic) -> Formula:
        return Formula(["constant", "pi"])

    def on_Exp1(self, e: sp.Basic) -> Formula:
        return Formula(["constant", "e"])

    def on_log(self, e: sp.log) -> Formula:
        logarithms = [shapes.call("log", [part]) for part in self.formulas(e.args)]
        return shapes.divide(*logarithms) if len(logarithms) == 2 else logarithms[0]

    def on_MatrixBase(self, e: sp.MatrixBase) -> Formula:
        return shapes.matrix([self.formulas(row) for row in e.tolist()])

    def on_MatMul(self, e: sp.MatMul) -> Formula:
        """sympy joins the last two factors of (xᵀx)x into a power, which a column does not have."""
        factors = []
        for factor in e.args:
            is_joined = isinstance(factor, sp.MatPow) and factor.exp in (2, 3) and factor.base.rows != factor.base.cols
            factors += [factor.base] * factor.exp if is_joined else [factor]
        return shapes.multiply(self.formulas(factors))

    def on_Identity(self, e: sp.Identity) -> Formula:
        size = self.size(e.rows)
        return Formula(["identity", size], [size, size])

    def on_OneMatrix(self, e: sp.MatrixExpr) -> Formula:
        shape = [self.size(size) for size in e.shape]
        return Formula(["ones", *shape], shape)

    def on_ZeroMatrix(self, e: sp.ZeroMatrix) -> Formula:
        return shapes.multiply([Formula(ZERO), self.on_OneMatrix(e)])

    def on_Entry(self, e: Entry) -> Formula:
        whole, *places = self.formulas(e.args)
        if whole.shape is None and e.args[0].is_Matrix:  # 1 by 1
            return Formula(["entry", ["rows", ["row", whole.tree]], *(place.tree for place in places)])
        return shapes.entry(whole, places)

    def on_MatrixElement(self, e: MatrixElement) -> Formula:
        return self.on_Entry(Entry(e.parent, e.i + 1, e.j + 1))

    def ends(self, first: sp.Expr, last: sp.Expr) -> list[Formula]:
        if not self.closed:
            self.note_size(self.formula(last - first + 1).tree)
        return self.formulas([first, last])

    def on_Sum(self, e: Any) -> Formula:
        return self.ranging("product" if isinstance(e, sp.Product) else "sum", e.args[0], e.args[1:])

    on_Product = on_VectorSum = on_Sum

    def ranging(self, kind: str, body: sp.Basic, limits: tuple[Any, ...]) -> Formula:
        if not limits:
            return self.formula(body)
        index, first, last = sp.Tuple(*limits[-1])
        ends = self.ends(first, last)
        with self.scope({**self.bound, index.name: ends[1].tree}):
            return shapes.ranging(kind, "_" + index.name, ends[0], ends[1], self.ranging(kind, body, limits[:-1]))

    def on_Piecewise(self, e: sp.Piecewise) -> Formula:
        values, conditions = zip(*e.args, strict=True)
        return shapes.cases(self.formulas(values), [self.condition(condition) for condition in conditions])

    def on_Derivative(self, e: sp.Derivative) -> Formula:
        result = self.formula(e.expr)
        for variable in e.variables:
            result = shapes.slope(result, self.formula(variable))
        return result
