"""Each kind of false or misleading chain is refused by the prover itself, and the true chain beside it is proved."""

import pytest
import sympy as sp

from helpers import DerivationError, Entry, ForAll, Gradient, Inner, SquaredNorm, Vectors, VectorSum, derive

pytestmark = pytest.mark.usefixtures("prover_alone")

n, m, i, j, k = sp.symbols("n m i j k", integer=True, positive=True)
s, z, q = sp.symbols("s z q", real=True)
t, whole = sp.Symbol("t", nonnegative=True), sp.Symbol("l", integer=True)
x, w, y = sp.MatrixSymbol("x", n, 1), sp.MatrixSymbol("w", n, 1), sp.MatrixSymbol("y", m, 1)
A, X, Y = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("X", m, n), sp.MatrixSymbol("Y", n, m)
a, c = sp.IndexedBase("a"), sp.IndexedBase("c", nonnegative=True)
f, g, U, D = sp.Function("f", real=True), sp.Function("g", real=True), sp.UnevaluatedExpr, sp.Derivative
a_i, P, Q = sp.Symbol("a_i"), *sp.symbols("P Q", commutative=False)


def total(term, index=i):
    return sp.Sum(term, (index, 1, n))


def cases(*pieces):
    return sp.Piecewise(*pieces, evaluate=False)


def case(left, right, cause="", relation=sp.Eq, **options):
    return pytest.param(left, (relation, right, "why"), options, cause, id=f"{left} {relation.__name__} {right}")


REFUSED = [
    # A matrix where a scalar is expected
    case(U(A), U(A.T), "needs a scalar"),
    case(cases((A, z > 0), (2 * A, True)), cases((A.T, z > 0), (2 * A.T, True)), "needs a scalar"),
    case(sp.ImmutableMatrix([[U(A), 0]]), sp.ImmutableMatrix([[U(A.T), 0]]), "needs a scalar"),
    case(sp.ImmutableMatrix(1, 1, lambda *_: A), sp.ImmutableMatrix(1, 1, lambda *_: A.T), "needs a scalar"),
    case(f(A), f(A.T), "Shapes", where={f(z): z**2}),
    case(f(y), SquaredNorm(y), "Shapes", where={f(x): SquaredNorm(x)}),
    case(f(z), z**2, "Shapes", where={f(x): Entry(x, 1) ** 2}),
    case(f(x), f(w), "needs a definition"),
    case(sp.exp(A, evaluate=False), sp.exp(A.T, evaluate=False), "needs a scalar"),
    case(sp.Sum(A, (i, 1, m)), sp.Sum(A.T, (i, 1, m)), "VectorSum"),
    case(sp.Product(A, (i, 1, 2)), sp.Product(A.T, (i, 1, 2)), "needs a scalar"),
    case(Entry(A, 1), Entry(A.T, 1), "needs a column"),
    case(z, q, "needs a scalar", given=[sp.Or(sp.Eq(A, A.T), z > 0)]),
    # Symbolic shapes
    case(X * (y + w), X * y + X * w, "Shapes"),
    case((x.T * x) * w, SquaredNorm(x) * w, "Shapes"),
    case(sp.Inverse(X), Y, "square", given=[sp.Eq(X * Y, sp.Identity(m))]),
    case(sp.Trace(X), sp.Trace(X.T), "square"),
    case(sp.MatPow(X, 2), sp.MatMul(X, X), "square"),
    case(Inner(x, y), Inner(y, x), "Shapes"),
    case(Gradient(sp.Trace(A), A), sp.Identity(n), "needs a column"),
    # Definitions
    case(f(a[1]), f(a[2]), "distinct symbols", where={f(a[i]): a[i] ** 2}),
    case(f(z), f(q), "distinct symbols", where={f(2 * s): s}),
    case(total(s), n * s, "depends on i", where={s: a[i]}),
    case(total(q), n * q, "depends on i", where={q: 2 * s, s: a[i]}),
    case(f(1), f(2), "depends on z", where={f(z): s, s: z}),
    case(s, 0, "depends on i", sp.Gt, where={s: a[i]}, given=[ForAll(s > 0, (i, 1, n))]),
    case(f(1 / z), 1, "not shown to be defined", where={f(q): 1}),
    case(D(g(z), z), 2, "inside the definition", where={g(q): D(q * z, z)}),
    case(z, q, "cannot be defined", where={z + 1: q + 1}),
    case(n, 2, "has a definition", where={n: m + 1}, sizes={n: [2]}),
    # Floats
    case(sp.Float(1.00000001), 1, "not proved", sp.Le),
    case(sp.Float(1 + 2**-52), 1, "not proved", sp.Le),
    case(0.3333333333333333 * z, z / 3, "not proved"),
    case(z**0.123456789, 0, "beyond the checker", sp.Gt, given=[z > 0]),
    # Kinks, and the ends of a function's domain
    case(D(f(t), t), 1, "no derivative", where={f(z): sp.Max(0, z)}),
    case(D(f(t), t), 1, "no derivative", where={f(z): abs(z)}),
    case(D(f(t), t), 1, "no derivative", where={f(z): cases((z, z >= 0), (0, True))}),
    case(D(cases((z, z >= 0)), z), 1, "no derivative", given=[z >= 0]),
    case(D(f(sp.sqrt(t)), t), 1, "not shown to be defined", where={f(z): z**2}),
    case(D(f(c[1]), c[1]), 1, "no derivative", where={f(z): sp.Max(0, z)}),
    case(D(f(t), t), 0, "no derivative", where={f(z): sp.sign(z)}),
    case(D(z**whole, z), whole * z ** (whole - 1), "defined|no derivative", given=[whole >= 0]),
    case(D(sp.Symbol("i", nonpositive=True) * total(a[j], j), sp.Symbol("i", nonpositive=True)), 0, "not proved"),
    # Whole powers
    case(z**whole * z, z ** (whole + 1), "not shown to be defined"),
    case(z**k, 0, "not proved", sp.Ge),
    case(z**k, abs(z) ** k, "not proved", given=[z < 0]),
    case(z ** (k / 2), 0, "not shown to be defined", sp.Ne, given=[z < 0]),
    # The page would show something else
    case(sp.log(8, 2, evaluate=False), 3, "with a base"),
    case(A[0, 0], Entry(A, 1, 1), "counts from 0"),
    # Names and declarations
    case(total(a[n], n), total(a[i]), "named like a size"),
    case(sp.Sum(SquaredNorm(x), (n, 1, 2)), 2 * Entry(x, 1) ** 2 + Entry(x, 2) ** 2, "named like a size"),
    case(f(1), Entry(x, 1) ** 2, "named like a size", where={f(n): SquaredNorm(x)}),
    case(a_i + a[i], a[i] + 1, "print alike", given=[sp.Eq(a_i, 1)]),
    case(total(a_i), n * a_i, "part of its name"),
    case(total(s), n * s, "part of its name", where={s: a_i}),
    case(Gradient(sp.Symbol("x_1") ** 2, x), sp.ZeroMatrix(n, 1), "looks like an entry"),
    case(D(sp.Symbol("α"), sp.Symbol("alpha")), 0, "print alike"),
    case(D(sp.Symbol("z^2"), z) + z**2, z**2, "print alike"),
    case(D(sp.exp(z), sp.Symbol("e")), 0, "print alike"),
    case(sp.Symbol("pi") + sp.pi, 3, "print alike", sp.Gt, given=[sp.Symbol("pi") > 0]),
    case(Vectors("x", n)[1] + x, x + 2 * Vectors("x", n)[1], "different numbers of arguments"),
    case(z + 1, 2, "print alike", where={sp.Symbol("z"): 1}),
    case(P * Q, Q * P, "other than a real number"),
    case(sp.Symbol("j", imaginary=True) ** 2, 0, "other than a real number", sp.Ge),
    # Whatever is not understood
    case(sp.HadamardProduct(A, A.T), sp.HadamardProduct(A, A), "beyond the checker"),
    case(sp.floor(z), z, "beyond the checker", sp.Le),
    case(sp.MatPow(A, k), A, "beyond the checker"),
    case(z, sp.oo, "beyond the checker", sp.Lt),
    case(z, q, "not a relation", given=[z]),
]

PROVED = [
    case(U(x.T * x), SquaredNorm(x)),
    case(x, sp.OneMatrix(n, 1), where={Entry(x, i): sp.ImmutableMatrix([[1]])}),
    case(f(w), Inner(w, w), where={f(x): SquaredNorm(x)}),
    case(X * (Y * y + w), X * Y * y + X * w),
    case(Inner(x, y), Inner(y, x), where={m: n}),
    case(f(a[1]), a[1] ** 2, where={f(z): z**2}),
    case(total(f(i)), total(a[i]), where={f(j): a[j]}),
    case(VectorSum(s * x, (i, 1, m)), m * a[k] * x, where={s: a[k]}),
    case(0.1 * z, z / 10),
    case(sp.Float(1e-30), 0, relation=sp.Gt),
    case(D(f(t), t), 1, where={f(z): sp.Max(0, z)}, given=[t > 0]),
    case(D(sp.Min(1, z**2), z), 2 * z, given=[abs(z) < 1]),
    case(D(t**2, t), 0, relation=sp.Ge),
    case(D(total(c[i] ** 2), c[1]), 0, relation=sp.Ge),
    case(D(sp.tanh(z), z), 1 - sp.tanh(z) ** 2),
    case(sp.tanh(z), 2 / (1 + sp.exp(-2 * z)) - 1),
    case(D(sp.cosh(z), z), sp.sinh(z)),
    case(sp.tan(z) * sp.cos(z), sp.sin(z), given=[sp.cos(z) > 0]),
    case(z ** (k + 1), z * z**k, given=[z < 0]),
    case(z ** (k + 1), z**2 * z ** (k - 1)),
    case(z ** (whole + 1), z * z**whole, given=[z < 0]),
    case(z ** (2 * k), 0, relation=sp.Ge),
    case(f(z**2), z ** (2 * k), where={f(q): q**k}, given=[z < 0]),
    case((-2 * z) ** k * (-1) ** k, 2**k * z**k),
    case(D(z ** (k + 1), z), (k + 1) * z**k),
]


@pytest.mark.parametrize(("start", "step", "options", "cause"), REFUSED)
def test_refused(start, step, options, cause):
    with pytest.raises(DerivationError, match=cause):
        derive(start, step, **options)


@pytest.mark.parametrize(("start", "step", "options", "_"), PROVED)
def test_proved_and_its_opposite_is_not(start, step, options, _):
    derive(start, step, **options)
    relation, right, reason = step
    wrong = (relation, 2 * right, reason) if relation is sp.Eq else (sp.Lt, right, reason)
    with pytest.raises(DerivationError, match="not proved"):
        derive(start, wrong, **options)
