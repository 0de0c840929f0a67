import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import fmlearn as fm

Y, S = [0, 0, 1, 1, 0], [1, 4, 3, 8, 2]
RANKING = [fm.roc_curve, fm.pr_curve, fm.roc_auc, fm.average_precision, fm.best_threshold]
FORMS = {
    "tuple": tuple,
    **{str(t): lambda v, t=t: np.array(v, dtype=t) for t in ("uint8", "float16", "float32", ">f8", "object")},
    "column": lambda v: np.array(v)[:, None],
    "frame": pd.DataFrame,
    "series": lambda v: pd.Series(v, index=[9, 3, 7, 1, 0]),
    "nullable": lambda v: pd.Series(v, dtype="Int64"),
    "category": lambda v: pd.Series(v, dtype="category"),
    "decimal": lambda v: [Decimal(x) for x in v],
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_result(form):
    assert fm.roc_auc(form(Y), form(S)) == 5 / 6
    assert fm.best_threshold(form(Y), form(S)).threshold == 3
    assert fm.confusion_matrix(form(Y), form(Y[::-1]), sample_weight=form(S)) == fm.ConfusionMatrix(
        3, 8, 4, 3
    )


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), (0.0, 1.0)])
def test_usual_labels_need_no_pos_label(labels):
    assert fm.roc_auc([labels[y] for y in Y], S) == 5 / 6


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical])
def test_positive_class_is_never_guessed(form):
    y, s = form(["fault", "fault", "ok", "ok"]), [0.9, 0.8, 0.2, 0.1]
    with pytest.raises(ValueError, match="'fault', 'ok'.*pos_label"):
        fm.roc_auc(y, s)
    assert fm.roc_auc(y, s, pos_label="fault") == 1


def test_a_batch_may_lack_the_positive_class():
    assert fm.confusion_matrix(["ok"], ["ok"], pos_label="fault") == fm.ConfusionMatrix(0, 0, 0, 1)


def test_a_row_of_weight_zero_is_absent():
    assert fm.roc_auc([0, 1, 7, 1], [1, 2, 3, np.nan], sample_weight=[1, 1, 0, 0]) == 1


def test_weights_are_summed_in_float64():
    assert fm.confusion_matrix([1, 1], [1, 1], sample_weight=np.float32([2**24, 1])).tp == 2**24 + 1


def test_input_is_left_as_it_was():
    s = np.array(S, dtype=float)
    for metric in RANKING:
        metric(Y, s)
    assert s.tolist() == S


@pytest.mark.parametrize("metric", RANKING)
@pytest.mark.parametrize(
    ("y", "s", "options", "words"),
    [
        ([0, 0, 1, 1], [0.1, np.nan, 0.3, 0.4], {}, r"scores.*NaN.*position 1"),
        ([0, 1], [0.1, np.inf], {}, "infinite.*position 1"),
        ([0, 1], [None, 1], {}, "missing.*position 0"),
        ([0, 1], np.ma.array([1, 2], mask=[0, 1]), {}, "missing.*position 1"),
        (["a", np.nan], [1, 2], {"pos_label": "a"}, "y_true.*missing"),
        (pd.Series([True, None], dtype="boolean"), [1, 2], {}, "y_true.*missing"),
        ([1, 1, 1], [0.2, 0.5, 0.9], {}, "both classes are needed"),
        ([0, 1], [1, 2], {"sample_weight": [0, 1]}, "both classes are needed"),
        ([0, 1], [1, 2, 3], {}, "y_true has 2, scores has 3"),
        ([], [], {}, "empty"),
        ([0, 1, 2], [1, 2, 3], {}, "more than two labels"),
        ([-1, 0, 1], [1, 2, 3], {}, "more than two labels"),
        ([1, 2], [1, 2], {}, "pos_label"),
        ([0, 1], [1, 2], {"pos_label": "1"}, "not among the labels"),
        ([0, 1], ["0.1", "0.2"], {}, "real numbers"),
        ([0, 1], [1j, 2j], {}, "real numbers"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], {}, "predict_proba"),
        ([0, 1], [1, 2], {"sample_weight": [1, -1]}, "negative at position 1"),
        ([0, 1], [1, 2], {"sample_weight": [0, 0]}, "Every sample_weight is 0"),
    ],
)
def test_bad_input_is_named(metric, y, s, options, words):
    with pytest.raises(ValueError, match=words):
        metric(y, s, **options)


@pytest.mark.parametrize("predicted", [[0.2, 0.9], [-1, 1], ["0", "1"]])
def test_predictions_must_use_the_same_two_labels(predicted):
    with pytest.raises(ValueError, match="more than two labels"):
        fm.confusion_matrix([0, 1], predicted)


def test_the_metrics_load_nothing_heavy():
    code = "import sys, fmlearn; fmlearn.roc_auc([0, 1], [0, 1]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "numpy" in loaded.split()
    assert not {"matplotlib", "pandas", "scipy", "sklearn"} & set(loaded.split())


@pytest.mark.parametrize("values", [1, {0, 1}, iter([0, 1])])
def test_what_is_no_column_is_named(values):
    with pytest.raises(ValueError, match=f"y_pred .* of type {type(values).__name__}"):
        fm.confusion_matrix([0, 1], values)
