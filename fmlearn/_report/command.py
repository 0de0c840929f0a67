"""What ``fmlearn report`` does with its options."""

from __future__ import annotations

import argparse
import json
import sys

from fmlearn._report.options import as_flag, naming
from fmlearn._report.page import refuse_to_overwrite
from fmlearn._report.predictions import read_predictions
from fmlearn._report.report import report_on_file
from fmlearn._report.words import printable

UNMET = 3  # the exit status when a requirement is not met
_COLUMNS = (
    "label",
    "score",
    "predicted",
    "predicted_probability",
    "versus",
    "versus_predicted",
    "group",
    "by",
    "weight",
)
_READING = ("positive", "independent", "codes", "decimal", "encoding", "sheet", "format", "quotes")


@naming(as_flag)
def run(options: argparse.Namespace) -> int:
    if out := options.html:
        refuse_to_overwrite(out)  # before a long read, and not after it
    source = sys.stdin.buffer if str(options.file) == "-" else options.file
    data = read_predictions(source, **{name: getattr(options, name) for name in (*_COLUMNS, *_READING)})
    report = report_on_file(
        data,
        options.threshold,
        options.versus_threshold,
        prevalence=options.prevalence,
        require=options.require,
    )
    if out:
        report.to_html(out)
        print(f"Wrote {printable(str(out))}", file=sys.stderr)
    for note in data.notes:
        print(f"Note: {note}", file=sys.stderr)
    if options.json:  # whoever takes one number from it would not see these among the cautions
        for oddity in report._figures.oddities:
            print(f"Warning: {oddity.headline} {oddity.text}", file=sys.stderr)
    print(json.dumps(report.to_dict(), indent=2, allow_nan=False) if options.json else report)
    return 0 if report.requirements_met else UNMET
