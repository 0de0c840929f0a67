"""Columns that would give a confident wrong report are refused, and ordinary ones are not."""

import io

import numpy as np
import pandas as pd
import pytest

import fmlearn as fm
from fmlearn.datasets import read_predictions

Y = np.tile([1, 1, 1, 0, 0, 0], 10)
PREDICTED = np.tile([1, 1, 0, 0, 0, 1], 10)
CONFIDENCE = np.tile([0.9, 0.7, 0.6, 0.95, 0.8, 0.55], 10)

RNG = np.random.default_rng(0)
TRUTH = (RNG.random(400) < 0.3).astype(int)
Z = RNG.normal(1.5 * TRUTH - 0.75)
P = 1 / (1 + np.exp(0.85 - 1.5 * Z))


def file(**columns):
    return io.BytesIO(pd.DataFrame(columns).to_csv(index=False).encode())


def rating(low, high):
    return np.clip(np.round((low + high) / 2 + Z * (high - low) / 5), low, high).astype(int)


def test_the_probability_of_the_predicted_class_becomes_the_positive_classs():
    said = {"predicted": PREDICTED, "predicted_probability": CONFIDENCE}
    found = fm.report(Y, **said, versus=CONFIDENCE, versus_predicted=PREDICTED == 1).to_dict()
    assert found["auc"] == found["versus"]["auc"]["theirs"] == pytest.approx(8 / 9)
    assert found["confusion_matrix"] == {"tp": 20, "fn": 10, "fp": 10, "tn": 20}

    words = np.array(["No", "Yes"])
    table = file(y=words[Y], a=np.char.lower(words[PREDICTED]), p=CONFIDENCE, b=words[Y], q=CONFIDENCE)
    options = {"predicted": "a", "predicted_probability": "p", "versus": "q", "versus_predicted": "b"}
    data = read_predictions(table, "y", positive="No", **options)
    assert data.to_frame()[:3].to_dict("list") == {
        "y": ["Yes"] * 3,
        "P(No)": [0.1, 0.3, 0.6],
        "rival's P(No)": [0.1, 0.3, 0.4],
    }


def test_as_a_plain_score_it_is_refused():
    with pytest.raises(ValueError, match="Use predicted= and predicted_probability= in place of scores="):
        fm.report(Y, CONFIDENCE)
    with pytest.raises(ValueError, match="The rival's scores .* versus_predicted="):
        fm.report(TRUTH, P, versus=np.maximum(P, 1 - P))
    assert fm.report(Y, CONFIDENCE, codes="keep").to_dict()["auc"] == pytest.approx(4 / 9)


def test_a_file_shows_it_even_when_the_model_has_a_threshold_of_its_own():
    said = P >= 0.3
    columns = {"label": TRUTH, "guess": said, "score": np.where(said, P, 1 - P)}
    with pytest.raises(ValueError, match="Use predicted='guess' and predicted_probability="):
        read_predictions(file(**columns))
    data = read_predictions(file(**columns), predicted="guess", predicted_probability="score")
    assert data.scores == pytest.approx(P) and "not what a threshold of 0.5 gives" in data.notes[-1]


@pytest.mark.parametrize(
    "predicted, probability, message",
    [
        (P >= 0.5, P, "one class's probability"),
        (P >= 0.5, 1 - P, "one class's probability"),
        (P >= 0.5, 100 * np.maximum(P, 1 - P), "outside 0 to 1"),
        (np.where(P >= 0.5, "LABEL_1", "LABEL_0"), np.maximum(P, 1 - P), "Spell the two classes alike"),
    ],
)
def test_what_is_not_that_probability_is_refused_in_its_place(predicted, probability, message):
    with pytest.raises(ValueError, match=message):
        fm.report(TRUTH, predicted=predicted, predicted_probability=probability)


@pytest.mark.parametrize("y, said, score", [(Y, PREDICTED, CONFIDENCE), (TRUTH, 1 * (P >= 0.5), P)])
def test_a_prediction_called_label_is_not_taken_for_the_truth(y, said, score):
    with pytest.raises(ValueError, match="Which column is the truth, 'Label' or 'Purchase'"):
        read_predictions(file(Purchase=y, Label=said, Score=score))


@pytest.mark.parametrize(
    "scores, code",
    [(rating(1, 9), -1), (rating(0, 10), -1), (rating(1, 5), 99), (rating(0, 100), -99), (Z, -999)]
    + [(P, code) for code in (-999, -1, 2, 1e20)],
)
def test_a_failure_code_is_refused_dropped_or_kept(scores, code):
    failed = np.isin(np.arange(400), [3, 10])
    coded = np.where(failed, code, scores)
    with pytest.raises(ValueError, match=f"scores hold {code} in lines 5 and 12".replace("+", ".")):
        read_predictions(file(label=TRUTH, score=coded))
    with pytest.raises(ValueError, match="rival's scores hold .* at positions 3 and 10 .*codes='drop'"):
        fm.report(TRUTH, P, versus=coded)
    data = read_predictions(file(label=TRUTH, score=P, old=coded), versus="old", codes="drop")
    assert data.scores.tolist() == P[~failed].tolist() and data.versus.tolist() == scores[~failed].tolist()
    assert read_predictions(file(label=TRUTH, score=coded), codes="keep").scores[3] == code


def test_two_codes_are_found_together_but_a_scale_with_no_zero_is_ordinary():
    with pytest.raises(ValueError, match="hold -2 and -1 at positions 0 and 1"):
        fm.report(TRUTH, np.append([-1, -2], rating(1, 5)[2:]))
    assert fm.report(TRUTH, np.array([-2, -1, 1, 2])[rating(0, 3)]).to_dict()["n"] == 400


def test_dropping_rows_gives_the_report_on_the_others():
    failed = np.arange(400) < 8
    columns = {"groups": np.arange(400) // 4, "by": np.where(failed, "gone", "here"), "sample_weight": 1 + P}
    found = fm.report(TRUTH, np.where(failed, -1, P), codes="drop", **columns).to_dict()
    clean = fm.report(TRUTH[8:], P[8:], **{name: column[8:] for name, column in columns.items()}).to_dict()
    assert found | {"notes": []} == clean and found["notes"][0].startswith(
        "8 rows left out for a failure code"
    )


@pytest.mark.parametrize(
    "scores",
    [Z, Z.round(1), (3 * Z).round(), np.sign(Z), P.round(1), 0.8 + 0.04 * Z, 1000 * P, np.exp(3 * Z)]
    + [rating(*ends) for ends in [(-1, 1), (-2, 2), (-3, 3), (1, 5), (1, 9), (0, 99), (0, 999)]],
)
def test_an_ordinary_score_is_not_refused(scores):
    others = {"id": np.arange(400), "sex": 1 * (Z > 0.3), "fold": np.arange(400) % 10, "age": rating(20, 80)}
    others["days_overdue"] = 90 * TRUTH + np.arange(400) ** 2 % 89  # the label was made from it
    assert read_predictions(file(label=TRUTH, score=scores, **others)).scores.tolist() == scores.tolist()


@pytest.mark.parametrize("name", ["patient_id", "Unnamed: 0"])
@pytest.mark.parametrize(
    "cases", [np.tile(np.arange(400), 5), np.repeat(np.arange(400), 5), np.arange(2000) ** 2 % 397]
)
def test_repeated_cases_need_a_group_or_the_users_word(name, cases):
    columns = {name: cases, "label": TRUTH[cases], "score": Z[cases] + np.arange(2000) / 1e4}
    with pytest.raises(ValueError, match=f"column '{name}'.*group='{name}'.*independent=True"):
        read_predictions(file(**columns))
    assert read_predictions(file(**columns), independent=True).groups is None
    assert len(set(read_predictions(file(**columns), group=name).groups)) == len(set(cases))


def test_an_identifier_that_repeats_needs_no_help_from_the_labels():
    with pytest.raises(ValueError, match="'PatientID' comes about 4 times"):
        read_predictions(file(label=TRUTH, score=P, PatientID=np.arange(400) // 4))


def test_arrays_show_repeats_by_their_index_or_by_exact_copies():
    once = pd.DataFrame({"y": TRUTH, "s": P})
    twice = pd.concat([once, once.assign(s=P**2)])
    with pytest.raises(ValueError, match="index comes about 2 times.*groups=.*independent=True"):
        fm.report(twice.y, twice.s)
    with pytest.raises(ValueError, match="Each score comes 3 times"):
        fm.report(np.tile(TRUTH, 3), np.tile(P, 3))
    assert fm.report(np.tile(TRUTH, 3), np.tile(P, 3), independent=True).to_dict()["n"] == 1200
    folds = pd.concat([once[:200], once[200:].reset_index(drop=True)])  # each numbered from 0
    assert fm.report(folds.y, folds.s).to_dict()["n"] == 400


@pytest.mark.parametrize("y, positive", [([1, 1, 0, 0], 0), ([1, 1, 2, 2], 1), ([True, False], False)])
def test_labels_that_would_be_read_backwards_are_refused_as_scores(y, positive):
    with pytest.raises(ValueError, match="read backwards. Use predicted="):
        fm.report(y, y, pos_label=positive)
    with pytest.raises(ValueError, match="rival's scores .* read backwards"):
        read_predictions(file(label=y, score=P[: len(y)], old=y), positive=positive, versus="old")


@pytest.mark.parametrize(
    "truth, said",
    [
        ([["a", "b"], ["a"]], [["b", "a"], ["a"]]),
        (["a;b", "c"], ["b;a", "c"]),
        (["a|b", "a", "b"], ["a", "a", "b"]),
        (list(np.eye(3, dtype=int)), list(np.eye(3, dtype=int))),
    ],
)
def test_lists_of_tags_are_named_as_multi_label_data(truth, said):
    table = pd.DataFrame({"label": truth, "p": said})
    jsonl = io.BytesIO(table.to_json(orient="records", lines=True).encode())
    for attempt in (
        lambda: fm.report(truth, predicted=said),
        lambda: fm.report(table.label, predicted=table.p),
        lambda: read_predictions(file(label=truth, p=said), predicted="p"),
        lambda: read_predictions(jsonl, predicted="p", format="jsonl"),
    ):
        with pytest.raises(ValueError, match="multi-label data.*scikit-learn.*lesson 20"):
            attempt()


def test_a_class_may_have_a_comma_or_brackets_in_its_name():
    for y in ["[0,10]", "(10,20]", "(20,30]"], ["Sports, outdoors", "Sports", "Books"]:
        assert fm.report(y, predicted=y).to_dict()["n"] == 3


def test_scores_in_lists():
    for scores in [[0.9], [0.2]], pd.Series([[0.9], [0.2]]), pd.Series([[0.9], [0.2]]).to_numpy():
        assert fm.report([1, 0], scores).to_dict()["auc"] == 1
    with pytest.raises(ValueError, match="Which place is the positive class's"):
        fm.report([1, 0], pd.Series([[0.1, 0.9], [0.8, 0.2]]))
    with pytest.raises(ValueError, match="per-class probabilities; scikit-learn"):
        fm.report([0, 1, 2], np.eye(3))


def test_true_has_two_meanings_in_a_file_when_the_positive_label_is_0():
    said = [True, True, False]
    with pytest.raises(ValueError, match="'p' holds true and false.*two possible meanings"):
        read_predictions(file(label=[0, 0, 1], p=said), predicted="p", positive=0)
    with pytest.raises(ValueError, match="'old' holds true and false"):
        read_predictions(
            file(label=[0, 0, 1], p=[0, 0, 1], old=said), predicted="p", versus="old", positive=0
        )
    data = read_predictions(file(label=[False, False, True], p=said), predicted="p", positive=False)
    assert data.predicted.tolist() == ["True", "True", "False"]


def test_a_column_named_as_a_prediction_is_not_offered_as_the_truth():
    with pytest.raises(ValueError, match="predicted_probability="):
        read_predictions(file(label=Y, prediction_label=PREDICTED, score=CONFIDENCE))
