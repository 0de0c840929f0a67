"""A simulated accelerometer on a gearbox: mesh tones, modulation, the knocks of a damaged tooth, and noise."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

_RATE, _SAMPLES = 10_240, 4096  # samples a second, and in a recording: 0.4 s, or ten turns
_SHAFT, _TEETH = 25.0, 32  # turns a second, so teeth meet 800 times a second
_HARMONICS = (1.0, 0.5, 0.25)  # amplitudes at 1, 2 and 3 times the mesh frequency
_RESONANCE, _DAMPING = 3500.0, 0.03  # the casing rings at this many Hz, with this damping ratio


def simulate_gears(severity: ArrayLike, *, noise: float = 0.5, random_state: int | None = 0) -> np.ndarray:
    """Simulate 0.4 s of vibration, at 10,240 samples a second, for each ``severity``.

        x(t) = load * (modulation(t) * mesh(t) + severity * knock(t)) + noise * (white noise)

    The unit is the amplitude of the first mesh tone. A healthy gear has severity 0. Speed, load, tones and
    noise level differ a little from one recording to the next, in the same way for both classes.

    >>> simulate_gears(2.0).shape, simulate_gears([0, 0, 2.0]).shape
    ((4096,), (3, 4096))
    """
    severities = np.asarray(severity, dtype=float)
    for name, value in ("severity", severities), ("noise", np.asarray(noise, dtype=float)):
        if not np.all(np.isfinite(value) & (value >= 0)):
            raise ValueError(f"{name} is an amplitude, so it must be finite and 0 or more.")
    rng = np.random.default_rng(random_state)
    recordings = [_recording(value, noise, rng) for value in severities.flat]
    return np.reshape(recordings, (*severities.shape, _SAMPLES))


def _recording(severity: float, noise: float, rng: np.random.Generator) -> np.ndarray:
    t = np.arange(_SAMPLES) / _RATE
    shaft = _SHAFT * rng.uniform(0.99, 1.01)
    load = rng.lognormal(sigma=0.2)
    turns = shaft * t + rng.uniform()  # a whole number whenever the damaged tooth engages
    since = turns % 1 / shaft  # seconds since it last did

    mesh = np.zeros(_SAMPLES)
    for k, amplitude in enumerate(_HARMONICS, start=1):
        mesh += (
            amplitude * rng.lognormal(sigma=0.1) * np.cos(2 * np.pi * (k * _TEETH * turns + rng.uniform()))
        )

    # No gear is perfectly centred, so even a healthy one swells and fades once a turn. A damaged tooth adds
    # a short swell of its own, which lasts for about as long as that tooth is in contact.
    modulation = 1 + rng.uniform(0.05, 0.15) * np.cos(2 * np.pi * (turns + rng.uniform()))
    teeth_away = _TEETH * (turns - np.round(turns))
    modulation += 0.2 * severity * np.exp(-(teeth_away**2))

    omega = 2 * np.pi * _RESONANCE
    knock = np.exp(-_DAMPING * omega * since) * np.sin(omega * since)
    hiss = rng.lognormal(sigma=0.1) * rng.standard_normal(_SAMPLES)
    return load * (modulation * mesh + severity * knock) + noise * hiss
