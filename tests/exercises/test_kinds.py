"""How each kind of exercise answers a learner. tests/lessons holds the lessons' own exercises to these."""

import math

import numpy as np
import pytest
import sympy

from fmlearn.exercises import Calculate, Choose, Derive, Implement

HELP = {"name": "demo", "hints": ["first", "second"], "reasoning": "Because."}


def _precision(tp: int, fn: int, fp: int) -> float:
    return tp / (tp + fp) if tp + fp else math.nan


PRECISION = Implement(
    answer=_precision,
    cases=[(1, 1, 1), (1, 0, 3), (0, 2, 0), (0, 0, 0)],
    mistakes=[(lambda tp, fn, fp: np.divide(tp, tp + fn), "That is recall.")],
    **HELP,
)


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (lambda tp, fn, fp: np.divide(tp, tp + fp), "correct", "Because."),
        (lambda tp, fn, fp: ..., "not attempted", "ex.demo.hint()"),
        (lambda tp, fn, fp: tp / (tp + fn), "wrong", "That is recall."),
        (
            lambda tp, fn, fp: tp / (tp + fp),
            "wrong",
            "`tp=0, fn=2, fp=0` your function raised `ZeroDivisionError",
        ),
        (
            lambda tp, fn, fp: 0.5,
            "wrong",
            "`tp=1, fn=0, fp=3` your function gave `0.5`, and it should give `0.25`",
        ),
        (lambda tp, fn, fp: None, "wrong", "`return`"),
        (lambda tp: tp, "wrong", "TypeError"),
        (0.5, "wrong", "no brackets"),
    ],
)
def test_implement(answer, status, words):
    feedback = PRECISION.check(answer)
    assert feedback.status == status and words in feedback.message


def test_a_function_that_changes_its_input_spoils_no_later_check():
    def negate(x):
        x *= -1
        return x

    exercise = Implement(answer=lambda x: -x, cases=[(np.array([1.0]),)], mistakes=[], **HELP)
    assert [exercise.check(negate).status for _ in range(2)] == ["correct"] * 2


def test_solution_reads_as_a_learner_would_write_it():
    assert "def precision(tp, fn, fp):\n    return" in PRECISION.solution().message


def test_hints_come_one_at_a_time():
    exercise = Calculate(answer=1, mistakes=[], **HELP)
    first, second, again = (exercise.hint().message for _ in range(3))
    assert "first" in first and "second" not in first
    assert "second" in second and "solution()" in second
    assert again == first


@pytest.mark.parametrize(
    ("answer", "words"), [(2 / 3, "Because"), (0.67, "Because"), (66.7, "percentage"), (0.9, "too high")]
)
def test_calculate(answer, words):
    assert words in Calculate(answer=2 / 3, mistakes=[], **HELP).check(answer).message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        *[(answer, "Because") for answer in (-0.67, -0.66, -0.667, -0.6667)],
        (-0.67001, "round to 2 decimal places"),
        (-0.662, "round to 2 decimal places"),
        (-0.7, "too low"),
        (0.86, "Inverted."),
    ],
)
def test_calculate_to_so_many_places(answer, words):
    exercise = Calculate(answer=-2 / 3, places=2, mistakes=[(6 / 7, "Inverted.")], **HELP)
    assert words in exercise.check(answer).message


def test_calculate_names_the_wrong_part():
    exercise = Calculate(answer={"tpr": 2 / 3, "fpr": 0.1}, mistakes=[], **HELP)
    assert "Look again at `fpr`." in exercise.check({"tpr": 0.667, "fpr": 0.3}).message
    assert exercise.check({"TPR": 0.667, "FPR": 0.1}).status == "correct"
    assert "percentage" in exercise.check({"tpr": 67, "fpr": 10}).message
    assert exercise.check({"tpr": [[...]], "fpr": 0.1}).status == "not attempted"


def test_an_answer_stored_as_a_letter_keeps_its_meaning():
    exercise = Choose(answer="Recall", mistakes=[("accuracy", "No.")], letters=("accuracy", "Recall"), **HELP)
    assert repr(exercise.check("b")) == repr(exercise.check("recall"))
    assert repr(exercise.check("A")) == repr(exercise.check("accuracy")) != repr(exercise.check("recall"))


def test_choose_forgives_case_and_lists_the_options():
    exercise = Choose(answer="recall", mistakes=[("accuracy", "No.")], **HELP)
    assert exercise.check(" Recall ").status == "correct"
    assert "['accuracy', 'recall']" in exercise.check("F1").message


def test_derive_compares_formulas_where_their_symbols_can_lie():
    roots = Derive(answer="sqrt((k - 1) / (2*k - 1))", symbols="k", counts="k", mistakes=[], **HELP)
    assert roots.check("1 / sqrt(1 + k / (k - 1))").status == "correct"
    assert roots.check("sqrt(k / (2*k - 1))").status == "wrong"
    larger = Derive(answer="beta", symbols="beta F", ranges={"beta": (1, 3)}, mistakes=[], **HELP)
    assert larger.check("Max(beta, F)").status == "correct"
    assert larger.check("Min(beta, F)").status == "wrong"
    assert larger.check("beta / 0").status == "wrong"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("2P", "`2 * x`"),
        ("P(1 - R)", "`2 * x`"),
        ("(P + R", "bracket"),
        ("P, R", "one formula"),
        ("p * R", "`p` is not a symbol of this exercise. Write the formula in `P, R`"),
        ("R * P^2", "Because"),
    ],
)
def test_derive_explains_a_formula_that_it_cannot_read(answer, words):
    assert words in Derive(answer="P**2 * R", symbols="P R", mistakes=[], **HELP).check(answer).message


def test_derive_takes_any_equal_formula():
    exercise = Derive(answer="2*P*R/(P + R)", symbols="P R", mistakes=[], **HELP)
    P, R = sympy.symbols("P R")
    assert exercise.check(1 / (0.5 / P + 0.5 / R)).status == "correct"
    assert exercise.check([2 * P * R / (P + R)]).status == "correct"
    assert "At `P = 0.2, R = 0.3` your formula gives `0.06000`" in exercise.check(P * R).message
