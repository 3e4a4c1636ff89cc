from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
import z3
from plain_values import value
from random_steps import Steps, random_point

from helpers import Answer, Gradient, Inner, SquaredNorm, derive
from ml_exercises.derivations.questions import sampled

M, N = sp.symbols("M N", integer=True, positive=True)
R, gamma = sp.symbols("R gamma", positive=True)
q = sp.Symbol("q", real=True)
x, H = sp.MatrixSymbol("x", N, 1), sp.MatrixSymbol("H", N, N)
third = sp.Rational(1, 3)

formula = Answer(-R / M, where={N: M + 1}, slips=[(R / M, "Mind <b>the</b> sign.")])
vector = Answer([third, 0, 2])
kinked = Answer(sp.sign(q) * sp.Max(abs(q) - gamma, 0))
gradient = Answer(SquaredNorm(x) * x - H * x, given=[sp.Eq(H.T, H)])
negative = Answer([0, -1], test=lambda w: w[1] < 0 or "The last entry must be negative.")
tiny = Answer(sp.Rational(1, 10**20))

VERDICTS = {
    "right": [
        (formula, R / (1 - N)),
        (formula, "-R/M"),
        (negative, "3, -1/4"),
        (gradient, (x.T * x) * x - H * x),
        (Answer(SquaredNorm(H), given=[sp.Eq(H.T, H)]), sp.Trace(H * H)),
        (formula, -sp.Symbol("R") / sp.Symbol("M")),
        (formula, -0.1 * R / (M * 0.1)),
        (vector, (1 / 3, 0, 2)),
        (vector, np.array([[1 / 3, 1e-17, 2]])),
        (vector, sp.Matrix([third, 0, 2]).T),
        (vector, [Fraction(1, 3), np.int64(0), 2.0]),
        (kinked, sp.Piecewise((q - gamma, q > gamma), (q + gamma, q < -gamma), (0, True))),
        (gradient, (x * x.T - H.T) * x),
        (gradient, (Inner(x, x) * x - H * x).T),
        (negative, [3, -0.25]),
        (Answer(3), np.array(3.0)),
        (Answer(sp.sqrt(2)), np.sqrt(2)),
        (Answer(4 * sp.eye(2) - sp.ones(2)), [[3, -1], [-1, 3]]),
        (Answer(sp.eye(2)), [sp.Matrix([1, 0]), (0, 1)]),
        (Answer(SquaredNorm(H)), sp.trace(H * H.T)),
        (Answer(SquaredNorm(x)), (x.T * x)[0, 0]),
        (tiny, 1e-20),
    ],
    "close": [(vector, [0.33, 0, 2]), (Answer(sp.sqrt(2)), 1.414), (Answer(1), 0.99999999)],
    "wrong": [
        (formula, -R / (M * (M + 1))),
        (formula, -R / sp.Min(M, 6)),
        (vector, [third + sp.Rational(1, 10**15), 0, 2]),
        (kinked, sp.Max(q - gamma, 0)),
        (kinked, q - gamma * sp.sign(q)),
        (kinked, sp.sqrt(q)),
        (gradient, SquaredNorm(x) * x + H * x),
        (negative, [0, 1]),
        (tiny, 0.0),
        (negative, "0, 1"),
        (Answer(0, symbols=[q]), sp.Piecewise((0, q > 0))),
        (Answer(N + 1), 2**2**N),
        (Answer(q), sp.Min(q, 1000)),
        (gradient, Gradient(SquaredNorm(H - x * x.T) / 4, x)),
    ],
    "not attempted": [(formula, ...), (formula, None), (vector, [1, ..., 2])],
    "unreadable": [
        *((formula, junk) for junk in ("-R/M)", q, [1, 2], {1}, {}, [], object(), 1j, True, sp.Eq(R, 1), print)),
        *((vector, junk) for junk in ([1, 2], [[1], [2, 3]], [np.nan, 0, 2], np.ones((3, 3)), np.ones(10**6))),
        (formula, sp.Sum(q, (q, 1, 10**9))),
        (gradient, H),
        (negative, [1, 2, -3]),
    ],
}


@pytest.mark.parametrize(("kind", "answer", "attempt"), [(k, *case) for k in VERDICTS for case in VERDICTS[k]])
def test_verdicts(kind, answer, attempt):
    verdict = answer.check(attempt)
    assert verdict.kind == kind
    assert verdict.correct is bool(verdict) is (kind == "right")


def test_messages_name_the_cause_and_stay_text():
    assert "Mind &lt;b&gt;the&lt;/b&gt; sign." in formula.check(R / M)._repr_html_()
    assert "<script>" not in formula.check(sp.Symbol("<script>"))._repr_html_()
    assert "a vector of 3 entries" in vector.check([1, 2]).detail
    assert "should not contain x" in kinked.check(x).detail
    assert "Expected a number" in Answer(SquaredNorm(x)).check(x).detail
    assert "must be negative" in negative.check([0, 1]).detail
    assert "R = " in formula.check(-R * R / M).case


def test_nothing_gives_the_answer_away():
    answer = Answer(731)
    assert all("731" not in repr(item) for item in (answer, *map(answer.check, (730, 730.5, [1, 2], q, ...))))


def test_text_is_never_evaluated(tmp_path):
    code = f"open({str(tmp_path / 'touched')!r}, 'w')"
    assert not formula.check(code) and not vector.check([code, 0, 2])
    assert not list(tmp_path.iterdir())


def test_an_author_hears_of_a_bad_reference():
    with pytest.raises(ValueError, match="fails its own test"):
        Answer(1, test=lambda value: value < 0)
    with pytest.raises(ValueError, match="real wherever"):
        Answer(sp.log(q))


@pytest.mark.parametrize("seed", range(4))
def test_random_forms_pass_exactly_when_they_are_equal(seed):
    rng = np.random.default_rng(seed)
    outcomes = []
    while len(outcomes) < 12:
        reference, attempt = Steps(rng).scalar(1) if len(outcomes) % 2 else Steps(rng).vector(1)
        points = [random_point(rng, size) for size in [1, 2, 3, 4, 5] * 6]
        try:
            equal = all(np.allclose(value(reference, point), value(attempt, point)) for point in points)
        except (ZeroDivisionError, ValueError):
            continue
        answer = Answer(reference, symbols=list(attempt.atoms(sp.MatrixSymbol)) + sp.symbols(["s", "t"], real=True))
        assert answer.check(attempt).correct == equal, (reference, attempt)
        is_zero = not any(np.any(value(reference, point)) for point in points)
        assert answer.check(reference * sp.Rational(1001, 1000)).correct == is_zero
        outcomes.append(equal)
    assert any(outcomes)


def test_a_hypothesis_may_give_a_symbol_by_an_inverse():
    y, I = sp.MatrixSymbol("y", N, 1), sp.Identity(N)
    answer = Answer(y, given=[sp.Eq(x, sp.Inverse(H.T * H + gamma * I) * y)])
    assert answer.check("(H^T H + gamma I) x") and not answer.check("H^T H x")


def test_the_points_do_not_depend_on_what_z3_did_before():
    def points():
        sampled.cache_clear()
        return Answer(x, given=[sp.Eq(SquaredNorm(x), 1), sp.Eq(H * x, q * x)]).data()["points"]

    first = points()
    derive(SquaredNorm(x) + q**2, (sp.Ge, 0, "squares"), given=[sp.Eq(SquaredNorm(x), 2)])
    assert points() == first and len(first) >= 8


def test_an_undecided_search_is_not_called_a_contradiction(monkeypatch):
    with pytest.raises(ValueError, match="contradictory"):
        Answer(q, given=[q > 1, q < 0])
    monkeypatch.setattr("z3.Solver.check", lambda *_: z3.unknown)
    with pytest.raises(ValueError, match="undecided"):
        Answer(q, given=[sp.Eq(q**3, 11)])
