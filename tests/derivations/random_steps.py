"""Random steps, true and false, and a way to evaluate them that shares nothing with the checker."""

import math
import operator
from functools import reduce

import numpy as np
import sympy as sp

from helpers import Entry, Inner, SquaredNorm, VectorSum

n, i, j, k = sp.symbols("n i j k", integer=True, positive=True)
s, t = sp.symbols("s t", real=True)
p = sp.Symbol("p", positive=True)
a, b = sp.IndexedBase("a"), sp.IndexedBase("b")
u, v, A, B = (sp.MatrixSymbol(name, n, columns) for name, columns in zip("uvAB", (1, 1, n, n), strict=True))


def random_point(rng, size):
    """Small whole numbers, so that zeros, ties and singular points are common."""
    shapes = {"s": (), "t": (), "a": size, "b": size, "u": (size, 1), "v": (size, 1)}
    shapes |= {"A": (size, size), "B": (size, size)}
    point = {name: rng.integers(-2, 3, shape).astype(float) for name, shape in shapes.items()}
    return point | {"s": float(point["s"]), "t": float(point["t"]), "n": size, "p": float(rng.choice([0.5, 1, 3]))}


def times(x, y):
    return x @ y if np.ndim(x) and np.ndim(y) else x * y


def value(e, point):
    """Raises ArithmeticError or ValueError where e is undefined."""
    if isinstance(e, sp.Symbol | sp.MatrixSymbol):
        return point[e.name]
    if e.is_Number or e.is_NumberSymbol:
        return float(e)
    if isinstance(e, sp.Indexed):
        return float(point[e.base.name][int(value(e.indices[0], point)) - 1])
    if isinstance(e, sp.Sum | sp.Product | VectorSum):
        index, first, last = e.args[-1]
        body = e.func(*e.args[:-1]) if len(e.args) > 2 else e.args[0]
        terms = [value(body, point | {index.name: m}) for m in range(first, int(value(last, point)) + 1)]
        return math.prod(terms) if isinstance(e, sp.Product) else sum(terms)
    if isinstance(e, sp.Piecewise):  # sympy sums a Kronecker delta by itself when it multiplies a matrix
        return value(e.subs({index: point[index.name] for index in (n, i, j, k) if index.name in point}), point)
    x = [value(argument, point) for argument in e.args]
    rules = {
        sp.Add: lambda: reduce(operator.add, x),
        sp.Mul: lambda: reduce(times, x),
        sp.MatPow: lambda: np.linalg.matrix_power(x[0], int(x[1])),
        sp.Pow: lambda: math.pow(*x),
        sp.exp: lambda: math.exp(*x),
        sp.log: lambda: math.log(*x),
        sp.Abs: lambda: abs(*x),
        sp.Max: lambda: max(x),
        sp.KroneckerDelta: lambda: float(x[0] == x[1]),
        sp.UnevaluatedExpr: lambda: x[0],
        sp.Transpose: lambda: x[0].T,
        sp.Identity: lambda: np.eye(int(x[0])),
        sp.ZeroMatrix: lambda: np.zeros((int(x[0]), int(x[1]))),
        Inner: lambda: float((x[0] * x[1]).sum()),
        SquaredNorm: lambda: float((x[0] ** 2).sum()),
        Entry: lambda: float(x[0][int(x[1]) - 1, int(x[2]) - 1 if len(x) > 2 else 0]),
    }
    return next(rule for kind, rule in rules.items() if isinstance(e, kind))()


class Steps:
    """Each method returns two expressions: equal ones, unless a tempting but wrong rule was drawn on the way."""

    def __init__(self, rng):
        self.rng = rng

    def pick(self, sound, unsound=()):
        rules = unsound if unsound and self.rng.random() < 0.2 else sound
        return rules[self.rng.integers(len(rules))]()

    def term(self, index):
        return self.pick([lambda: a[index], lambda: b[index] - s, lambda: Entry(A * u, index), lambda: a[index] ** 2])

    def vector(self, depth):
        if not depth:
            return (self.pick([lambda: u, lambda: v, lambda: A * u]),) * 2
        (x, X), (y, Y), (c, C) = self.vector(depth - 1), self.vector(0), self.scalar(depth - 1)
        return self.pick(
            [
                lambda: (c * (x - 2 * y), C * X - 2 * C * Y),
                lambda: ((A + B) * x, A * X + B * X),
                lambda: (u * v.T * x, Inner(v, X) * u),
                lambda: (VectorSum(a[k] * x, (k, 1, n)), sp.Sum(a[j], (j, 1, n)) * X),
            ],
            [lambda: (A * B * x, B * A * X), lambda: (A.T * x, A * X), lambda: (u * v.T * x, Inner(u, X) * v)],
        )

    def scalar(self, depth):
        if not depth:
            return (self.pick([lambda: s, lambda: t - 1, lambda: p, lambda: Inner(u, v), lambda: -s / 2]),) * 2
        (c, C), (d, D), (x, X) = self.scalar(depth - 1), self.scalar(0), self.vector(depth - 1)
        f, g, held = self.term(i), self.term(i), sp.UnevaluatedExpr

        def total(term):
            return sp.Sum(term, (i, 1, n))

        return self.pick(
            [
                lambda: (held(c + d) ** 2, C**2 + 2 * C * D + D**2),
                lambda: (c - held(d - s), C - D + s),
                lambda: (total(c * f + d), C * total(f) + n * D),
                lambda: (total(f) * total(g), sp.Sum(f * g.subs(i, j), (i, 1, n), (j, 1, n))),
                lambda: (sp.Sum(f * sp.KroneckerDelta(i, j), (i, 1, n), (j, 1, n)), total(f)),
                lambda: (SquaredNorm(x + v), SquaredNorm(X) + 2 * Inner(v, X) + SquaredNorm(v)),
                lambda: (Inner(x, B * v), Inner(B.T * X, v)),
                lambda: (c / (1 + SquaredNorm(x)), C - C * SquaredNorm(X) / (1 + SquaredNorm(X))),
                lambda: (sp.Product(p * sp.exp(a[i]), (i, 1, n)), p**n * sp.exp(total(a[i]))),
                lambda: (sp.log(p / (1 + d**2)), sp.log(p) - sp.log(1 + D**2)),
                lambda: (sp.Max(t, 0) + c, (t + abs(t)) / 2 + C),
            ],
            [
                lambda: (c - held(d - s), C - D - s),
                lambda: (total(f * g), total(f) * total(g)),  # true at size 1
                lambda: (c + (n - 1) * (n - 2) * (n - 3) * (n - 4) * d, C),  # true up to size 4
                lambda: (total(f + d), total(f) + D),
                lambda: (Inner(x, B * v), Inner(B * X, v)),
                lambda: ((c**2 - 1) / (c - 1), C + 1),  # true away from c = 1
                lambda: (total(a[i] ** 2 + a[i]) / total(a[i]) - 1, total(a[i] ** 2) / total(a[i])),
                lambda: (sp.log(s**2 * p), 2 * sp.log(s) + sp.log(p)),
                lambda: (sp.sqrt(d**2 * p), D * sp.sqrt(p)),
                lambda: (sp.Product(a[i] ** 2, (i, 1, n)), sp.exp(2 * total(sp.log(abs(a[i]))))),
            ],
        )

    def step(self):
        (left, right), (x, _), f = self.scalar(2), self.vector(1), self.term(i)
        squares = sp.Sum(f**2, (i, 1, n))
        return self.pick(
            [
                lambda: (sp.Eq, left, right),
                lambda: (sp.Eq, *self.vector(2)),
                lambda: (sp.Le, left, right + SquaredNorm(x)),
                lambda: (sp.Lt, left, right + squares + p),
                lambda: (sp.Ge, left + squares + n, right + 2 * sp.Sum(f, (i, 1, n))),
            ],
            [
                lambda: (sp.Lt, left, right + SquaredNorm(x)),  # fails only where x = 0
                lambda: (sp.Le, left + sp.Sum(f, (i, 1, n)) ** 2, right + 3 * squares),  # true up to size 3
                lambda: (sp.Le, left, right + Inner(x, A * x)),
            ],
        )
