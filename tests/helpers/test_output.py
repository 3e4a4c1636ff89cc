import matplotlib.pyplot as plt
import numpy as np
import pytest
import sympy as sp

from helpers import compare, figure, plot_classes, show, slider


def test_compare_shows_both_columns(shown):
    compare({"ours": [[1.5], [2]], "theirs": [1.5, 2 + 1e-9]}, rtol=1e-8, rows=["a", "b"])
    assert "| a | 1.5 | 1.5 |" in shown[0] and "1e−09" in shown[0]


@pytest.mark.parametrize(
    "columns",
    [
        {"a": [1, 2], "b": [1, 2.001]},
        {"a": [1, 2], "b": [1, 2], "c": [1.001, 2]},
        {"a": np.arange(100), "b": [*range(99), 0]},
        {"a": [1, 1], "b": 1},
        {"a": np.nan, "b": np.nan},
        {"a": [], "b": []},
        {"a": 1},
    ],
)
def test_compare_raises_on_disagreement_and_on_nothing_to_compare(columns):
    with pytest.raises(AssertionError):
        compare(columns, rtol=1e-6)


def test_show_joins_latex_and_expressions(shown):
    show("y =", 1 / sp.Symbol("x"))
    assert shown == ["$$\ny = \\frac{1}{x}\n$$"]


def test_a_figure_has_a_caption_alt_text_and_a_still(shown):
    fig, ax = plt.subplots()
    plot_classes(ax, [[0, 1], [2, 3], [4, 5]], [1, -1, 1])
    assert [len(points.get_offsets()) for points in ax.collections] == [2, 1]
    figure(fig, caption="The point.", alt='A "quoted" <b>')
    assert 'alt="A &quot;quoted&quot; &lt;b&gt;"' in shown[0]["text/html"] and shown[0]["image/png"]
    assert shown[1].endswith("The point.") and not plt.get_fignums()


def test_a_figure_without_alt_text_is_refused():
    with pytest.raises(ValueError, match="alt text"):
        figure(plt.figure(), caption="The point.", alt=" ")


def test_a_slider_shows_one_frame_and_keeps_the_others_in_order(shown):
    fig, ax = plt.subplots()
    slider(fig, lambda k: ax.set_title(f"k = {k}").get_text(), [5, 6, 7], start=-1, caption="c", alt="a")
    frames = shown[0]["text/html"].split("<img")[1:]
    assert [("display: none" in frame.split(">")[0]) for frame in frames] == [True, True, False]
    assert all(f'title="k = {k}"' in frame for k, frame in zip([5, 6, 7], frames, strict=True))


def test_a_score_shades_the_plane_and_draws_its_boundary():
    fig, ax = plt.subplots(subplot_kw={"xlim": (-1, 1), "ylim": (-1, 1)})
    plot_classes(ax, [[0.5, 0], [-0.5, 0]], [1, -1], score=lambda x1, x2: x1 - 0.25)
    shading, boundary, *_ = ax.collections
    assert shading.get_paths()[1].contains_point((0.5, 0)) and shading.get_paths()[0].contains_point((-0.5, 0))
    assert boundary.get_paths()[0].vertices[:, 0] == pytest.approx(0.25)
    plt.close(fig)


def test_show_lists_a_function(shown):
    show(plot_classes)
    assert shown[0].startswith("```python\ndef plot_classes(")
