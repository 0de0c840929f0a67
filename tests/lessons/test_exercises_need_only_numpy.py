"""On the site the checks run in the browser, where there is NumPy and, for a formula, SymPy."""

import subprocess
import sys

PROGRAM = """
import sys
from importlib import import_module

allowed = {"fmlearn", "numpy", *sys.stdlib_module_names}

class Browser:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] not in allowed:
            raise ModuleNotFoundError(f"the browser has no {name}")

sys.meta_path.insert(0, Browser())
from fmlearn.exercises import Derive, Exercise, Implement

module = import_module(f"fmlearn.exercises.lesson{sys.argv[1]}")
exercises = [value for value in vars(module).values() if isinstance(value, Exercise)]
for exercise in sorted(exercises, key=lambda exercise: isinstance(exercise, Derive)):
    if isinstance(exercise, Derive):
        allowed |= {"mpmath", "sympy"}
    said = [exercise.check(exercise.answer), exercise.hint(), exercise.solution(), exercise.check(-123.456)]
    said += [exercise.check(mistake) for mistake, _ in exercise.mistakes]
    if isinstance(exercise, Implement):  # a known function that raises is compared like any other
        said += [exercise._results(known) for known in (exercise.answer, *dict(exercise.mistakes))]
    assert "the browser has no" not in repr(said) and said[0].status == "correct", (exercise.name, said)
print(len(exercises))
"""


def test_every_exercise_imports_and_checks_with_numpy_alone(lesson):
    if lesson.exercises:
        result = subprocess.run(
            [sys.executable, "-c", PROGRAM, lesson.number], capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        assert int(result.stdout) == len(lesson.exercises)
