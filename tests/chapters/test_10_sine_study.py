import tracemalloc

import mpmath
import numpy as np
import pytest
from scipy.integrate import quad
from sklearn.kernel_ridge import KernelRidge

from loader import load

chapter = load("10")


def kernel_ridge_error(m, c, gamma, n_test):
    x, z = (np.linspace(0, 2 * np.pi, n, endpoint=False)[:, None] for n in (m, n_test))
    fit = KernelRidge(alpha=gamma, kernel="rbf", gamma=c).fit(x, np.sin(x)).predict(z)
    return 2 * np.pi * np.mean((fit - np.sin(z)) ** 2)


@mpmath.workdps(40)
def exact_error(m, c, gamma, n_test):
    x, z = ([2 * mpmath.pi * i / n for i in range(n)] for n in (m, n_test))
    K, bumps = (mpmath.matrix([[mpmath.exp(-c * (u - v) ** 2) for v in x] for u in points]) for points in (x, z))
    fit = bumps * mpmath.lu_solve(K + gamma * mpmath.eye(m), [mpmath.sin(u) for u in x])
    return float(2 * mpmath.pi / n_test * sum((g - mpmath.sin(u)) ** 2 for g, u in zip(fit, z, strict=True)))


def assert_matches(reference, ms, cs, gamma, n_test):
    expected = [[reference(m, c, gamma, n_test) for m in ms] for c in cs]
    np.testing.assert_allclose(chapter.sine_errors(ms, cs, gamma, n_test), expected, rtol=1e-6, strict=True)


@pytest.mark.parametrize("seed", range(8))
def test_random_studies_agree_with_kernel_ridge(seed):
    rng = np.random.default_rng(seed)
    ms, cs = rng.integers(1, 300, size=3), 10 ** rng.uniform(-3, 2.5, size=2)
    assert_matches(kernel_ridge_error, ms, cs, 10 ** rng.uniform(-5, 2), rng.integers(3, 2000))


@pytest.mark.parametrize("n_test", [3, 15, 16, 17, 101])
def test_awkward_sizes_agree_with_kernel_ridge(n_test):
    assert_matches(kernel_ridge_error, [1, 2, 3, 16, 17, 130], [30, 0.7], 0.02, n_test)


def test_one_test_point():
    assert_matches(kernel_ridge_error, [3, 5], [0.3], 0.02, 1)


@pytest.mark.parametrize(("c", "gamma"), [(1e-30, 1e-3), (1e-9, 1e-9), (1e3, 0.1), (1, 1e30)])
def test_extreme_parameters_keep_six_digits(c, gamma):
    assert_matches(exact_error, [9], [c], gamma, 23)


def test_the_smallest_gamma_keeps_six_digits():
    assert_matches(exact_error, [24], [20, 1, 0.1, 1e-3], 24 / 1e12, 31)


@pytest.mark.parametrize(("m", "c"), [(3, 1.54), (5, 3.25), (7, 4.97)])
def test_a_tiny_miss_between_samples_keeps_six_digits(m, c):
    """By symmetry the fit nearly vanishes at π, which exposes any rounding left in the weights."""
    assert_matches(exact_error, [m], [c], m / 1e12, 2)


def test_an_error_just_above_the_floor_keeps_six_digits():
    assert_matches(exact_error, [4], [100], 2e-8, 4)


@pytest.mark.parametrize("c", [1e-30, 0.03, 7, 1e4])
def test_the_features_reproduce_the_kernel(c):
    x = np.linspace(0, 2 * np.pi, 200)
    frequencies, scales = chapter.spectrum(c)
    features = (scales * np.exp(1j * np.outer(x, frequencies))).view(float)
    np.testing.assert_allclose(features @ features.T, np.exp(-c * (x[:, None] - x) ** 2), rtol=0, atol=1e-12)


def test_lists_columns_and_numbers_are_read_and_left_unchanged():
    ms, cs = np.array([[20], [10]]), np.array([[1.0, 3.0]])
    errors = chapter.sine_errors(ms, cs, gamma=1, n_test=1e2)
    np.testing.assert_allclose(errors, chapter.sine_errors([20.0, 10.0], (1, 3), 1.0, 100))
    np.testing.assert_allclose(errors[1:, 1:], chapter.sine_errors(10, 3, 1, 100))
    assert ms.tolist() == [[20], [10]] and cs.tolist() == [[1, 3]]


def test_the_full_study_allocates_less_than_100_mb():
    tracemalloc.start()
    try:
        chapter.sine_errors(10 * 2 ** np.arange(10), [100, 10, 1, 0.1, 0.01], 1e-3, 10**5)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100e6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ms": [10, 0]}, "ms must be positive"),
        ({"ms": [2.5]}, "ms must be a whole number"),
        ({"ms": []}, "ms is empty"),
        ({"ms": [[1, 2], [3, 4]]}, "ms must be a vector"),
        ({"ms": [10**5 + 1]}, "ms must be at most 100000"),
        ({"ms": [10, 20_000], "cs": [1, 1e4]}, "ms must be at most 19561 for c = 10000"),
        ({"cs": [0]}, "cs must be positive"),
        ({"cs": [np.nan]}, "cs contains NaN"),
        ({"cs": [1, 1.1e4]}, "c must be at most 1e4"),
        ({"cs": [1e-31]}, "cs is out of range"),
        ({"cs": [1, 1e-31]}, "c is out of range"),
        ({"gamma": 1e31}, "gamma is out of range"),
        ({"gamma": 0}, "gamma must be positive"),
        ({"gamma": [1, 2]}, "gamma must be a single number"),
        ({"ms": [10, 5120], "gamma": 5e-9}, "gamma must be at least"),
        ({"ms": [4], "cs": [100], "gamma": 1.5e-8, "n_test": 4}, "below 1e-15"),
        ({"ms": [3], "cs": [337], "gamma": 3e-12, "n_test": 2}, "below 1e-15"),
        ({"n_test": 0}, "n_test must be positive"),
        ({"n_test": 10.5}, "n_test must be a whole number"),
        ({"n_test": 10**7 + 1}, "n_test must be at most 1e7"),
    ],
)
def test_refusals_name_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        chapter.sine_errors(**{"ms": [10], "cs": [1], "gamma": 1e-3, "n_test": 100} | change)


def test_the_direct_fit_agrees_with_kernel_ridge_on_lists():
    x, z = np.random.default_rng(0).uniform(0, 7, size=(2, 250, 1))
    expected = KernelRidge(alpha=0.01, kernel="rbf", gamma=3).fit(x, np.sin(x)).predict(z).ravel()
    np.testing.assert_allclose(chapter.direct_fit(x.tolist(), z.tolist(), 3, 0.01), expected, atol=1e-10)


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("grid", (2.5,), "n must be a whole number"),
        ("grid", (0,), "n must be positive"),
        ("direct_fit", ([0, 1], [1], -1, 1), "c must be positive"),
        ("direct_fit", ([0, 1], [1], 1, 0), "γ must be positive"),
        ("direct_fit", ([1, 1], [1], 1, 1e-16), "γ is too small"),
        ("direct_fit", ([0, 1e31], [1], 1, 1), "x is out of range"),
        ("direct_fit", ([0, 1], [1e31], 1, 1), "z is out of range"),
        ("direct_fit", ([0, 1], [1], 1e31, 1), "c is out of range"),
        ("direct_fit", ([0, 1], [1], 1, 1e31), "γ is out of range"),
        ("squared_error", ([1e31], [1]), "fit is out of range"),
        ("squared_error", ([1], [1e31]), "truth is out of range"),
        ("squared_error", ([1, 2], [1]), "length 2 to match fit"),
        ("spectrum", (0,), "c must be positive"),
    ],
)
def test_the_smaller_functions_check_their_input(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(chapter, name)(*arguments)


def test_the_practice_problem_agrees_with_a_search_and_an_integral():
    def transform(frequency, c):
        return quad(lambda t: np.exp(-c * t**2), 0, 7 / c**0.5, weight="cos", wvar=frequency, epsabs=1e-14)[0]

    problems = [chapter.alias_weight(seed) for seed in range(200)]
    assert len({problem.statement for problem in problems}) >= 100
    for problem in problems:
        frequency, m, c = problem.numbers
        x = 2 * np.pi * np.arange(m) / m
        samples = np.sin(frequency * x)
        alias = next(
            other
            for other in range(frequency + 1, 2 * m)
            if any(np.allclose(sign * np.sin(other * x), samples) for sign in (1, -1))
        )
        found, log_ratio = problem.answer.reference
        assert found == alias and log_ratio.q <= 4
        assert float(log_ratio) == pytest.approx(np.log(transform(frequency, c) / transform(alias, c)), rel=1e-6)
