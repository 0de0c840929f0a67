"""Find the kinds of question, and draw versions of them."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module

import numpy as np

from fmlearn import _support
from fmlearn.practice.question import Question, Redraw

_Write = Callable[[np.random.Generator], Question]
_TRIES = 1000


@dataclass(frozen=True)
class Kind:
    """A kind of question. ``write`` makes one version of it from a random generator."""

    title: str
    write: _Write

    @property
    def lesson(self) -> str:
        return self.write.__module__[-2:]

    @property
    def name(self) -> str:
        """Such as ``04.ppv_from_rates``. A learner's progress is stored under it."""
        return f"{self.lesson}.{self.write.__name__}"

    def versions(self, count: int, seed: object = None) -> list[Question]:
        """Draw versions, all different for as long as new ones turn up. With no seed, they are new each time.

        The same seed gives the same versions, and a larger count only adds to them. The right option takes
        every place once, in a random order, before it takes any place again.
        """
        digest = hashlib.sha256(f"{self.name} {seed}".encode()).digest()
        rng = np.random.default_rng(None if seed is None else int.from_bytes(digest))
        seen: set[object] = set()
        free_places: dict[int, list[int]] = {}
        versions = []
        for _ in range(count):
            question = self._unseen(rng, seen)
            if size := len(question.options):
                free_places[size] = free_places.get(size) or rng.permutation(size).tolist()
                order = rng.permutation([letter for letter, _ in question.exercise.mistakes]).tolist()
                order.insert(free_places[size].pop(), question.key)
                question = question.in_order(order)
            versions.append(question)
        return versions

    def _unseen(self, rng: np.random.Generator, seen: set[object]) -> Question:
        for _ in range(20):
            question = self._sound(rng)
            if wording(question) not in seen:
                break
        seen.add(wording(question))
        return question

    def _sound(self, rng: np.random.Generator) -> Question:
        for _ in range(_TRIES):
            try:
                return self.write(rng)
            except Redraw:
                continue
        raise RuntimeError(f"{self.name} gave no usable question in {_TRIES} tries.")


def wording(question: Question) -> object:
    """What makes two versions the same, whatever the order of their options."""
    return question.text, question.figure and question.figure.alt, frozenset(question.options.values())


def kind(title: str) -> Callable[[_Write], Kind]:
    """Mark a function in a lesson's ``practice.py`` as a kind. The title must not give the answer away."""
    return lambda write: Kind(title, write)


def kinds(lessons: Iterable[str] | None = None) -> list[Kind]:
    """The kinds of these lessons, such as ``["04", "14"]``, or of all, in the order of the course."""
    written = {path.parent.name[-2:] for path in _support.SUPPORT.glob("lesson*/practice.py")}
    numbers = sorted(written if lessons is None else written.intersection(lessons))
    modules = [import_module(f"fmlearn.practice.lesson{number}") for number in numbers]
    return [value for module in modules for value in vars(module).values() if isinstance(value, Kind)]
