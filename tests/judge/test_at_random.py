"""The parser reads back what the preview prints, and no text makes the judge raise or hang."""

from math import inf
from random import Random

import pytest
import sympy as sp
from questions import QUESTIONS
from test_typed import CASES

from helpers import Answer, Vectors
from ml_exercises.judge import shapes
from ml_exercises.judge.digits import DIGITS
from ml_exercises.judge.evaluator import Evaluator, Work
from ml_exercises.judge.latex import Printer
from ml_exercises.judge.matrices import agree
from ml_exercises.judge.numbers import FLOATS
from ml_exercises.judge.question import Question
from ml_exercises.judge.shapes import Formula
from ml_exercises.judge.trees import ONE, TRUE, Undefined, Unreadable

n, m = sp.symbols("n m", integer=True, positive=True)
SIZES = {"w^*": (n, 1), "w": (n, 1), "w_u": (n, 1), "y": (m, 1), "A": (n, n), "Phi": (m, n)}
SYMBOLS = [sp.MatrixSymbol(name, *shape) for name, shape in SIZES.items()]
SYMBOLS += [*sp.symbols("t T lambda_1 gamma"), sp.IndexedBase("theta_+"), Vectors("x", n)]
QUESTION = Question(Answer(0, symbols=SYMBOLS).data(), DIGITS)
PIECES = [*"()[]{}|^_+-*/,;=<>'.\n\\&²₁√‖∇", *"xyKαγmniHe019 ", "if", "else", "sum", "max", "tr", "inf", "in", "I"]
PIECES += [r"\frac", r"\left|", r"\right|", r"\begin{cases}", r"\end{cases}", r"\\", r"\text{", "d/d", "1e99", "𝟏"]


def random_formula(rng, depth, indices=()):
    """It raises Unreadable where the shapes that were drawn do not fit."""
    if not depth:
        key = rng.choice(list(QUESTION.symbols))
        symbol = QUESTION.symbols[key]
        place = [["name", rng.choice(indices)] if indices else ONE] * symbol["arity"]
        named = Formula(["name", key, *place], symbol["shape"])
        return rng.choice([named] * 4 + [Formula(["number", "2"]), Formula(["decimal", "0.5"])])

    def part(indices=indices):
        return random_formula(rng, rng.randrange(depth), indices)

    one, index = Formula(ONE), "_" + "ijk"[len(indices) % 3]
    return rng.choice(
        [
            lambda: shapes.add([part(), shapes.negate(part())]),
            lambda: shapes.negate(part()),
            lambda: shapes.multiply([part(), part(), part()]),
            lambda: shapes.multiply([shapes.transpose(part()), part()]),
            lambda: shapes.divide(part(), part()),
            lambda: shapes.power(part(), rng.choice([part(), Formula(["number", "2"]), shapes.negate(one)])),
            lambda: shapes.call(rng.choice(["exp", "log", "sqrt", "abs", "sign", "floor", "tanh"]), [part()]),
            lambda: shapes.call(rng.choice(["max", "delta"]), [part(), part()]),
            lambda: rng.choice([shapes.norm, shapes.squared_norm, shapes.trace, shapes.determinant])(part()),
            lambda: shapes.entry(part(), [one] * rng.randint(1, 2)),
            lambda: shapes.matrix([[part()] * rng.randint(1, 2)] * 2),
            lambda: shapes.ranging("sum", index, one, Formula(["name", "m"]), part((*indices, index))),
            lambda: shapes.cases([part(), part()], [shapes.relation("<", part(), part()), TRUE]),
            lambda: shapes.slope(part(), random_formula(rng, 0)),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_the_parser_reads_back_what_the_preview_prints(seed):
    rng, compared = Random(seed), 0
    point = {"seed": seed, "spread": "mixed", "values": {"n": "2", "m": "3"}}
    while compared < 400:
        evaluator = Evaluator(QUESTION.symbols, point, DIGITS, Work(inf))
        try:
            formula = random_formula(rng, 3)
            expected = evaluator.finite(formula.tree)
        except (Unreadable, Undefined):
            continue
        printed = Printer(QUESTION.symbols).latex(formula.tree)
        try:
            [line] = QUESTION.read(printed)
        except Unreadable as fault:
            pytest.fail(f"{printed}: {fault}")
        assert line.formula.shape == formula.shape, printed
        assert all(agree(evaluator.finite(line.formula.tree), expected, DIGITS.rough)), printed
        compared += 1


def mangled(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_no_text_makes_the_judge_raise(seed):
    """`Question.check` catches only refusals, and the count of work stops whatever would hang."""
    rng, kinds = Random(seed), set()
    questions = {name: Question(answer.data(), FLOATS) for name, answer in QUESTIONS.items()}
    for _ in range(2500):
        _, name, text = rng.choice(CASES)
        text = mangled(rng, text[:200]) if rng.random() < 0.7 else "".join(rng.choices(PIECES, k=rng.randint(1, 9)))
        try:
            verdict = questions[name].check(text)
        except Exception as error:
            pytest.fail(f"{name}: {text!r} raised {error!r}")
        assert not verdict.span or 0 <= verdict.span[0] <= verdict.span[1] <= len(text), text
        kinds.add(verdict.kind)
    assert {"right", "wrong", "unreadable"} <= kinds
