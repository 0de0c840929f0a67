"""Every answer key against a route that does not pass through it."""

import dataclasses
from pathlib import Path

import numpy as np
import pytest
import sympy

from fmlearn.exercises import Calculate, Choose, Construct, Derive, Implement
from tests.lessons.typed import EXERCISES, ROUTES, label

ROUTED = pytest.mark.parametrize("key", ROUTES, ids=label)


def numbers(value):
    if isinstance(value, dict):
        value = tuple(value[name] for name in sorted(value))
    return np.hstack(value if isinstance(value, tuple) else [value]).astype(float)


def equal(a, b):
    a, b = numbers(a), numbers(b)
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-5, atol=1e-9)


def agrees(exercise, route):
    """Whether a key is what the route found. Only a Construct's verdicts go through the exercise's own check."""
    rng = np.random.default_rng(0)
    if isinstance(exercise, Calculate):
        return equal(exercise.answer, route)
    if isinstance(exercise, Choose):
        return route == [exercise.answer]
    if isinstance(exercise, Construct):
        verdicts = [exercise.check(candidate).status == "correct" for candidate, _ in route]
        return verdicts == [meets for _, meets in route] and len(set(verdicts)) == 2
    if isinstance(exercise, Implement):
        function, draw = route
        cases = [*exercise.cases, *(draw(rng) for _ in range(30))]
        return all(equal(exercise.answer(*case), function(*case)) for case in cases)
    key = sympy.sympify(exercise.answer, {name: sympy.Symbol(name) for name in exercise.symbols.split()})
    if isinstance(route, sympy.Expr):
        return sympy.simplify(key - route) == 0
    points = [(key.subs({sympy.Symbol(name): v for name, v in at.items()}), result) for at, result in route]
    return len(points) >= 3 and all(value.is_number and equal(value, result) for value, result in points)


def test_every_exercise_has_a_route(lesson):
    routed = {name for number, name in ROUTES if number == lesson.number}
    judged = set(getattr(lesson.checks, "JUDGEMENTS", {}))
    assert routed | judged == set(lesson.exercises), "each needs a @route in the lesson's checks.py"
    assert all(isinstance(lesson.exercises[name], Choose) for name in judged)
    assert "fmlearn.exercises" not in Path(lesson.checks.__file__).read_text("utf-8")


@ROUTED
def test_key_agrees_with_its_route(key):
    assert agrees(EXERCISES[key], ROUTES[key]())


@ROUTED
def test_a_planted_key_is_caught(key):
    exercise = EXERCISES[key]
    if isinstance(exercise, Construct):  # one that lets a single wrong example through
        wrong = next(candidate for candidate, meets in reversed(ROUTES[key]()) if not meets)
        plants = [{"fault": lambda answer: None if answer is wrong else exercise.fault(answer)}]
    else:
        plants = [{"answer": mistake} for mistake, _ in exercise.mistakes]
    if isinstance(exercise, Derive):
        plants.append({"answer": f"({exercise.answer}) * 1.001"})
    for plant in plants:
        try:
            with np.errstate(all="ignore"):
                assert not agrees(dataclasses.replace(exercise, **plant), ROUTES[key]()), plant
        except (IndexError, ValueError):  # a mistaken function may raise, which fails the test above too
            assert isinstance(exercise, Implement)
