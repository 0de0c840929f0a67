"""Classifiers: Bayes, the perceptrons, the level-set flow and the hybrid."""
