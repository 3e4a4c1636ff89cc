"""Small questions for the judge's tests, with every type of symbol among them."""

import sympy as sp

from helpers import Answer, Entry, ForAll, Inner, SquaredNorm, Vectors, VectorSum

m, n, i, T, N = sp.symbols("m n i T N", integer=True, positive=True)
c, R, B, γ, λ1, μ_n, margin = sp.symbols("c R B gamma lambda_1 mu_n m", positive=True)
s, z, q_i, x1, x2 = sp.symbols("x z q_i x_1 x_2", real=True)
K, Φ, I = sp.MatrixSymbol("K", m, m), sp.MatrixSymbol("Phi", m, n), sp.Identity(m)
α, y = (sp.MatrixSymbol(name, m, 1) for name in ("alpha", "y"))
h, w, w_star, w_u, x = (sp.MatrixSymbol(name, N, 1) for name in ("h", "w", "w^*", "w_u", "x"))
H, J, label = sp.MatrixSymbol("H", N, N), sp.Symbol("J"), sp.Symbol("gamma", real=True)
a, b, θ, E = (sp.IndexedBase(name) for name in ("alpha", "y", "theta_+", r"\mathcal{E}"))
X, every_i = Vectors("x", n), (i, 1, m)
e, σ = Vectors("e", m), sp.Function("sigma")
gram, symmetric, signs = {K: Φ * Φ.T}, sp.Eq(H.T, H), ForAll(sp.Eq(b[i] ** 2, 1), every_i)
cost = SquaredNorm(K * α - y) / 2 + γ / 2 * Inner(α, K * α)

QUESTIONS = {
    "fall": Answer(2 * c - R**2, slips=[(c - R**2, "A factor is missing.")]),
    "cosine": Answer(sp.sqrt(T) / (R * B)),
    "parabola": Answer(s + s**2),
    "line": Answer(s),
    "count": Answer(n + 1),
    "loss": Answer(sp.log(1 + sp.exp(z))),
    "distance": Answer(abs(Inner(h, w_star)), given=[sp.Eq(SquaredNorm(w_star), 1)], symbols=[w]),
    "cost": Answer(cost, where=gram),
    "gradient": Answer(K * ((K + γ * I) * α - y), where=gram | {J: cost}, working=[J]),
    "ridge": Answer(sp.Inverse(K + γ * I) * y, where=gram, symbols=[α]),
    "inverse": Answer(sp.Identity(N) - x * x.T / (1 + SquaredNorm(x))),
    "minimum": Answer((SquaredNorm(H) - λ1**2) / 4, given=[symmetric]),
    "step": Answer(x - μ_n * (x * x.T - H) * x, given=[symmetric]),
    "weight": Answer(VectorSum(a[i] * b[i] * X[i], every_i) / 2, given=[signs], label="w"),
    "balance": Answer(sp.Eq(sp.Sum(a[i] * b[i], every_i), 0), given=[signs]),
    "score": Answer(Entry(y, n) * Entry(K * α, n), given=[n <= m]),
    "odds": Answer(sp.log(θ[i] / (1 - θ[i])), given=[ForAll((θ[i] > 0) & (θ[i] < 1), every_i), i <= m]),
    "total": Answer(sp.Sum(E[n, i], every_i)),
    "ratio": Answer(sp.Product(sp.exp(a[i] - b[i]), every_i)),
    "pull": Answer(-e[n] / (1 + sp.exp(z)), where={σ(s): sp.log(1 + sp.exp(-s))}),
    "slope": Answer(-1 / (1 + sp.exp(z)), where={σ(s): sp.log(1 + sp.exp(-s))}),
    "kernel": Answer(x1 * x2),
    "ramp": Answer(sp.Max(0, s + 1)),
    "soft": Answer(sp.sign(q_i) * sp.Max(abs(q_i) - γ, 0)),
    "zero": Answer(0, symbols=[s]),
    "one": Answer(1),
    "pair": Answer([1, sp.Rational(-1, 2)]),
    "plane": Answer([0, 2, 1], label="w_1, w_2, b"),
    "variance": Answer(c * R, label="s^2"),
    "matrix": Answer([[3, -1], [-1, 3]]),
    "bound": Answer(1 / margin**2, label="K", bound="<="),
    "mistakes": Answer(1 / margin**2, label="T", bound="<=", given=[T * margin**2 <= 1], working=[T]),
    "summary": Answer([1, 2], label="J, ||w||^2"),
    "range": Answer(sp.Interval.Ropen(1, 4), label="γ", slips=[([0, 4], "Try a half.")]),
    "measured": Answer(0.012345, digits=3),
    "falling": Answer([1, 0], requires=lambda u: [(u[0] > u[1], "It must fall."), (sp.Eq(sum(u), 1), "Add them.")]),
    "kind": Answer.choice({"Yes, always": "Try a singular K.", "No, not always": True}),
    "growth": Answer(
        SquaredNorm(w) + 1,
        where={w_u: w + label * h},
        given=[sp.Eq(label**2, 1), label * Inner(h, w) <= 0, SquaredNorm(h) <= 1],
        working=[w_u],
    ),
}
