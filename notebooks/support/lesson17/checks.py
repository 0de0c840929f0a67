"""What the tests need for lesson 17. CONTRIBUTING.md explains each part."""

import numpy as np
import pywt
import sympy as sp

from tests.lessons.routes import route, scored, solved

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"severity": "0.0", "Noise": "0.7"}, "Band 6 holds"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "split": ("return (x[::2] + x[1::2]) / 2, (x[::2] - x[1::2]) / 2", "You divided by 2"),
    "shrink": ("return np.where(abs(details) > cut, details, 0)", "You keep the large details whole"),
}

#: Figures in the prose that are printed further off, or are the difference of two that are printed.
FROM_OUTPUTS = {
    "0.004": "0.041 - 0.037",
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "20% 10% 1.2 1.44": "the simulation's spreads, and a gain squared",
    "0.05": "read off the plot",
}

#: Strings from the lesson's cells that its figures show.
LABELS = [
    "as recorded",
    "naive Bayes",
    "published hybrid",
    "F perceptron",
    "default classifier",
    "always positive",
]


@route
def split():
    return lambda x: pywt.dwt(x, "haar"), lambda rng: (rng.normal(size=2 * rng.integers(1, 9)),)


@route
def shrink():
    return lambda d, cut: np.nan_to_num(pywt.threshold(d, cut, "soft")), lambda rng: (scored(rng)[1], 1.5)


@route
def which_band():
    """Record one second of teeth passing, and see where a wavelet packet puts the energy."""
    turns = np.arange(16_000) / 16_000 * 1800 / 60
    hum = np.sin(2 * np.pi * 46 * turns)
    bands = pywt.WaveletPacket(hum, "db20").get_level(3, "freq")
    return {
        "mesh_hz": np.abs(np.fft.rfft(hum)).argmax(),
        "band": 1 + np.argmax([b.data.var() for b in bands]),
    }


@route
def which_gear():
    """One second of meetings of teeth, with a knock whenever a damaged one takes part."""
    meeting = np.arange(20 * 30)
    small, large = meeting % 20 == 0, meeting % 50 == 0
    knocks = {"small": 1.0 * small, "large": 1.0 * large, "both": 1.0 * small + large}
    lines = {name: np.flatnonzero(np.abs(np.fft.rfft(k))[1:50] > 1) + 1 for name, k in knocks.items()}
    return [name for name, hz in lines.items() if list(hz) == [12, 24, 36, 48]]


@route
def cancel_the_load():
    x2, x6, h2, h6, g, w = sp.symbols("x2 x6 h2 h6 g w")
    score = x6 - w * x2
    return score.subs(w, solved(score.subs({x2: g**2 * h2, x6: g**2 * h6}), w))
