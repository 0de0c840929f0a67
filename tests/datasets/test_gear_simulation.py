import numpy as np
import pytest

from fmlearn.datasets import band_energies, envelope_spectrum, simulate_gears

HERTZ = np.fft.rfftfreq(4096, 1 / 10_240)


def test_the_seed_fixes_the_recordings():
    first = simulate_gears([0, 1], random_state=3)
    assert np.array_equal(first, simulate_gears([0, 1], random_state=3))
    assert np.array_equal(first[0], simulate_gears(0, random_state=3))
    assert not np.allclose(first, simulate_gears([0, 1], random_state=4))


@pytest.mark.parametrize("harmonic", [800, 1600, 2400])
def test_a_healthy_gear_hums_at_the_mesh_harmonics(harmonic):
    spectrum = np.abs(np.fft.rfft(simulate_gears(0)))
    near = np.abs(HERTZ - harmonic) < 400
    assert HERTZ[near][spectrum[near].argmax()] == pytest.approx(harmonic, rel=0.012)


def test_the_fault_is_a_knock_once_a_turn_at_the_resonance():
    fault = simulate_gears(2) - simulate_gears(0)  # the same seed, so all else cancels
    assert band_energies(fault).argmax() == 3500 // 640
    _, amplitude = envelope_spectrum(fault)
    assert HERTZ[amplitude.argmax()] == 25
    assert np.mean(np.abs(fault) > 0.05 * np.abs(fault).max()) < 0.15


def test_noise_has_the_level_asked_for():
    hiss = simulate_gears(np.zeros(40), noise=0.8) - simulate_gears(np.zeros(40), noise=0)
    assert hiss.std() == pytest.approx(0.8, rel=0.06)


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf])
def test_impossible_amplitudes_are_refused(bad):
    with pytest.raises(ValueError, match="severity"):
        simulate_gears([0, bad])
    with pytest.raises(ValueError, match="noise"):
        simulate_gears(0, noise=bad)
