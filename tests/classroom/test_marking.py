import contextlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score as innocent

import fmlearn as fm
from fmlearn._classroom.marking import Marks, NotYourOwn, close, numbers, unaided, words
from fmlearn.exercises import lesson02

Y, S = [0, 1, 1], [0.2, 0.7, 0.4]


def imported_inside(y, s):
    from fmlearn.metrics.curves import roc_auc as area

    return area(y, s)


def errors_hidden(y, s):
    with contextlib.suppress(BaseException):
        return innocent(y, s)


def in_a_thread(y, s):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(innocent, y, s).result()


def from_a_lesson(y, s):
    return lesson02.count_outcomes.answer(np.array(y), np.array(s), 0.5)


@pytest.mark.parametrize(
    "function",
    [fm.roc_auc, partial(innocent), imported_inside, errors_hidden, in_a_thread, from_a_lesson],
)
def test_borrowed_code_is_noticed(function):
    with pytest.raises(NotYourOwn):
        unaided(function)(Y, S)


def test_an_answer_cannot_bring_its_own_equality():
    numbers(1, np.float32(2), fm.confusion_matrix(Y, Y, sample_weight=S).tp)
    words("a", np.str_("b"))
    for check, base in [(numbers, float), (words, str)]:
        with pytest.raises(AssertionError):
            check(type("Agreeable", (base,), {"__eq__": lambda *_: True})())


def test_numpy_is_allowed():
    assert unaided(lambda y, s: np.dot(y, s))(Y, S) == pytest.approx(1.1)


def test_a_failed_part_costs_its_points_and_borrowing_costs_all(capsys):
    marks = Marks()
    marks.points = 18
    marks.answer(2, "right", 0.3333, 1 / 3)
    marks.answer(3, "wrong", 0.5, 0.125)
    marks.part(4, "crash")(lambda: 1 / 0)
    assert (total := marks.total()) == 2 and total.share == 2 / 9
    assert capsys.readouterr().out == "4 of 4: right\n0 of 6: wrong\n0 of 8: crash (ZeroDivisionError)\n"
    with pytest.raises(NotYourOwn):
        marks.part(1, "borrowed")(lambda: unaided(fm.roc_auc)(Y, S))


@pytest.mark.parametrize("got", [None, [None], ..., "words", [[1], [2, 3]], 0, np.inf])
def test_only_nan_matches_nan(got):
    assert not close(got, np.nan) and not close(got, [np.nan])
