"""A finished figure with its description, as a notebook shows it."""

from __future__ import annotations

from base64 import b64encode
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

from fmlearn.views.style import styled


class Picture:
    """A matplotlib ``figure``, and the ``alt`` text that stands for it where it cannot be seen."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt

    @property
    def width(self) -> int:
        """The width on the page, in CSS pixels. The image has more, to stay sharp on a dense screen."""
        return round(100 * self.figure.get_figwidth())

    @styled
    def image(self) -> Image.Image:
        """Draw the picture."""
        self.figure.canvas.draw()
        return self._pixels()

    def _pixels(self) -> Image.Image:
        canvas: Any = self.figure.canvas
        return Image.frombytes("RGB", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX")

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png = BytesIO()
        self.image().save(png, "png")
        data = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": self.alt}
        return data, {"image/png": {"width": self.width, "alt": self.alt}}
