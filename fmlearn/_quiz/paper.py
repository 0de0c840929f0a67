"""Papers and their key, as pages to print from a browser. They need no script and no network."""

from __future__ import annotations

import math
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple

from fmlearn._classroom.markup import prose
from fmlearn._quiz.font import chinese_style
from fmlearn._quiz.markup import image
from fmlearn._quiz.quiz import Quiz
from fmlearn.language import current, tr
from fmlearn.practice import Question, table
from fmlearn.practice.writing import fixed

_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")


class _Page(NamedTuple):
    title: str
    body: str


def _spaced(html: str) -> str:
    """The converter leaves no room after a function's name, so that log 2 would read as log2."""
    return re.sub(r"<mi>(log|ln|exp)</mi>", r'<mo lspace="0" rspace="0.17em">\1</mo>', html)


def _files(pages: dict[str, _Page]) -> dict[str, bytes]:
    """Each page as a file that needs no other."""
    tag, style = "en", _STYLE
    if current() == "zh":
        tag, style = "zh-CN", style + chinese_style(unescape("".join(page.body for page in pages.values())))
    start = f'<!doctype html><html lang="{tag}"><head><meta charset="utf-8"><style>{style}</style>'
    return {
        name: f"{start}<title>{escape(title)}</title></head><body>{_spaced(body)}</body></html>\n".encode()
        for name, (title, body) in pages.items()
    }


def _blank(label: str) -> str:
    return f'<span class="blank">{escape(label)}</span>'


def _question(question: Question) -> str:
    html = str(prose(question.text))
    if figure := question.figure:
        html += image(figure, f"data:image/png;base64,{b64encode(figure.png()).decode()}")
    options = "".join(prose(f"({letter}) {option}") for letter, option in question.options.items())
    working = f'<div class="{"options" if options else "working"}">{options}</div>'
    return f'<li>{html}{working}<p class="answer">{_blank(tr("Answer"))}</p></li>'


def _paper(title: str, name: str, questions: Sequence[Question]) -> _Page:
    advice = tr("Each question is worth one point. You may use a calculator. Round only at the end.")
    top = f"<h1>{title}</h1><p>{name}</p><p>{_blank(tr('Name'))}{_blank(tr('Student number'))}</p><p>{advice}</p>"
    return _Page(f"{title} · {name}", f"{top}<ol>{''.join(map(_question, questions))}</ol>")


def _accepted(question: Question) -> str:
    """The letter, or the number both rounded and cut off."""
    if question.options:
        return f"({question.key})"
    scale, answer = 10**question.places, question.exercise.answer
    cut_off = fixed(math.trunc(round(answer * scale, 6)) / scale, question.places)
    return question.key if cut_off == question.key else f"{question.key} [{cut_off}]"


def _solution(question: Question) -> str:
    mistakes = [f"- **{value}** {' '.join(message.split())}" for value, message in question.wrong_keys]
    parts = [
        "**" + tr("The answer is {key}.", key=_accepted(question)) + "**",
        question.solution,
        tr("These are the usual mistakes."),
        "\n".join(mistakes),
    ]
    return "<li>" + str(prose("\n\n".join(parts))) + "</li>"


def _key(quiz: Quiz, papers: dict[str, Sequence[Question]]) -> _Page:
    title = f"{quiz.title} · {tr('Key')} · {quiz.code}"
    note = tr("A number in square brackets is the answer cut off instead of rounded. Accept it too.")
    body, names = f"<h1>{title}</h1><p>{note}</p>", list(papers)
    for start in range(0, len(names), 4):  # four columns of answers fit a page
        shown = names[start : start + 4]
        rows = [
            [f"{k + 1}. {kind.title}", *(_accepted(papers[name][k]) for name in shown)]
            for k, kind in enumerate(quiz.versions)
        ]
        body += f'<div class="answers">{prose(table([tr("Question"), *shown], rows))}</div>'
    for name, questions in papers.items():
        body += f"<h2>{name} · {tr('Worked solutions')}</h2><ol>{''.join(map(_solution, questions))}</ol>"
    return _Page(title, body)


def write(quiz: Quiz) -> dict[str, bytes]:
    """By file name, each paper and the key. Every paper has the same kinds, in the same order."""
    versions = list(zip(*quiz.versions.values(), strict=True))
    papers: dict[str, Sequence[Question]] = {
        tr("Paper {number}", number=k): questions for k, questions in enumerate(versions, 1)
    }
    pages = {
        f"paper-{k:0{len(str(len(papers)))}}.html": _paper(quiz.title, f"{name} · {quiz.code}", questions)
        for k, (name, questions) in enumerate(papers.items(), 1)
    }
    return _files(pages) | _files({"key.html": _key(quiz, papers)})
