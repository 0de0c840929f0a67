"""The report on scores that are probabilities."""

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit, logit
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression

import fmlearn as fm

RNG = np.random.default_rng(0)
X = RNG.normal(-1, 1.5, 4000)
Y = RNG.random(4000) < expit(X)


def calibration(y, p):
    return fm.report(y, p).to_dict()["calibration"]


@pytest.mark.parametrize(
    "p", [expit(X), expit(0.3 * X + 2), expit(6 * X - 3), expit(40 * X - 250)], ids=range(4)
)
def test_the_figures_equal_their_peers(p):
    found, x = calibration(Y, p), logit(p)
    constant = np.full(len(Y), Y.mean())
    expected = {
        "brier": sk.brier_score_loss(Y, p),
        "brier_constant": sk.brier_score_loss(Y, constant),
        "log_loss": -np.log(np.where(Y, p, 1 - p)).mean(),
        "log_loss_constant": sk.log_loss(Y, constant),
        "slope": LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10)
        .fit(x[:, None], Y)
        .coef_.item(),
        "intercept": brentq(lambda a: np.mean(expit(x + a) - Y), -999, 999),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-5)


def test_zero_and_one_fall_in_the_end_bins_and_bins_weigh_by_their_size():
    found = calibration([0, 0, 0, 1, 1], [0, 0, 0, 0.3, 1])
    assert [(b["start"], b["n"], b["observed"]) for b in found["bins"]] == [
        (0, 3, 0),
        (0.3, 1, 1),
        (0.9, 1, 1),
    ]
    assert found["binned_error"] == pytest.approx(0.7 / 5) and found["certain"] == 4


def test_equal_probabilities_make_one_bin():
    found = calibration([1, 0, 0, 0], [0.25] * 4)
    assert [(b["n"], b["predicted"], b["observed"]) for b in found["bins"]] == [(4, 0.25, 0.25)]
    assert (found["slope"], found["intercept"]) == (None, pytest.approx(0))


def test_small_probabilities_still_spread_over_the_bins():
    assert len(calibration(Y, expit(X) / 50)["bins"]) == 10


def test_only_probabilities_are_calibrated():
    assert "calibration" in fm.report(Y, expit(X), threshold=0.2).to_dict()
    assert not any("calibration" in fm.report(Y, scores).to_dict() for scores in (X, X > 0))


@pytest.mark.parametrize(
    "p, words",
    [
        (expit(X), ""),
        (expit(X + 1), "too high"),
        (expit(X - 1), "too low"),
        (expit(2 * X), "too extreme"),
        (expit(X / 2), "too conservative"),
        (0.3 + 0.1 * Y, "Where they average 0.30"),
        (expit(X) * (np.arange(4000) != Y.argmax()), "log loss is infinite"),
    ],
    ids=range(7),
)
def test_the_caution_says_how_they_are_off(p, words):
    text = "".join(c["text"] for c in fm.report(Y, p).to_dict()["cautions"] if c["lesson"] == "22")
    assert words in text and bool(text) == bool(words)
