"""The book's plot style, and figures with a caption and alt text, still or moving."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import Markdown, display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from PIL import Image

plt.switch_backend(plt.get_backend())  # a notebook backend sets its own style when it loads, so load it first
plt.style.use(Path(__file__).with_name("book.mplstyle"))

# Inline, so that the same output works in JupyterLab and in static HTML, with no kernel and no script file.
SHOW_FRAME = (
    "const box = this.closest('.book-figure'), frames = box.querySelectorAll('img'), k = +this.value;"
    "frames.forEach((frame, j) => frame.style.display = j == k ? '' : 'none');"
    "this.setAttribute('aria-valuetext', box.querySelector('output').textContent = frames[k].title)"
)
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plot_classes(ax: Axes, X: ArrayLike, y: ArrayLike, score: Callable[..., Any] | None = None, **style: Any) -> None:
    """Scatter rows of two features: blue circles for the label +1, orange squares for -1.

    With `score(x1, x2)`, also shade the plane by its sign and draw its zeros. Set the axes' limits first.
    """
    if score:
        grid = np.meshgrid(np.linspace(*ax.get_xlim(), 200), np.linspace(*ax.get_ylim(), 200))
        if np.any(values := score(*grid)):
            ax.contourf(*grid, values, [-np.inf, 0, np.inf], colors=["C1", "C0"], alpha=0.15)
        if values.min() < 0 < values.max():
            ax.contour(*grid, values, [0], colors="C6", linewidths=1.3)
    for label, marker, colour in (1, "o", "C0"), (-1, "s", "C1"):
        points = np.asarray(X)[np.asarray(y) == label]
        defaults: dict[str, Any] = {"marker": marker, "color": colour, "label": f"class ${label:+d}$", "zorder": 3}
        ax.scatter(points[:, 0], points[:, 1], **defaults | style)


def rendered(fig: Figure) -> Image.Image:
    pixels, size = FigureCanvasAgg(fig).print_to_buffer()
    fig.set_layout_engine("none")  # later frames keep this layout, so the axes do not jump
    return Image.frombytes("RGBA", size, pixels).convert("RGB")


def encoded(image: Image.Image, kind: str) -> str:
    stream = BytesIO()
    image.save(stream, kind, quality=85, method=2)
    return b64encode(stream.getvalue()).decode()


def image_tag(image: Image.Image, alt: str, extra: str = "") -> str:
    source = f"data:image/webp;base64,{encoded(image, 'webp')}"
    # With its size given and no wait for decoding, a slider's next frame appears without a blank between.
    size = f'width="{image.width * 2 // 3}" height="{image.height * 2 // 3}"'
    return f'<img src="{source}" alt="{escape(alt)}" {size} decoding="sync" {extra}>'


def with_powers_of_ten(label: str) -> str:
    """Write 1e-07 as 10⁻⁷, and 2.5e+03 as 2.5 × 10³."""

    def written(number: re.Match[str]) -> str:
        power = "10" + str(int(number[2].replace("−", "-"))).translate(SUPERSCRIPTS)
        return power if number[1] == "1" else f"{number[1]} × {power}"

    return re.sub(r"\b(\d+(?:\.\d+)?)e([-−+]\d+)\b", written, label)


def publish(fig: Figure, html: str, still: Image.Image, caption: str, alt: str) -> None:
    plt.close(fig)
    if not (caption.strip() and alt.strip()):
        raise ValueError("A figure needs a caption and alt text.")
    bundle = {
        "text/html": f'<div class="book-figure">{html}</div>',
        "image/png": encoded(still, "png"),
        "text/plain": alt,
    }
    display(bundle, raw=True)
    display(Markdown(f"**Figure.** {caption}"))


def figure(fig: Figure, *, caption: str, alt: str) -> None:
    """Show a figure. The caption (Markdown) states its point; the alt text (plain) says what it looks like."""
    image = rendered(fig)
    publish(fig, image_tag(image, alt), image, caption, alt)


def slider(
    fig: Figure, draw: Callable[[Any], str], values: Sequence[Any], *, start: int, caption: str, alt: str
) -> None:
    """Show one frame for each value. `draw(value)` redraws the figure and returns the frame's plain-text label.

    The slider opens at `values[start]`, which is also the still for print.
    """
    start = range(len(values))[start]
    frames = {}
    for k in sorted(range(len(values)), key=lambda k: k != start):  # the opening frame fixes the layout
        frames[k] = with_powers_of_ten(draw(values[k])), rendered(fig)
    tags = []
    for k, (label, image) in sorted(frames.items()):
        hidden = "" if k == start else ' style="display: none"'
        tags.append(image_tag(image, f"{alt} Shown: {label}.", f'title="{escape(label)}"{hidden}'))
    label, still = frames[start]
    # The label has a line to itself: beside the track, its changing width would move the track under the pointer.
    control = (
        f'<div><input type="range" aria-label="Frame of the figure" min="0" max="{len(values) - 1}" '
        f'value="{start}" autocomplete="off" aria-valuetext="{escape(label)}" oninput="{SHOW_FRAME}" '
        f'style="width: 20em; max-width: 90%"></div><div><output>{escape(label)}</output></div>'
    )
    publish(fig, "".join(tags) + control, still, caption, alt)
