"""Questions with fresh numbers. ``fmlearn.practice.lessonNN`` is the ``practice.py`` in that lesson's folder."""

from fmlearn._support import offer_lessons
from fmlearn.practice.drawing import Kind, kind, kinds
from fmlearn.practice.figure import Figure
from fmlearn.practice.question import Question, calculate, choose, require
from fmlearn.practice.writing import number, percent, pick, table

__all__ = [
    "Figure",
    "Kind",
    "Question",
    "calculate",
    "choose",
    "kind",
    "kinds",
    "number",
    "percent",
    "pick",
    "require",
    "table",
]

offer_lessons(__name__, "practice.py")
