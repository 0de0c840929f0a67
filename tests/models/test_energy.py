import numpy as np
import pytest

import fmlearn as fm
from fmlearn.models.energy import augment, energy_and_gradient, f_from_energy, smooth_delta, smooth_step

pytestmark = pytest.mark.filterwarnings("error")
Y = np.repeat([1, 0], [15, 35])
X = augment(np.random.default_rng(0).normal(Y[:, None], size=(50, 2)))
W = np.array([0.7, 0.3, -0.4])


@pytest.mark.parametrize("smoothing", ["logistic", "box"])
@pytest.mark.parametrize(
    ("beta", "width", "outside"), [(1, 1, (0, 0, 0)), (2, 3, (7, 2, 5)), (0.5, 0.4, (0, 3, 0))]
)
def test_the_gradient_matches_finite_differences(smoothing, beta, width, outside):
    def at(W):
        return energy_and_gradient(W, X, Y, beta, smoothing=smoothing, width=width, outside=outside)

    numeric = [(at(W + h)[0] - at(W - h)[0]) / 2e-6 for h in 1e-6 * np.eye(3)]
    assert np.abs(numeric).min() > 1e-3
    assert at(W)[1] == pytest.approx(numeric, rel=1e-5)


@pytest.mark.parametrize("smoothing", ["logistic", "box"])
def test_a_sharp_step_gives_the_f_of_all_the_counts(smoothing):
    E, _ = energy_and_gradient(W, X, Y, 2, smoothing=smoothing, width=1e-9, outside=(7, 2, 5))
    total = fm.confusion_matrix(Y, X @ W > 0) + fm.ConfusionMatrix(7, 2, 5, 0)
    assert f_from_energy(E, 2) == pytest.approx(total.fbeta(2))


@pytest.mark.parametrize("smoothing", ["logistic", "box"])
@pytest.mark.parametrize("intercept", [-500, -1e6])
def test_no_true_positive_is_infinite_energy_and_no_gradient(smoothing, intercept):
    E, gradient = energy_and_gradient(np.array([0, 0, intercept]), X, Y, smoothing=smoothing)
    assert np.isposinf(E) and gradient.tolist() == [0, 0, 0]


def test_the_logistic_delta_keeps_its_digits_in_both_tails():
    assert smooth_delta([-50, 50]) / np.exp(-50) == pytest.approx([1, 1])


def test_bad_smoothing():
    with pytest.raises(ValueError, match="'logistic' or 'box'"):
        smooth_step(0, "ramp")
    with pytest.raises(ValueError, match="width"):
        smooth_delta(0, width=0)
