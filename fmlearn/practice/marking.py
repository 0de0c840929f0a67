"""Mark an answer as people type it. ``book/static/practice-marking.js`` does the same on the site."""

from __future__ import annotations

import math
import re
import unicodedata

from fmlearn.exercises import Feedback
from fmlearn.language import tr
from fmlearn.practice.question import Question

#: The status of an answer that cannot be read. It does not count as a try.
UNREAD = "unread"
#: A Chinese keyboard gives 。 for the point, and often 、 for the slash.
_SIGNS = str.maketrans("−–—⁄÷、。", "---///.")
_SHAPE = re.compile(r"([-+]?) *([0-9.,][0-9., ]*?) *(?:(%)|/ *([0-9.,][0-9., ]*))?")


def _not_a_number() -> ValueError:
    return ValueError(tr("Write one number, such as 0.75, 3/4 or 75%."))


def _unsigned(digits: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise ValueError(
            tr(
                "“{digits}” could be {whole} or {decimal}. Write the one that you mean.",
                digits=digits,
                whole=whole,
                decimal=decimal,
            )
        )
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?", digits):
        return float(re.sub("[, ]", "", digits))
    if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", digits):
        return float(digits.replace(",", "."))
    raise _not_a_number()


def read_number(typed: str) -> float:
    """Read a decimal, a fraction or a percentage. A ``ValueError`` says what to write instead.

    >>> [read_number(typed) for typed in ["0.75", ".75", "0,75", "75%", "3/4"]]
    [0.75, 0.75, 0.75, 0.75, 0.75]
    """
    apart = re.sub("[¼-¾⅐-⅞¹²³⁰-⁹]", r" \g<0>", typed)  # or 1½ would become 11/2
    match = _SHAPE.fullmatch(unicodedata.normalize("NFKC", apart).translate(_SIGNS).strip())
    if not match:
        raise _not_a_number()
    sign, digits, per_cent, denominator = match.groups()
    divisor = 100 if per_cent else _unsigned(denominator) if denominator else 1
    if divisor == 0 or not math.isfinite(value := _unsigned(digits) / divisor):
        raise _not_a_number()
    return -value if sign == "-" else value


def mark(question: Question, typed: str) -> Feedback:
    """Mark a typed number, or the letter of an option."""
    if question.options:
        return question.exercise.check(typed) if typed else Feedback(UNREAD, tr("Choose one of the options."))
    try:
        value = read_number(typed)
    except ValueError as error:
        return Feedback(UNREAD, str(error))
    return question.exercise.check(int(value) if value.is_integer() else value)
