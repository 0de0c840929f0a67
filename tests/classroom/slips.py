"""The usual slips in the questions whose answers depend on the seed, and whether the hidden tests notice them.

python -m tests.classroom.slips [SEEDS] [ASSIGNMENT ...]
"""

import contextlib
import io
import sys
import tempfile
from collections import Counter

import nbformat
import numpy as np

from fmlearn._classroom.folder import MASTERS
from fmlearn._classroom.marking import Marks, close
from fmlearn._classroom.masters import source_files

PER_FOLD_AUC = "np.mean([fm.roc_auc(diagnosis[folds == k], s[folds == k]) for k in set(folds)])"
PER_FOLD_F2 = (
    "np.mean([fm.confusion_matrix(b.y, by_bayes[b.index]).fbeta(2) for _, b in blocks.groupby('fold')])"
)
LOG_ODDS = (
    "logit(np.average(rows.y, weights=rows.weight)) - logit(np.average(rows.risk, weights=rows.weight))"
)

# Each is the question that is marked, the answer cell that is edited, the right text, and the wrong text.
SLIPS = {
    "a1": {
        "no weights": ("factory", "factory", '== "east", 20, 50', '== "east", 1, 1'),
        "one weight for both lines": ("factory", "factory", "20, 50", "35, 35"),
        "the lines' weights swapped": ("factory", "factory", "20, 50", "50, 20"),
        "the bottle itself left out": ("factory", "factory", "20, 50", "19, 49"),
        "weights by the second scanner": (
            "second",
            "factory",
            "where(rejected,",
            "where(audit.second == 'reject',",
        ),
        "independence assumed": ("second", "second", "= together.recall", "= promised_recall"),
    },
    "a2": {
        "ties in file order": (
            "decide",
            "decide",
            "expected_finds(truth, s, 40)",
            "truth[np.argsort(-s)[:40]].sum()",
        ),
        "no capacity": ("decide", "decide", "5, 1, 40", "5, 1, 9999"),
        "a strict threshold": ("decide", "decide", ">= theta_logistic", "> theta_logistic"),
        "chosen on the test batch": ("decide", "decide", "validation[", "test["),
    },
    "a3": {
        "visit 3 counted as early": ("future", "future", ">= 3", "> 3"),
        "positives not doubled": ("worth", "honest", "[healthy, ill, ill]", "[healthy, ill]"),
        "columns chosen on all rows": (
            "worth",
            "honest",
            "X[ill].mean(axis=0) - X[healthy]",
            "X[y == 1].mean(axis=0) - X[y == 0]",
        ),
        "the folds' AUCs averaged": ("worth", "worth", "fm.roc_auc(diagnosis, s)", PER_FOLD_AUC),
    },
    "a4": {
        "evaluated on the past": ("compare", "compare", "future[", "past["),
        "money not weighted": ("compare", "compare", '[future["value"], None]', "[None, None]"),
        "trained without values": ("compare", "compare", "values, 1, 100", "values**0, 1, 100"),
    },
    "a5": {
        "F1 for F2": ("baselines", "baselines", "fbeta(2)", "f1"),
        "the folds' F2 averaged": (
            "baselines",
            "baselines",
            'fm.confusion_matrix(blocks["y"], by_bayes).fbeta(2)',
            PER_FOLD_F2,
        ),
        "other folds": ("baselines", "baselines", "cv=agreed", "cv=5"),
    },
    "a6": {
        "the judge without weights": ("judge", "weights", "own.sum() / (own & audited).sum()", "1"),
        "strata by verdict alone": ("judge", "judge", 'trial["language"] + ', ""),
        "no added drafts": ("rule", "rate", "np.append(labels, [0, 1])", "labels"),
        "added drafts in the rate": ("rule", "rate", "share * labels.mean()", "share * padded.mean()"),
        "held drafts included": ("rule", "rule", 'trial[trial["risk"] < 0.5]', "trial"),
        "two standard errors": ("rule", "rule", "1.96", "2"),
        "the gate without weights": ("gate", "weights", "own.sum() / (own & audited).sum()", "1"),
        "the shift between mean risks": ("gate", "gate", "intercept(rows) for", f"{LOG_ODDS} for"),
    },
}


def trial(assignment, seed):
    """What becomes of each slip on one seed's data, and of right answers that are rounded to four decimals."""
    (master,) = MASTERS.glob(f"{assignment}_*.py")
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for path, content in source_files(master, f"seed {seed}").items():
            path.write_bytes(content)
        cells = nbformat.read(f"{master.stem}.ipynb", as_version=4).cells
        code = {cell.metadata.nbgrader.grade_id: cell.source for cell in cells if cell.cell_type == "code"}
        code.pop("draft", None)  # it is slow, and no answer needs it
        questions = {question for question, *_ in SLIPS[assignment].values()}
        right = {question: _parts(code, question) for question in questions}
        fair = all(
            close(np.round(np.float64(got), 4), *rest) for parts in right.values() for got, *rest in parts
        )
        outcomes = {"right, to four decimals": "full marks" if fair else "WRONGLY REFUSED"}
        for slip, (question, cell, old, new) in SLIPS[assignment].items():
            assert old in code[cell], slip
            outcomes[slip] = _outcome(_parts(code | {cell: code[cell].replace(old, new)}, question))
    return outcomes


def _parts(code, question):
    """The student's value, the right value and the tolerance of each part of a question."""
    names, parts = {}, []

    class Recording(Marks):
        def answer(self, weight, label, got, expected, within=None):
            parts.append((got, expected, within or self._within))

    for name, text in code.items():
        if name == f"{question}_tests":
            exec(text.replace("marking.Marks(", "Recording("), names | {"Recording": Recording})
            return parts
        if not name.endswith("_tests") or name == "fit_tests":  # which defines the reference perceptron
            exec(text, names)


def _outcome(parts):
    """A value that differs only beyond the fourth decimal cannot be told from a rounded right answer."""
    if any(
        close(got, expected, within) and not close(got, expected, 1e-4) for got, expected, within in parts
    ):
        return "A WRONG VALUE EARNS POINTS"
    return "right to four decimals" if all(close(*part) for part in parts) else "loses points"


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 100
    for assignment in sys.argv[2:] or SLIPS:
        trials = [trial(assignment, seed) for seed in range(seeds)]
        for slip in trials[0]:
            print(f"{assignment} {slip:<32}", dict(Counter(each[slip] for each in trials)), flush=True)
