"""Make the Chinese notebooks, in ``notebooks/zh``. They have the names and the code cells of the English ones."""

import hashlib
import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from PIL import Image

from fmlearn.language import key, tr_noop, translations
from tools.chinese.catalogues import MAP, NAME, PACKAGE, read
from tools.chinese.faults import english_words
from tools.chinese.paragraphs import LINK, paragraphs
from tools.fingerprints import fingerprints
from tools.lessons import NOTEBOOKS, SOURCES, Heading, folder_of, heading
from tools.maps import questions

FOLDER = NOTEBOOKS / "zh"
PRACTICE = NOTEBOOKS / "practice.ipynb"
#: What follows a paragraph that is shown in English. It says "not translated".
UNTRANSLATED = "〔未译〕"

_NOTICE = tr_noop(
    "**About this edition.** A model translated it from the English, and no person has reviewed it. The code is the "
    "same in both editions, so its names, its comments and what it prints stay English. So do the manual, the report "
    "and the assignments. A paragraph that has changed since it was translated is shown in English, and marked "
    "〔未译〕."
)
_MAP_HEADER = tr_noop("| Lesson | The question it answers | Minutes |")
_BESIDE = re.compile(r"https?:|#|\d\d_\w+\.ipynb|practice\.ipynb")


def path_of(source: Path) -> Path:
    return FOLDER / f"{source.stem}.ipynb"


def _known(source: Path) -> dict[str, str]:
    catalogue = (PACKAGE if source == PRACTICE else folder_of(source.name[:2])) / NAME
    return translations(catalogue) if catalogue.is_file() else {}


def translated(markdown: str, known: dict[str, str]) -> str:
    """Markdown in Chinese, with links that work from the Chinese folder."""
    lines = []
    for paragraph in paragraphs(markdown):
        if not paragraph.has_words:
            lines.append(paragraph.source)
        elif paragraph.text in known:
            lines.append(paragraph.mark + known[paragraph.text])
        elif paragraph.text.startswith("$$"):
            lines.append(f"{paragraph.source}\n\n{UNTRANSLATED}")
        else:
            end = r"(?=( \||</summary>|</span>| -->)?$)"
            lines.append(paragraph.mark + re.sub(end, f" {UNTRANSLATED}", paragraph.text, count=1))
    return LINK.sub(lambda link: link[0] if _BESIDE.match(link[1]) else f"](../{link[1]})", "\n".join(lines))


def heading_in_chinese(source: Path) -> Heading:
    about, known = heading(source), _known(source)
    title = translated(f"{about.number} · {about.title}", known).partition(" · ")[2]
    return about._replace(title=title, question=translated(about.question, known))


def _map(marks: re.Match[str]) -> str:
    table = questions([heading_in_chinese(source) for source in SOURCES if heading(source).part == marks[1]])
    table = table.replace(_MAP_HEADER, translated(_MAP_HEADER, _known(PRACTICE)))
    return f"<!-- map: {marks[1]} -->\n\n{table}\n\n<!-- end of map -->"


def _cell(markdown: str, known: dict[str, str]) -> str:
    if marks := MAP.search(markdown):
        before, after = markdown[: marks.start()], markdown[marks.end() :]
        return translated(before, known) + _map(marks) + _cell(after, known)
    return translated(markdown, known)


def translate(notebook: Any, source: Path) -> Any:
    """Turn the prose and the header of a notebook that was read from ``source`` into Chinese."""
    known = _known(source)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _cell(cell.source, known)
    if source == SOURCES[0]:
        notice = translated(_NOTICE, _known(PRACTICE))
        notebook.cells[0].source = notebook.cells[0].source.replace("\n\n", f"\n\n> {notice}\n\n", 1)
    if "course" in notebook.metadata:
        notebook.metadata.course.question = heading_in_chinese(source).question
    notebook.metadata.pop("jupytext", None)  # it has no paired source
    return notebook


def drawn_by(source: Path) -> dict[str, str]:
    """The fingerprints of the code that draws a lesson's pictures, and one for the words that it may draw."""
    code = fingerprints(jupytext.read(source))
    files = {"checks.py", *(name.rpartition("/")[2] for name in code)}
    words = [
        (key(entry.msgid), entry.msgstr)
        for folder in (PACKAGE, folder_of(source.name[:2]))
        for entry in read(folder).translated_entries()
        if entry.occurrences[0][0] in files
    ]
    return code | {NAME: hashlib.sha256(repr(sorted(words)).encode()).hexdigest()[:12]}


def refresh(source: Path) -> None:
    """Run a lesson, and store it in Chinese. The language of this process must be Chinese."""
    from fmlearn.views.picture import Picture
    from tools.refresh import with_outputs
    from tools.running import run_once

    notebook = translate(with_outputs(source), source)
    texts = [text for picture in run_once(source).of_type(Picture).values() for text in _texts(picture)]
    # Kept so that the tests can find English in a figure without running the lesson again.
    notebook.metadata.latin_in_figures = sorted(english_words("\n".join(texts)))
    notebook.metadata.drawn_by = drawn_by(source)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = _in_256_colours(output.data["image/png"])
    nbformat.write(notebook, path_of(source))


def refresh_practice() -> None:
    nbformat.write(translate(nbformat.read(PRACTICE, as_version=4), PRACTICE), path_of(PRACTICE))


def _texts(picture: Any) -> list[str]:
    """All that a picture writes or reads out. An explorer is tried at every choice, and at each slider's ends."""
    from matplotlib.text import Text

    texts = [picture.alt]

    def collect(_moving: object = None) -> None:
        texts.extend(text.get_text() for text in picture.figure.findobj(Text) if text.get_visible())

    collect()
    for name, control in getattr(picture, "controls", {}).items():
        texts += [control.label, *control.texts]
        for value in control.values if len(control.values) < 10 else (control.values[0], control.values[-1]):
            texts.append(picture._paint(collect, {name: value}))
    return texts


def _in_256_colours(png: str) -> str:
    """This looks the same, and takes less than half the room in the repository."""
    file = BytesIO()
    Image.open(BytesIO(b64decode(png))).quantize(256, Image.Quantize.MAXCOVERAGE).save(file, "png")
    return b64encode(file.getvalue()).decode()
