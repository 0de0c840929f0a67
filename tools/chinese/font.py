"""Cut Noto Sans CJK SC down to the characters in use: python -m tools.chinese.font [FOLDER]

The folder holds NotoSansCJK-Regular.ttc and NotoSansCJK-Bold.ttc, as Debian's fonts-noto-cjk installs them.
"""

import argparse
from importlib.resources import files
from pathlib import Path

import polib
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection

from fmlearn.language import FONT_FAMILY, FONTS
from tools.chinese.catalogues import folders, read
from tools.chinese.notebooks import UNTRANSLATED

#: Latin and Greek letters, and signs that a figure may get from a number or from a code cell.
_ALWAYS = {*map(chr, [*range(0x20, 0x7F), *range(0x391, 0x3CA)]), *"−×÷±·–—…≤≥≈∞°，。、；：？！（）“”"}


def characters_in_use() -> set[str]:
    """Those of the course's catalogues, and of JupyterLab's menus."""
    menus = files("jupyterlab_language_pack_zh_CN") / "locale/zh_CN/LC_MESSAGES/jupyterlab.mo"
    entries = [*polib.mofile(str(menus)), *(entry for folder in folders() for entry in read(folder))]
    return {character for entry in entries for character in entry.msgstr} | set(UNTRANSLATED)


def write(originals: Path, characters: set[str]) -> None:
    for weight in "Regular", "Bold":
        collection = TTCollection(originals / f"NotoSansCJK-{weight}.ttc", lazy=True, recalcTimestamp=False)
        (font,) = [font for font in collection if font["name"].getDebugName(1) == "Noto Sans CJK SC"]
        subsetter = Subsetter(Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 5, 6, 13, 14]))
        subsetter.populate(text="".join(characters | _ALWAYS))
        subsetter.subset(font)
        # A name of its own keeps it apart from a whole copy on the reader's machine.
        short = f"{FONT_FAMILY.replace(' ', '')}-{weight}"
        for number, name in {1: FONT_FAMILY, 4: f"{FONT_FAMILY} {weight}", 6: short}.items():
            font["name"].setName(name, number, 3, 1, 0x409)
        font["CFF "].cff.fontNames = [short]
        font["OS/2"].sTypoLineGap = font["head"].unitsPerEm // 4  # or matplotlib sets lines with no gap
        font.save(FONTS / f"{short}.otf")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default="/usr/share/fonts/opentype/noto")
    write(parser.parse_args().folder, characters_in_use())
