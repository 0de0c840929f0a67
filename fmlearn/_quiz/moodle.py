"""Moodle XML, as Moodle's ``question/format/xml/format.php`` reads it."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from xml.etree.ElementTree import Element

from fmlearn._quiz.markup import converter, document, element, image
from fmlearn._quiz.quiz import Quiz
from fmlearn.practice import Question, number

# These are the marks that Moodle's MathJax filter looks for.
_html = converter(lambda tex, display: escape(rf"\[{tex}\]" if display else rf"\({tex}\)", quote=False))


def _rich(tag: str, html: str, *files: Element) -> Element:
    return element(tag, element("text", html), *files, format="html")


def _text(question: Question) -> Element:
    if not question.figure:
        return _rich("questiontext", _html(question.text))
    data = b64encode(question.figure.png()).decode()
    file = element("file", data, name="figure.png", path="/", encoding="base64")
    return _rich(
        "questiontext", _html(question.text) + image(question.figure, "@@PLUGINFILE@@/figure.png"), file
    )


def _answers(question: Question) -> list[Element]:
    exercise, answers = question.exercise, []
    messages = {exercise.answer: "", **dict(exercise.mistakes)}
    for value in question.options or messages:
        if question.options:
            content = [element("text", _html(question.options[value]))]
        else:
            content = [
                element("text", number(float(value), 8)),
                element("tolerance", number(question.tolerance, 8)),
            ]
        feedback = _rich("feedback", _html(messages[value]))
        fraction = "100" if value == exercise.answer else "0"
        form = "html" if question.options else "plain_text"
        answers.append(element("answer", *content, feedback, fraction=fraction, format=form))
    return answers


def _question(name: str, question: Question) -> Element:
    choice = (
        {"single": "true", "shuffleanswers": "false", "answernumbering": "abc"} if question.options else {}
    )
    return element(
        "question",
        element("name", element("text", name)),
        _text(question),
        _rich("generalfeedback", _html(question.solution)),
        element("defaultgrade", "1"),
        *(element(setting, value) for setting, value in choice.items()),
        *_answers(question),
        type="multichoice" if question.options else "numerical",
    )


def write(quiz: Quiz) -> bytes:
    """A category for the quiz, and within it one for each kind."""
    root, parent = element("quiz"), f"$course$/top/{quiz.title} ({quiz.code})"
    for kind, versions in quiz.versions.items():
        name = f"{kind.lesson} {kind.title}"
        path = f"{parent}/{name.replace('/', '//')}"  # a single slash would begin another category
        root.append(element("question", element("category", element("text", path)), type="category"))
        root.extend(_question(f"{name} ({k})", question) for k, question in enumerate(versions, 1))
    return document(root)
