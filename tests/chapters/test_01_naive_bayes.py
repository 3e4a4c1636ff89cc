import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from loader import load

chapter = load("01")


def test_lists_rows_and_columns_give_the_same_weights():
    for p_pos, p_neg in (
        ([0.8, 0.5], (0.2, 0.5)),
        ([[0.8, 0.5]], [[0.2], [0.5]]),
        map(pd.Series, ([0.8, 0.5], [0.2, 0.5])),
    ):
        w, theta = chapter.logistic_weights(0.25, p_pos, p_neg)
        assert w == pytest.approx([np.log(16), 0])
        assert theta == pytest.approx(np.log(12))


@pytest.mark.parametrize("seed", range(5))
def test_the_sigmoid_is_bayes_rule(seed):
    rng = np.random.default_rng(seed)
    prior, (p_pos, p_neg), h = rng.uniform(0.1, 0.9), rng.uniform(0.01, 0.99, (2, 80)), rng.integers(2, size=80)
    odds = prior / (1 - prior) * np.where(h, p_pos / p_neg, (1 - p_pos) / (1 - p_neg)).prod()
    w, theta = chapter.logistic_weights(prior, p_pos, p_neg)
    assert expit(h @ w - theta) == pytest.approx(odds / (1 + odds), rel=1e-11)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1, [0.5], [0.5]), "prior must be a probability"),
        ((0.5, [0.0], [0.5]), "p_pos must be a probability"),
        ((0.5, [0.5], [1.0]), "p_neg must be a probability"),
        ((0.5, [0.5], [np.nan]), "p_neg contains NaN"),
        ((0.5, [0.5, 0.5], [0.5]), "length 2 to match p_pos"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.logistic_weights(*arguments)


def test_rare_features_keep_their_weights():
    w, theta = chapter.logistic_weights(0.5, [1e-300], [1e-200])
    assert [*w, theta] == pytest.approx([-100 * np.log(10), 0])


def test_practice_agrees_with_bayes_rule():
    problems = [chapter.two_features(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) > 150
    for problem in problems:
        prior, p_pos, p_neg = (np.array(value, dtype=float) for value in problem.numbers)
        *w, theta = (float(value) for value in problem.answer.reference)
        assert np.all(abs(np.array([*w, theta])) > 0.05)
        for h in np.ndindex(2, 2):
            pos, neg = (np.where(h, p, 1 - p).prod() for p in (p_pos, p_neg))
            assert expit(np.dot(h, w) - theta) == pytest.approx(prior * pos / (prior * pos + (1 - prior) * neg))
