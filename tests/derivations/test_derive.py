import signal
import threading

import pytest
import sympy as sp
import z3

from helpers import DerivationError, Entry, ForAll, Gradient, Inner, SquaredNorm, Vectors, VectorSum, derive
from ml_exercises.prover.solver import Encoding, search

N, m, i, k = sp.symbols("N m i k", integer=True, positive=True)
y, z, q, R, alpha = sp.symbols("y z q R alpha", real=True)
mu = sp.Symbol("mu", positive=True)
w, x, u = (sp.MatrixSymbol(name, N, 1) for name in "wxu")
H, I = sp.MatrixSymbol("H", N, N), sp.Identity(N)
a, b, c = (sp.IndexedBase(name) for name in "abc")
X, f = Vectors("v", N), sp.Function("f", real=True)
symmetric = sp.Eq(H.T, H)
signs = ForAll(sp.Eq(Entry(u, i) ** 2, 1), (i, 1, N))


def total(term, last=m):
    return sp.Sum(term, (i, 1, last))


# Each is true with its hypotheses, and false or undefined without any one of them.
STEPS = {
    "perceptron": (
        (sp.Le, SquaredNorm(w + y * x), SquaredNorm(w) + R**2),
        [sp.Eq(y**2, 1), y * Inner(w, x) <= 0, SquaredNorm(x) <= R**2],
    ),
    "rank-one inverse": (
        (sp.Eq, sp.Inverse(alpha * I - u * u.T), (I + u * u.T / (alpha - N)) / alpha),
        [signs, sp.Ne(alpha, 0), sp.Ne(alpha, N)],
    ),
    "gradient": ((sp.Eq, Gradient(SquaredNorm(H - x * x.T) / 4, x), (x * x.T - H) * x), [symmetric]),
    "Hessian": ((sp.Eq, Gradient(Gradient(Inner(x, H * x), x), x), 2 * H), [symmetric]),
    "eigenvector": ((sp.Eq, Inner(u, H * H * x), y**2 * Inner(u, x)), [symmetric, sp.Eq(H * u, y * u)]),
    "derivative of a sum": ((sp.Eq, sp.Derivative(total(a[i] ** 2), a[k]), 2 * a[k]), [k <= m]),
    "one of all": ((sp.Gt, a[k], 0), [ForAll(a[i] > 0, (i, 1, m)), k <= m]),
    "term by term": ((sp.Le, total(a[i]), total(b[i])), [ForAll(a[i] <= b[i], (i, 1, m))]),
    "equal term by term": ((sp.Eq, total(abs(a[i])), total(a[i])), [ForAll(a[i] >= 0, (i, 1, m))]),
    "product": (
        (sp.Eq, sp.log(sp.Product(a[i], (i, 1, m))), total(sp.log(a[i]))),
        [ForAll(a[i] > 0, (i, 1, m))],
    ),
    "logarithm": ((sp.Eq, sp.log(z * q), sp.log(-z) + sp.log(-q)), [z < 0, q < 0]),
    "singular point": ((sp.Eq, (z**2 - 1) / (z - 1), z + 1), [sp.Ne(z, 1)]),
    "constant": ((sp.Gt, z**2, 3 * mu), [sp.Eq(z**2, sp.pi * mu)]),
    "root": ((sp.Eq, sp.sqrt(z**2 * mu), z * sp.sqrt(mu)), [z >= 0]),
    "kink": ((sp.Eq, sp.Derivative(abs(z), z), -1), [z < 0]),
    "cases": ((sp.Eq, sp.Piecewise(((z**2 + z) / z, z > 0), (1, sp.Eq(z, 0))), z + 1), [z >= 0]),
    "entry in range": ((sp.Eq, Entry(I * x + u, k), Entry(x, k) + Entry(u, k)), [k <= N]),
    "sum of vectors": (
        (sp.Eq, Inner(w, VectorSum(a[i] * X[i], (i, 1, m))), total(a[i])),
        [ForAll(sp.Eq(Inner(w, X[i]), 1), (i, 1, m))],
    ),
    "symmetry only within its range": (
        (sp.Eq, c[k, 1], c[1, k]),
        [ForAll(ForAll(sp.Eq(c[i, k], c[k, i]), (i, 1, m)), (k, 1, m)), k <= m],
    ),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_step_is_proved_with_all_its_hypotheses_and_not_with_fewer(name):
    (relation, left, right), given = STEPS[name]
    assert derive(left, (relation, right, name), given=given).result == right
    for dropped in range(len(given)):
        with pytest.raises(DerivationError, match="Step 1"):
            derive(left, (relation, right, name), given=given[:dropped] + given[dropped + 1 :])


@pytest.mark.parametrize(
    ("left", "right", "where"),
    [
        (sp.Max(q - mu, 0) - sp.Max(-q - mu, 0), sp.sign(q) * sp.Max(abs(q) - mu, 0), {}),
        (sp.cos(z - q), sp.cos(z) * sp.cos(q) + sp.sin(z) * sp.sin(q), {}),
        (sp.MatMul(sp.ImmutableMatrix([[1, z], [0, 1]]), sp.ImmutableMatrix([q, 1])), sp.Matrix([q + z, 1]), {}),
        (sp.Derivative(f(2 * z), z), -2 / (1 + sp.exp(2 * z)), {f(q): sp.log(1 + sp.exp(-q))}),
        (SquaredNorm(X[k]), (k - 1) ** 2 * N, {Entry(X[i], m): i - 1}),
        (total(z), m * a[k], {z: a[k]}),
    ],
)
def test_identities_are_proved_and_their_doubles_are_not(left, right, where):
    derive(left, (right, "true"), where=where)
    with pytest.raises(DerivationError, match="is false. Counterexample"):
        derive(left, (2 * right, "false"), where=where)


@pytest.mark.parametrize("given", [[], [symmetric]])
def test_a_long_product_is_one_sum_however_it_is_grouped(given):
    G = sp.MatrixSymbol("G", N, N)
    derive(Inner(H * G * H * x, H * H * G * u), (Inner(G.T * H.T * H.T * H * G * H * x, u), "regroup"), given=given)


def test_a_claim_for_small_sizes_needs_sizes_and_says_so():
    chain = total(a[i]) ** 2, (sp.Le, 3 * total(a[i] ** 2), "small")
    with pytest.raises(DerivationError, match="Counterexample: m = 4"):
        derive(*chain)
    assert "only for $m = 1, 2, 3$" in derive(*chain, sizes={m: range(1, 4)}).markdown
    with pytest.raises(DerivationError, match="is false"):
        derive(*chain, sizes=[3, 4])


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((total(a[i]), (sp.Gt, 0, "")), {"given": [a[i] > 0]}, "is false"),  # a free index is not "for all"
        ((z, (q, "")), {"given": [z > 1, z < 0]}, "contradictory"),
        ((z, (q, "")), {"given": [ForAll(a[i] > 0, (i, 1, m)), total(a[i]) < 0]}, "contradictory"),
        ((z, (q, "")), {"given": [sp.exp(z) < z]}, "contradictory"),
        ((z, (sp.Gt, 0, "")), {"given": [1 / z > 0]}, "not shown to be defined"),
        ((sp.exp(z), (sp.Ge, 1 + z, "true, but beyond it")), {}, "undecided"),
        ((z + z, (2 * z, "")), {}, "shows nothing"),
        ((z + 1, (sp.Gt, sp.Symbol("z"), "")), {}, "print alike"),
        ((x, (H, "")), {}, "Shapes"),
        ((x, (sp.Le, u, "")), {}, "Shapes"),
        ((sp.Derivative(sp.Max(z, 0), z), (1, "")), {}, "no derivative"),
        ((sp.Derivative(total(z), m), (0, "")), {}, "whole number"),
        ((sp.tan(z) * sp.cos(z), (sp.sin(z), "")), {}, "not shown to be defined"),
        ((sp.Integral(z, z), (z**2 / 2, "")), {}, "beyond the checker"),
        ((z, (q + 1, "")), {"where": {z: q, q: z}}, "circular"),
        ((x, (u, "")), {"where": {x: 1}}, "shape"),
        ((z,), {}, "Step 1 must be"),
        ((z, q), {}, "Step 1 must be"),
        ((total(z), (m * z, "")), {"sizes": []}, "no size"),
    ],
)
def test_refusals_name_the_cause(arguments, options, cause):
    with pytest.raises(DerivationError, match=cause):
        derive(*arguments, **options)


def test_text_is_not_evaluated():
    with pytest.raises(sp.SympifyError):
        derive("z + 1", (z + 1, ""))


def test_the_judge_can_overrule_the_prover(monkeypatch):
    monkeypatch.setattr("ml_exercises.derivations.chain.prove", lambda *_: None)
    with pytest.raises(DerivationError, match="is false. Counterexample"):
        derive(H * x, (H.T * x, "true at size 1"))


def test_z3_giving_up_is_neither_a_proof_nor_a_contradiction(monkeypatch, prover_alone):
    monkeypatch.setattr(z3.Solver, "check", lambda *_: z3.unknown)
    with pytest.raises(DerivationError, match="undecided"):
        derive(z, (sp.Gt, 0, "true"), given=[z > 1])


def test_ctrl_c_stops_a_long_search():
    x, y, z = z3.Ints("x y z")
    solver = Encoding([]).solver(z3.Solver)
    solver.set(rlimit=0)
    solver.add(x * x * x + y * y * y == z * z * z, x > 0, y > 0)
    press = threading.Timer(0.3, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        press.start()
        search(solver)
    assert solver.reason_unknown() != "timeout"
