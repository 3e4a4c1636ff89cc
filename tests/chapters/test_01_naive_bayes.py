import numpy as np
import pytest
from scipy.special import expit

from loader import load

chapter = load("01")


def test_lists_rows_and_columns_give_the_same_weights():
    for p_pos, p_neg in ([0.8, 0.5], (0.2, 0.5)), ([[0.8, 0.5]], [[0.2], [0.5]]):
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


def test_tiny_probabilities_keep_their_digits():
    w, theta = chapter.logistic_weights(0.5, [1e-300], [1e-200])
    assert w == pytest.approx([-100 * np.log(10)])
    assert theta == pytest.approx(-1e-200, abs=0)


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
