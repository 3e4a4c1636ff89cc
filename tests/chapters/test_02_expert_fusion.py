from collections import Counter

import mpmath
import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.datasets import load_wine
from sklearn.ensemble import VotingClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from loader import load

chapter = load("02")
fuse = chapter.fuse
RULES = ["vote", "sum", "product", "softmax-sum"]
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


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("scale", [1e-20, 1e-6, 1, 30, 1e30])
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


@pytest.mark.parametrize("lead", [1e-29, 1e-9, 1e-6, 0.9, 1, 25, 40, 100, 800, 1e29])
def test_the_more_confident_of_two_experts_wins(lead):
    assert fuse([[lead, 0], [0, 1.01 * lead]], "softmax-sum") == 1
    assert fuse([[1.01 * lead, 0], [0, lead]], "softmax-sum") == 0


@pytest.mark.parametrize("scale", [1e-25, 1e-8, 1e-6, 1, 30, 300])
def test_adding_softmaxes_matches_many_digits(scale):
    rng = np.random.default_rng(0)
    for _ in range(40):
        E = rng.uniform(-scale, scale, size=rng.integers(1, 5, size=2))
        with mpmath.workdps(300):
            odds = np.vectorize(mpmath.exp)(E)
            totals = (odds / odds.sum(axis=0)).sum(axis=1)
        assert fuse(E, "softmax-sum") == totals.argmax()


def test_a_doubting_expert_loses_to_a_certain_one():
    assert fuse([[0, -np.inf], [-1000, 0]], "softmax-sum") == 1
    assert fuse([[0, -np.inf], [-np.inf, 0]], "softmax-sum") == 0


def test_adding_softmaxes_runs_from_the_sum_rule_to_the_vote():
    E = np.array([[4, 3, 1, 3, 0], [3, 2, 6, 2, 2], [1, 0, 0, 1, 4], [0, 1, 2, 1, 3]])
    assert [fuse(scale * E, "softmax-sum") for scale in (1e-30, 1e-9, 1e-3, 1e3, 1e29)] == [1, 1, 1, 0, 0]


@pytest.mark.parametrize("rule", RULES)
def test_an_experts_offset_does_not_matter(rule):
    rng = np.random.default_rng(1)
    E = rng.integers(10, size=(40, 50))
    assert fuse(E + rng.integers(-(10**9), 10**9, size=50), rule) == fuse(E, rule)


@pytest.mark.parametrize(
    ("E", "rule", "cause"),
    [
        ([[1, 2]], "mean", "rule must be .*softmax-sum"),
        ([[1, 2]], None, "rule must be .*softmax-sum"),
        ([1, 2], "sum", "E must be a matrix"),
        ([[1, 2], [3]], "sum", "rows of equal length"),
        ([[]], "vote", "E is empty"),
        ([[1], [np.nan]], "vote", "E contains NaN"),
        ([[1], [np.inf]], "product", "infinity"),
        ([[0, -np.inf], [1, -np.inf]], "softmax-sum", "rules out every class"),
        ([[1], [1e31]], "sum", "E is out of range: rescale"),
        ([[0], [1e-31]], "vote", "E is out of range: rescale"),
    ],
)
def test_refusals_name_the_cause(E, rule, cause):
    with pytest.raises(ValueError, match=cause):
        fuse(E, rule)


def test_sums_that_differ_only_by_rounding_tie():
    assert fuse([[0.3, 0.2, 0.1], [0.1, 0.2, 0.3]], "sum") == 0
    assert fuse([[0.3, -0.1, -0.2], [0, 0, 0]], "sum") == 0
    assert fuse([[0, 0, 0], [-0.3, 0.1, 0.2]], "sum") == 0
    assert fuse([[1], [1 + 1e-13]], "sum") == 1


def test_a_probability_of_zero_is_a_veto_only_when_multiplying():
    E = pd.DataFrame([[0, 0, -np.inf], [-3, -3, 0]])
    assert [fuse(E, rule) for rule in RULES] == [0, 1, 1, 0]
    assert fuse([[0, -np.inf], [-np.inf, 0]], "product") == 0
    assert fuse([[-1e30, 0], [0, -2], [-1, 0]], "product") == 2


def test_log_probabilities_of_real_classifiers():
    X, y = load_wine(return_X_y=True)
    members = [("tree", DecisionTreeClassifier(random_state=0)), ("near", KNeighborsClassifier()), ("nb", GaussianNB())]
    committee = VotingClassifier(members, voting="soft").fit(X[::2], y[::2])
    chances = np.dstack([expert.predict_proba(X) for expert in committee.estimators_])
    with np.errstate(divide="ignore"):
        tables = np.log(chances)
    assert np.isneginf(tables).any()
    assert [fuse(E, "softmax-sum") for E in tables] == committee.predict(X).tolist()
    assert [fuse(E, "product") for E in tables] == chances.prod(axis=2).argmax(axis=1).tolist()


@pytest.mark.parametrize(("A", "cause"), [([[np.nan]], "NaN"), ([1, 2], "matrix"), ([[1e308, 1e308]], "rescale")])
def test_best_row_checks_its_input(A, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.best_row(A)


def test_practice_agrees_with_the_definitions():
    problems = [chapter.three_rules(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) == 200
    for problem in problems:
        E = np.array(problem.numbers)
        by_vote, by_sum, ratio = map(float, problem.answer.reference)
        ballots = [np.flatnonzero(column == column.max()).item() + 1 for column in E.T]
        (winner, most), *others = Counter(ballots).most_common()
        products = softmax(E, axis=0).prod(axis=1)
        assert by_vote == winner and all(count < most for _, count in others)
        assert by_sum == products.argmax() + 1 and np.diff(np.log(sorted(products))).min() > 0.5
        assert ratio == pytest.approx(products[0] / products[1], rel=1e-12, abs=0)
