"""The Chinese font, put inside a page so that it prints on a machine that has none."""

from __future__ import annotations

from base64 import b64encode
from io import BytesIO

from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

from fmlearn.language import FONT_FAMILY, FONTS


def _face(weight: str, css_weight: str, text: str) -> str:
    (path,) = FONTS.glob(f"*-{weight}.otf")
    subsetter, file = Subsetter(), BytesIO()
    subsetter.populate(text=text)
    with TTFont(path, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    source = f"url(data:font/woff;base64,{b64encode(file.getvalue()).decode()})"
    return f'@font-face {{ font-family: "{FONT_FAMILY}"; font-weight: {css_weight}; src: {source}; }}\n'


def chinese_style(text: str) -> str:
    """CSS that sets a page in the course's font. It holds the characters of this text, and no others."""
    return (
        _face("Regular", "normal", text)
        + _face("Bold", "bold", text)
        + f'body {{ font-family: "{FONT_FAMILY}", sans-serif; line-height: 1.6; }}\n'
        + f'mtext {{ font-family: "{FONT_FAMILY}", math; }}\n'
    )
