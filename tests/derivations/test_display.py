"""What a chain shows: everything that its proof assumed, and no more words than that needs."""

import pytest
import sympy as sp

from helpers import Entry, ForAll, Inner, SquaredNorm, derive, latex

N, m, i, k = sp.symbols("N m i k", integer=True, positive=True)
y, z, q = sp.symbols("y z q", real=True)
mu, R = sp.symbols("mu R", positive=True)
w, x, u = (sp.MatrixSymbol(name, N, 1) for name in "wxu")
H, I = sp.MatrixSymbol("H", N, N), sp.Identity(N)
a, b, c = sp.IndexedBase("a"), sp.IndexedBase("b"), sp.IndexedBase("c", positive=True)
total = sp.Sum(a[i], (i, 1, m))


def plain(tex):
    for spacing in r"\left", r"\right", r"\,", r"\displaystyle", " ":
        tex = tex.replace(spacing, "")
    return tex


def paragraphs(chain):
    return [line for line in chain.markdown.splitlines() if line.startswith("> ")]


def test_definitions_hypotheses_and_reasons_are_shown_and_an_unused_definition_is_not():
    page = derive(m * q, (sp.Gt, 0, "my reason"), given=[z > 0], where={q: mu * z, y: 7}).markdown
    for part in r"q = \mu\, z", r"$\mu > 0$", "$z > 0$", "*my reason*":
        assert part in page
    assert "y = 7" not in page


def test_one_step_is_one_line_and_a_name_opens_the_first():
    steps = (z**2 + 2 * z + 1, "expand"), (sp.Ge, 0, "a square")
    [line] = paragraphs(derive((z + 1) ** 2, steps[0], name="J(z)"))
    assert plain(line) == plain("> $J(z)$ ${} = (1 + z)^{2}$ ${} = 1 + 2 z + z^{2}$ &emsp; *expand*")
    first, *others = paragraphs(derive((z + 1) ** 2, *steps, name="J(z)"))
    assert plain(first) == plain("> $J(z)$ ${} = (1 + z)^{2}$") and len(others) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "✓ proved"),
        ({"sizes": [1, 2]}, "✓ proved only for $m = 1, 2$"),
        ({"assumes": "Jensen's inequality"}, "✓ proved, assuming Jensen's inequality"),
    ],
)
def test_the_mark_claims_no_more_than_was_proved(options, words):
    assert derive(total**2, (sp.Ge, 0, "a square"), **options).markdown.endswith(f">{words}</small>")


@pytest.mark.parametrize(
    ("start", "options", "sentence"),
    [
        (a[k] ** 2 + k - 1, {}, "Assume $k$ is a positive integer."),
        (a[k] - 1, {"where": {a[i]: i}}, "Let $a_{i} = i$. Assume $k$ is a positive integer."),
        (total**2 + m - 1, {}, ""),  # the sum shows what m is
        (SquaredNorm(x) + N - 1, {}, r"Assume $x \in \mathbb{R}^{N}$."),
        (Entry(x, k) ** 2, {"given": [k <= N]}, r"Assume $1 \le k \le N$."),
        (c[k] * mu * R, {}, r"Assume every $c_{k} > 0$; $R, \mu > 0$."),
        (
            sp.Sum(a[i] * b[i], (i, 1, m)),
            {"given": [ForAll(a[i] > 0, (i, 1, m)), ForAll(b[i] > 0, (i, 1, m))]},
            r"Assume $a_{i} > 0$ and $b_{i} > 0$ for $i = 1, \dots, m$.",
        ),
        (
            Inner(x, H * x),
            {"where": {Entry(H, i, k): sp.KroneckerDelta(i, k) * a[k] ** 2}},
            "Let $H$ be diagonal with $H_{i,i} = a_{i}^{2}$.",
        ),
    ],
)
def test_the_preamble_states_every_assumption(start, options, sentence):
    page = derive(start, (sp.Ge, 0, "why"), **options).markdown
    assert plain(page[: page.index("> $")]).strip() == plain(sentence)


def test_a_step_that_tidies_a_sign_is_shown_as_it_was_written():
    assert plain("(-z - 1)^{2}") in plain(derive((-z - 1) ** 2, ((z + 1) ** 2, "an even power"), order=[z, 1]).markdown)


def test_a_bare_object_is_typeset_by_sympy_too():
    assert sp.latex(2 * Inner(u, w)) == r"2 u^{\top} w"


@pytest.mark.parametrize(
    ("e", "order", "tex"),
    [
        (1 / SquaredNorm(u), [], r"\frac{1}{\lVert u \rVert^{2}}"),
        (z - sp.UnevaluatedExpr(y + q), [], "z - (q + y)"),
        (y + z + 1, [z, y, 1], "z + y + 1"),
        (q * y * z, [z, y, q], "z y q"),
        (sp.Add(z, 1, q, evaluate=False), [], "z + 1 + q"),
        (I + mu * H, [], r"I + \mu H"),
        (sp.OneMatrix(N, N) * sp.OneMatrix(N, 1), [], r"N \mathbf{1}"),
        (Inner(u, w) * x, [], r"(u^{\top} w) x"),
        ((z > 0) & (z <= 1), [], r"0 < z \le 1"),
        (Entry(H * x, k), [], "[H x]_{k}"),
        (sp.pi * sp.E, [], r"e \pi"),
        (SquaredNorm(w + x), [x, w], r"\lVert x + w \rVert^{2}"),
        (sp.sqrt(m * R / (m + 1)), [m], r"\sqrt{\frac{m R}{m + 1}}"),
        (z / sp.sqrt(m * R), [m], r"\frac{z}{\sqrt{m R}}"),
        (sp.sqrt(z) * sp.sqrt(q), [], r"\sqrt{q} \sqrt{z}"),  # their product's root is defined in more places
        ((-(z**2) - 1) ** 2, [], "(1 + z^{2})^{2}"),
        ((-(z**2) - 1) ** 3, [], "(-z^{2} - 1)^{3}"),
        (sp.log(z) + sp.log(y / q), [], r"\ln z + \ln \frac{y}{q}"),
        (sp.log(sp.sqrt(R / mu) / 3), [], r"\ln(\frac{1}{3} \sqrt{\frac{R}{\mu}})"),
        (H.T * H + mu * I, [], r"H^{\top} H + \mu I"),
        (mu * I - u * u.T, [], r"\mu I - u u^{\top}"),
        (sp.log(z) * x, [], r"\ln(z) x"),
        (sp.log(8, 2, evaluate=False), [], r"\log_{2}(8)"),
        (sp.Derivative(sp.UnevaluatedExpr(z + q), z), [], r"\frac{d}{d z} (q + z)"),
        (sp.Float(1 + 2**-52) + 1e-20 * z, [], r"1.0000000000000002 + 10^{-20} z"),
        (sp.Inverse(H + mu * I) * x, [], r"(H + \mu I)^{-1} x"),
    ],
)
def test_printing(e, order, tex):
    assert plain(latex(e, order)) == plain(tex)


def test_a_hypothesis_that_reads_like_a_definition_is_said_to_be_held_fixed():
    s, z = sp.symbols("s z", real=True)
    start, step = sp.Derivative(s * z, z), (s, "why")
    assert "Derivatives hold $s$ fixed." in derive(start, step, given=[sp.Eq(s, z**2)]).markdown
    assert "fixed" not in derive(start, step, given=[sp.Eq(s, 2)]).markdown
