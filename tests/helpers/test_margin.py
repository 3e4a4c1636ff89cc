from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from helpers import separating_plane, widest_margin

pytestmark = pytest.mark.filterwarnings("error")
XOR = [[0, 0], [1, 0], [1, 1], [0, 1]], [1, -1, 1, -1]


@pytest.mark.parametrize(
    ("X", "y", "offset", "plane"),
    [
        ([[1], [5]], [-1, 1], True, [0.5, -1.5]),
        ([[-1], [5]], [-1, 1], False, [1, 0]),
        ([[1], [5]], [-1, -1], True, [0, -1]),
        ([[0.001, 1], [0.002, 1]], [-1, 1], False, [2000, -3, 0]),
        ([[0.001, 1], [0.002, 1]], [-1, 1], True, [2000, 0, -3]),
    ],
)
def test_planes_that_are_known_by_hand(X, y, offset, plane):
    assert np.hstack(widest_margin(X, y, offset)) == pytest.approx(plane, rel=1e-10, abs=1e-10)


@pytest.mark.parametrize("unit", [1e-29, 1e-3, 1e3, 1e29])
@pytest.mark.parametrize("offset", [False, True])
def test_units_only_rescale_the_plane(unit, offset):
    X, species = load_iris(return_X_y=True)
    y = np.where(species == 0, 1, -1)
    w, b = widest_margin(X * unit, y, offset)
    assert [*w * unit, b] == pytest.approx(np.hstack(widest_margin(X, y, offset)), rel=1e-10)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_digits])
@pytest.mark.parametrize("prepare", [np.array, scale])
def test_the_bundled_data_sets_are_separated(load, prepare):
    X, classes = load(return_X_y=True)
    X, y = prepare(X), np.where(classes == 0, 1, -1)
    (w, b), (other, shift) = widest_margin(X, y, True), separating_plane(X, y, True)
    assert [(y * (X @ w + b)).min(), (y * (X @ other + shift)).min()] == pytest.approx([1, 1])
    assert w @ w < other @ other


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y = np.tile([1, -1], 15)
    X = rng.uniform(-1, 1, (30, 4)) + 0.6 * y[:, None] + 3
    svc = SVC(kernel="linear", C=1e8, tol=1e-8).fit(X, y)  # its inner products have single precision
    assert np.hstack(widest_margin(X, y, True)) == pytest.approx([*svc.coef_[0], *svc.intercept_], abs=1e-3)


@pytest.mark.parametrize("seed", range(30))
def test_many_samples_on_the_margin(seed):
    rng = np.random.default_rng(seed)
    X, rotation = rng.integers(-2, 3, size=(200, 3)), np.linalg.qr(rng.normal(size=(3, 3)))[0]
    y = np.where(X[:, 0] > 0, 1, -1)
    assert np.hstack(widest_margin(X @ rotation, y, True)) == pytest.approx([*2 * rotation[0], -1], abs=1e-10)
    extended = np.c_[X @ rotation, np.ones(200)]
    assert widest_margin(extended, y, False)[0] == pytest.approx([*2 * rotation[0], -1], abs=1e-10)


@pytest.mark.parametrize("seed", range(50))
def test_on_a_line_there_is_a_plane_just_when_the_classes_do_not_interleave(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.integers(-4, 5, 4) / 10, np.array([1, 1, -1, -1])
    apart = x[:2].min() > x[2:].max() or x[:2].max() < x[2:].min()
    assert (separating_plane(x[:, None], y, True) is not None) == apart


@pytest.mark.parametrize(("X", "y", "offset"), [(*XOR, True), ([[1], [5]], [-1, 1], False), ([[0]], [1], False)])
def test_classes_that_no_plane_separates(X, y, offset):
    assert separating_plane(X, y, offset) is None
    with pytest.raises(ValueError, match="cannot be separated"):
        widest_margin(X, y, offset)


@pytest.mark.parametrize("X", [[[0], [1], [1 + 1e-11], [3]], [[-1], [0], [1], [1e15]]])
def test_a_thin_gap_is_never_read_as_no_plane(X):
    try:
        assert separating_plane(X, [-1, -1, 1, 1], True) is not None
    except ValueError as refusal:
        assert "Rounding hides the gap" in str(refusal)


def test_a_failure_of_the_solver_is_not_read_as_no_plane(monkeypatch):
    monkeypatch.setattr("helpers.margin.nnls", lambda *_: (np.zeros(4), 1))
    monkeypatch.setattr("helpers.margin.linprog", lambda *_, **__: SimpleNamespace(success=False, message="Time is up"))
    with pytest.raises(ValueError, match="could not tell.*Time is up"):
        separating_plane(*XOR, True)


@pytest.mark.parametrize("seed", range(20))
def test_the_linear_programme_gives_the_same_verdict_when_the_quick_solver_fails(seed, monkeypatch):
    def gives_up(*_):
        raise RuntimeError("Maximum number of iterations reached.")

    rng = np.random.default_rng(seed)
    X, y = rng.integers(-1, 2, (7, 3)) / 10, rng.choice([-1, 1], 7)
    quick = separating_plane(X, y, True)
    monkeypatch.setattr("helpers.margin.nnls", gives_up)
    assert (separating_plane(X, y, True) is None) == (quick is None)


@pytest.mark.parametrize("function", [separating_plane, widest_margin])
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [([[1], [2]], [1, 2], "labels"), ([[1], [np.nan]], [1, -1], "NaN"), ([[1e31], [0]], [1, -1], "out of range")],
)
def test_refusals_name_the_cause(function, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        function(X, y, True)
