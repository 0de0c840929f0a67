"""A decimal or percentage in a lesson's prose agrees with the lesson's outputs or code."""

from types import SimpleNamespace

import pytest
from nbformat import v4

from tools import prose


def test_every_figure_is_tied_to_a_cell(lesson):
    loose = prose.untied(prose.figures(lesson.stored), prose.excepted(lesson.checks, lesson.stored))
    assert not loose, (
        "mend these, show them in a cell, or list them in the lesson's checks.py:\n"
        + "\n".join(f"{figure.text} in: {figure.context}" for figure in loose)
    )


def test_every_exception_is_needed(lesson):
    needed = {figure.text for figure in prose.untied(prose.figures(lesson.stored))}
    listed = {*prose.excepted(lesson.checks, lesson.stored), *getattr(lesson.checks, "FROM_OUTPUTS", {})}
    assert not listed - needed, "take these out of the lesson's checks.py"


def code(source, printed=""):
    return v4.new_code_cell(source, outputs=[v4.new_output("stream", text=printed)])


def untied(*cells):
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(c) if isinstance(c, str) else c for c in cells])
    return [figure.text for figure in prose.untied(prose.figures(notebook))]


@pytest.mark.parametrize(
    ("words", "loose"),
    [
        (r"F1 is 0.727, or 0.73, or $73\%$, at a threshold of 0.25.", []),
        ("F1 is 0.728, or 0.72, or 74%, at a threshold of 0.35.", ["0.728", "0.72", "74%", "0.35"]),
        ("F1 is 0.7270, and was 0.61.", ["0.7270", "0.61"]),
        ("Recall is 0.96, and $7/342$ is 2.0% and not 2.1%.", ["2.1%"]),
        ("<details><summary>Suppose 0.41.</summary>\n\nThen 0.41 is under 0.42.</details>", ["0.42"]),
        ("It is 0.11.\n\n### Exercise 1\n\nSuppose 0.41.", ["0.11"]),
        ("See [arXiv:1305.1396](https://arxiv.org/abs/1305.1396).", []),
    ],
)
def test_a_planted_figure_is_noticed(words, loose):
    assert untied(code("report(cut=0.25)  # was 0.61", "F1 0.7273, recall 96.0%"), words) == loose


def test_a_short_figure_needs_a_cell_near_it_or_a_figure_that_it_repeats():
    far = [code("f()", "0.7273"), code("pass"), code("pass")]
    assert untied(*far, "0.727 is 0.73") == ["0.73"]
    assert untied(far[0], "It is 0.73.", *far[1:], "To recap, 0.73.") == []


def test_a_difference_is_excepted_only_while_the_outputs_give_it():
    def excepted(printed):
        checks = SimpleNamespace(FROM_OUTPUTS={"0.02": "0.70 - 0.68"})
        return prose.excepted(checks, v4.new_notebook(cells=[code("f()", printed)]))

    assert "0.02" in excepted("0.68 0.70") and "0.02" not in excepted("0.68 0.71")
