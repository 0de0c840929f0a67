"""Classifiers: Bayes, the perceptrons, the level-set flow and the hybrid."""

from fmlearn.models.bayes import NaiveBayes
from fmlearn.models.dependence import GeneralizedNaiveBayes, TreeAugmentedNaiveBayes
from fmlearn.models.fmeasure import FMeasurePerceptron
from fmlearn.models.hybrid import BayesFMeasureClassifier
from fmlearn.models.levelset import LevelSetFlow, level_set_flow, level_set_from_samples
from fmlearn.models.perceptron import Perceptron

__all__ = [
    "BayesFMeasureClassifier",
    "FMeasurePerceptron",
    "GeneralizedNaiveBayes",
    "LevelSetFlow",
    "NaiveBayes",
    "Perceptron",
    "TreeAugmentedNaiveBayes",
    "level_set_flow",
    "level_set_from_samples",
]
