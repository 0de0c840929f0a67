"""What the Chinese edition needs that the English does not: its font, its theme's words, and the switch."""

import os
import re
import shutil
from functools import cache
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from book import BOOK, words
from book.editions import UNTRANSLATED
from fmlearn.language import FONTS, tr_noop

_NAME = tr_noop("中文")  # in the catalogue, so that the font has it
_BUTTONS = '<div class="article-header-buttons">'


def dress(edition: Path) -> None:
    """Give the built pages their language, the theme's words in it, and a font."""
    for page in edition.rglob("*.html"):
        text = words.translate_theme(page.read_text("utf-8"))
        page.write_text(text.replace('<html lang="en"', '<html lang="zh-CN"', 1), "utf-8")
    search = edition / "_static/searchtools.js"
    search.write_text(words.translate_theme(search.read_text("utf-8")), "utf-8")
    folder = edition / "_static/fonts"
    folder.mkdir()
    shutil.copy(BOOK / "chinese.css", folder)
    shutil.copy(FONTS / "LICENSE", folder)
    for path in FONTS.glob("*.otf"):
        font = TTFont(path, recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = "woff"
        font.save(folder / f"{path.stem}.woff")


@cache
def _drawn_name() -> str:
    """The word for Chinese as outlines, since an English page loads no Chinese font."""
    font = TTFont(FONTS / "fmlearnSansSC-Regular.otf")
    glyphs, names = font.getGlyphSet(), font.getBestCmap()
    pen = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
    for place, character in enumerate(_NAME):
        glyphs[names[ord(character)]].draw(TransformPen(pen, (0.2, 0, 0, -0.2, 200 * place, 176)))
    return f'<svg viewBox="0 0 400 200" role="img" aria-label="{_NAME}"><path d="{pen.getCommands()}"/></svg>'


def add_switches(site: Path) -> None:
    """Link every page to the same page in the other language."""
    edition = site / "zh"
    for page in site.rglob("*.html"):
        if page.is_relative_to(edition):
            language, name = "en", "English"
            other, otherwise = site / page.relative_to(edition), site / "README.html"
        else:
            language, name = "zh-CN", _drawn_name()
            other, otherwise = edition / page.relative_to(site), edition / f"{UNTRANSLATED}.html"
        address = Path(os.path.relpath(other if other.exists() else otherwise, page.parent)).as_posix()
        same = " data-same" * other.exists()
        link = (
            f'<a class="language" href="{address}" lang="{language}" hreflang="{language}"{same}>{name}</a>'
        )
        text = page.read_text("utf-8")
        if _BUTTONS in text:
            page.write_text(text.replace(_BUTTONS, _BUTTONS + link, 1), "utf-8")


def section_ids(page: Path) -> list[str]:
    return re.findall(r'<section [^>]*?id="([^"]+)"', page.read_text("utf-8"))
