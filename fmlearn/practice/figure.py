"""A question's figure. It is drawn only when its image is asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any, ClassVar


@dataclass
class Figure:
    """``draw`` is given one matplotlib axes. ``alt`` must hold all that is needed to answer the question."""

    draw: Callable[[Any], object]
    alt: str

    #: The size on a page, in CSS pixels, which fits a phone. The image has twice as many each way.
    width: ClassVar[int] = 320
    height: ClassVar[int] = 280

    def __post_init__(self) -> None:
        self.alt = " ".join(self.alt.split())

    def png(self) -> bytes:
        """The image, on an opaque white ground."""
        from matplotlib import figure
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from PIL import Image

        from fmlearn.views.style import styled

        @styled
        def pixels() -> Any:
            sheet = figure.Figure((self.width / 100, self.height / 100), dpi=200, layout="constrained")
            canvas = FigureCanvasAgg(sheet)
            self.draw(sheet.subplots())
            canvas.draw()
            return canvas.buffer_rgba()

        image = Image.frombytes("RGB", (2 * self.width, 2 * self.height), pixels(), "raw", "RGBX")
        file = BytesIO()
        image.quantize(64, Image.Quantize.MAXCOVERAGE).save(file, "png")
        return file.getvalue()
