"""Draw the practice questions ahead of time, so that the page can ask and mark them with no Python."""

import hashlib
import json
import shutil
import tempfile
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from book import BOOK, maths
from book.practice_words import words
from fmlearn.language import key, tr
from fmlearn.practice import Question, kinds, progress, rounds
from fmlearn.practice.catalogue import titled
from tools.lessons import PARTS, SOURCES, heading

#: The versions of each kind. Three, or four, options then take each place equally often.
VERSIONS = 24


def invitation(number: str) -> list[str]:
    """The link to end a lesson's page with, or none if it has no questions."""
    label = tr("Practise this lesson")
    link = f'<a class="primary" href="../practice.html?lesson={number}">{label}</a>'
    return [f'<p class="buttons">{link}</p>'] if kinds([number]) else []


def _words() -> dict[str, str]:
    return {name: key(text) for name, text in words().items()}


def page() -> str:
    """The source of the practice page."""
    template = Template((BOOK / "practice.md").read_text("utf-8"))
    return template.substitute({name: escape(text) for name, text in _words().items()})


class _Writer:
    """Turns Markdown into HTML. A formula becomes a mark, which the page fills from its kind's ``formulas``."""

    def __init__(self) -> None:
        from markdown_it import MarkdownIt  # the tests are collected without the site extra
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        self.formulas: dict[str, int] = {}
        self.markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
        self.markdown.use(dollarmath_plugin, double_inline=True)
        for rule in ("math_inline", "math_inline_double", "math_block"):
            self.markdown.add_render_rule(rule, lambda _, tokens, at, *__: self._mark(tokens[at]))

    def _mark(self, token: Any) -> str:
        style = "math" if token.type == "math_inline" else "math display"
        formula = f'<span class="{style}">{escape(" ".join(token.content.split()))}</span>'
        return f'<span data-formula="{self.formulas.setdefault(formula, len(self.formulas))}"></span>'

    def version(self, question: Question, folder: Path) -> dict[str, Any]:
        html, exercise = self.markdown.render, question.exercise
        text = html(question.text)
        if figure := question.figure:
            png = figure.png()
            name = f"{hashlib.sha256(png).hexdigest()[:12]}.png"
            (folder / name).write_bytes(png)
            size = f'width="{figure.width}" height="{figure.height}"'
            text += f'<img src="_static/practice/{name}" {size} alt="{escape(figure.alt)}">'
        return {
            "text": text,
            "options": {
                letter: self.markdown.renderInline(text) for letter, text in question.options.items()
            },
            "key": question.key,
            "answer": exercise.answer,
            "tolerance": question.tolerance,
            "mistakes": [(value, html(message)) for value, message in exercise.mistakes],
            "solution": html(question.solution),
        }


def _typeset(formulas: dict[str, list[str]], site: Path, mathjax: Path) -> dict[str, list[str]]:
    """Each kind's formulas as HTML. They get a style sheet of their own, which no other page loads."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for kind, own in formulas.items():
            (scratch / f"{kind}.html").write_text("\0".join(own), "utf-8")
        maths.typeset(scratch, mathjax)
        shutil.copy(scratch / "_static/mathjax/maths.css", site / "_static/mathjax/practice.css")
        return {kind: (scratch / f"{kind}.html").read_text("utf-8").split("\0") for kind in formulas}


def _course(numbers: list[str]) -> dict[str, Any]:
    """All that the page knows before it fetches a question."""
    lessons = [titled(heading(source)) for source in SOURCES]
    placement = [kind.name for kind in rounds.placement_round() if kind.lesson in numbers]
    return {
        "lessons": [{k: v for k, v in lesson._asdict().items() if k != "question"} for lesson in lessons],
        "parts": PARTS,
        "kinds": [kind.name for kind in kinds(numbers)],
        "placement": placement,
        "asked": rounds.PLACEMENT,
        "round": rounds.ROUND,
        "gaps": progress.GAPS,
        "words": _words(),
    }


def publish(lessons: list[Path], site: Path, mathjax: Path) -> None:
    """Write ``_static/practice``: a file for each kind, its figures, and the outline of the course."""
    folder, numbers = site / "_static/practice", [lesson.name[:2] for lesson in lessons]
    folder.mkdir(parents=True)
    versions, formulas = {}, {}
    for kind in kinds(numbers):
        writer = _Writer()
        versions[kind.name] = [writer.version(q, folder) for q in kind.versions(VERSIONS, seed="site")]
        formulas[kind.name] = list(writer.formulas)
    for name, typeset in _typeset(formulas, site, mathjax).items():
        content = json.dumps({"versions": versions[name], "formulas": typeset}, ensure_ascii=False)
        (folder / f"{name}.json").write_text(content, "utf-8")
    (folder / "course.js").write_text(f"export default {json.dumps(_course(numbers))};\n", "utf-8")
