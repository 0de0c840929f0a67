"""Checks, hints and solutions: a module for each lesson, built from the kinds of exercise here."""

from fmlearn.exercises.exercise import Exercise, Feedback
from fmlearn.exercises.kinds import Calculate, Choose, Construct, Derive, Implement

__all__ = ["Calculate", "Choose", "Construct", "Derive", "Exercise", "Feedback", "Implement"]
