"""Find the English messages, and keep each folder's ``zh.po`` in step with them."""

import ast
import difflib
import re
from collections.abc import Iterator
from pathlib import Path

import jupytext
import polib

from fmlearn.language import key
from tools.chinese.paragraphs import paragraphs
from tools.lessons import NOTEBOOKS, ROOT, SOURCES, checks_of, folder_of, source_of

NAME = "zh.po"
PACKAGE = ROOT / "fmlearn"
#: The lessons that have a catalogue.
TRANSLATED = [source for source in SOURCES if (folder_of(source.name[:2]) / NAME).is_file()]
#: A map is made from the titles and the questions of other lessons.
MAP = re.compile(r"<!-- map: (\w+) -->.*?<!-- end of map -->", re.DOTALL)

_HEADER = {"Language": "zh_CN", "MIME-Version": "1.0", "Content-Type": "text/plain; charset=UTF-8"}


def folders() -> list[Path]:
    """Every folder that has a catalogue."""
    shared = sorted(path.parent for path in ROOT.glob(f"*/{NAME}"))
    return shared + [folder_of(source.name[:2]) for source in TRANSLATED]


def english(folder: Path) -> dict[str, polib.POEntry]:
    """An empty entry for each message of a folder, by key, in reading order."""
    found: dict[str, polib.POEntry] = {}
    for entry in _of_lesson(folder) if folder.parent.name == "support" else _of_package(folder):
        found.setdefault(key(entry.msgid), entry)
    return found


def _of_lesson(folder: Path) -> Iterator[polib.POEntry]:
    source = source_of(folder.name[-2:])
    yield _entry(jupytext.read(source).metadata.course.question, source)
    yield from _in_notebook(source)
    for path in sorted(folder.glob("*.py"), key=lambda path: (path.name != "show.py", path.name)):
        yield from _in_code(path)
    for label in getattr(checks_of(folder.name[-2:]), "LABELS", []):
        yield _entry(label, folder / "checks.py")


def _of_package(folder: Path) -> Iterator[polib.POEntry]:
    for path in sorted(folder.rglob("*.py")):
        yield from _in_code(path)
    if folder == PACKAGE:
        yield from _in_notebook(NOTEBOOKS / "practice.ipynb")
        yield from _in_code(Path(__file__).with_name("notebooks.py"))


def _entry(text: str, path: Path, **more: object) -> polib.POEntry:
    """It names its file but no line, so that an edit elsewhere in the file leaves the catalogue alone."""
    return polib.POEntry(msgid=text, occurrences=[(path.name, "")], **more)


def _in_notebook(path: Path) -> Iterator[polib.POEntry]:
    for cell in jupytext.read(path).cells:
        if cell.cell_type == "markdown":
            for paragraph in paragraphs(MAP.sub("", cell.source)):
                if paragraph.has_words:
                    yield _entry(paragraph.text, path, comment="heading" * ("#" in paragraph.mark))


def _in_code(path: Path) -> Iterator[polib.POEntry]:
    calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call:
            case ast.Call(ast.Name("tr" | "tr_noop"), [ast.Constant(str(text))], values):
                yield _entry(_unwrapped(text), path, flags=["python-brace-format"] if values else [])
            case ast.Call(ast.Name("tr" | "tr_noop"), [ast.JoinedStr()]):
                raise ValueError(
                    f"{path}, line {call.lineno}: an f-string cannot be translated. "
                    'Write tr("The recall is {recall}.", recall=recall).'
                )


def _unwrapped(text: str) -> str:
    """An indented text, with each paragraph on one line. The line breaks of a label stay."""
    if not re.search(r"\n {4}", text):
        return text.strip()
    lines = "\n".join(line.strip() for line in text.strip().splitlines())
    return "\n".join(each.mark + each.text for each in paragraphs(lines))


def read(folder: Path) -> polib.POFile:
    return polib.pofile(str(folder / NAME), wrapwidth=0)


def update(folder: Path) -> polib.POFile:
    """Rewrite a catalogue for today's English. A new or changed message is marked fuzzy, and so shown in English.

    A changed message keeps its old translation, and the English that this was made from, for a translator to mend.
    """
    old = {key(entry.msgid): entry for entry in read(folder)} if (folder / NAME).is_file() else {}
    new = english(folder)
    gone = [text for text, entry in old.items() if text not in new and entry.msgstr]
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header, catalogue.metadata = "Model-translated.", _HEADER
    for text, entry in new.items():
        if same := old.get(text):
            entry.msgstr, entry.tcomment, entry.previous_msgid = (
                same.msgstr,
                same.tcomment,
                same.previous_msgid,
            )
        elif close := difflib.get_close_matches(text, gone, n=1):
            was = old[close[0]]
            entry.msgstr, entry.tcomment = was.msgstr, was.tcomment
            entry.previous_msgid = was.previous_msgid or was.msgid
        if same and same.translated():
            entry.previous_msgid = None
        else:
            entry.flags.insert(0, "fuzzy")
        catalogue.append(entry)
    catalogue.save(str(folder / NAME), newline="\n")
    return catalogue
