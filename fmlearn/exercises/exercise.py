"""What every exercise does: check an answer, give hints one at a time, and show the solution."""

from __future__ import annotations

from dataclasses import dataclass, field
from inspect import cleandoc
from types import ModuleType
from typing import Any

from fmlearn.language import tr

CORRECT, WRONG, NOT_ATTEMPTED = "correct", "wrong", "not attempted"
_HEADINGS = {CORRECT: tr("✓ Correct."), WRONG: tr("✗ Not yet."), NOT_ATTEMPTED: tr("Not attempted.")}
#: What to do next, in a notebook. The site's checker puts its own words in their place.
_DIRECTIONS = {
    "blank": tr("Replace each `...` and run the cell again."),
    "hint": tr("For a hint, run `ex.{name}.hint()`."),
    "solution": tr("For the solution, run `ex.{name}.solution()`."),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """A message in Markdown. From a check, ``status`` is "correct", "wrong" or "not attempted"."""

    status: str
    message: str

    def __repr__(self) -> str:
        return f"{_HEADINGS.get(self.status, self.status)} {self.message}".rstrip()

    def _repr_markdown_(self) -> str:
        return f"**{_HEADINGS.get(self.status, self.status)}** {self.message}"


def is_blank(answer: Any) -> bool:
    """Whether an answer, or a part of it, is still the starter's ``...``."""
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, tuple | list):
        return any(part is not None and is_blank(part) for part in answer)
    return answer is None or answer is ...


@dataclass(kw_only=True, repr=False, eq=False)
class Exercise:
    """A question with a right ``answer``, and the wrong answers that it can explain.

    ``mistakes`` pairs each usual wrong answer with the message that names its misconception. ``reasoning`` goes
    with the solution and with a correct answer. In a lesson's ``ex.py``, ``name`` is taken from the variable.
    """

    name: str = "exercise"
    answer: Any
    hints: list[str]
    reasoning: str
    mistakes: list[tuple[Any, str]]
    labels: list[str] = field(default_factory=list)  # on the site, each number of the answer has a box
    _hints_given: int = field(default=0, init=False)

    def check(self, answer: Any) -> Feedback:
        """Say whether the answer is right, and if it is not, what went wrong."""
        if is_blank(answer):
            return self._not_attempted()
        try:
            return self._judge(answer)
        except Exception as error:  # a learner's slip must never stop Run All
            raised = f"{type(error).__name__}: {error}"
            return Feedback(WRONG, tr("Checking your answer raised `{error}`.", error=raised))

    def hint(self) -> Feedback:
        """Give the next hint. After the last, they start again."""
        number = self._hints_given % len(self.hints)
        self._hints_given += 1
        more = tr("Run this again for another.") if number + 1 < len(self.hints) else self._offer("solution")
        heading = tr("Hint {number} of {count}.", number=number + 1, count=len(self.hints))
        return Feedback(heading, f"{self.hints[number]}\n\n{more}")

    def solution(self) -> Feedback:
        """Show the solution with its reasoning."""
        return Feedback(tr("Solution."), f"\n\n```python\n{self._shown()}\n```\n\n{cleandoc(self.reasoning)}")

    def __repr__(self) -> str:
        return tr("Exercise {name}: call .check(your_answer), .hint() or .solution()", name=self.name)

    def _judge(self, answer: Any) -> Feedback:
        if self._same(answer, self.answer):
            return self._correct()
        for mistake, message in self.mistakes:
            if self._same(answer, mistake):
                return Feedback(WRONG, message)
        return Feedback(WRONG, f"{self._describe(answer)} {self._offer('hint')}".rstrip())

    def _same(self, answer: Any, known: Any) -> bool:
        raise NotImplementedError

    def _describe(self, answer: Any) -> str:
        """Say what can be said of a wrong answer that is none of the known ones."""
        raise NotImplementedError

    def _shown(self) -> str:
        return repr(self.answer)

    def _offer(self, help_: str) -> str:
        return _DIRECTIONS[help_].format(name=self.name) if self.hints else ""

    def _correct(self) -> Feedback:
        return Feedback(CORRECT, cleandoc(self.reasoning))

    def _not_attempted(self, task: str = "") -> Feedback:
        return Feedback(NOT_ATTEMPTED, f"{task or _DIRECTIONS['blank']} {self._offer('hint')}")


def name_exercises(module: ModuleType) -> None:
    """Give each of a lesson's exercises the name of its variable."""
    for name, value in vars(module).items():
        if isinstance(value, Exercise):
            value.name = name
