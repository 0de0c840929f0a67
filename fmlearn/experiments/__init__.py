"""Experiments that put metrics, models and data together."""
