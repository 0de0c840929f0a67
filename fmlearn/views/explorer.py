"""A picture with controls, which redraws only what moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from fmlearn.views._spoken import spoken
from fmlearn.views.picture import Picture
from fmlearn.views.style import styled

_LABEL_WIDTH = {"description_width": "150px"}


class Slider:
    """A control that steps through numbers, from the one nearest to ``start``. ``text`` formats them.

    The rest is for the site. There the slider can also be dragged ``along`` the x-axis of a panel, where its
    stops lie at their own values or else ``at`` the given places. Every frame is drawn ahead of time, so a
    slider with too many stops names a few of them as its ``coarse`` ones.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        start: float,
        text: str = "{:g}",
        *,
        along: Axes | None = None,
        at: Iterable[float] | None = None,
        coarse: Iterable[float] | None = None,
    ) -> None:
        self.label, self.along = label, along
        self.values = np.round(list(values), 10).tolist()
        self.texts = [text.format(value) for value in self.values]
        self.start = min(self.values, key=lambda value: abs(value - start))
        self.at = self.values if at is None else list(at)
        self.coarse = self.values if coarse is None else list(coarse)

    def _widget(self) -> widgets.Widget:
        return widgets.SelectionSlider(
            description=self.label,
            options=list(zip(self.texts, self.values, strict=True)),
            value=self.start,
            style=_LABEL_WIDTH,
            layout={"width": "95%", "max_width": "620px"},
        )


class Choice:
    """A control that picks one of a few names, starting with the first. ``text`` gives the words shown for one."""

    def __init__(self, label: str, values: Iterable[str], text: Callable[[str], str] = str) -> None:
        self.label = label
        self.values = self.coarse = list(values)
        self.texts = [text(value) for value in self.values]
        self.start = self.values[0]

    def _widget(self) -> widgets.Widget:
        return widgets.Dropdown(
            description=self.label,
            options=list(zip(self.texts, self.values, strict=True)),
            style=_LABEL_WIDTH,
            layout={"width": "400px"},
        )


class Explorer(Picture):
    """A figure whose moving parts are added by ``draw``, which takes one keyword for each control.

    The figure as given is rendered once, as the background. Whatever ``draw`` adds is painted over that and
    then removed, so a frame depends on the controls alone. ``draw`` must only add: limits, titles and
    legends belong to the background. The first control is the main one.

    ``draw`` returns a sentence that gives the frame's numbers to a reader who cannot see them.
    """

    @styled
    def __init__(self, figure: Figure, alt: str, draw: Callable[..., str], **controls: Slider | Choice):
        super().__init__(figure, alt)
        self.draw, self.controls = draw, controls
        self._canvas: Any = figure.canvas
        figure.draw_without_rendering()  # settles the layout and the limits, which must not move again
        figure.set_layout_engine("none")
        for ax in figure.axes:
            ax.set_autoscale_on(False)
        self.redraw_background()

    @styled
    def redraw_background(self) -> None:
        """Render the figure as it now stands, to be the background of every frame."""
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        self._fixed = set(self._artists())

    def _artists(self) -> list[Artist]:
        return [*(child for ax in self.figure.axes for child in ax.get_children()), *self.figure.texts]

    def _moving(self) -> list[Artist]:
        return sorted((a for a in self._artists() if a not in self._fixed), key=Artist.get_zorder)

    def _clear(self) -> None:
        for artist in self._moving():
            artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()

    @styled
    def _paint(self, paint: Callable[[list[Artist]], object], values: dict[str, Any]) -> str:
        """Hand the moving parts of a frame to ``paint``, and return the frame's numbers as text."""
        try:
            reading = self.draw(**{name: control.start for name, control in self.controls.items()} | values)
            paint(self._moving())
        finally:
            self._clear()
        return reading

    def _frame(self, values: dict[str, Any]) -> tuple[Image.Image, str]:
        self._canvas.restore_region(self._background)
        reading = self._paint(lambda moving: list(map(self.figure.draw_artist, moving)), values)
        return self._pixels(), reading

    def image(self, **values: Any) -> Image.Image:
        """Draw the frame for the given values. Controls that are not named are at their start."""
        return self._frame(values)[0]

    @cached_property
    def widget(self) -> widgets.VBox:
        """The live controls, followed by the image that they change."""
        inputs = {name: control._widget() for name, control in self.controls.items()}
        view = widgets.Image(format="jpeg", layout={"width": f"{self.width}px"})
        reading = widgets.Label()

        def update(_change: object = None) -> None:
            # A JPEG of this quality looks like the PNG and takes a fraction of the time to encode.
            frame = BytesIO()
            image, text = self._frame({name: control.value for name, control in inputs.items()})
            image.save(frame, "jpeg", quality=90, subsampling=0)
            view.value, reading.value = frame.getvalue(), text

        for control in inputs.values():
            control.observe(update, "value")
        update()
        sliders = [(each.label, each.texts) for each in self.controls.values() if isinstance(each, Slider)]
        box = widgets.VBox([*inputs.values(), spoken(sliders, self.alt, reading), view])
        return box.add_class("fmlearn-explorer")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still, metadata = super()._repr_mimebundle_()  # what a reader with no kernel sees
        # Colab has ipywidgets 7, which has no call that gives this.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {"application/vnd.jupyter.widget-view+json": view} | still, metadata
