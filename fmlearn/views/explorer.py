"""A picture with controls, which redraws only what moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from fmlearn.views.picture import Picture
from fmlearn.views.style import styled

_LABEL_WIDTH = {"description_width": "150px"}


class Slider:
    """A control that steps through numbers, from the one nearest to ``start``. ``text`` formats them."""

    def __init__(self, label: str, values: Iterable[Any], start: float, text: str = "{:g}") -> None:
        self.label = label
        self.values = np.round(list(values), 10).tolist()
        self.texts = [text.format(value) for value in self.values]
        self.start = min(self.values, key=lambda value: abs(value - start))

    def _widget(self) -> widgets.Widget:
        return widgets.SelectionSlider(
            description=self.label,
            options=list(zip(self.texts, self.values, strict=True)),
            value=self.start,
            style=_LABEL_WIDTH,
            layout={"width": "95%", "max_width": "620px"},
        )


class Choice:
    """A control that picks one of a few names, starting with the first."""

    def __init__(self, label: str, values: Iterable[str]) -> None:
        self.label = label
        self.values = self.texts = list(values)
        self.start = self.values[0]

    def _widget(self) -> widgets.Widget:
        return widgets.Dropdown(
            description=self.label, options=self.values, style=_LABEL_WIDTH, layout={"width": "400px"}
        )


class Explorer(Picture):
    """A figure whose moving parts are added by ``draw``, which takes one keyword for each control.

    The figure as given is rendered once, as the background. Whatever ``draw`` adds is painted over that and
    then removed, so a frame depends on the controls alone. ``draw`` must only add: limits, titles and
    legends belong to the background. The first control is the main one.
    """

    @styled
    def __init__(self, figure: Figure, alt: str, draw: Callable[..., None], **controls: Slider | Choice):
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
    def image(self, **values: Any) -> Image.Image:
        """Draw the frame for the given values. Controls that are not named are at their start."""
        try:
            self.draw(**{name: control.start for name, control in self.controls.items()} | values)
            self._canvas.restore_region(self._background)
            for artist in self._moving():
                self.figure.draw_artist(artist)
        finally:
            self._clear()
        return self._pixels()

    @cached_property
    def widget(self) -> widgets.VBox:
        """The live controls, followed by the image that they change."""
        inputs = {name: control._widget() for name, control in self.controls.items()}
        view = widgets.Image(format="jpeg", layout={"width": f"{self.width}px"})

        def update(_change: object = None) -> None:
            # A JPEG of this quality looks like the PNG and takes a fraction of the time to encode.
            frame = BytesIO()
            image = self.image(**{name: control.value for name, control in inputs.items()})
            image.save(frame, "jpeg", quality=90, subsampling=0)
            view.value = frame.getvalue()

        for control in inputs.values():
            control.observe(update, "value")
        update()
        # The image widget has no alt text, so a screen reader gets it from a line of no height.
        alt = widgets.Label(self.alt, layout={"height": "0", "margin": "0", "overflow": "hidden"})
        return widgets.VBox([*inputs.values(), alt, view])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still, metadata = super()._repr_mimebundle_()  # what a reader with no kernel sees
        return self.widget._repr_mimebundle_() | still, metadata
