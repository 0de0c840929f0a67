"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np

from fmlearn.datasets.vibration import band_energies


def mesh_band(teeth, turns, rate):
    """Pass a second of the mesh tone through the wavelet packet."""
    tone = np.sin(2 * np.pi * teeth * turns * np.arange(rate) / rate)
    return np.argmax(band_energies(tone)) + 1


def damaged_gear(small, large, fast, lines):
    """Compare the lines with the spectrum of one impulse in each turn."""

    def comb(turns):
        impulses = np.arange(3600) % (3600 // turns) == 0
        return np.flatnonzero(np.abs(np.fft.rfft(impulses)) > 1)[1:].tolist()

    combs = {"small": comb(fast), "large": comb(fast * small // large)}
    combs["both"] = sorted({*combs["small"], *combs["large"]})
    return [name for name in combs if combs[name][:6] == lines] or ["neither"]
