import pickle
import subprocess
import sys
import warnings
from ast import literal_eval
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


@pytest.mark.parametrize("form", [list, np.array, pd.Series, lambda v: np.array(v, dtype=object)])
@pytest.mark.parametrize(
    ("positive", "negative"), [("fault", "ok"), (2, 1), (1, 2), (1, -1), (-1, 1), (0, 2)]
)
def test_true_means_flagged(form, positive, negative):
    y, flags, options = [positive, negative], form([True, False]), {"pos_label": positive}
    assert fm.confusion_matrix(y, flags, **options) == fm.ConfusionMatrix(1, 0, 0, 1)
    assert fm.confusion_matrix(y, form([True, True]), **options) == fm.ConfusionMatrix(1, 0, 1, 0)
    assert fm.mcnemar_test(y, flags, y[::-1], **options).difference == 1
    assert fm.interval(y, y[::-1], "recall", versus=flags, **options).value == -1
    assert fm.bootstrap_interval(y, flags, "f1", **options).value == 1


def test_flags_do_not_choose_the_positive_class():
    with pytest.raises(ValueError, match="'fault', 'ok'.*pos_label"):
        fm.confusion_matrix(["fault", "ok"], [True, False])


def test_true_may_mean_label_1():
    y, flags = [0, 0, 0, 1, 1], np.array([0.9, 0.8, 0.7, 0.2, 0.1]) >= 0.5
    with pytest.raises(ValueError, match=r"astype\(int\).*np.where\(predictions, 0, 1\)"):
        fm.confusion_matrix(y, flags, pos_label=0)
    with warnings.catch_warnings(action="error"):
        assert fm.confusion_matrix(y, flags.astype(int), pos_label=0).tp == 0
        assert fm.confusion_matrix(y, np.where(flags, 0, 1), pos_label=0).tp == 3
        assert fm.confusion_matrix(flags, flags, pos_label=False).tp == 2


def test_the_same_index_in_another_order():
    y, s = pd.Series([1, 1, 0, 0], list("abcd")), pd.Series([0.1, 0.2, 0.8, 0.9], list("dcba"))
    with pytest.raises(ValueError, match=r"scores.reindex\(y_true.index\).*scores.to_numpy"):
        fm.roc_auc(y, s)
    with pytest.raises(ValueError, match="y_true and sample_weight"):
        fm.confusion_matrix(y, y, sample_weight=s.to_frame())
    with pytest.raises(ValueError, match="values and groups"):
        fm.interval(y.tolist(), y, "f1", groups=s)
    with warnings.catch_warnings(action="error"):
        assert fm.roc_auc(y, s.reindex(y.index)) == 1
        for unrelated in range(4), list("dcbe"), pd.MultiIndex.from_product([[0, 1], [0, 1]]):
            assert fm.roc_auc(y, s.set_axis(unrelated)) == fm.roc_auc(y.set_axis(unrelated), s) == 0


def test_three_classes_are_sent_to_the_report():
    with pytest.raises(ValueError, match="spelling.*fm.report.*lesson 20"):
        fm.confusion_matrix([0, 1, 2], [0, 1, 2])


@pytest.mark.parametrize(
    "labels",
    [
        *(pd.array([1, None, 0], dtype) for dtype in ("Int64", "Float64", "boolean", "string", "category")),
        *(np.array(["a", na, "b"], np.dtypes.StringDType(na_object=na)) for na in (np.nan, None, pd.NA)),
        np.array(["2020-01-01", "NaT", "2020-01-02"], "datetime64[D]"),
        [b"a", np.nan, b"b"],
    ],
)
def test_missing_labels_in_any_array(labels):
    with pytest.raises(ValueError, match="y_true has 1 missing.*position 1"):
        fm.confusion_matrix(labels, labels, pos_label=labels[0])


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "int64"])
def test_a_printed_threshold_can_be_typed_back(dtype):
    rng = np.random.default_rng(0)
    close = [0.7 + rng.integers(9, size=9) * 10.0**-digits for digits in range(1, 17)]
    for s in [[0.9, 2 / 3, 0.1], *close, *rng.normal(size=(20, 9))]:
        s = (np.array(s) * (2**60 if dtype == "int64" else 1)).astype(dtype)
        y = np.arange(len(s)) < 2
        best, curve = fm.best_threshold(y, s), fm.pr_curve(y, s)
        printed = [line.split()[0] for line in repr(curve).splitlines()[1:]]
        printed.append(repr(best).split("=")[1].split(",")[0])
        for text, exact in zip(printed, [*curve.thresholds, best.threshold], strict=True):
            assert ((s >= literal_eval(text)) == (s >= exact)).all()


@pytest.mark.parametrize("weights", [[50, 50, 1, 3], [0.5, 0.5, 1, 1]])
def test_weights_are_not_rows(weights):
    y, p = [1, 1, 0, 0], [1, 1, 1, 0]
    cm = fm.confusion_matrix(y, p, sample_weight=weights)
    for weighted in cm, sum([cm, cm]), fm.confusion_matrix(y, p) + cm, pickle.loads(pickle.dumps(cm)):
        with pytest.raises(ValueError, match="sample_weight"):
            fm.bootstrap_interval(weighted, metric="precision")
    with pytest.raises(ValueError, match="sample_weight"):
        fm.bootstrap_interval(fm.best_threshold(y, p, sample_weight=weights).matrix)
    with pytest.raises(ValueError, match="sample_weight"):
        fm.wilson_interval(cm.tp, cm.tp + cm.fp)


def test_counts_of_rows_may_be_floats_or_have_weights_of_1():
    plain = fm.bootstrap_interval(fm.ConfusionMatrix(1, 1, 1, 0))
    assert fm.bootstrap_interval(fm.ConfusionMatrix(1.0, 1.0, 1.0, 0.0)) == plain
    assert (
        fm.bootstrap_interval(fm.confusion_matrix([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[1, 1, 1, 0]))
        == plain
    )
