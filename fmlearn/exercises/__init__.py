"""The kinds of exercise. ``fmlearn.exercises.lessonNN`` is the ``ex.py`` in that lesson's folder."""

from fmlearn._support import offer_lessons
from fmlearn.exercises.caret import advise_in_notebook
from fmlearn.exercises.exercise import Exercise, Feedback, name_exercises
from fmlearn.exercises.kinds import Calculate, Choose, Construct, Derive, Implement

__all__ = ["Calculate", "Choose", "Construct", "Derive", "Exercise", "Feedback", "Implement"]

offer_lessons(__name__, "ex.py", finish=name_exercises)
advise_in_notebook()
