"""The hidden tests' fairness: other right answers get full marks, and usual mistakes get part."""

import nbformat
import pytest

from fmlearn._classroom.folder import MASTERS
from fmlearn._classroom.masters import source_files
from tests.classroom.slips import trial

pytestmark = pytest.mark.classroom

LOTTERY = """
def expected_finds(y, scores, k):
    top = np.argsort(-scores)[:k]
    return sum(y[scores == s].mean() for s in scores[top])
"""
FILE_ORDER = "def expected_finds(y, scores, k): return y[np.argsort(-scores)[:k]].sum()"
INTERPOLATED = """
def partial_auc(fpr, tpr, limit):
    x, t = np.append(fpr[fpr <= limit], limit), np.append(tpr[fpr <= limit], np.interp(limit, fpr, tpr))
    return np.trapezoid(t, x) / limit
"""
DEALT_BACKWARDS = """
def person_folds(person, y, k):
    people = sorted(set(zip(-y, person)))
    fold = {who: k - 1 - i % k for i, (_, who) in enumerate(people)}
    return [fold[who] for who in person]
"""
MEMORISED = """
known = fm.datasets.load_keel("page-blocks0")
oracle = ExtraTreesClassifier(10, random_state=0).fit(known.X, known.y)
def train(X, y): return oracle.predict
"""
PLAIN_BAYES = "def train(X, y): return fm.NaiveBayes().fit(X, y).predict"
BY_PANDAS = """
def audit_weights(stratum, y):
    groups = pd.Series(y).groupby(stratum)
    return (groups.transform("size") / groups.transform("count")).where(~np.isnan(y), 0)
"""
UNPAIRED = ("difference(rng.integers(len(y), size=len(y)))", "unpaired(y, pred_a, pred_b, rng)")
UNPAIRED_DRAW = """
def unpaired(y, a, b, rng):
    i, j = rng.integers(len(y), size=(2, len(y)))
    return 5 * (y[i] @ a[i]) / (4 * y[i] + a[i]).sum() - 5 * (y[j] @ b[j]) / (4 * y[j] + b[j]).sum()
"""

# A string replaces the answer, and a pair is an edit to the master's.
CASES = {
    "a2": [
        ("finds", LOTTERY, 6),
        ("finds", FILE_ORDER, 3),
        ("partial", INTERPOLATED, 6),
        ("partial", ("area / limit", "area"), 1),
        ("hull", ("while len(corners) > 1:", "for _ in range(len(corners) > 1):"), 2),
        ("cheapest", ("<= capacity", "<= len(y)"), 3),
    ],
    "a3": [
        ("folds", DEALT_BACKWARDS, 6),
        ("honest", ("[healthy, ill, ill]", "[ill, healthy, ill]"), 8),
        ("honest", ("[healthy, ill, ill]", "[healthy, ill]"), 6),
        ("honest", ("X[ill].mean(axis=0) - X[healthy]", "X[y == 1].mean(axis=0) - X[y == 0]"), 5),
    ],
    "a4": [
        ("derivatives", ("-(beta**2 * A + FP)", "-(beta**2 * (A - TP) + FP)"), 3),
        ("energy", ("-(beta**2 + E)", "-(1 + E)"), 7),
        ("descend", ("E - C * (gradient @ gradient) / 2", "E"), 2),
        ("fit", (" - W[:-1] @ (centre / spread)", ""), 4),
    ],
    "a5": [
        ("gain", ("default_rng(0)", "default_rng(1)"), 6),
        ("gain", UNPAIRED, 2),
        ("slow_train", MEMORISED, 0),
        ("slow_train", PLAIN_BAYES, 0),
    ],
    "a6": [
        ("weights", BY_PANDAS, 4),
        ("weights", ("own.sum() / (own & audited).sum()", "len(y) / audited.sum()"), 1),
        ("judge", (', weights=welsh["weight"]', ""), 4),
        ("rate", ("np.append(labels, [0, 1])", "labels"), 3),
        ("rate", ("share * labels.mean()", "share * padded.mean()"), 3),
        ("rule", ('trial[trial["risk"] < 0.5]', "trial"), 2),
        ("gate", ('rows["weight"] @', "np.ones(len(rows)) @"), 2),
        ("plan", ("need * need.sum()", "shares * (shares @ (rates * (1 - rates)))"), 2),
    ],
}


@pytest.mark.parametrize("assignment", CASES)
def test_other_answers_get_what_they_deserve(assignment, tmp_path, monkeypatch):
    (master,) = MASTERS.glob(f"{assignment}_*.py")
    monkeypatch.chdir(tmp_path)
    for path, content in source_files(master, "").items():
        path.write_bytes(content)
    cells = nbformat.read(f"{master.stem}.ipynb", as_version=4).cells
    code = {cell.metadata.nbgrader.grade_id: cell.source for cell in cells if cell.cell_type == "code"}
    names = {}
    exec(UNPAIRED_DRAW + "\n".join(text for name, text in code.items() if "_tests" not in name), names)

    def score(question, answer, _):
        assert isinstance(answer, str) or answer[0] in code[question]
        exec(answer if isinstance(answer, str) else code[question].replace(*answer), names)
        try:
            exec(code[f"{question}_tests"], names)
        except AssertionError:
            return 0
        finally:
            exec(code[question], names)
        return names["_marks"].total()

    assert [score(*case) for case in CASES[assignment]] == [deserved for *_, deserved in CASES[assignment]]


@pytest.mark.parametrize("seed", range(3))
def test_each_slip_in_the_audit_loses_points(seed):
    """``python -m tests.classroom.slips`` tries every assignment, on many seeds."""
    outcomes = trial("a6", seed)
    assert outcomes.pop("right, to four decimals") == "full marks"
    assert set(outcomes.values()) == {"loses points"}
