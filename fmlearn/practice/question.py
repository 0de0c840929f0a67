"""One version of a question. Its answer is one number or one option, so that a course platform can mark it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from fmlearn.exercises import Calculate, Choose
from fmlearn.language import tr
from fmlearn.practice.figure import Figure
from fmlearn.practice.writing import fixed, tidy

LETTERS = "abcdef"
_ROUNDING = [
    tr("Give a whole number."),
    tr("Give your answer to one decimal place."),
    tr("Give your answer to two decimal places."),
    tr("Give your answer to three decimal places."),
    tr("Give your answer to four decimal places."),
]


class Redraw(Exception):
    """These numbers make no good question."""


class Clash(Redraw):
    """With these numbers, a mistake cannot be told from the answer, or from another mistake."""


def require(condition: object) -> None:
    """In a kind: start again with other numbers, unless the condition holds."""
    if not condition:
        raise Redraw


@dataclass(frozen=True, kw_only=True)
class Question:
    """All its text is Markdown with ``$maths$``. The figure goes after the text, and before the options.

    ``exercise`` marks an answer, and holds the ``answer`` and the ``mistakes``. For a number, it is a ``Calculate``
    with a ``tolerance``. For a choice, it is a ``Choose`` among the letters of the ``options``.
    """

    text: str
    exercise: Calculate | Choose
    figure: Figure | None = None
    #: The options by letter, in the order in which to show them. A question that asks for a number has none.
    options: dict[str, str] = field(default_factory=dict)
    #: The answer as a key would print it: the rounded number, or the letter.
    key: str
    #: For the tests: what the question gives, and the writer's name for each letter.
    given: Mapping[str, Any]
    names: dict[str, str] = field(default_factory=dict)

    @property
    def solution(self) -> str:
        return self.exercise.reasoning

    @property
    def tolerance(self) -> float:
        return self.exercise.tolerance if isinstance(self.exercise, Calculate) else 0

    @property
    def places(self) -> int:
        return len(self.key.partition(".")[2])

    @property
    def wrong_keys(self) -> list[tuple[str, str]]:
        """Each mistake as a key would print it, with its message."""
        return [
            (f"({value})" if self.options else fixed(value, self.places), message)
            for value, message in self.exercise.mistakes
        ]

    def in_order(self, order: Sequence[str]) -> Question:
        """The same choice, with the options that now have these letters moved to a, b, c and so on."""
        moved = dict(zip(order, LETTERS, strict=False))
        mistakes = sorted((moved[letter], message) for letter, message in self.exercise.mistakes)
        return replace(
            self,
            exercise=replace(self.exercise, answer=moved[self.key], mistakes=mistakes),
            options={new: self.options[old] for old, new in moved.items()},
            names={new: self.names[old] for old, new in moved.items()},
            key=moved[self.key],
        )


def _tolerance(answer: float, places: int) -> float:
    """Just wide enough for the answer to be rounded, or cut off, to that many decimal places."""
    if places == 0:
        return 0.0
    cut_off = (abs(answer) * 10**places + 1e-9) % 1
    return round((max(cut_off, 0.5) + 0.002) / 10**places, places + 3)


def calculate(
    *,
    text: str,
    answer: float,
    places: int = 2,
    mistakes: Sequence[tuple[float, str]],
    solution: str,
    given: Mapping[str, Any],
    figure: Figure | None = None,
) -> Question:
    """Ask for one number. Give the ``answer`` and the ``mistakes`` unrounded.

    A sentence that asks for ``places`` decimal places is added to the text. With 0, the answer must be whole.
    """
    values = [float(value) for value in (answer, *(value for value, _ in mistakes))]
    if not all(map(math.isfinite, values)):
        raise ValueError(f"The answer and the mistakes must be finite, but they are {values}.")
    if places == 0 and not math.isclose(values[0], round(values[0]), abs_tol=1e-9):
        raise ValueError(f"With places=0 the answer must be a whole number, but it is {answer}.")
    right, *wrong = (float(fixed(value, places + 3 if places else 0)) for value in values)
    tolerance = _tolerance(right, places)
    # A mistake may be rounded or cut off too, which moves it by up to one unit of the last place.
    nearest = tolerance + 10**-places if places else 0
    if any(abs(a - b) <= max(nearest, 2 * tolerance) for a, b in combinations([right, *wrong], 2)):
        raise Clash
    exercise = Calculate(
        answer=right,
        tolerance=tolerance,
        mistakes=[(value, tidy(message)) for value, (_, message) in zip(wrong, mistakes, strict=True)],
        reasoning=tidy(solution),
        hints=[],
    )
    text = f"{tidy(text)}\n\n{_ROUNDING[places]}"
    return Question(text=text, exercise=exercise, figure=figure, key=fixed(answer, places), given=given)


def choose(
    *,
    text: str,
    options: Mapping[str, str],
    answer: str,
    mistakes: Mapping[str, str],
    solution: str,
    given: Mapping[str, Any],
    figure: Figure | None = None,
) -> Question:
    """Ask for one option. ``options`` gives the text of each under a name, which the learner never sees.

    ``answer`` is one of those names. ``mistakes`` gives the case against each of the others; an entry for the
    answer is ignored. The options are shuffled when the question is drawn.
    """
    if len(set(options.values())) < len(options):
        raise Clash
    letters = dict(zip(options, LETTERS[: len(options)], strict=True))
    exercise = Choose(
        answer=letters[answer],
        mistakes=[(letter, tidy(mistakes[name])) for name, letter in letters.items() if name != answer],
        reasoning=tidy(solution),
        hints=[],
    )
    return Question(
        text=tidy(text),
        exercise=exercise,
        figure=figure,
        options={letter: " ".join(options[name].split()) for name, letter in letters.items()},
        names={letter: name for name, letter in letters.items()},
        key=letters[answer],
        given=given,
    )
