"""The language in which the course speaks to a learner.

A process has one language. FMLEARN_LANGUAGE names it, or else the file ``.fmlearn-language`` in the working folder
does, which for a notebook is the notebook's folder. Many messages are translated when their module is imported, so
set the variable before that.
"""

from __future__ import annotations

import os
import sys
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "zh")
VARIABLE, MARKER = "FMLEARN_LANGUAGE", ".fmlearn-language"
_PACKAGE = Path(__file__).resolve().parent
#: The fonts of the Chinese figures, which hold only the characters that the course uses.
FONTS, FONT_FAMILY = _PACKAGE / "views/fonts", "fmlearn Sans SC"


def current() -> str:
    """The language of this process, which is "en" or "zh"."""
    language = os.environ.get(VARIABLE) or _marked()
    if language not in LANGUAGES:
        where = VARIABLE if os.environ.get(VARIABLE) else f"The file {MARKER}"
        raise ValueError(f"{where} names the language {language!r}. Choose one of: {', '.join(LANGUAGES)}.")
    return language


@cache
def _marked() -> str:
    return Path(MARKER).read_text("utf-8-sig").strip() if os.path.isfile(MARKER) else "en"


def tr(message: str, /, **values: object) -> str:
    """A message in the reader's language. Any ``values`` are put in as ``str.format`` does.

    The translation comes from the catalogue nearest to the calling file, or else from the package's own. A message
    that has none stays English.

    >>> tr("The recall is {recall:.2f}.", recall=0.8)
    'The recall is 0.80.'
    """
    if (language := current()) != "en":
        known = _known_to(sys._getframe(1).f_code.co_filename, language)
        if translation := known.get(key(message)):
            # Spaces round a label set it off from a mark. Those of a longer text are only its indentation.
            message = translation if "\n" in message else message.replace(message.strip(), translation, 1)
    return message.format(**values) if values else message


def tr_noop(message: str, /) -> str:
    """Put a message in the catalogue, and leave it English for now. ``tr(variable)`` translates it later."""
    return message


def key(message: str) -> str:
    """What a message is looked up by. Its wrapping and its indentation do not count."""
    return " ".join(message.split())


def translations(catalogue: Path) -> dict[str, str]:
    """What a gettext catalogue translates, by key. Fuzzy entries are left out."""
    import polib  # an English reader needs none of this

    entries = polib.pofile(str(catalogue), encoding="utf-8").translated_entries()
    return {key(entry.msgid): entry.msgstr for entry in entries}


_read_once = cache(translations)


@cache
def _known_to(file: str, language: str) -> dict[str, str]:
    shared = _PACKAGE / f"{language}.po"
    near = (folder / shared.name for folder in Path(file).parents[:2])
    return _read_once(shared) | _read_once(next(filter(Path.is_file, near), shared))
