"""Every exercise of every lesson: its solution, its starter and its known wrong answers."""

import ast

from fmlearn.exercises import Construct, Feedback


def test_lesson_sets_each_of_its_exercises_unanswered(lesson, ran):
    assert len(lesson.exercises) >= {"00": 1, "22": 0}.get(lesson.number, 3)
    starters = ran.of_type(Feedback)
    for name in lesson.exercises:
        cells = [at for at in starters if f"ex.{name}.check(" in lesson.text.cells[at].source]
        assert cells, f"no cell ends by checking {name}"
        assert starters[cells[0]].status == "not attempted", name


def test_solution_passes_when_pasted_into_the_lesson(lesson, ran):
    for name, exercise in lesson.exercises.items():
        code = exercise.solution().message.split("```")[1].removeprefix("python\n")
        names, last = dict(ran.names), ast.parse(code).body[-1]
        if isinstance(last, ast.FunctionDef):
            exec(code, names)
            answer = names[last.name]
        else:
            answer = eval(code, names)
        assert exercise.check(answer).status == "correct", (name, exercise.check(answer))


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


def test_nonsense_is_wrong_and_raises_nothing(lesson):
    for name, exercise in lesson.exercises.items():
        for nonsense in ["no idea", -123.456, [], {"a": 1}, float("nan"), lambda *args: 1 / 0]:
            assert exercise.check(nonsense).status == "wrong", (name, nonsense)
