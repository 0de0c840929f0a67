"""Figures and explorers: the shared parts, and a module for each lesson."""
