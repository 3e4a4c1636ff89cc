"""Each chapter function at its usual size and at ten times that, beside the library routine for the same job."""

import itertools
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from timeit import Timer
from typing import Any

import numpy as np
from scipy import linalg, optimize
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, LogisticRegression, Perceptron, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from helpers import perceptron_updates
from loader import load

Case = tuple[str, tuple[Any, ...], str, Callable[[], Any] | None]  # size, arguments, rival's name, rival
STUDY = [10 * 2**k for k in range(10)], [100, 10, 1, 0.1, 0.01], 1e-3, 10**5


def seconds(call: Callable[[], Any]) -> float:
    """The best of five rounds, each long enough to time."""
    timer = Timer(call)
    number = max(1, int(0.05 / timer.timeit(1)))
    return min(timer.repeat(5, number)) / number


def kernel_ridge_errors(ms: list[int], cs: list[float], gamma: float, n_test: int) -> np.ndarray:
    def error(m: int, c: float) -> float:
        x, z = (2 * np.pi * np.arange(count)[:, None] / count for count in (m, n_test))
        fit = KernelRidge(alpha=gamma, kernel="rbf", gamma=c).fit(x, np.sin(x)).predict(z)
        return float(2 * np.pi * np.mean((fit - np.sin(z)) ** 2))

    return np.array([[error(m, c) for m in ms] for c in cs])


def logistic_regression(A: np.ndarray, labels: np.ndarray, rho: float) -> Any:
    values, vectors = np.linalg.eigh(A)
    model = LogisticRegression(fit_intercept=False, tol=1e-8, max_iter=10_000)
    return model.fit(vectors * np.sqrt(values.clip(0)), labels, sample_weight=np.full(len(A), 1 / (len(A) * rho)))


def labellings_by_linprog(X: np.ndarray) -> int:
    rows, limits = np.c_[X, np.ones(len(X))], -np.ones(len(X))
    feasible = partial(optimize.linprog, np.zeros(rows.shape[1]), b_ub=limits, bounds=(None, None))
    return sum(feasible(-np.c_[list(y)] * rows).success for y in itertools.product([-1, 1], repeat=len(X)))


def cases(k: int) -> Iterator[tuple[str, str, Case]]:
    """The chapter, the function and its input, at k times the usual size."""
    rng = np.random.default_rng(k)
    yield "01", "logistic_weights", (f"M = {64 * k}", (0.3, *rng.uniform(0.1, 0.9, (2, 64 * k))), "", None)
    for rule in "vote", "sum", "product", "softmax-sum":
        yield "02", "fuse", (f"{10 * k} × {3 * k}, {rule}", (rng.normal(size=(10 * k, 3 * k)), rule), "", None)

    X = rng.normal(size=(100 * k, 4))
    y = np.sign(X[:, 0])
    X[:, 0] += 0.1 * y
    X = X @ np.linalg.qr(rng.normal(size=(4, 4)))[0]
    # scikit-learn cannot stop at the first clean pass, so it is told how many passes that takes.
    rows = [row for row, _ in perceptron_updates(X, y)]
    passes = 2 + sum(later <= earlier for earlier, later in itertools.pairwise(rows))
    rival = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=passes)
    yield "03", "perceptron", (f"{len(X)} × 4", (X, y), "Perceptron", partial(rival.fit, X, y))
    svc = SVC(kernel="linear", C=1e8, tol=1e-8)
    yield "05", "hard_margin_svm", (f"{len(X)} × 4", (X, y), "SVC", partial(svc.fit, X, y))
    points = rng.normal(size=(min(4 * k, 12), 2))  # it refuses more than 12
    yield "05", "count_separable", (f"{len(points)} × 2", (points,), "linprog", partial(labellings_by_linprog, points))

    M = 10 * k
    labels = np.where(np.arange(M + 1) < M // 3, 1, -1)
    yield "06", "simplex", (f"M = {M}", (M, 2.0), "", None)
    fit = partial(svc.fit, load("06").simplex(M, 2.0), labels)
    yield "06", "simplex_multipliers", (f"M = {M}", (labels, 2.0, True), "SVC", fit)

    K, targets = rbf_kernel(rng.normal(size=(300 * k, 10))), rng.normal(size=300 * k)
    fit = partial(KernelRidge(alpha=0.1, kernel="precomputed").fit, K, targets)
    yield "09", "ridge_dual", (f"m = {len(K)}", (K, targets, 0.1), "KernelRidge", fit)
    ms, cs, gamma, n_test = STUDY
    yield (
        "10",
        "sine_errors",
        (f"m ≤ {ms[-1] * k}, N = {n_test * k}", ([m * k for m in ms], cs, gamma, n_test * k), "", None),
    )
    H = rng.normal(size=(120 * k, 2))
    problem = rbf_kernel(H), np.sign(H[:, 0] * H[:, 1]), 1e-3
    yield (
        "11",
        "fit_kernel_logistic",
        (f"N = {len(H)}", problem, "LogisticRegression", partial(logistic_regression, *problem)),
    )

    q, identity = rng.normal(size=4 * k), np.eye(4 * k)
    for name, model in ("ridge", Ridge(0.5, fit_intercept=False)), ("lasso", Lasso(0.5 / len(q), fit_intercept=False)):
        yield "12", f"{name}_solution", (f"n = {len(q)}", (q, 0.5), name.title(), partial(model.fit, identity, q))
    N = 13 * k
    covariance = np.cov(rng.normal(size=(N, 5 * N)) + rng.normal(size=5 * N))
    top = partial(linalg.eigh, covariance, subset_by_index=[N - 1, N - 1])
    yield "13", "rank_one_descent", (f"N = {N}, 30 steps", (covariance, rng.normal(size=N), 0.2, 30), "eigh", top)
    data = rng.normal(size=6), rng.normal(size=2 * k), rng.choice([-1, 1], 2 * k)
    yield "14", "risk", (f"N = {2 * k}", data, "", None)


def time_functions() -> None:
    print("\n| Function | Size | ms | Library routine | ms | Times as fast |\n|---|---|--:|---|--:|--:|")
    for pair in zip(cases(1), cases(10), strict=True):
        for chapter, name, (size, arguments, rival_name, rival) in pair:
            ours = seconds(partial(getattr(load(chapter), name), *arguments))
            beside = (
                f"`{rival_name}` | {1000 * (theirs := seconds(rival)):,.3f} | {theirs / ours:.1f}" if rival else "| |"
            )
            print(f"| `{name}` | {size} | {1000 * ours:,.3f} | {beside} |", flush=True)


def time_sine_study() -> None:
    study = partial(load("10").sine_errors, *STUDY)
    start = time.perf_counter()
    reference = kernel_ridge_errors(*STUDY)
    theirs, ours = time.perf_counter() - start, seconds(study)
    tracemalloc.start()
    gap = abs(study() / reference - 1).max()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"\nThe sine study: {ours:.3f} s, against {theirs:.1f} s for KernelRidge: {theirs / ours:.0f} times as fast.")
    print(f"It allocates at most {peak / 1e6:.0f} MB, and the two agree to {gap:.1e}, relatively.")
