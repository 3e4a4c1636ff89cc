"""Random steps, true and false, and random points to try them at."""

import sympy as sp

from helpers import Entry, Inner, SquaredNorm, VectorSum

n, m, i, j, k = sp.symbols("n m i j k", integer=True, positive=True)
s, t, q, z = sp.symbols("s t q z", real=True)
p, r = sp.Symbol("p", positive=True), sp.Symbol("r", nonnegative=True)
a, b, F = sp.IndexedBase("a"), sp.IndexedBase("b"), sp.Function("F", real=True)
u, v, A, B = (sp.MatrixSymbol(name, n, columns) for name, columns in zip("uvAB", (1, 1, n, n), strict=True))
y, W = sp.MatrixSymbol("y", m, 1), sp.MatrixSymbol("W", m, n)
held = sp.UnevaluatedExpr


def total(term):
    return sp.Sum(term, (i, 1, n))


def random_point(rng, size):
    """Small whole numbers, so that zeros, ties and singular points are common. The two sizes mostly differ."""
    rows = int(rng.integers(1, 4))
    shapes = {"a": size + 1, "b": size, "u": (size, 1), "v": (size, 1), "y": (rows, 1)}
    shapes |= {"A": (size, size), "B": (size, size), "W": (rows, size)}
    point = {name: rng.integers(-2, 3, shape).astype(float) for name, shape in shapes.items()}
    point |= {name: float(rng.integers(-2, 3)) for name in "st"}
    return point | {"n": size, "m": rows, "i": 1, "p": float(rng.choice([0.5, 1, 3])), "r": float(rng.integers(3))}


class Steps:
    """Each method returns two expressions: equal ones, unless a tempting but wrong rule was drawn on the way."""

    def __init__(self, rng, risk=0.2):
        self.rng, self.risk = rng, risk

    def pick(self, sound, unsound=()):
        rules = unsound if unsound and self.rng.random() < self.risk else sound
        return rules[self.rng.integers(len(rules))]()

    def term(self, index):
        return self.pick([lambda: a[index], lambda: b[index] - s, lambda: Entry(A * u, index), lambda: a[index] ** 2])

    def vector(self, depth):
        if not depth:
            return (self.pick([lambda: u, lambda: v, lambda: A * u]),) * 2
        (x, X), (y, Y), (c, C) = self.vector(depth - 1), self.vector(0), self.scalar(depth - 1)
        c = c.replace(held, lambda inside: inside)  # sympy cannot multiply a matrix by a held scalar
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
        f, g = self.term(i), self.term(i)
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

    def shaped(self):
        """Vectors of two sizes, and inverses."""
        (x, X), I = self.vector(1), sp.Identity(n)
        weight = self.pick([lambda: p, lambda: 1 + r], [lambda: r, lambda: s])
        ridge, dual = W.T * W + weight * I, W * W.T + weight * sp.Identity(m)
        return self.pick(
            [
                lambda: (W * (x + W.T * y), W * X + W * W.T * y),
                lambda: (Inner(y, W * x), Inner(W.T * y, X)),
                lambda: (sp.MatMul(sp.Inverse(ridge), ridge, x), X),
                lambda: (sp.Inverse(ridge) * W.T * y, W.T * sp.Inverse(dual) * y),
            ],
            [
                lambda: (W * (y + x), W * y + W * X),
                lambda: (W.T * (x + v), W.T * X + W.T * v),
                lambda: (sp.MatMul(sp.Inverse(A + weight * I), A + weight * I, x), X),
                lambda: (sp.Inverse(ridge) * A * x, A * sp.Inverse(ridge) * X),
            ],
        ), {}

    def wrapped(self):
        """Two things inside something that takes a scalar. The unsound pairs agree in their first entries."""
        first_only = sp.Identity(n) * Entry(u, 1)
        pair = self.pick(
            [lambda: self.scalar(1), lambda: (0.25 * s + t, s / 4 + t)],
            [lambda: (A, A.T), lambda: (u * v.T, v * u.T), lambda: (first_only * v, Entry(v, 1) * u)],
        )
        wrap = self.pick(
            [
                lambda: held,
                lambda: F,
                lambda: lambda e: sp.Piecewise((e, t > 0), (2 * e, True), evaluate=False),
                lambda: lambda e: sp.ImmutableMatrix([[held(e), held(2 * e)]]),
            ]
        )
        return tuple(map(wrap, pair)), {F(z): 3 * z}

    def defined(self):
        (c, C), term = self.scalar(0), self.term(i)
        return self.pick(
            [
                lambda: ((total(q + term), n * q + total(term)), {q: c}),
                lambda: ((F(a[1]) - F(a[2]), C * (a[1] - a[2])), {F(z): c * z + t}),
                lambda: ((total(F(a[i])), C * total(a[i] ** 2)), {F(z): q * z**2, q: c}),
            ],
            [
                lambda: ((total(q + c), n * q + n * C), {q: term}),
                lambda: ((F(a[1]) + c, F(a[2]) + C), {F(a[i]): a[i] ** 2 + t}),
                lambda: ((F(1) + c, F(2) + C), {F(s): q, q: s + t}),
            ],
        )

    def delicate(self):
        """Kinks, decimals and whole powers."""
        (c, C), x = self.scalar(0), self.pick([lambda: p], [lambda: r])
        kinked = self.pick([lambda: sp.Max(0, z), lambda: abs(z), lambda: sp.Piecewise((z, z >= 0), (0, True))])
        return self.pick(
            [
                lambda: ((sp.Derivative(c * F(x) + x**2, x), C + 2 * x + x * sp.diff(C, x)), {F(z): kinked}),
                lambda: ((held(t) ** (n + 1), t * t**n), {}),
                lambda: ((sp.tanh(c), 1 - 2 / (1 + sp.exp(2 * C))), {}),
            ],
            [
                lambda: ((held(1.00000001) + t, 1 + t), {}),
                lambda: ((t**n * c, abs(t) ** n * C), {}),
                lambda: ((t ** (n - 2) * held(t), t ** (n - 1)), {}),
            ],
        )
