"""The kinds of exercise: each knows how to compare its sort of answer."""

from __future__ import annotations

import dataclasses
import inspect
import re
import textwrap
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from fmlearn.exercises.exercise import WRONG, Exercise, Feedback, is_blank
from fmlearn.language import tr

_PERCENTAGE = tr("That looks like a percentage. Give it as a fraction of 1.")
_RELATES = re.compile(r"[<>=≤≥]|\b(Eq|Interval)\b")
_RELATION = tr(
    "That is an equation or an inequality. Solve it for the quantity that is asked for, and give only the "
    "formula on the other side, with no `=`, `<` or `>`."
)
_NO_FORMULA = tr("That cannot be read as one formula. Write a product as `2 * x`, and close every bracket.")
_ZERO_BY_ZERO = (ZeroDivisionError(), np.nan)  # in Python, and in NumPy


def _close(a: Any, b: Any, tolerance: float, places: int | None = None) -> bool:
    """Whether two results agree, whatever containers they come in. ``nan`` agrees with ``nan``.

    With ``places``, ``a`` may also be ``b`` rounded, or cut off, to that many decimal places.
    """
    close = partial(_close, tolerance=tolerance, places=places)
    if isinstance(a, Exception) or isinstance(b, Exception):
        return type(a) is type(b)
    if isinstance(b, dict):
        return isinstance(a, dict) and a.keys() == b.keys() and all(close(a[k], b[k]) for k in b)
    if dataclasses.is_dataclass(b) and not isinstance(b, type):
        b = dataclasses.astuple(b)
    if dataclasses.is_dataclass(a) and not isinstance(a, type):
        a = dataclasses.astuple(a)
    if isinstance(b, tuple):
        return np.iterable(a) and len(a := list(a)) == len(b) and all(map(close, a, b))
    if isinstance(a, str) or isinstance(b, str):
        return isinstance(a, str) and a == b
    try:
        x, y = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    except (TypeError, ValueError):
        return False
    if x.shape != y.shape:
        return False
    agree = np.isclose(x, y, rtol=1e-9, atol=tolerance, equal_nan=True)
    if places is not None:
        for carry in (0, 0.5):
            shortened = np.sign(y) * np.floor(np.abs(y) * 10**places + carry + 1e-9) / 10**places
            agree |= np.isclose(x, shortened, rtol=1e-9, atol=0)
    return bool(np.all(agree))


def _numbers(answer: Any) -> np.ndarray | None:
    """The answer as an array, or ``None`` if it holds anything but real numbers in rows of one length."""
    try:
        return None if np.asarray(answer).dtype.kind in "USc" else np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        return None


def _counts(answer: Any) -> Any:
    """The answer as an array of Python's exact integers, or ``None`` unless all are whole and 0 or more."""
    numbers = _numbers(answer)
    if numbers is None or not np.all(np.isfinite(numbers) & (numbers >= 0) & (numbers == numbers.round())):
        return None
    return np.frompyfunc(int, 1, 1)(numbers)


def _plain(value: Any) -> Any:
    """Turn NumPy values into rounded Python ones, for a message."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        parts = [_plain(part) for part in value]
        return parts if isinstance(value, list) else tuple(parts)
    return float(f"{value:.6g}") if isinstance(value, float) else value


def _source(function: Callable[..., Any]) -> str:
    """The function as a learner would write it: no leading underscore, and no annotations."""
    name, source = function.__name__, textwrap.dedent(inspect.getsource(function))
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    body = source[source.index(":\n") + 2 :].rstrip()
    return f"def {name.lstrip('_')}{inspect.Signature(bare)}:\n{body}"


@dataclass(kw_only=True, repr=False, eq=False)
class Implement(Exercise):
    """Write or mend a function. It is called on each of ``cases``, which go from simplest to hardest.

    The ``answer`` and the ``mistakes`` are functions. In a find-the-bug exercise, ``starter`` behaves as the
    faulty function that the lesson hands out.
    """

    cases: list[tuple[Any, ...]]
    starter: Callable[..., Any] | None = None
    tolerance: float = 1e-6

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                with np.errstate(all="ignore"):
                    results.append(function(*deepcopy(case)))
            except Exception as error:
                results.append(error)
        return results

    def _judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            return Feedback(WRONG, tr("Give the function itself, with no brackets after its name."))
        results = self._results(answer)
        if all(result is None for result in results):
            return Feedback(WRONG, tr("Your function returns nothing. End it with a `return` line."))
        if any(result is not None and is_blank(result) for result in results):
            return self._not_attempted()
        if self.starter and self._same(results, self.starter):
            return self._not_attempted(tr("The function still behaves as it did. Mend it and check again."))
        return super()._judge(results)

    def _same(self, answer: Any, known: Any) -> bool:
        pairs = list(zip(answer, self._results(known), self._results(self.answer), strict=True))
        if known is self.answer or known is self.starter:
            return all(_close(got, theirs, self.tolerance) for got, theirs, _ in pairs)
        # A misconception still shows in a function that also trips over an edge case, such as 0/0.
        sound = [pair for pair in pairs if not any(_close(pair[0], trip, 0) for trip in _ZERO_BY_ZERO)]
        if any(
            not isinstance(got, Exception) and not _close(got, right, self.tolerance)
            for got, _, right in sound
        ):
            pairs = sound
        return all(_close(got, theirs, self.tolerance) for got, theirs, _ in pairs)

    def _describe(self, answer: Any) -> str:
        trials = zip(self.cases, answer, self._results(self.answer), strict=True)
        case, got, right = next(trial for trial in trials if not _close(trial[1], trial[2], self.tolerance))
        names = inspect.signature(self.answer).parameters
        given = ", ".join(f"{name}={_plain(value)!r}" for name, value in zip(names, case, strict=False))
        values = {"given": textwrap.shorten(given, 400), "got": _plain(got), "right": _plain(right)}
        if isinstance(got, Exception):
            return tr(
                "With `{given}` your function raised `{got!r}`, and it should give `{right!r}`.", **values
            )
        return tr("With `{given}` your function gave `{got!r}`, and it should give `{right!r}`.", **values)

    def _shown(self) -> str:
        return _source(self.answer)


@dataclass(kw_only=True, repr=False, eq=False)
class Calculate(Exercise):
    """Work out a number, or a tuple or dict of numbers, to within ``tolerance``.

    For a fraction, give ``places`` instead. A number must then be the right one rounded, or cut off, to that
    many decimal places, or else be right to one place more. A tolerance wide enough to let 0.125 be rounded to
    0.13 would also pass the 0.129 of a wrong method.
    """

    tolerance: float = 0.005
    places: int | None = None

    def _judge(self, answer: Any) -> Feedback:
        if isinstance(answer, dict) and isinstance(self.answer, dict):  # TP will do for tp
            keys = {key.lower(): key for key in self.answer}
            answer = {keys.get(str(key).lower(), key): value for key, value in answer.items()}
        return super()._judge(answer)

    def _same(self, answer: Any, known: Any) -> bool:
        tolerance = self.tolerance if self.places is None else 0.1 ** (self.places + 1)
        return _close(answer, known, tolerance, self.places)

    def _describe(self, answer: Any) -> str:
        fault = self._fault(answer)
        if self.places is not None and _close(answer, self.answer, 3 * 0.1**self.places):
            if self.places == 1:
                advice = tr(
                    "It is close: if you rounded early, keep every digit and then round to 1 decimal place."
                )
            else:
                advice = tr(
                    "It is close: if you rounded early, keep every digit and then round to {places} decimal places.",
                    places=self.places,
                )
            return f"{fault} {advice}"
        return fault

    def _fault(self, answer: Any) -> str:
        if isinstance(self.answer, dict):
            if not isinstance(answer, dict) or answer.keys() != self.answer.keys():
                return tr("Give a dict with the keys `{keys}`.", keys=list(self.answer))
            wrong = [key for key, right in self.answer.items() if not self._same(answer[key], right)]
            if all(self._is_percentage(answer[key], self.answer[key]) for key in wrong):
                return _PERCENTAGE
            return tr("Look again at `{keys}`.", keys="`, `".join(wrong))
        numbers = _numbers(answer)
        if numbers is None or numbers.shape != np.shape(self.answer) or np.isnan(numbers).any():
            if np.size(self.answer) == 1:
                return tr("Give 1 number, without quotes.")
            return tr("Give {count} numbers, without quotes.", count=np.size(self.answer))
        if self._is_percentage(answer, self.answer):
            return _PERCENTAGE
        if np.ndim(answer):
            first = [self._same(*pair) for pair in zip(answer, self.answer, strict=True)].index(False)
            return tr("Look again at number {place} of your {count}.", place=first + 1, count=len(answer))
        if answer > self.answer:
            return tr("`{answer}` is too high.", answer=_plain(answer))
        return tr("`{answer}` is too low.", answer=_plain(answer))

    def _is_percentage(self, answer: Any, right: Any) -> bool:
        return _close(answer, 100 * np.asarray(right), 0.5) and not _close(answer, 0 * np.asarray(right), 1)

    def _shown(self) -> str:
        return repr(_plain(self.answer))


@dataclass(kw_only=True, repr=False, eq=False)
class Choose(Exercise):
    """Pick one option by name. Every other option is among the ``mistakes``, with the case against it.

    Learners have stored answers to some exercises as the letters a to d. ``letters`` gives the options that
    those stand for, in order.
    """

    letters: tuple[str, ...] = ()

    @property
    def by_letter(self) -> dict[str, str]:
        return dict(zip("abcd", self.letters, strict=False))

    def _same(self, answer: Any, known: Any) -> bool:
        chosen = str(answer).strip().casefold()
        return self.by_letter.get(chosen, chosen).casefold() == known.casefold()

    def _describe(self, answer: Any) -> str:
        options = sorted([self.answer, *(option for option, _ in self.mistakes)])
        return tr("Answer with one of `{options}`.", options=options)


@dataclass(kw_only=True, repr=False, eq=False)
class Derive(Exercise):
    """Derive a formula, as a SymPy expression. The known answers are strings in the same ``symbols``."""

    symbols: str
    #: Symbols that stand for whole numbers. The others are taken to lie between 0 and 1.
    counts: str = "TP FN FP TN A B N n"
    #: Where to compare formulas, for symbols whose range is neither of those.
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)

    def _judge(self, answer: Any) -> Feedback:
        import sympy

        if isinstance(answer, list) and len(answer) == 1:  # as sympy.solve returns it
            (answer,) = answer
        # In Python, == between two formulas is a bool.
        if isinstance(answer, bool) or _RELATES.search(str(answer)) and not callable(answer):
            return Feedback(WRONG, _RELATION)
        try:
            formula = self._expression(answer)
        except (AttributeError, TypeError, ValueError):  # SymPy's own error is a ValueError
            formula = None
        if not isinstance(formula, sympy.Expr):
            return Feedback(WRONG, _NO_FORMULA)
        return super()._judge(formula)

    def _expression(self, value: Any) -> Any:
        import sympy

        symbols = {name: sympy.Symbol(name, positive=True) for name in self.symbols.split()}
        expression = sympy.sympify(value, locals={"sympy": sympy, "sp": sympy} | symbols)
        expression = expression.xreplace({s: symbols.get(s.name, s) for s in expression.free_symbols})
        return sympy.nsimplify(expression, rational=True)

    def _same(self, answer: Any, known: Any) -> bool:
        """Compare values: symbolic simplification cannot always show that two equal formulas are equal."""
        import sympy

        gap, rng = self._expression(answer) - self._expression(known), np.random.default_rng(0)
        symbols = sorted(gap.free_symbols, key=str)
        points = ({s: sympy.Float(self._sample(s.name, rng), 30) for s in symbols} for _ in range(12))
        values = (gap.xreplace(point).evalf() for point in points)
        return all(value.is_number and value.is_finite and abs(value) < 1e-9 for value in values)

    def _sample(self, name: str, rng: np.random.Generator) -> float:
        if name in self.counts.split():
            return int(rng.integers(2, 100))
        return rng.uniform(*self.ranges.get(name, (0.02, 0.98)))

    def _describe(self, answer: Any) -> str:
        got, right = self._expression(answer), self._expression(self.answer)
        if unknown := sorted({str(symbol) for symbol in got.free_symbols} - set(self.symbols.split())):
            known = ", ".join(sorted(map(str, right.free_symbols)))
            return tr(
                "`{symbol}` is not a symbol of this exercise. Write the formula in `{known}`.",
                symbol=unknown[0],
                known=known,
            )
        if extra := got.free_symbols - right.free_symbols:
            return tr("The result does not need `{symbols}`.", symbols=", ".join(sorted(map(str, extra))))
        ordered = enumerate(sorted(right.free_symbols, key=str), 2)
        point = {s: 10 * k if s.name in self.counts.split() else k / 10 for k, s in ordered}
        point |= {s: sum(self.ranges[s.name]) / 2 for s in point if s.name in self.ranges}
        at = ", ".join(f"{symbol} = {value}" for symbol, value in point.items())
        yours, ours = (formula.subs(point).evalf(4) for formula in (got, right))
        return tr(
            "At `{at}` your formula gives `{yours}`, and it should give `{ours}`.",
            at=at,
            yours=yours,
            ours=ours,
        )

    def _shown(self) -> str:
        return self.answer


@dataclass(kw_only=True, repr=False, eq=False)
class Construct(Exercise):
    """Build an example with some property. ``fault`` says what is wrong with one, or returns ``None``.

    The ``answer`` is one example among many. Each of the ``mistakes`` pairs a wrong example with words that
    its fault contains.
    """

    fault: Callable[[Any], str | None]
    mistakes: list[tuple[Any, str]] = field(default_factory=list)

    def _judge(self, answer: Any) -> Feedback:
        fault = self.fault(answer)
        return Feedback(WRONG, fault) if fault else self._correct()

    def _shown(self) -> str:
        return _source(self.answer) if inspect.isfunction(self.answer) else repr(self.answer)
