"""What the site supplies to an answer from earlier cells is what the notebook would have."""

import inspect
from ast import unparse

import numpy as np
import pytest

from book.browser.cells import task_in
from book.browser.earlier import supply, trace


def test_supplied_values_are_the_lessons_own(lesson, ran):
    cells = {at: cell.source for at, cell in enumerate(lesson.text.cells) if cell.cell_type == "code"}
    for at in [at for at, source in cells.items() if task_in(source)][-1:]:
        earlier = trace(source for position, source in cells.items() if position < at)
        # In a browser, whatever needs more than NumPy and SymPy fails, and is withheld.
        heavy = ("IPython", "sklearn", "scipy", "pandas", "pywt", ".views", ".datasets", ".experiments")
        heavy = {
            k for k, code in enumerate(map(unparse, earlier.statements)) if any(n in code for n in heavy)
        }
        wanted = {name for name, recipe in earlier.recipes.items() if recipe and not recipe & heavy}
        for name, value in supply(earlier, wanted).items():
            if isinstance(value, int | float | list | tuple | np.ndarray | np.generic):
                np.testing.assert_equal(value, ran.before[at][name], err_msg=name)
            elif inspect.isfunction(value):
                assert value.__code__.co_code == ran.before[at][name].__code__.co_code, name


@pytest.mark.parametrize(
    ("cells", "supplied"),
    [
        (["a = 2", "def f(x):\n    return a * x", "b = f(3)"], 6),
        (["a = 1\nb = a + 1", "a = 5"], 2),
        (["b = 1", "b = b + 1"], 2),
        (["b = [1]", "b.append(2)"], None),
        (["a = [1]", "a[0] = 2", "b = a[0]"], None),
        (["b = 0", "for k in range(3):\n    b += k"], None),
        (["import numpy as np", "rng = np.random.default_rng(0)", "rng.random()", "b = rng.random()"], None),
        (["import no_such_library", "b = no_such_library.value"], None),
        (["b = ..."], None),
    ],
)
def test_a_name_is_right_or_is_withheld(cells, supplied):
    assert supply(trace(cells), {"b"}).get("b") == supplied
