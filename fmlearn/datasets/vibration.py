"""From a vibration signal to nine features. Each function takes one signal, or an array with one a row."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pywt
from numpy.typing import ArrayLike

_WAVELET, _LEVELS = "db4", 3
_EDGES = "periodization"  # the one way to treat a signal's ends that keeps its energy exactly
_SLOW = 0.02  # cycles a sample: the envelope feature counts everything slower


def denoise(signals: ArrayLike) -> np.ndarray:
    """Shrink each wavelet detail towards 0 by sigma * sqrt(2 ln N), about the most that noise alone reaches.

    N is the signal's length, and the noise level sigma is estimated from its finest details.

    >>> hiss = np.random.default_rng(0).normal(size=4096)
    >>> print(f"{hiss.var():.1f} {denoise(hiss).var():.1f}")
    1.0 0.1
    """
    x = _signals(signals)
    smooth, *details = pywt.wavedec(x, _WAVELET, _EDGES, _LEVELS)
    sigma = np.median(np.abs(details[-1]), axis=-1, keepdims=True) / 0.6745  # the median of |N(0, 1)|
    cut = sigma * np.sqrt(2 * np.log(x.shape[-1]))
    shrunk = [np.sign(d) * np.maximum(np.abs(d) - cut, 0) for d in details]
    return pywt.waverec([smooth, *shrunk], _WAVELET, _EDGES)


def band_energies(signals: ArrayLike) -> np.ndarray:
    """Share out a signal's mean square among the 8 bands of a 3-level wavelet packet, lowest band first.

    >>> tone = np.sqrt(2) * np.sin(2 * np.pi * np.arange(512) / 64)
    >>> band_energies(tone).round(2).tolist()
    [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    """
    x = _signals(signals)
    bands = [x]
    for _ in range(_LEVELS):
        halves = [pywt.dwt(band, _WAVELET, _EDGES) for band in bands]
        # Every second band is stored with its frequencies mirrored, so its "high" half is the lower one.
        bands = [half for k, pair in enumerate(halves) for half in (pair[::-1] if k % 2 else pair)]
    energies = np.stack([np.sum(band**2, axis=-1) for band in bands], axis=-1) / x.shape[-1]
    # A band that denoising emptied holds only rounding error, which standardising would blow up.
    return np.where(energies > 1e-20 * energies.sum(axis=-1, keepdims=True), energies, 0)


def envelope_spectrum(signals: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return frequencies, in cycles a sample, and how strongly the signal's loudness swings at each.

    >>> t = np.arange(1024)
    >>> swelling = (1 + 0.3 * np.cos(2 * np.pi * t / 128)) * np.cos(2 * np.pi * t / 4)
    >>> frequency, amplitude = envelope_spectrum(swelling)
    >>> print(f"{amplitude.max():.1f}, every {1 / frequency[amplitude.argmax()]:.0f} samples")
    0.3, every 128 samples
    """
    from scipy.signal import hilbert  # slow to import

    x = _signals(signals)
    envelope = np.abs(hilbert(x - x.mean(axis=-1, keepdims=True)))
    swing = envelope - envelope.mean(axis=-1, keepdims=True)
    return np.fft.rfftfreq(x.shape[-1]), 2 * np.abs(np.fft.rfft(swing)) / x.shape[-1]


def gear_features(signals: ArrayLike) -> pd.DataFrame:
    """Return a row for each signal: 8 band energies, and its envelope's energy below 0.02 cycles a sample.

    Nothing is denoised unless you ask, with ``gear_features(denoise(signals))``.

    >>> list(gear_features(np.ones((5, 512))))[-3:]
    ['band 7', 'band 8', 'envelope']
    """
    x = np.atleast_2d(_signals(signals))
    features = pd.DataFrame(band_energies(x), columns=[f"band {k + 1}" for k in range(2**_LEVELS)])
    frequency, amplitude = envelope_spectrum(x)
    features["envelope"] = np.sum(amplitude[:, frequency < _SLOW] ** 2, axis=1) / 2
    return features


def _signals(signals: ArrayLike) -> np.ndarray:
    x = np.array(signals, dtype=float)  # a copy, because PyWavelets refuses read-only arrays
    if x.ndim not in (1, 2) or x.size == 0:
        raise ValueError(f"Give one signal, or an array with one signal a row. This has shape {x.shape}.")
    if x.shape[-1] < 64 or x.shape[-1] % 8:
        raise ValueError(
            f"A signal is halved three times, so its length must be a multiple of 8, and 64 or more, but is "
            f"{x.shape[-1]}. Trim it, or if your signals are in columns, transpose them."
        )
    if not np.isfinite(x).all():
        raise ValueError("The signals hold missing or infinite values. Leave out the stretches that do.")
    return x
