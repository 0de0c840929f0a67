"""Classifiers: Bayes, the perceptrons, the level-set flow and the hybrid."""

from fmlearn.models.bayes import NaiveBayes
from fmlearn.models.fmeasure import FMeasurePerceptron
from fmlearn.models.perceptron import Perceptron

__all__ = [
    "FMeasurePerceptron",
    "NaiveBayes",
    "Perceptron",
]
