"""Models pickled by each release still load, score as they did, and can be fitted again."""

import pickle

import pytest
from sklearn.base import clone

from tests import released

WRITE = """
import pickle, sys
import fmlearn as fm

data = fm.datasets.load_keel("haberman")
X, y = data.X, data.y
models = fm.experiments.keel_models() | {
    "tree": fm.TreeAugmentedNaiveBayes(),
    "splines": fm.GeneralizedNaiveBayes(),
    "class 0": fm.BayesFMeasureClassifier(2, landmarks=40, pos_label=0),
}
del models["forest"], models["boosting"]  # slow, and no different from the other peers
saved = {}
for name, model in models.items():
    method = "decision_function" if hasattr(model, "decision_function") else "predict"
    saved[name] = model.fit(X, y), method, getattr(model, method)(X)
with open(sys.argv[1], "wb") as file:
    pickle.dump((X, y, saved), file)
"""


@pytest.mark.parametrize(("commit", "count"), [(released.FIRST, 22), ("9410796", 26)])
def test_a_releases_pickles(tmp_path, commit, count):
    released.python("-c", WRITE, tmp_path / "models.pickle", commit=commit)
    X, y, saved = pickle.loads((tmp_path / "models.pickle").read_bytes())
    assert len(saved) == count
    for name, (model, method, expected) in saved.items():
        assert getattr(model, method)(X) == pytest.approx(expected, abs=1e-9), name
        assert model.classes_.tolist() == [0, 1]
        assert repr(clone(model)) == repr(model)
    for name in "default", "F perceptron":
        assert saved[name][0].fit(X, y).score(X, y) > 0.6
