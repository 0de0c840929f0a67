"""Each catalogue holds today's English. A message is translated soundly, or else is marked fuzzy."""

import pytest
from fontTools.ttLib import TTFont
from matplotlib.font_manager import findfont

from fmlearn.language import FONTS, key
from tools.chinese import catalogues
from tools.chinese.faults import faults


@pytest.fixture(scope="module", params=catalogues.folders(), ids=lambda folder: folder.name)
def folder(request):
    return request.param


def test_every_message_is_translated_or_marked_and_none_is_stale(folder):
    held = {key(entry.msgid) for entry in catalogues.read(folder) if entry.msgstr or entry.fuzzy}
    assert held == set(catalogues.english(folder)), "run: python -m tools.chinese mark"


def test_translations_keep_the_maths_numbers_links_code_and_terms(folder):
    entries = catalogues.read(folder).translated_entries()
    found = [f"{fault}\n  in: {entry.msgstr}" for entry in entries for fault in faults(entry)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_no_glyph_is_missing(folder, weight):
    fonts = [*FONTS.glob(f"*-{weight}.otf"), str(findfont("DejaVu Sans"))]
    glyphs = {chr(code) for font in fonts for code in TTFont(font).getBestCmap()}
    used = {character for entry in catalogues.read(folder).translated_entries() for character in entry.msgstr}
    assert not used - glyphs - {"\n"}, "run: python -m tools.chinese.font"
