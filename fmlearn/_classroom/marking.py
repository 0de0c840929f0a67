"""What the assignments' test cells need: partial credit, and a watch on borrowed code."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from numbers import Real
from types import FrameType
from typing import Any

import numpy as np


class NotYourOwn(AssertionError):
    """A function that was to be written by hand called a library's version."""


def unaided(function: Callable, barred: tuple[str, ...] = ("fmlearn", "sklearn")) -> Callable:
    """Wrap ``function`` so that it fails if any code of the barred packages runs during a call.

    It watches what runs, so the name under which the code was imported makes no difference.

    >>> import fmlearn as fm
    >>> unaided(lambda y, s: fm.roc_auc(y, s))([0, 1], [0.2, 0.7])
    Traceback (most recent call last):
    fmlearn._classroom.marking.NotYourOwn: Write this one yourself: your code called fmlearn.
    """

    def watched(*args: Any, **kwargs: Any) -> Any:
        called = set()

        def watch(frame: FrameType, event: str, _: Any) -> None:
            module = str(frame.f_globals.get("__name__"))
            ours = module.startswith("fmlearn._classroom.")  # in grading, a print passes through our filter
            if event == "call" and not ours and (package := module.partition(".")[0]) in barred:
                called.add(package)

        before, before_in_threads = sys.getprofile(), threading.getprofile()
        threading.setprofile(watch)
        sys.setprofile(watch)
        try:
            with np.errstate(all="ignore"):
                return function(*args, **kwargs)
        finally:
            sys.setprofile(before)
            threading.setprofile(before_in_threads)
            if called:
                names = " and ".join(sorted(called))
                raise NotYourOwn(f"Write this one yourself: your code called {names}.")

    return watched


def close(got: Any, expected: Any, within: float = 1e-6) -> bool:
    """Are these the same numbers, in the same shape? A ``nan`` matches only a ``nan``.

    >>> close((1, float("nan")), [1.0, np.nan]), close([1, 1], 1), close(None, np.nan)
    (True, False, False)
    """
    try:
        if any(item is None for item in np.asarray(got, dtype=object).flat):
            return False
        got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError):
        return False
    return got.shape == expected.shape and np.allclose(got, expected, rtol=1e-9, atol=within, equal_nan=True)


def expect(got: Any, expected: Any, within: float = 1e-6) -> None:
    """A visible test, which shows both values when it fails."""
    if not close(got, expected, within):
        raise AssertionError(f"Expected {expected}, but got {got}.")


def numbers(*answers: Any) -> None:
    """A visible test for answers whose values only the hidden tests may judge."""
    for answer in answers:
        if not isinstance(answer, Real) or not _is_plain(answer):
            raise AssertionError(f"Each answer must be one number, but one is {answer!r}.")


def words(*answers: Any) -> None:
    """The same for answers that are strings."""
    for answer in answers:
        if not isinstance(answer, str) or not _is_plain(answer):
            raise AssertionError(f"Each answer must be one string, but one is {answer!r}.")


def _is_plain(answer: Any) -> bool:
    """An object of the student's own class could claim to be equal to anything."""
    kind = type(answer)
    return (
        kind.__module__ != "__main__"
        and getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind
    )


def visible_pass() -> None:
    print("The visible tests pass. Hidden tests remain, and they carry the marks.")


class Total(float):
    """The sum of the weights of the parts that passed. Its ``share`` of all the weights decides the mark."""

    share: float


class Marks:
    """Add up the parts that pass. The last line of the test cell must be ``marks.total()``.

    Each part has a weight, and the cell's points are divided in proportion to the weights. A part is a
    function, so that its variables cannot replace the student's.

    >>> marks = Marks()
    >>> @marks.part(2, "addition")
    ... def _():
    ...     assert 1 + 1 == 2
    >>> marks.total()
    2 of 2: addition
    2.0
    """

    #: The points of the cell that is being graded. Outside grading, the weights are shown in their place.
    points: float | None = None

    def __init__(self, within: float = 0.001) -> None:
        """``within`` is how far an answer may be from its right value, unless its part says otherwise."""
        self._within = within
        self._parts: list[tuple[float, bool, str]] = []

    def part(self, weight: float, label: str) -> Callable[[Callable[[], object]], None]:
        def run(test: Callable[[], object]) -> None:
            try:
                test()
            except NotYourOwn:  # costs the whole question
                raise
            except Exception as error:  # its message might give away the expected value
                cause = "" if isinstance(error, AssertionError) else f" ({type(error).__name__})"
                self._parts.append((weight, False, label + cause))
            else:
                self._parts.append((weight, True, label))

        return run

    def answer(self, weight: float, label: str, got: Any, expected: Any, within: float | None = None) -> None:
        """A part that compares one answer with its right value."""
        self.part(weight, label)(lambda: expect(got, expected, self._within if within is None else within))

    def total(self) -> Total:
        """Show what each part has earned, and return the sum."""
        whole = sum(weight for weight, _, _ in self._parts) or 1
        for weight, passed, label in self._parts:
            worth = round(weight if self.points is None else weight * self.points / whole, 2)
            print(f"{worth * passed:g} of {worth:g}: {label}")
        total = Total(sum(weight for weight, passed, _ in self._parts if passed))
        total.share = total / whole
        return total
