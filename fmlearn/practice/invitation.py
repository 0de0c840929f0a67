"""The words that end a lesson, and lead to its practice questions."""

from typing import Any

from fmlearn import _support
from fmlearn.language import tr
from fmlearn.practice.writing import tidy


def invitation(lesson: str) -> list[dict[str, Any]]:
    """The cell to add at the end of a learner's copy of this lesson, or none if it has no questions."""
    if not (_support.SUPPORT / f"lesson{lesson}/practice.py").is_file():
        return []
    text = tr(
        """
        For more questions on this lesson, with new numbers each time, open
        [the practice notebook](practice.ipynb) and choose lesson {lesson}.
        """,
        lesson=lesson,
    )
    lines = f"## {tr('Practise')}\n\n{tidy(text)}".splitlines(keepends=True)
    return [{"cell_type": "markdown", "id": "practise", "metadata": {}, "source": lines}]
