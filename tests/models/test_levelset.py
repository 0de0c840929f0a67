import numpy as np
import pytest
from scipy.stats import norm

import fmlearn as fm
from fmlearn.models import level_set_flow, level_set_from_samples
from fmlearn.models.energy import smooth_delta, smooth_step

pytestmark = pytest.mark.filterwarnings("error")
F_POS, F_NEG = norm(2, 1).pdf, norm(0, 1).pdf
LINE = np.linspace(-5, 7, 601)


@pytest.mark.parametrize(
    ("A", "B", "beta", "boundary", "best_f", "posterior"),
    [
        (30, 100, 0.5, 1.8267, 0.7631, 0.6105),
        (30, 100, 1, 1.3238, 0.7287, 0.3644),
        (30, 100, 2, 0.7665, 0.7915, 0.1583),
        (10, 990, 1, 2.4705, 0.3211, 0.1606),
    ],
)
def test_two_gaussians_reach_the_known_optimum(A, B, beta, boundary, best_f, posterior):
    # Coarse in the tails, and fine enough for four decimals wherever these boundaries lie.
    x = np.r_[np.arange(-6, 0.5, 0.005), np.arange(0.5, 2.7, 1e-4), np.arange(2.705, 8, 0.005)]
    flow = level_set_flow(F_POS, F_NEG, A, B, x, beta=beta)
    assert flow.settled
    assert flow.boundary() == pytest.approx([boundary], abs=1.5e-4)
    assert flow.hard_f[-1] == pytest.approx(best_f, abs=1e-4)
    assert np.interp(flow.boundary(), x, flow.posterior) == pytest.approx([posterior], abs=1.5e-4)


@pytest.mark.parametrize("start", [LINE - 5, -LINE, 3 * np.sin(3 * LINE), -30, 30])
@pytest.mark.parametrize(("A", "B", "boundary"), [(30, 100, 1.3238), (10, 990, 2.4705)])
def test_any_start_ends_at_the_same_place_and_the_energy_only_falls(start, A, B, boundary):
    flow = level_set_flow(F_POS, F_NEG, A, B, LINE, start=start)
    assert flow.settled
    assert flow.boundary() == pytest.approx([boundary], abs=0.02)
    assert (np.diff(flow.E) <= 0).all()


def test_a_region_that_pauses_has_not_settled():
    flow = level_set_flow(F_POS, F_NEG, 30, 100, LINE, start=np.where(LINE > 3, 10, -10), max_iter=8)
    assert np.array_equal(flow.region(0), flow.region())
    assert not flow.settled and "not settled after 8 steps" in repr(flow)


def test_it_follows_small_plain_steps_in_u():
    flow = level_set_flow(F_POS, F_NEG, 30, 100, LINE, start=LINE - 3)
    u, f_pos, f_neg, dx = LINE - 3, F_POS(LINE), F_NEG(LINE), LINE[1] - LINE[0]
    for _ in range(500):
        tp, fp = 30 * dx * smooth_step(u) @ f_pos, 100 * dx * smooth_step(u) @ f_neg
        E = (30 - tp + fp) / tp
        u = u - flow.time[20] / 500 * smooth_delta(u) * (100 * f_neg - (1 + E) * 30 * f_pos) / tp
    moved = np.abs(u - flow.u[0]).max()
    assert moved > 1
    assert np.abs(flow.u[20] - u).max() < 0.05 * moved


@pytest.mark.parametrize("beta", [0.5, 1, 2])
def test_in_the_plane_the_region_is_the_posterior_above_the_threshold(beta):
    flow = level_set_flow(
        lambda a, b: norm.pdf(a, 1, 0.6) * norm.pdf(b, 0.5, 0.8),
        lambda a, b: norm.pdf(a, 0, 1.3) * norm.pdf(b, 0, 1.2),
        40,
        200,
        (np.linspace(-5, 5, 61), np.linspace(-4, 4, 51)),
        beta=beta,
        start=lambda a, b: 1 - np.hypot(a + 2, b + 1),
    )
    assert flow.settled and flow.u.shape[1:] == (51, 61)
    assert np.array_equal(flow.region(), flow.posterior >= flow.hard_f[-1] / (1 + beta**2))
    best = fm.best_threshold(  # each grid point as one weighted positive and one weighted negative
        np.repeat([1, 0], flow.posterior.size),
        np.tile(flow.posterior.ravel(), 2),
        lambda cm: cm.fbeta(beta),
        sample_weight=np.r_[40 * flow.f_pos.ravel(), 200 * flow.f_neg.ravel()],
    )
    assert flow.hard_f[-1] == pytest.approx(best.value)
    with pytest.raises(ValueError, match="contour"):
        flow.boundary()


def test_identical_densities_flag_everything_and_disjoint_ones_are_separated():
    assert level_set_flow(F_NEG, F_NEG, 30, 100, LINE).hard_f[-1] == pytest.approx(60 / 160)
    apart = level_set_flow(LINE > 3, LINE < 0, 30, 100, LINE, start=-LINE)
    assert apart.settled and apart.hard_f[-1] == pytest.approx(1)


def test_samples_come_near_their_densities_optimum():
    y = np.repeat(["fault", "ok"], [1500, 5000])
    X = np.random.default_rng(0).normal(size=(6500, 2)) + np.outer(y == "fault", [2, 0])
    line = level_set_from_samples(X[:, 0], y, pos_label="fault")
    assert line.boundary() == pytest.approx([1.3238], abs=0.1)
    plane = level_set_from_samples(X, y, pos_label="fault")
    middle = plane.region()[np.searchsorted(plane.axes[1], 0)]
    assert plane.settled and plane.axes[0][middle][0] == pytest.approx(1.3238, abs=0.2)


def test_one_positive_gets_a_region_around_it():
    flow = level_set_from_samples([0, 1, 2, 3, 9], [0, 0, 0, 0, 1])
    low, high = flow.boundary()
    assert 3 < low < 9 < high


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"A": 0}, "A must"),
        ({"beta": -1}, "beta must"),
        ({"grid": LINE[::-1]}, "rising"),
        ({"grid": np.meshgrid(LINE[:5], LINE[:5])}, "rising"),
        ({"f_pos": np.ones(5)}, "f_pos has shape"),
        ({"f_neg": LINE}, "f_neg is negative"),
        ({"f_pos": norm(500, 1).pdf}, "covers both"),
        ({"start": np.nan}, "start is missing"),
        ({"start": 1000}, "Scale it"),
    ],
)
def test_bad_densities_and_settings(change, message):
    with pytest.raises(ValueError, match=message):
        level_set_flow(**{"f_pos": F_POS, "f_neg": F_NEG, "A": 30, "B": 100, "grid": LINE} | change)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": np.eye(3)}, "3 features"),
        ({"X": [1, 1, 1]}, "constant"),
        ({"y": [1, 1, 1]}, "one class"),
        ({"y": [0, 1]}, "lengths differ"),
        ({"y": ["a", "b", "a"]}, "pos_label"),
        ({"bandwidth": 0}, "bandwidth"),
        ({"grid": (LINE, LINE)}, "one axis for each"),
    ],
)
def test_bad_samples(change, message):
    with pytest.raises(ValueError, match=message):
        level_set_from_samples(**{"X": [0, 1, 2], "y": [0, 0, 1]} | change)
