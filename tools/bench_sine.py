"""Chapter 10's study at full size: `sine_errors` beside scikit-learn's `KernelRidge`. It takes a minute or two."""

import time
import tracemalloc
from functools import partial
from timeit import repeat

import numpy as np
from sklearn.kernel_ridge import KernelRidge

from loader import load

STUDY = [10 * 2**k for k in range(10)], [100, 10, 1, 0.1, 0.01], 1e-3, 10**5


def kernel_ridge_errors(ms: list[int], cs: list[float], gamma: float, n_test: int) -> np.ndarray:
    def error(m: int, c: float) -> float:
        x, z = (2 * np.pi * np.arange(count)[:, None] / count for count in (m, n_test))
        fit = KernelRidge(alpha=gamma, kernel="rbf", gamma=c).fit(x, np.sin(x)).predict(z)
        return float(2 * np.pi * np.mean((fit - np.sin(z)) ** 2))

    return np.array([[error(m, c) for m in ms] for c in cs])


def main() -> None:
    study = partial(load("10").sine_errors, *STUDY)
    start = time.perf_counter()
    reference = kernel_ridge_errors(*STUDY)
    theirs = time.perf_counter() - start
    ours = min(repeat(study, number=1, repeat=5))
    tracemalloc.start()
    gap = abs(study() / reference - 1).max()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"\nThe sine study: {ours:.3f} s, against {theirs:.1f} s for KernelRidge: {theirs / ours:.0f} times as fast.")
    print(f"It allocates at most {peak / 1e6:.0f} MB, and the two agree to {gap:.1e}, relatively.")


if __name__ == "__main__":
    main()
