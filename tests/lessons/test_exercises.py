"""Every exercise of every lesson: its solution, its starter and its known wrong answers."""

import ast

import sympy

from fmlearn.exercises import Construct, Derive, Feedback, Implement
from tests.lessons.typed import MISTAKES, SOLUTIONS


def test_lesson_sets_each_of_its_exercises_unanswered(lesson, ran):
    assert len(lesson.exercises) >= getattr(lesson.checks, "FEWEST_EXERCISES", 3)
    starters = ran.of_type(Feedback)
    for name in lesson.exercises:
        cells = [at for at in starters if f"ex.{name}.check(" in lesson.text.cells[at].source]
        assert cells, f"no cell ends by checking {name}"
        assert starters[cells[0]].status == "not attempted", name


def submit(typed, names):
    """Run the exercise's cell with the answer typed in, after the lesson's other cells."""
    *setting, check = typed.cell.splitlines()
    names = dict(names)
    exec("\n".join(setting), names)
    return eval(check, names)


def test_solution_and_mistakes_typed_into_the_lesson(lesson, ran):
    for name, exercise in lesson.exercises.items():
        key, names = (lesson.number, name), dict(ran.names)
        feedback = submit(SOLUTIONS[key], names)
        assert feedback.status == "correct", (name, feedback)
        if isinstance(exercise, Derive):  # a mistake may use a name that the question did not offer
            names |= {"log": sympy.log} | {s: sympy.Symbol(s) for s in exercise.symbols.split()}
        for typed in MISTAKES[key]:
            feedback = submit(typed, names)
            assert feedback.status == "wrong" and typed.message in feedback.message, (typed, feedback)


def test_every_exercise_has_a_mistake_as_a_reader_would_type_it(lesson):
    without = [name for name in lesson.exercises if not MISTAKES[lesson.number, name]]
    assert without == [], "add it to TYPED_MISTAKES in the lesson's checks.py"


def test_the_solution_that_is_shown_passes(lesson):
    for name, exercise in lesson.exercises.items():
        if not isinstance(exercise, Implement):  # a function is typed in just as it is shown
            shown = exercise.solution().message.split("```")[1].removeprefix("python\n")
            answer = shown if isinstance(exercise, Derive) else ast.literal_eval(shown)
            assert exercise.check(answer).status == "correct", name


def test_each_mistake_gets_its_own_message(lesson):
    for name, exercise in lesson.exercises.items():
        assert exercise.name == name
        messages = set()
        for mistake, expected in exercise.mistakes:
            feedback = exercise.check(mistake)
            assert feedback.status == "wrong", (name, expected)
            assert (
                expected in feedback.message
                if isinstance(exercise, Construct)
                else expected == feedback.message
            )
            messages.add(feedback.message)
        assert len(messages) == len(exercise.mistakes) >= 2, name
        assert len(exercise.hints) >= 2, name


def test_nonsense_is_wrong_and_gets_a_sentence(lesson):
    values = ["no idea", "0.5,", -123.456, float("nan"), float("inf"), 1j, True, lambda *args: 1 / 0]
    containers = [[], {"a": 1}, {1, 2}, [1, [2, 3]], ["a", "b"], list("wxyz"), [[1, 2], [3]], [7, 8, 9]]
    for name, exercise in lesson.exercises.items():
        for nonsense in values + containers:
            feedback = exercise.check(nonsense)
            assert feedback.status == "wrong", (name, nonsense)
            assert isinstance(exercise, Implement) or "Error" not in feedback.message, (
                name,
                nonsense,
                feedback,
            )
