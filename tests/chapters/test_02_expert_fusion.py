from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import softmax

from loader import load

fuse = load("02").fuse
RULES = ["vote", "sum", "product", "softmax-sum"]
HUGE, TINY = np.finfo(float).max, 5e-324
pytestmark = pytest.mark.filterwarnings("error")


def test_the_rules_can_disagree():
    assert [fuse(np.log([[3, 3, 1], [1, 1, 10]]), rule) for rule in RULES] == [0, 1, 1, 0]


@pytest.mark.parametrize("rule", RULES)
def test_one_expert_or_one_class(rule):
    assert fuse([[1], [-2]], rule) == 0
    assert fuse([[-3], [-1], [-2]], rule) == 1
    assert fuse([[1, 2, 3]], rule) == 0


@pytest.mark.parametrize("rule", RULES)
def test_it_returns_an_int_and_leaves_its_argument_alone(rule):
    E = np.array([[1.0, 2.0], [4.0, 3.0]])
    assert type(fuse(E, rule)) is int
    assert E.tolist() == [[1, 2], [4, 3]]


@pytest.mark.parametrize("seed", range(5))
def test_each_rule_matches_its_definition(seed):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        E = rng.normal(scale=2, size=rng.integers(1, 12, size=2))
        chances = softmax(E, axis=0)
        totals = [(E.max(axis=0) == E).sum(axis=1), E.sum(axis=1), chances.prod(axis=1), chances.sum(axis=1)]
        assert [fuse(E, rule) for rule in RULES] == [total.argmax() for total in totals]


@pytest.mark.parametrize("seed", range(5))
def test_sums_are_exact_across_the_whole_range_of_floats(seed):
    rng = np.random.default_rng(seed)
    for _ in range(100):
        E = rng.choice([0, TINY, 1e-300, 0.1, 0.2, 0.3, 1e17, HUGE], size=(5, 4)) * rng.choice([-1, 1], size=(5, 4))
        totals = [sum(map(Fraction, row)) for row in E]
        assert fuse(E, "sum") == fuse(E, "product") == totals.index(max(totals))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("scale", [1e-150, 1, 30, 1e150, HUGE])
def test_rows_that_are_rotations_of_each_other_tie(rule, scale):
    rng = np.random.default_rng(0)
    for size in range(2, 40):
        row = scale * rng.uniform(-1, 1, size)
        assert fuse([np.roll(row, k) for k in range(size)], rule) == 0


@pytest.mark.parametrize("rule", RULES)
def test_ties_go_to_the_lowest_of_the_best_rows(rule):
    assert fuse(np.zeros((3, 4)), rule) == 0
    assert fuse([[0, 0], [1, 2], [2, 1]], rule) == 1
    assert fuse([[0], [5], [5]], rule) == 1


@pytest.mark.parametrize("rule", RULES)
def test_scores_near_the_largest_float(rule):
    assert fuse([[-HUGE, -HUGE, HUGE], [HUGE, HUGE, -HUGE]], rule) == 1
    assert fuse([[HUGE / 2] * 3, [HUGE] * 3], rule) == 1


def test_the_smallest_float_can_decide_between_the_largest():
    assert fuse([[HUGE, HUGE, 0], [HUGE, HUGE, TINY]], "sum") == 1


@pytest.mark.parametrize("lead", [1e-100, 0.9, 1, 40, 700])
def test_the_more_confident_of_two_experts_wins(lead):
    assert fuse([[lead, 0], [0, 1.01 * lead]], "softmax-sum") == 1
    assert fuse([[1.01 * lead, 0], [0, lead]], "softmax-sum") == 0


@pytest.mark.parametrize("scale", [1e-30, 0.5, 5, 100])
def test_adding_softmaxes_matches_long_decimals(scale):
    rng = np.random.default_rng(0)
    for _ in range(15):
        E = scale * rng.uniform(-1, 1, size=rng.integers(2, 5, size=2))
        with localcontext(prec=120):  # exp(-200) is about 1e-87
            powers = np.array([[Decimal(score).exp() for score in row] for row in E])
            assert fuse(E, "softmax-sum") == (powers / powers.sum(axis=0)).sum(axis=1).argmax()


def test_adding_softmaxes_runs_from_the_sum_rule_to_the_vote():
    E = np.array([[4, 3, 1, 3, 0], [3, 2, 6, 2, 2], [1, 0, 0, 1, 4], [0, 1, 2, 1, 3]])
    assert [fuse(scale * E, "softmax-sum") for scale in (1e-300, 1e-150, 1e150, 1e300)] == [1, 1, 0, 0]


@pytest.mark.parametrize("rule", RULES)
def test_an_experts_offset_does_not_matter(rule):
    rng = np.random.default_rng(1)
    E = rng.integers(10, size=(40, 50))
    assert fuse(E + rng.integers(-(10**15), 10**15, size=50), rule) == fuse(E, rule)


@pytest.mark.parametrize(
    ("E", "rule", "cause"),
    [
        ([[1, 2]], "mean", "rule must be one of"),
        ([[1, 2]], None, "rule must be one of"),
        ([1, 2], "sum", "E must be a matrix"),
        ([[1, 2], [3]], "sum", "rows of equal length"),
        ([[]], "vote", "E is empty"),
        ([[1], [np.nan]], "vote", "E contains NaN"),
        ([[1], [-np.inf]], "product", "NaN or infinity"),
    ],
)
def test_refusals_name_the_cause(E, rule, cause):
    with pytest.raises(ValueError, match=cause):
        fuse(E, rule)
