"""Where each language's edition lies. A process builds the one in its own language."""

import re
from pathlib import Path

from book import BUILD
from fmlearn.language import current
from tools.lessons import NOTEBOOKS, SOURCES

SITE = BUILD / "site"
#: The page of a translation that stands for all those that stay English.
UNTRANSLATED = "manual"
_LINK_TO_MANUAL = re.compile(r"\[([^\]]*)\]\(([\w./-]+)\.md(#[\w-]+)?\)")


def prefix() -> str:
    """The edition's address within the site."""
    return "" if current() == "en" else f"{current()}/"


def stored(source: Path, language: str) -> Path:
    """A lesson's stored notebook."""
    return (NOTEBOOKS if language == "en" else NOTEBOOKS / language) / f"{source.stem}.ipynb"


def lessons_in(language: str, numbers: list[str]) -> list[Path]:
    """The lessons that a language has: those with these numbers, or all if there are none."""
    chosen = [source for source in SOURCES if not numbers or source.name[:2] in numbers]
    return [source for source in chosen if language == "en" or stored(source, language).is_file()]


def leave_for_the_manual(markdown: str) -> str:
    """A translation has no manual, so its links lead to the English one, which lies one folder up."""
    if current() == "en":
        return markdown
    return _LINK_TO_MANUAL.sub(r'<a href="../\2.html\3" hreflang="en">\1</a>', markdown)
