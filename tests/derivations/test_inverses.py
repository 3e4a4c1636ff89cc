"""An inverse may stand anywhere, once it is shown to exist."""

import pytest
import sympy as sp

from helpers import DerivationError, Entry, ForAll, Inner, SquaredNorm, Vectors, VectorSum, derive

n, m, i, j = sp.symbols("n m i j", integer=True, positive=True)
λ, μ, z = sp.symbols("lambda mu z", real=True)
X, y, α = sp.MatrixSymbol("X", m, n), sp.MatrixSymbol("y", m, 1), sp.MatrixSymbol("alpha", m, 1)
u, v, w = (sp.MatrixSymbol(name, n, 1) for name in "uvw")
A, B, K = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("B", n, n), sp.MatrixSymbol("K", m, m)
I, Im, inverse = sp.Identity(n), sp.Identity(m), sp.Inverse
x, a = Vectors("x", n), sp.IndexedBase("a")
primal, dual, kernel = inverse(X.T * X + λ * I), inverse(X * X.T + λ * Im), inverse(K + λ * Im)
small = sp.ImmutableMatrix([[1, z], [z, 1]])
scatter = VectorSum(a[i] * x[i] * x[i].T, (i, 1, m)) + I


def invertible(matrix):
    return sp.Ne(sp.Determinant(matrix), 0)


def held(*factors):
    return sp.MatMul(*factors)  # or sympy would cancel an inverse itself


# Each is true with its hypotheses, and is false or undefined without any one of them.
STEPS = {
    "ridge solution": (X.T * (X * w - y), -λ * w, [λ > 0], {w: primal * X.T * y}),
    "normal equations": (w, primal * X.T * y, [λ > 0, sp.Eq((X.T * X + λ * I) * w, X.T * y)], {}),
    "mean squared error": (X.T * X * w / m + λ * w, u, [λ > 0], {w: inverse(X.T * X / m + λ * I) * u}),
    "push-through": (primal * X.T, X.T * dual, [λ > 0], {}),
    "push-through in a prediction": (Inner(u, primal * X.T * y), Inner(X * u, dual * y), [λ > 0], {}),
    "Woodbury": (λ * primal, I - X.T * dual * X, [λ > 0], {}),
    "kernel": (K * kernel, Im - λ * kernel, [λ > 0], {K: X * X.T}),
    "Gram matrix": (K * α, y - λ * α, [λ > 0], {α: kernel * y, Entry(K, i, j): Inner(x[i], x[j])}),
    "symmetry": (Inner(u, primal * v), Inner(v, primal * u), [λ > 0], {}),
    "two penalties": (
        kernel - inverse(K + μ * Im),
        (μ - λ) * kernel * inverse(K + μ * Im),
        [λ > 0, μ > 0],
        {K: X * X.T},
    ),
    "weighted scatter": (held(scatter, inverse(scatter), u), u, [ForAll(a[i] >= 0, (i, 1, m))], {}),
    "least squares": (X.T * X * w, X.T * y, [invertible(X.T * X)], {w: inverse(X.T * X) * X.T * y}),
    "product": (held(inverse(A * B), u), inverse(B) * inverse(A) * u, [invertible(A), invertible(B)], {}),
    "transpose": (Inner(u, inverse(A.T) * v), Inner(inverse(A) * u, v), [invertible(A)], {}),
    "right inverse": (SquaredNorm(inverse(A) * u), SquaredNorm(B * u), [sp.Eq(A * B, I)], {}),
    "inverse as a hypothesis": (B * A * u, u, [sp.Eq(inverse(A), B)], {}),
    "square": (held(A, sp.MatPow(A, -2)), inverse(A), [invertible(A)], {}),
    "Sherman–Morrison": (
        inverse(A + u * v.T),
        inverse(A) - inverse(A) * u * v.T * inverse(A) / (1 + Inner(v, inverse(A) * u)),
        [invertible(A), sp.Ne(1 + Inner(v, inverse(A) * u), 0)],
        {},
    ),
    "in a sum": (
        VectorSum(held(a[i] * I + X.T * X, inverse(a[i] * I + X.T * X), u), (i, 1, m)),
        m * u,
        [ForAll(a[i] > 0, (i, 1, m))],
        {},
    ),
    "written out": (sp.Trace(inverse(small)), 2 / (1 - z**2), [z**2 < 1], {}),
}


@pytest.mark.parametrize("name", STEPS)
def test_the_prover_needs_every_hypothesis_and_tells_right_from_wrong(name, prover_alone):
    left, right, given, where = STEPS[name]
    derive(left, (right, name), given=given, where=where)
    with pytest.raises(DerivationError, match="Step 1"):
        derive(left, (2 * right, name), given=given, where=where)
    for dropped in range(len(given)):
        with pytest.raises(DerivationError, match="not proved|not shown to be defined"):
            derive(left, (right, name), given=given[:dropped] + given[dropped + 1 :], where=where)


@pytest.mark.parametrize("name", STEPS)
def test_the_judge_agrees(name):
    left, right, given, where = STEPS[name]
    assert derive(left, (right, name), given=given, where=where).result == right


@pytest.mark.parametrize("size", [1, 2])
def test_listed_sizes(size):
    derive(primal * X.T, (X.T * dual, "push through"), given=[λ > 0], sizes={n: [size], m: [3 - size]})


@pytest.mark.parametrize(
    "matrix",
    [X.T * X, X.T * X - I, A * A + I, A.T * B + I, u * v.T + I, I - u * u.T, sp.OneMatrix(n, n), z * I, A + A.T + I],
    ids=str,
)
def test_a_matrix_that_may_be_singular_has_no_inverse(matrix, prover_alone):
    with pytest.raises(DerivationError, match="not shown to be defined"):
        derive(held(matrix, inverse(matrix)), (I, "cancel"))


@pytest.mark.parametrize(
    ("left", "right"),
    [(inverse(A) * B, B * inverse(A)), (inverse(A).T * u, inverse(A) * u), (inverse(A * B), inverse(A) * inverse(B))],
    ids=str,
)
def test_inverses_neither_commute_nor_are_symmetric(left, right, prover_alone):
    with pytest.raises(DerivationError, match="not proved"):
        derive(left, (right, "wrong"), given=[invertible(A), invertible(B)])


def test_an_inverse_is_no_constant_to_a_derivative(prover_alone):
    with pytest.raises(DerivationError, match="no derivative"):
        derive(sp.Derivative(Inner(u, primal * u), λ), (0, "wrong"), given=[λ > 0])
