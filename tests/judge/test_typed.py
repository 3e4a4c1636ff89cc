"""Mathematics as people type it gets the same verdict in sixty digits and in the page's floats."""

import json
import subprocess
import sys

import pytest
import sympy as sp
from questions import QUESTIONS

from helpers import Answer
from ml_exercises.judge.numbers import FLOATS
from ml_exercises.judge.question import Question

RIGHT = {
    "fall": [
        "2c - R^2",
        "2*c-R**2",
        "−R² + 2·c",
        r"2c - R^{2}",
        "c+c-RR.",
        "$2c-R^2$",
        "# note\r\n2c - R^2\r\n",
        "2c\n- R^2",
        "f = c + c - R^2\nf = 2c - R^2",
        r"\begin{aligned} f &= {} 2c \\ & - R^2. \end{aligned}",
    ],
    "cosine": [
        "sqrt(T)/(RB)",
        "√T/(R B)",
        r"\frac{\sqrt{T}}{RB}",
        "T^(1/2)/R/B",
        "T^0.5 (RB)^-1",
        "sp.sqrt(T)/(R*B)",
        "cos = 1/(RB) sqrt(T)",
    ],
    "parabola": ["x(1 + x)", "x+x^2", "f(x) = x^2 + x", "(x+1/2)^2 - ¼", r"\left(1+x\right)x"],
    "loss": [
        "ln(1 + e^z)",
        "log(1+exp(z))",
        r"z + \ln\left(1 + e^{-z}\right)",
        "Ln(e**z + 1)",
        "ln(1 + e^z) e^-z^2 exp(z^2)",
    ],
    "distance": [
        "|h^T w*|",
        "abs(h·w^*)",
        "|<h, w_star>|/||w*||",
        r"\left|h^\top w^{*}\right|",
        "|w*' h|",
        "|hᵀw*|",
        r"|w^{*\top} h|",
    ],
    "cost": [
        "1/2 ||K alpha - y||^2 + gamma/2 alpha' K alpha",
        "1/2||Kα - y||^2_2 + γ/2α'Kα",
        "(‖Kα − y‖² + γ αᵀKα)/2",
        "J(α) = 0.5*(K@alpha - y).T @ (K@alpha - y) + gamma*||Phi^T alpha||_2^2/2",
        "SquaredNorm(K*α - y)/2 + γ/2*Inner(α, K*α)",
        "½ sum_i ((Kα)_i - y_i)^2 + ½γ sum_{i,j} α_i K_ij α_j",
    ],
    "gradient": [
        "K((K + gamma I) alpha - y)",
        "∇J = K^2 α + γKα - Ky",
        "∇_α J\n= K(Kα - y) + γKα",
        r"\frac{\partial J}{\partial\alpha} = K[Kα + γα - y]",
    ],
    "ridge": [
        "(K + gamma I)^-1 y",
        "alpha = inv(K+γI)y",
        r"(\Phi\Phi^T + \gamma I_m)^{-1} y",
        "(K+γI)⁻¹y",
        "np.linalg.inv(K + γ*np.eye(m)) @ y",
    ],
    "inverse": ["I - x x^T/(1 + x^T x)", "(I + xx')^-1\n= I - xx'/(1 + ||x||^2)"],
    "minimum": [
        "(tr(H^2) - lambda_1^2)/4",
        "(||H||_F^2 - λ1^2)/4",
        "(‖H‖² − λ₁²)/4",
        "(tr(H'H) - lambda1^2)/4",
        "(||H||^2_F - λ1^2)/4",
    ],
    "step": ["x - mu_n (x^T x) x + mu_n H x", "(I + μ_n H - μ_n ||x||^2 I)x", "x + μn H x - μn x x'x"],
    "weight": [
        "1/2 sum_i alpha_i y_i x_i",
        "w = sum_j α_j x_j/y_j / 2",
        r"\frac12\sum_{i=1}^m \alpha_i y_i x_i",
        "Σ αᵢyᵢxᵢ/2",
        "w* = 1/2 sum_i=1^m α_i y_i x_i",
        "α_1 y_1 x_1/2 + 1/2 sum_{i>1} α_i y_i x_i",
        "sum(alpha[i]*y[i]*x[i])/2",
        "0.5 sum_i alpha_iy_ix_i",
    ],
    "balance": [
        "sum_i alpha_i y_i = 0",
        "α^T y = 0",
        "y·α = 0",
        "0 = -2 Σ_j y_j α_j",
        "sum_i α_i (1 + y_i) = sum_i α_i",
    ],
    "score": ["y_n (K alpha)_n", "y(n) [Kα]_n", "y[n] sum_k K_{n,k} α_k", "y_n sum_k K[n,k] α[k]"],
    "odds": [
        "ln(theta_+i/(1 - theta_+i))",
        r"\ln\theta_{+i} - \ln(1-\theta_{+,i})",
        "-ln(1/θ_pos[i] - 1)",
        "ln(θ+i/(1 - θ+i))",
    ],
    "total": ["sum_c E_nc", r"\sum_{k=1}^{m} \mathcal{E}_{n,k}", "sum_i E[n, i]"],
    "ratio": ["prod_i e^(α_i) / prod_i e^(y_i)", "Π_i exp(α_i) Π_i exp(-y_i)", "exp(sum_i α_i - sum_i y_i)"],
    "pull": ["-e_n/(1 + e^z)", "σ'(z) e_n"],
    "slope": ["σ'(z) = -1/(1 + e^z)"],
    "kernel": ["x1 x2", "x_1x_2", "x[1]*x[2]", "x₁x₂", "x1x2"],
    "ramp": [
        "max(0, x + 1)",
        "x + 1 if x > -1 else 0",
        "0 if x ≤ -1, x + 1 otherwise",
        "0, if x < -1\nx + 1, if x >= -1",
        r"\begin{cases} 0 & \text{if } x < -1 \\ x + 1 & \text{otherwise} \end{cases}",
        "(x + 1 + |x + 1|)/2",
        r"\begin{cases} 0 & x < -1 \\ x + 1 & x \ge -1 \end{cases}",
        "γ̂ = max(x + 1, 0)",
        "ŷ = max(x + 1, 0)",
        "relu(x+1)",
        "(x + 1)_+",
        "(x + 1)^+",
        "f = 0 if x < -1\nf = x + 1 otherwise",
        r"\begin{cases} 0, & x < -1, \\ x + 1, & x \ge -1. \end{cases}",
    ],
    "soft": ["sign(q_i) max(|q_i| - γ, 0)", "qi - gamma if qi > gamma, 0 if -γ <= qi <= γ, qi + γ if qi < -γ"],
    "one": ["1", "1.0", "||-2| - 1|", "1e0", "sin(pi/2)", "log_2(2)"],
    "pair": [
        "[1, -1/2]",
        "(1, -1/2)",
        "1, -0.5",
        "1 and -1/2",
        "[1; -.5]",
        "(2, -1)^T/2",
        "(3/2, 0) - 0.5 ones",
        "np.array([1, -0.5,])",
        "1 - (0, 3/2)",
        "a_2 = -1/2, a_1 = 1",
        "(a1, a2) = (1, -1/2)",
        r"ŵ = \left[\begin{array}{c} 1 \\ -0.5 \end{array}\right]",
        "[[1], [-1/2]]",
    ],
    "matrix": [
        "[[3, -1], [-1, 3]]",
        "[3, -1; -1, 3]",
        "3, -1\n-1, 3",
        "4I - 𝟏𝟏ᵀ",
        "4I - 11^T",
        "4 I - 1 1'",
        r"\begin{pmatrix}3&-1\\-1&3\end{pmatrix}",
    ],
    "plane": ["b = 1, w = (0, 2)", "w2 = 2, b = 1, w1 = 0", "[w_1, w_2, b] = [0, 2, 1]"],
    "variance": ["s² = cR", "v = cR"],
    "mistakes": ["T <= 1/m^2", "T = T m^2/m^2 <= 1/m^2", "m^-2 = 1/m^2"],
    "summary": [r"\lVert w \rVert^2 = 2, J(w) = 1"],
    "bound": ["1/m^2", "K <= 1/m^2", "K ≤ m^-2", "1/m² ≥ K"],
    "range": [
        "[1, 4)",
        "1 <= γ < 4",
        "gamma in [1,4)",
        "γ ≥ 1 and γ < 4",
        "4 > gamma >= 1",
        "γ >= 1, γ < 4",
        "γ = [1, 4)",
    ],
    "measured": ["0.0123", "1.2345e-2", "1.23*10^-2", "ε̃ ≈ 1.23 x 10^-2"],
    "falling": ["[2, -1]", "(2/3, 1/3)", "0.6666666666666666, 1/3"],
    "kind": ["b", "(B)", "No, not always", "no"],
    "growth": ["||w_u||^2\n= ||w||^2 + 2γ h^T w + ||h||^2\n<= ||w||^2 + ||h||^2\n≤ ||w||^2 + 1"],
}
WRONG = {
    "fall": ["c - R^2", "2c + R^2", "2c - R^2 + c/1000000", "x <= 2c - R^2"],
    "line": ["min(x, 1000)", "max(x, -10^8)", "x + max(0, 1 - |2x - 1555|)", "x if x != 777 else 0", "x^2/x"],
    "count": ["2^2^n", "min(n, 100) + 1"],
    "gradient": ["∇_α J", "(K + γI)α - y"],
    "inverse": ["(I + x x^T)^-1", "(I + x x^T)^(1 - 2)"],
    "balance": ["sum_i α_i = 0", "sum_i α_i y_i >= 0", "0 = 0", "sum_i α_i y_i = 1"],
    "slope": ["σ'(z)"],
    "pair": ["a_2 = 1, a_1 = -1/2"],
    "plane": ["w_1 = 0, b = 2, w_2 = 1"],
    "zero": ["0 if x > 0"],
    "mistakes": ["1/T <= 1/m^2"],
    "bound": ["K >= 1/m^2", "K < 1/m^2"],
    "range": ["[1, 4]", "(1, 4)", "[0, 4)", "[1, inf)", "[1, 4.001)", "γ < 4"],
    "falling": ["[0, 1]", "[2, 0]"],
    "measured": ["0.12"],
    "kind": ["a", "Yes"],
    "growth": ["||w_u||^2", "||w_u||^2 <= ||w||^2 <= ||w||^2 + 1", "||w_u||^2 < ||w||^2 + 1"],
}
CLOSE = {"one": ["0.99999999", "1.01"], "measured": ["0.0124"], "pair": ["1, -0.501", "1, -1/2 ≈ 1, -0.501"]}
UNREADABLE = {
    "fall": [
        "2c - r^2",
        "c/2R",
        "2c -",
        "(2c",
        "2c)",
        "c2",
        "ln 2c",
        "<script>",
        "[c, R]",
        "2c\nR",
        "c/2|R|",
        "2^2c",
        "r^2 = 2c - R^2",
        "c r = 2c - R^2",
        "1/(1 + c) (1 + R)",
        "c^T",
    ],
    "cosine": ["sqrt(T)/RB", "T^1/2/(RB)", "sqrt TR"],
    "loss": ["e^2z", "e^-zz", "e^-z^2/2", "__import__('os').getcwd()"],
    "gradient": ["K((K + γI)α - y I)", "(K + γ)α", "α α", "y/K", "|K| y", "α^2", "K_1 y"],
    "one": [
        "9^9^9^9",
        "1^" * 30 + "1",
        "(" * 50 + "1" + ")" * 50,
        "1+" * 1500 + "1",
        "1" + "/1" * 200,
        "1e999",
        "sum_{i=1}^{10^9} i",
    ],
    "pair": ["[1 2]", "[1, 2, 3]", "1", "[2 1]", "(1, -1/2 1)", "b = 1, a = -1/2", "[a2, a1] = [1, -1/2]", "ones(2)"],
    "weight": ["w/2 = sum_i α_i y_i x_i/2", "||w|| = sum_i α_i y_i x_i/2", "sum_{i=1..m} α_i y_i x_i/2"],
    "variance": ["s = cR", "R s^2 = cR", "s(1 + c) = cR"],
    "range": ["2γ in [1, 4)"],
    "matrix": ["[[3, -1], [3]]", "[[3, -1], [-1, 3]]^999999999"],
    "balance": ["sum_i α_i y_i"],
    "kind": ["c", "perhaps"],
}
KINDS = {"right": RIGHT, "wrong": WRONG, "close": CLOSE, "unreadable": UNREADABLE}
KINDS["not attempted"] = {"fall": ["", " \n", "...", "# Type here"], "kind": [""]}
CASES = [(kind, name, text) for kind, table in KINDS.items() for name in table for text in table[name]]


@pytest.mark.parametrize(("kind", "name", "text"), CASES, ids=lambda value: ascii(value[:40]))
def test_verdicts(kind, name, text):
    in_page = Question(json.loads(json.dumps(QUESTIONS[name].data())), FLOATS)
    for verdict in QUESTIONS[name].check(text), in_page.check(text):
        assert verdict.kind == kind, verdict
    if kind == "right" and name != "kind":
        assert in_page.check("\n".join(in_page.preview(text).reading)).kind == "right"


@pytest.mark.parametrize(
    ("name", "text", "place", "words"),
    [
        ("fall", "2c - rho^2", "r", "“rho” is not a symbol of this question. You can use c, R."),
        ("cosine", "sqrt(T)/RB", "/RB", "a/(bc)"),
        ("gradient", "K((K + γ)α - y)", "K + γ", "multiply it by I"),
        ("fall", "c + c = 2c\nR = R", "\n", "Start each later line with ="),
        ("weight", "2w = sum_i α_i y_i x_i", "2w", "Solve for w"),
        ("weight", "sum_j α_j x_j - x_j", "j", "outside its sum"),
        ("pair", "[1 1]", "1 1", "Put a comma"),
        ("fall", "2(c - R", "(", "not closed"),
    ],
)
def test_what_is_unreadable_is_shown_with_its_cure(name, text, place, words):
    verdict = QUESTIONS[name].check(text)
    assert text[slice(*verdict.span)] == place and words in verdict.detail


def test_the_first_false_line_is_marked_even_if_the_working_ends_well():
    verdict = QUESTIONS["parabola"].check("x(x + 1)\n= x^2 + x\n= x^2 + 1\n= x^2 + x")
    assert (verdict.kind, verdict.line, len(verdict.reading)) == ("wrong", 3, 4)
    assert "line 2 is" in verdict.case and "/" not in verdict.case
    assert "not proved" in QUESTIONS["parabola"].check("x(x + 1) = x^2 + x").detail


@pytest.mark.parametrize("step", ["< (c + R)/2 + ||w||^2", "<= (c + R)/2 + ||w||^2 - 1/1000"])
def test_an_inequality_is_tested_where_several_numbers_agree(step):
    w = sp.MatrixSymbol("w", 3, 1)
    answer = Answer(0, symbols=[w, *sp.symbols("c R", real=True)])
    assert answer.check(f"min(c, R) {step}").line == 2
    assert answer.check("min(c, R) <= (c + R)/2 + ||w||^2").line is None


def test_feedback_is_specific_and_small():
    assert QUESTIONS["pair"].check("1, 1/2").detail == "Entry 2 is wrong."
    assert QUESTIONS["matrix"].check("3, -1; 1, 3").detail == "Entry (2, 1) is wrong."
    assert QUESTIONS["fall"].check("c - R^2").detail == "A factor is missing."
    assert QUESTIONS["falling"].check("2, 0").detail == "Add them."
    assert "ends are right" in QUESTIONS["range"].check("[1, 4]").detail
    assert QUESTIONS["range"].check("[0, 4)").detail == "Try a half."
    case = QUESTIONS["cost"].check("||Kα - y||^2").case
    assert "m = 1" in case and "K = " in case and "/" not in case


def test_typed_text_stays_text():
    html = QUESTIONS["fall"].check('c < R "><img src=x>')._repr_html_()
    assert "<img" not in html and "alert" in html


def test_the_judge_needs_only_the_standard_library():
    code = "import sys, ml_exercises.judge.question; print({'sympy', 'z3', 'numpy', 'mpmath'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
