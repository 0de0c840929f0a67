"""The words that end a lesson, and lead to its practice questions."""

from typing import Any

from fmlearn import _support


def invitation(lesson: str) -> list[dict[str, Any]]:
    """The cell to add at the end of a learner's copy of this lesson, or none if it has no questions."""
    if not (_support.SUPPORT / f"lesson{lesson}/practice.py").is_file():
        return []
    lines = [
        "## Practise\n",
        "\n",
        "For more questions on this lesson, with new numbers each time, open\n",
        f"[the practice notebook](practice.ipynb) and choose lesson {lesson}.",
    ]
    return [{"cell_type": "markdown", "id": "practise", "metadata": {}, "source": lines}]
