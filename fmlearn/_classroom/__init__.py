"""The graded assignments: an nbgrader course folder for the teacher, and helpers for the test cells.

Students import ``marking`` and need not have nbgrader, so nothing is imported here.
"""
