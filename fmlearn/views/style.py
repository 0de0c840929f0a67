"""The course's colours and shapes, and the figure that every view starts from.

Colours are from Okabe and Ito's colour-blind-safe set. Positives are warm triangles and negatives are cool
circles; the two kinds of error are paler and carry a dark outline, so that no meaning rests on hue alone.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from fmlearn import language

POSITIVE, NEGATIVE = "#D55E00", "#0072B2"
CELL = {"TP": POSITIVE, "FN": "#E69F00", "FP": "#56B4E9", "TN": NEGATIVE}
INK, GREY, PALE, GREEN, PURPLE = "#222222", "#6B6B6B", "#E4E4E4", "#009E73", "#AA4499"

#: Keywords for ``ax.plot(x, y, **DOTS["TP"])``: a marker for each class and for each outcome.
DOTS: dict[str, dict[str, Any]] = {
    name: {"ls": "", "marker": marker, "ms": size, "color": colour, "mec": edge, "mew": width}
    for name, marker, size, colour, edge, width in [
        ("positive", "^", 6, POSITIVE, "white", 0.3),
        ("negative", "o", 4.5, NEGATIVE, "white", 0.3),
        ("TP", "^", 6, CELL["TP"], "white", 0.3),
        ("FN", "^", 6, CELL["FN"], INK, 0.8),
        ("FP", "o", 4.5, CELL["FP"], INK, 0.8),
        ("TN", "o", 4.5, CELL["TN"], "white", 0.3),
    ]
}

#: Keywords for the lines of things that are not classes, such as models and metrics.
SERIES: list[dict[str, Any]] = [
    {"color": INK, "ls": "-"},
    {"color": GREEN, "ls": "--"},
    {"color": PURPLE, "ls": "-."},
    {"color": GREY, "ls": ":"},
    {"color": "#8C6D00", "ls": (0, (5, 1, 1, 1, 1, 1))},
]

# An opaque white ground keeps a figure readable in a dark theme.
_RC: Any = {
    "figure.facecolor": "white",
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "axes.facecolor": "white",
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "figure.titlesize": 12,
    "figure.titleweight": "bold",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.linewidth": 1.8,
    "grid.color": PALE,
}
if language.current() == "zh":
    for _font in sorted(language.FONTS.glob("*.otf")):
        fontManager.addfont(_font)
    # The Chinese font comes first, because a label with maths in it takes its words from the first font alone.
    _RC["font.family"] = [language.FONT_FAMILY, "DejaVu Sans"]

_P = ParamSpec("_P")
_R = TypeVar("_R")
_A = TypeVar("_A", bound=Artist)


def styled(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Run a function in the course's style, and leave the reader's own matplotlib settings alone."""

    @wraps(function)
    def wrapper(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        with mpl.rc_context(_RC):
            return function(*args, **kwargs)

    return wrapper


def _when_narrow(artist: _A, **properties: Any) -> _A:
    """Note properties that an artist takes in the site's narrow rendering, where the general rules fail it."""
    vars(artist).setdefault("_narrow", {}).update(properties)
    return artist


def subplots(
    title: str, nrows: int = 1, ncols: int = 1, *, width: float = 8.0, height: float = 3.4, **options: Any
) -> tuple[Figure, Any]:
    """Like ``pyplot.subplots``, under a title that states the figure's point. Sizes are in inches."""
    figure = Figure(figsize=(width, height), dpi=140, layout="constrained")
    FigureCanvasAgg(figure)
    figure.suptitle(title, x=0.01, ha="left")
    return figure, figure.subplots(nrows, ncols, **options)
