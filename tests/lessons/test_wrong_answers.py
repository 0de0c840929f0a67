"""Answers that are nearly right must not pass, and right ones in another form must."""

import ast
import copy
import dataclasses

import numpy as np
import pytest
import sympy

import fmlearn as fm
from fmlearn.exercises import Calculate, Derive, Implement
from tests.lessons.typed import EXERCISES, ROUTES, SOLUTIONS, function, label


def of_kind(kind):
    return pytest.mark.parametrize("key", [k for k, e in EXERCISES.items() if isinstance(e, kind)], ids=label)


def defined(key, source):
    """The function in the source, which may call whatever the exercise's solution calls."""
    names = EXERCISES[key].answer.__globals__ | {"np": np, "fm": fm}
    exec(source, names)
    return names[ast.parse(source).body[0].name]


def answer_to(key, given):
    return defined(key, function(key, given)) if isinstance(EXERCISES[key], Implement) else given


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_careless_answer_is_told_why(lesson):
    for name, given, words in getattr(lesson.checks, "CARELESS", []):
        feedback = lesson.exercises[name].check(answer_to((lesson.number, name), given))
        assert feedback.status == "wrong" and words in feedback.message, (name, given, feedback)


def test_a_right_answer_in_another_form_passes(lesson):
    for name, given in getattr(lesson.checks, "ALSO_RIGHT", []):
        feedback = lesson.exercises[name].check(answer_to((lesson.number, name), given))
        assert feedback.status == "correct", (name, given, feedback)


# Functions

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
}
NAMES = {"min": "max", "max": "min", "any": "all", "mean": "median", "nanmean": "nanmedian", "sum": "any"}
NAMES |= {"abs": "array", "sort": "unique", "zeros": "ones", "sqrt": "array", "log": "log10"}


def _slips_in(node, arguments):
    def changed(**fields):
        return type(node)(**(dict(ast.iter_fields(node)) | fields))

    if isinstance(node, ast.Compare):
        return [changed(ops=[op()]) for op in SWAPS[type(node.ops[0])]]
    if isinstance(node, ast.BinOp):
        return [changed(op=op()) for op in SWAPS.get(type(node.op), [])] + [node.left, node.right]
    if isinstance(node, ast.UnaryOp):
        return [node.operand]
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return [ast.Constant(node.value + by) for by in (-1, 1)]
    if isinstance(node, ast.Attribute) and node.attr in NAMES:
        return [changed(attr=NAMES[node.attr])]
    if isinstance(node, ast.Name) and node.id in NAMES:
        return [changed(id=NAMES[node.id])]
    if isinstance(node, ast.Name) and node.id in arguments and isinstance(node.ctx, ast.Load):
        return [ast.parse(f"({node.id} {by})", mode="eval").body for by in ("+ 1", "- 1")]
    return []


def slips(source):
    """The function with one slip in it, in every way: an operator, a term, a constant or a call."""
    tree = ast.parse(source)
    arguments = [argument.arg for argument in tree.body[0].args.args]
    for node in ast.walk(tree):
        for slip in _slips_in(node, arguments):
            yield ast.unparse(copy.deepcopy(tree, {id(node): slip}))


def passing_slips(key, exercise):
    """The slips that the exercise passes, although on some random input they differ from the solution."""
    rng, (_, draw) = np.random.default_rng(0), ROUTES[key]()
    thorough = dataclasses.replace(exercise, cases=[tuple(draw(rng)) for _ in range(100)])
    return [
        slip
        for slip in slips(SOLUTIONS[key].text)
        if exercise.check(defined(key, slip)).status == "correct"
        and thorough.check(defined(key, slip)).status != "correct"
    ]


@of_kind(Implement)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_solution_with_one_slip_fails(key):
    assert passing_slips(key, EXERCISES[key]) == []


# Numbers


def each_number(answer, change):
    """The answer with one of its numbers changed, for each of them."""
    if isinstance(answer, dict):
        return [answer | {name: change(value)} for name, value in answer.items()]
    if isinstance(answer, tuple):
        return [(*answer[:at], change(value), *answer[at + 1 :]) for at, value in enumerate(answer)]
    return [change(answer)]


def passing_near_misses(exercise):
    """Those that pass of the numbers that are out by 0.4 of the last place asked for, or a count by 0.3%."""
    gap = 0.4 if exercise.places is None else 0.4 * 0.1**exercise.places
    near = []
    for sign in (-1, 1):
        near += each_number(exercise.answer, lambda v, sign=sign: v + sign * max(gap, 0.003 * v * (v > 1000)))
    return [answer for answer in near if exercise.check(answer).status == "correct"]


@of_kind(Calculate)
def test_a_rounded_number_passes_and_a_near_miss_fails(key):
    exercise = EXERCISES[key]
    for more in range(4):
        places = (exercise.places or 0) + more
        for answer in each_number(exercise.answer, lambda value, places=places: round(value, places)):
            assert exercise.check(answer).status == "correct", f"{answer}: does the exercise give `places`?"
    assert passing_near_misses(exercise) == []


# Formulas


@of_kind(Derive)
def test_an_equation_or_inequality_gets_a_sentence(key):
    exercise, C = EXERCISES[key], sympy.Symbol("unknown")
    right = sympy.sympify(exercise.answer, {name: sympy.Symbol(name) for name in exercise.symbols.split()})
    for answer in [
        right > C,
        sympy.Eq(C, right),
        (C > 0) & (right > C),
        right == C,
        f"x = {right}",
        f"x < {right}",
    ]:
        feedback = exercise.check(answer)
        assert feedback.status == "wrong" and "equation or an inequality" in feedback.message, answer
