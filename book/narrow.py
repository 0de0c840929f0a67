"""Lay a finished figure out again for a phone: one column of panels, with text that can be read.

The rules are the same for every figure. A view overrides one with ``style._when_narrow``, which takes an
artist's ordinary properties and, for a panel, its height in ``inches``. A legend that has any stays in place.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import LogFormatterSciNotation

from fmlearn.views.style import styled

WIDTH = 4.2  # inches, which a phone 360 px across shows in 328 px
SMALLEST = 9.5  # points, and so 10.3 px
_MARGIN, _GAP, _PLOT, _SQUARE = 0.06, 0.12, 1.9, 2.7  # inches
#: What a line may not be broken within, after any space: a word, a formula, or one Chinese character. Chinese
#: punctuation stays with the character that it opens or closes.
_WORD = re.compile(
    r"(\s*)([（“《]*(?:[一-鿿]|(?:\$.*?\$|[^\s一-鿿（“《，。、；：？！）》])+|\S)[，。、；：？！）”》]*)"
)


def _hints(artist: Artist) -> dict[str, Any]:
    return getattr(artist, "_narrow", {})


def _inches(artist: Any) -> Any:
    return artist.get_window_extent().transformed(artist.figure.dpi_scale_trans.inverted())


def adapt(artist: Artist) -> None:
    """Give an artist the properties that its view asked for, and make it large enough if it is text."""
    if hints := {name: value for name, value in _hints(artist).items() if name != "inches"}:
        artist.set(**hints)
    if isinstance(artist, Text):
        artist.set_fontsize(max(float(artist.get_fontsize()), SMALLEST))


def _wrapped(text: Text, words: str, inches: float) -> str:
    """Break words into as few lines of even length as fit, in the font of ``text``."""
    probe = Text(fontproperties=text.get_fontproperties(), figure=text.figure)

    def fill(paragraph: str, room: float) -> list[str]:
        lines: list[str] = []
        for space, word in _WORD.findall(paragraph):
            probe.set_text(lines[-1] + space[:1] + word if lines else word)
            if lines and _inches(probe).width <= room:
                lines[-1] = probe.get_text()
            else:
                lines.append(word)
        return lines

    def even(paragraph: str) -> str:
        lines, room = fill(paragraph, inches), inches
        while len(lines) > 1 and room > 0.5 and len(shorter := fill(paragraph, room - 0.15)) == len(lines):
            lines, room = shorter, room - 0.15
        return "\n".join(lines) or paragraph

    return "\n".join(map(even, words.split("\n")))


def _rebuilt(old: Legend, make: Callable[..., Legend]) -> Legend:
    """The same legend in as few rows as fit across the figure."""
    handles, labels = old.legend_handles, [text.get_text() for text in old.get_texts()]
    old.remove()
    spacing = {"columnspacing": 1, "handletextpad": 0.4, "borderpad": 0, "borderaxespad": 0}
    for rows in range(1, len(labels) + 1):
        columns = -(-len(labels) // rows)
        legend = make(handles, labels, ncols=columns, loc="upper center", fontsize=SMALLEST, **spacing)
        if columns == 1 or _inches(legend).width <= WIDTH - 2 * _MARGIN:
            break
        legend.remove()
    return legend


def _is_key(ax: Axes) -> bool:
    """Is this a panel of words, which explains the plot next to it?"""
    return not ax.axison and bool(ax.texts) and len(ax.figure.axes) > 1


def _crop_key(ax: Axes) -> float:
    """Cut a key down to its rows of words, and return the height at which they just clear each other."""
    rows = np.unique([text.get_position()[1] for text in ax.texts])
    if len(rows) == 1:
        return _PLOT / 2
    step = np.diff(rows).min()
    ax.set_ylim(rows[0] - 0.3 * step, rows[-1] + 0.8 * step)
    return 0.21 * np.ptp(ax.get_ylim()) / step


def _rows(panels: list[Axes]) -> list[list[Axes]]:
    """The panels in reading order: one to a row, or two if they are small squares."""
    specs: list[Any] = [ax.get_subplotspec() for ax in panels]
    by_column = any(len(spec.rowspan) > 1 for spec in specs)
    order = [(spec.colspan.start * by_column, spec.num1) for spec in specs]
    small = len(panels) > 3 and all(ax.get_aspect() != "auto" for ax in panels)
    rows: list[list[Axes]] = []
    for place, (_, ax) in enumerate(sorted(zip(order, panels, strict=True), key=lambda pair: pair[0])):
        if small and place % 2:
            rows[-1].append(ax)
        else:
            rows.append([ax])
    return rows


def _label_alone(ax: Axes, panels: list[Axes]) -> None:
    """Give a panel the labels that it used to share with a neighbour in another column."""
    spec: Any = ax.get_subplotspec()
    if spec.get_gridspec().ncols == 1:
        return
    for axis, shared in (ax.xaxis, ax.get_shared_x_axes()), (ax.yaxis, ax.get_shared_y_axes()):
        others = [getattr(other, f"{axis.axis_name}axis") for other in panels if shared.joined(ax, other)]
        if others:
            axis.set_tick_params(label1On=True)
            axis.set_label_text(axis.get_label_text() or max((o.get_label_text() for o in others), key=len))


def _overhang(ax: Axes) -> np.ndarray:
    """How far a panel's ticks, labels and title reach beyond it: left, bottom, right and top, in inches."""
    whole: Any = ax.get_tightbbox(bbox_extra_artists=[], for_layout_only=True)
    return np.maximum((whole.extents - ax.bbox.extents) * [-1, -1, 1, 1] / ax.figure.dpi, 0)


class _Column:
    """A figure's parts, and what is needed to stack them more than once."""

    def __init__(self, figure: Figure, lead: float) -> None:
        self.figure = figure
        self.bars = [ax for ax in figure.axes if ax.get_label() == "<colorbar>"]
        self.panels = [ax for ax in figure.axes if ax not in self.bars]
        self.rows = _rows(self.panels)
        self.heights = {ax: self._height(ax, lead) for ax in self.panels}
        figure.set_figwidth(WIDTH)
        for ax in figure.axes:
            ax.tick_params(labelsize=SMALLEST)
            for axis in ax.xaxis, ax.yaxis:
                if isinstance(axis.get_major_formatter(), LogFormatterSciNotation):  # exponents are tiny
                    axis.set_major_formatter("{x:,g}")
        for artist in figure.findobj():
            adapt(artist)
        self.legends: list[tuple[Axes, Legend]] = []  # each under a panel
        for ax in self.panels:
            _label_alone(ax, self.panels)
            if (legend := ax.get_legend()) and not _hints(legend):
                self.legends.append((ax, _rebuilt(legend, ax.legend)))
            names = ax.get_yticklabels()
            if any(name.get_rotation() == 0 and _inches(name).width > 1.25 for name in names):
                ax.set_yticks(ax.get_yticks(), [_wrapped(name, name.get_text(), 1.25) for name in names])
                lines = max(name.get_text().count("\n") + 1 for name in ax.get_yticklabels())
                self.heights[ax] = max(self.heights[ax], len(names) * (0.16 * lines + 0.1))
        for legend in list(figure.legends):
            explained = [ax for ax in self.panels if ax.get_legend_handles_labels()[0]] or self.panels
            self.legends.append((explained[-1], _rebuilt(legend, figure.legend)))
        self.words = {text: text.get_text() for ax in self.panels for text in self._labels(ax)}
        self.title = figure.texts[0]
        self.title.set(fontsize=11, va="top")
        self.title.set_text(_wrapped(self.title, self.title.get_text(), WIDTH - 2 * _MARGIN))

    def _height(self, ax: Axes, lead: float) -> float:
        """The height that a panel would like, in inches. The first of several plots may have ``lead``."""
        if inches := _hints(ax).get("inches"):
            return inches
        if _is_key(ax):
            return _crop_key(ax)
        tallest = lead if ax is self.rows[0][0] else _PLOT
        if len(self.panels) == 1 or ax.get_aspect() != "auto":
            tallest = _SQUARE
        return min(_inches(ax).height, tallest)

    @staticmethod
    def _labels(ax: Any) -> list[Text]:
        return [ax._left_title, ax.title, ax.xaxis.label, ax.yaxis.label]

    def _fit_labels(self, ax: Axes, left: float, right: float) -> None:
        box = _inches(ax)
        centred = 2 * min((box.x0 + box.x1) / 2 - left, right - (box.x0 + box.x1) / 2)
        rooms = [right - box.x0, centred, centred, box.height + 0.2]
        for text, room in zip(self._labels(ax), rooms, strict=True):
            text.set_text(_wrapped(text, self.words[text], room))

    def stack(self) -> float:
        """Place everything from the top down, by the labels as they now are. Return the height in inches."""
        over = {ax: _overhang(ax) for ax in self.figure.axes}
        bar = sum(0.25 + over[ax][2] for ax in self.bars)
        plots = [row[0] for row in self.rows if len(row) == 1 and row[0].axison]
        lined_up = np.max([over[ax] for ax in plots], axis=0) if plots else np.zeros(4)
        boxes, anchors = {}, []
        depth = _MARGIN + _inches(self.title).height + _GAP
        for row in self.rows:
            cell = (WIDTH - 2 * _MARGIN + _GAP) / max(len(row), len(self.rows[0]))
            depth += max(over[ax][3] for ax in row)
            height = max(self.heights[ax] for ax in row)
            for place, ax in enumerate(row):
                left, _, right, _ = lined_up if ax in plots and ax.get_aspect() == "auto" else over[ax]
                start, end = _MARGIN + place * cell, _MARGIN + (place + 1) * cell - _GAP
                boxes[ax] = (
                    start + left,
                    depth,
                    end - start - left - max(right, 0.04) - bar,
                    height,
                    start,
                    end,
                )
            depth += height + max(over[ax][1] for ax in row) + _GAP
            for legend in (legend for ax, legend in self.legends if ax in row):
                anchors.append((legend, depth - _GAP / 2))
                depth += _inches(legend).height + _GAP
        total = depth - _GAP + _MARGIN
        self.figure.set_figheight(total)
        self.title.set_position((_MARGIN / WIDTH, 1 - _MARGIN / total))
        for ax, (x, top, width, height, start, end) in boxes.items():
            ax.set_position((x / WIDTH, 1 - (top + height) / total, width / WIDTH, height / total))
            ax.apply_aspect()
            self._fit_labels(ax, start, end)
            for each in self.bars:
                each.set_position(((x + width + 0.1) / WIDTH, ax.get_position().y0, 0.04, height / total))
        for legend, top in anchors:
            legend.set_bbox_to_anchor((0.5, 1 - top / total), self.figure.transFigure)
        return total


@styled
def reflow(figure: Figure, tallest: float = np.inf) -> None:
    """Rearrange a figure, for good. Its plots shrink if need be, to keep it within ``tallest`` inches."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    column = _Column(figure, lead=_PLOT if np.isinf(tallest) else _SQUARE)
    plots = [ax for ax in column.panels if not _is_key(ax) and "inches" not in _hints(ax)]
    for _ in range(4):  # wrapping a label moves the panels, which changes the room for the labels
        excess = column.stack() - tallest
        room = sum(column.heights[row[0]] for row in column.rows if row[0] in plots)
        for ax in plots:
            column.heights[ax] *= 1 - max(excess, 0) / room
        for ax in column.panels:  # a square takes no more height than the width allows
            column.heights[ax] = min(column.heights[ax], _inches(ax).height)
    column.stack()
