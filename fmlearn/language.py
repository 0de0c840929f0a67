"""The language in which the course speaks to a learner."""

from __future__ import annotations


def tr(message: str, /, **values: object) -> str:
    """A message in the reader's language. Any ``values`` are put in as ``str.format`` does.

    >>> tr("The recall is {recall:.2f}.", recall=0.8)
    'The recall is 0.80.'
    """
    return message.format(**values) if values else message
