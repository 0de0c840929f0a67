"""Print, as JSON, what some lessons' exercises and practice questions say: python -m tests.chinese.said 04 06"""

import json
import sys
from importlib import import_module

from matplotlib.figure import Figure
from matplotlib.text import Text

from fmlearn.exercises import Exercise
from fmlearn.practice import kinds
from tools.lessons import folder_of


def of_exercises(number):
    if not (folder_of(number) / "ex.py").is_file():
        return
    for exercise in vars(import_module(f"fmlearn.exercises.lesson{number}")).values():
        if isinstance(exercise, Exercise):
            assert exercise.check(exercise.answer).status == "correct", exercise.name
            yield from (exercise.reasoning, *exercise.hints, *exercise.labels)
            for wrong in [*(mistake for mistake, _ in exercise.mistakes), -123.456, [7, 8, 9]]:
                feedback = exercise.check(wrong)
                assert feedback.status == "wrong", (exercise.name, wrong)
                yield repr(feedback)


def of_practice(number):
    for kind in kinds([number]):
        yield kind.title
        questions = kind.versions(24, seed=0)
        for question in questions:
            yield from (question.text, question.solution, *question.options.values())
            yield from (message for _, message in question.exercise.mistakes)
        for figure in [question.figure for question in questions if question.figure][:2]:
            sheet = Figure()
            figure.draw(sheet.subplots())
            yield from (figure.alt, *(text.get_text() for text in sheet.findobj(Text)))


if __name__ == "__main__":
    print(json.dumps({number: [*of_exercises(number), *of_practice(number)] for number in sys.argv[1:]}))
