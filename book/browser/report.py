"""What the page for a reader's own model asks of Python. A file comes as its name and its bytes in base64."""

import json
import re
from base64 import b64decode
from collections import Counter
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any

import numpy as np

from fmlearn._report.formats import blocks, likeliest_header
from fmlearn._report.labels import class_key, usual_positive
from fmlearn._report.options import naming
from fmlearn._report.predictions import read_predictions
from fmlearn._report.report import report_on_file
from fmlearn._report.tables import Columns
from fmlearn._report.words import MISSING, as_text, counted, fold, in_order

#: The names that leave no doubt about a column's role, provided that only one column has such a name.
_USUAL = {
    "label": r"(true|actual|gold)([ _]?(label|class))?|label|y([ _]?true)?|(ground[ _]?)?truth|target",
    "score": r"(y[ _]?)?(score|proba?|probability)",
    "predicted": r"(y[ _]?)?pred(icted|iction)?([ _]?(label|class))?",
}
#: The page's name for each option, and for the values that a message may ask for.
FIELDS = {
    "label": "True label",
    "positive": "Positive label",
    "score": "Scores",
    "predicted": "Predicted labels",
    "predicted_probability": "Probability of the predicted label",
    "group": "Groups",
    "independent": "The rows are independent",
    "by": "Subgroups",
    "weight": "Weights",
    "codes": "Suspect scores",
    "versus": "Rival",
    "versus_predicted": "Rival's predicted labels",
    "threshold": "Threshold",
    "versus_threshold": "Rival's threshold",
    "prevalence": "Prevalence in use",
    "require": "Requirements",
    "format": "Format",
    "encoding": "Encoding",
    "decimal": "Decimal mark",
    "quotes": "Quotation marks are ordinary text",
}
CHOICES = {("codes", "drop"): "Drop", ("codes", "keep"): "Keep", ("format", "jsonl"): "JSON Lines"}


def _as_field(name: str, value: object) -> str:
    if value is None or isinstance(value, bool):
        return f"“{FIELDS[name]}”"
    return f"“{FIELDS[name]}: {CHOICES.get((name, str(value)), value)}”"


def _opened(file: dict[str, str]) -> BytesIO:
    if re.search(r"\.(xls[xmb]?|ods|numbers|parquet|pq)(\.gz)?$", file["name"].lower()):
        raise ValueError(
            "This page reads text. Save the table as CSV, or copy its cells and paste them here."
        )
    stream = BytesIO(b64decode(file["data"]))
    stream.name = file["name"]
    return stream


@naming(_as_field)
def columns(file: dict[str, str], reading: dict[str, Any]) -> dict[str, Any]:
    """The columns' names, and those of the label and of the model's output where they are unmistakable."""
    stream = _opened(file)
    names = list(dict.fromkeys(likeliest_header(Columns(stream, {}, **reading))))
    if len(names) < 2 or all(map(_is_number, names)):
        raise ValueError(
            "The table needs a first row that names its columns, and at least two of them, such as label and "
            "score. Commas, semicolons or tabs may separate them."
        )
    named = {role: [n for n in names if re.fullmatch(usual, fold(n))] for role, usual in _USUAL.items()}
    label, score, predicted = (found[0] if len(found) == 1 else None for found in named.values())
    if label and fold(label) == "label" and not predicted:  # some programs give their prediction this name
        stream.seek(0)
        label = None if _has_a_twin(Columns(stream, {"label": label}, **reading)) else label
    if predicted and not named["score"]:
        return {"names": names, "label": label, "output": predicted, "kind": "predicted"}
    return {"names": names, "label": label, "output": score, "kind": "score"}


def _has_a_twin(table: Columns) -> bool:
    """Whether, in the first rows, another column holds the same classes as the label's."""
    seen: dict[int, set[str]] = {}
    with suppress(ValueError):  # a faulty row is named later, by the report
        for _, column in islice(blocks(table), 3):
            for place in range(len(table.header)):
                seen.setdefault(place, set()).update(map(as_text, column(place)))
    classes = {place: set(map(class_key, cells)) for place, cells in seen.items() if len(cells) < 100}
    own = classes.pop(table.places.get("label", -1), set())
    return any(
        own == other or len(own & other) > 1 for other in classes.values() if len(other) <= len(own) + 1
    )


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[\d.,]+(e[+-]?\d+)? ?%?", fold(text)))


@naming(_as_field)
def labels(file: dict[str, str], reading: dict[str, Any], column: str) -> dict[str, Any]:
    """A column's commonest labels with their counts, and the positive one if the labels themselves tell it."""
    spellings: Counter[str] = Counter()
    table = Columns(_opened(file), {"label": column}, **reading)
    for _, cells in blocks(table):
        spellings.update(map(as_text, cells(table.places["label"])))
    found: dict[str, tuple[str, int]] = {}
    for spelling, count in spellings.most_common(1000):
        if class_key(spelling) not in MISSING:
            name, so_far = found.get(class_key(spelling), (spelling.strip(), 0))
            found[class_key(spelling)] = name, so_far + count
    positive = usual_positive(list(found)) if len(found) == 2 else None
    shown = sorted(list(found.values())[:20], key=lambda label: in_order(label[0]))
    return {
        "labels": [(name, f"{name} ({counted(count, 'row')})") for name, count in shown],
        "positive": positive and found[positive][0],
    }


@naming(_as_field)
def report(file: dict[str, str], options: dict[str, Any]) -> dict[str, str]:
    """The report to show, and to save as a page or as JSON. ``options`` are those of the command."""
    numbers = {
        name: _number(name, options.pop(name, None))
        for name in ("threshold", "versus_threshold", "prevalence")
    }
    require = [text for text in re.split("[,;]", options.pop("require", "")) if text.strip()]
    made = report_on_file(read_predictions(_opened(file), **options), **numbers, require=require)
    return {
        "shown": made._repr_html_(),
        "html": str(made.to_html()),
        "json": json.dumps(made.to_dict(), indent=2),
    }


def _number(name: str, text: str | None) -> float | None:
    try:
        return None if text is None else float(text)
    except ValueError:
        raise ValueError(
            f"“{FIELDS[name]}” takes a number with a decimal point, such as 0.3, not {text!r}."
        ) from None


def example() -> str:
    """Simulated patients with several visits each, and two simulated models, of which the new is too sure."""
    rng = np.random.default_rng(0)
    patient = np.repeat(np.arange(1, 201), 5)
    clinic = rng.choice(["East", "North", "South"], 201, p=[0.1, 0.5, 0.4])[patient]
    log_odds = -2.8 + 1.2 * rng.normal(size=201)[patient] + 1.2 * rng.normal(size=len(patient))
    ill = rng.random(len(patient)) < 1 / (1 + np.exp(-log_odds))
    new, old = (1 / (1 + np.exp(-x)) for x in (1.5 * log_odds + 1, log_odds + rng.normal(size=len(patient))))
    rows = map("{},{},{},{:.5f},{:.5f}".format, patient, clinic, np.where(ill, "ill", "well"), new, old)
    return "\n".join(["patient,clinic,truth,new_model,old_model", *rows])
