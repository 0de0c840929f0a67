import numpy as np
import pytest
import pywt

from fmlearn.datasets import band_energies, denoise, envelope_spectrum, gear_features

T = np.arange(4096)
NOISE = np.random.default_rng(0).normal(size=(3, 4096))


@pytest.mark.parametrize("band", range(8))
def test_a_tone_lands_in_the_band_of_its_frequency(band):
    assert band_energies(np.sin(2 * np.pi * (band + 0.5) / 16 * T)).argmax() == band


@pytest.mark.parametrize("length", [64, 72, 512, 4096])
def test_bands_equal_those_of_pywavelets_and_add_up_to_the_mean_square(length):
    x = NOISE[0, :length]
    nodes = pywt.WaveletPacket(x, "db4", "periodization", maxlevel=3).get_level(3, "freq")
    assert band_energies(x) == pytest.approx([np.sum(node.data**2) / length for node in nodes])
    assert band_energies(x).sum() == pytest.approx(np.mean(x**2))


def test_denoising_keeps_a_slow_wave_and_a_large_spike():
    clean = np.sin(2 * np.pi * T / 256)
    clean[1000] += 20
    result = denoise(clean + 0.3 * NOISE[0])
    assert np.mean((result - clean) ** 2) < 0.3**2 / 5
    assert result[1000] > 15


def test_denoising_equals_the_soft_threshold_of_pywavelets():
    x = NOISE[0] ** 3
    smooth, *details = pywt.wavedec(x, "db4", "periodization", 3)
    cut = np.median(np.abs(details[-1])) / 0.6745 * np.sqrt(2 * np.log(4096))
    shrunk = [pywt.threshold(d, cut, "soft") for d in details]
    assert denoise(x) == pytest.approx(pywt.waverec([smooth, *shrunk], "db4", "periodization"))


def test_a_band_that_denoising_empties_is_exactly_zero():
    bounded = np.random.default_rng(1).uniform(-1, 1, 4096)
    assert band_energies(denoise(bounded))[4:].tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize(("period", "counted"), [(256, True), (64, True), (32, False)])
def test_the_envelope_finds_a_swing_and_the_feature_counts_only_slow_ones(period, counted):
    x = 7 + (1 + 0.4 * np.cos(2 * np.pi * T / period)) * np.cos(2 * np.pi * T / 4)
    frequency, amplitude = envelope_spectrum(x)
    assert amplitude == pytest.approx(0.4 * (frequency == 1 / period), abs=1e-9)
    assert gear_features(x)["envelope"][0] == pytest.approx(counted * 0.4**2 / 2, abs=1e-9)


def test_each_row_is_treated_alone_so_that_nothing_leaks_between_samples():
    rows = NOISE**3 * [[1], [10], [100]]
    together = gear_features(denoise(rows)).to_numpy()
    assert together == pytest.approx(np.vstack([gear_features(denoise(row.tolist())) for row in rows]))


def test_read_only_windows_silence_and_integers():
    windows = np.lib.stride_tricks.sliding_window_view(NOISE[0], 512)[::512]
    assert gear_features(denoise(windows)).shape == (8, 9)
    assert not gear_features(denoise(np.zeros(64))).to_numpy().any()
    assert band_energies(np.full(64, 30_000, dtype=np.int16))[0] == pytest.approx(9e8)


@pytest.mark.parametrize("function", [band_energies, denoise, envelope_spectrum, gear_features])
@pytest.mark.parametrize(
    ("signals", "cause"),
    [
        ([], "shape"),
        (np.ones((2, 2, 64)), "shape"),
        (np.ones(100), "multiple of 8"),
        (np.ones((512, 4)), "transpose"),
        (np.r_[np.ones(63), np.nan], "missing"),
    ],
)
def test_bad_signals_are_refused(function, signals, cause):
    with pytest.raises(ValueError, match=cause):
        function(signals)
