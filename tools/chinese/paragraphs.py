"""Cut Markdown into the paragraphs that are translated one at a time.

A heading, an item of a list, a row of a table and a displayed formula each count as a paragraph.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fmlearn.language import key

MATHS = re.compile(r"\$\$.+?\$\$|(?<!\\)\$.+?(?<!\\)\$", re.DOTALL)
CODE = re.compile(r"```.+?```|`[^`]+`", re.DOTALL)
#: The words inside a formula. A message with values has its braces doubled.
WORDS_IN_MATHS = re.compile(r"\\text(?:rm|bf|it)?(?:\{\{[^{}]*\}\}|\{[^{}]*\})")
LINK = re.compile(r"\]\(((?:[^()\s]|\([^()\s]*\))+)\)")

_ALONE = re.compile(r"\s*(>|</?details>|<!-- (map: \w+|end of map) -->|\|[-:| ]+)?\s*")
_MARK = re.compile(r"\s*(?:#+ |- |\d+\. |> )?")


class Paragraph(NamedTuple):
    """``mark`` is what begins a heading, an item or a quotation. ``text`` is the rest, on one line."""

    source: str
    mark: str
    text: str

    @property
    def has_words(self) -> bool:
        if _ALONE.fullmatch(self.source):
            return False
        bare = MATHS.sub("", CODE.sub("", LINK.sub("", self.text)))
        return bool(re.search("[A-Za-z]", bare) or WORDS_IN_MATHS.search(self.text))


def paragraphs(markdown: str) -> Iterator[Paragraph]:
    """Their sources, joined by line breaks, are the whole text again."""
    lines: list[str] = []
    for line in markdown.split("\n"):
        if lines and not _continues(lines, line):
            yield _paragraph(lines)
            lines = []
        lines.append(line)
    yield _paragraph(lines)


def _continues(lines: list[str], line: str) -> bool:
    so_far = "\n".join(lines).strip()
    if so_far.count("```") % 2 or so_far.count("$$") % 2:
        return True
    if _ALONE.fullmatch(so_far) or _ALONE.fullmatch(line) or so_far.startswith(("#", "|", "$$", "```")):
        return False
    item = r"\d+\. " if re.match(r"\d+\. ", so_far) else r"1\. "
    return not re.match(rf"\s*(#+ |- |{item}|\$\$|```)", line)


def _paragraph(lines: list[str]) -> Paragraph:
    source = "\n".join(lines)
    mark = re.findall(_MARK, source)[0]
    return Paragraph(source, mark, key(source[len(mark) :].replace("\n> ", "\n")))
