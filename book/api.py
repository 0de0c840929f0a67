"""The API pages: each public name, with its docstring and the meaning of every argument."""

import inspect
import re
import tomllib
from importlib import import_module
from string import Template
from typing import Any

from book import BOOK
from fmlearn.metrics.counts import _ALIASES, _METRICS

PAGES = {"metrics": "Metrics", "models": "Classifiers", "datasets": "Data", "experiments": "Experiments"}
_MEANINGS = tomllib.loads((BOOK / "arguments.toml").read_text("utf-8"))
#: Classes that functions return. Nobody calls them, so their fields are shown and not explained as arguments.
_RESULTS = r"BestThreshold|Interval|PrCurve|RocCurve|Significance|LevelSetFlow|Report|Predictions|KeelData"


def page(name: str) -> str:
    """Each public name of a subpackage, under the shortest path that reaches it."""
    top, module, title = import_module("fmlearn"), import_module(f"fmlearn.{name}"), PAGES[name]
    names = [*module.__all__, *(["report"] if name == "experiments" else [])]
    lines = [title, "=" * len(title), "", module.__doc__ or "", ""]
    for member in sorted(names, key=str.lower):
        home = top if member in top.__all__ else module
        lines += [f".. currentmodule:: {home.__name__}", ""]
        if isinstance(getattr(home, member), type):
            lines += [f".. autoclass:: {member}", "   :members:"]
            lines += ["   :inherited-members: BaseEstimator, ClassifierMixin, _MetadataRequester, tuple", ""]
        else:
            lines += [f".. autofunction:: {member}", ""]
    if name == "experiments":
        lines += [
            ".. currentmodule:: fmlearn._report.report",
            "",
            ".. autoclass:: Report()",
            "   :members:",
            "",
        ]
    return "\n".join(lines)


def arguments(function: Any) -> dict[str, str | None]:
    """Each argument's meaning: ``""`` if only the docstring gives it, and ``None`` if nothing does."""
    if re.fullmatch(_RESULTS, function.__name__):
        return {}
    names = ", ".join(f"``{name}``" for name in [*_METRICS, *_ALIASES])
    meanings, text = _MEANINGS | _MEANINGS.get(function.__name__, {}), inspect.getdoc(function) or ""
    found: dict[str, str | None] = {}
    for name in inspect.signature(function).parameters:
        if isinstance(meanings.get(name), str):
            found[name] = Template(meanings[name]).substitute(metrics=names)
        elif name != "self":
            found[name] = "" if re.search(rf"(``|^ *(\w+, )*){name}\b", text, re.MULTILINE) else None
    if hasattr(function, "fit") and "pos_label" in found:
        found["pos_label"] = "The positive label. Unless the labels say which that is, the rarer class."
    return found


def add_arguments(_app: Any, what: str, _name: str, function: Any, _options: Any, lines: list[str]) -> None:
    """Sphinx's hook for a docstring."""
    if what in ("function", "method", "class"):
        lines += ["", *(f":param {name}: {text}" for name, text in arguments(function).items() if text), ""]
