"""Figures for lesson 17, diagnosing a simulated gear."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from fmlearn.datasets import band_energies, envelope_spectrum, simulate_gears
from fmlearn.language import tr
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREY, NEGATIVE, PALE, POSITIVE, SERIES, _when_narrow, styled, subplots

_RATE = 10_240
_MS = 1000 * np.arange(4096) / _RATE
_HERTZ = np.fft.rfftfreq(4096, 1 / _RATE)
_SLOW = _HERTZ < 0.02 * _RATE
_BANDS = np.arange(1, 9)


@styled
def denoising(fault: np.ndarray, recorded: np.ndarray, denoised: np.ndarray) -> Picture:
    """What the fault adds, the recording that hides it, and the recording denoised."""
    title = tr("Mesh tones and noise hide one impulse in each turn (simulated)")
    figure, axes = subplots(title, 3, 1, height=5, sharex=True, sharey=True)
    panels = [
        (fault, tr("What the damaged tooth adds (only a simulation can show this)")),
        (recorded, tr("What the sensor records")),
        (denoised, tr("The recording after denoising (our figure 1)")),
    ]
    for ax, (signal, label) in zip(axes, panels, strict=True):
        ax.plot(_MS, signal, color=POSITIVE, lw=0.5)
        ax.set(title=label, ylabel=tr("acceleration"))
    axes[-1].set(xlabel=tr("time (milliseconds)"), xlim=(0, 400))
    return Picture(
        figure,
        tr(
            "Three traces of 400 milliseconds. The first is flat but for ten evenly spaced spikes. In "
            "the second they barely rise out of a thick band of vibration. In the third both are smaller."
        ),
    )


@styled
def bands(healthy: np.ndarray, faulty: np.ndarray) -> Picture:
    """The spectrum of the faulty gear, and the eight band energies of both."""
    figure, (left, right) = subplots(
        tr("The mesh tones fill the low bands, and the fault shows in band 6"), 1, 2
    )
    for k in range(8):
        left.axvspan(640 * k, 640 * (k + 1), color=PALE, alpha=0.6 * (k % 2), lw=0)
        left.text(640 * k + 320, 1.5, str(k + 1), ha="center", color=GREY)
    left.semilogy(_HERTZ, 2 * np.abs(np.fft.rfft(faulty)) / len(faulty), color=POSITIVE, lw=0.5)
    left.set(
        xlabel=tr("frequency (Hz)"), ylabel=tr("amplitude (log scale)"), xlim=(0, 5120), ylim=(0.005, 2.5)
    )
    left.set_title(tr("Spectrum of the faulty gear, and the bands"))
    right.bar(_BANDS - 0.2, band_energies(healthy), 0.4, color=NEGATIVE, label=tr("healthy"))
    right.bar(
        _BANDS + 0.2, band_energies(faulty), 0.4, color=POSITIVE, hatch="//", ec="white", label=tr("faulty")
    )
    right.set(xlabel=tr("band"), ylabel=tr("energy"), xticks=_BANDS, title=tr("Band energies (our figure 2)"))
    right.legend()
    return Picture(
        figure,
        tr(
            "A spectrum with three tall lines at 800, 1,600 and 2,400 Hz and a low hump near 3,500 Hz. "
            "Then eight pairs of bars: band 2 is by far the tallest, and the two gears differ most in "
            "band 6."
        ),
    )


def _envelope_axes(ax: Axes, top: float) -> None:
    ax.set(xlabel=tr("frequency (Hz)"), ylabel=tr("amplitude"), xlim=(0, 205), ylim=(0, top))


@styled
def envelopes(healthy: np.ndarray, faulty: np.ndarray) -> Picture:
    """The envelope spectra of two gears, on one scale."""
    title = tr("In the envelope spectrum, the impulses become a comb of lines 25 Hz apart")
    figure, axes = subplots(title, 1, 2, height=3, sharey=True)
    spectra = envelope_spectrum([healthy, faulty])[1][:, _SLOW]
    labels = [tr("Healthy gear"), tr("Faulty gear (our figure 3)")]
    for ax, spectrum, colour, label in zip(axes, spectra, [NEGATIVE, POSITIVE], labels, strict=True):
        ax.plot(_HERTZ[_SLOW], spectrum, color=colour, lw=1.2)
        _envelope_axes(ax, 1.1 * spectra.max())
        ax.set(title=label, xticks=range(0, 201, 25))
    return Picture(
        figure,
        tr(
            "Two envelope spectra from 0 to 200 Hz. The healthy gear has one line, at 25 Hz, over a low "
            "floor. The faulty gear has a line at every multiple of 25 Hz."
        ),
    )


@styled
def explore_fault() -> Explorer:
    """Change the fault and the noise, and watch the signal, the upper bands and the envelope spectrum."""
    title = tr("The features can show a fault that the eye cannot find in the signal")
    figure, (wave, energy, comb) = subplots(title, 1, 3, height=3.1, width_ratios=[1.2, 1, 1.2])
    shown = _MS < 80
    wave.set(
        xlabel=tr("time (milliseconds)"),
        ylabel=tr("acceleration"),
        xlim=(0, 80),
        ylim=(-6, 6),
        title=tr("Two turns"),
    )
    energy.set(xlabel=tr("band"), ylabel=tr("energy"), xlim=(3.5, 8.5), ylim=(0, 0.2), xticks=_BANDS[3:])
    energy.set_title(tr("Upper bands"))
    energy.plot([], [], label=tr("this gear"), **DOTS["positive"])
    energy.plot([], [], label=tr("if healthy"), **DOTS["negative"])
    key = energy.legend(loc="upper center", ncols=2, columnspacing=0.2, handletextpad=0, borderaxespad=0)
    _when_narrow(key, loc="lower right", bbox_to_anchor=(1, 1))
    _when_narrow(wave, inches=0.8)
    _envelope_axes(comb, 0.3)
    _when_narrow(comb, inches=1)
    comb.set_title(tr("Envelope spectrum"))

    def draw(severity: float, noise: float) -> str:
        gear, twin = simulate_gears(severity, noise=noise), simulate_gears(0, noise=noise)
        wave.plot(_MS[shown], gear[shown], color=POSITIVE, lw=0.5)
        healthy, own = band_energies([twin, gear])
        for energies, name in (healthy, "negative"), (own, "positive"):
            energy.plot(_BANDS[3:], energies[3:], **DOTS[name] | {"ls": "-", "lw": 1})
        comb.plot(_HERTZ[_SLOW], envelope_spectrum(gear)[1][_SLOW], color=POSITIVE, lw=1.2)
        return tr(
            "Band 6 holds {own:.3f}, and would hold {healthy:.3f} if the gear were healthy.",
            own=own[5],
            healthy=healthy[5],
        )

    return Explorer(
        figure,
        tr(
            "Three views of one simulated gear: a noisy signal, its upper band energies with band 6 "
            "raised above that of a healthy twin, and its envelope spectrum with lines at multiples of "
            "25 Hz."
        ),
        draw,
        severity=Slider(tr("Fault severity"), np.linspace(0, 4, 41), start=2, text="{:.1f}"),
        noise=Slider(tr("Noise"), np.linspace(0, 0.8, 9), start=0.5, text="{:.1f}"),
    )


@styled
def dependence(X: pd.DataFrame, y: np.ndarray) -> Picture:
    """Two bands that load and noise move together, and that the fault pulls apart."""
    figure, ax = subplots(tr("In a faulty gear, band 6 is high compared with band 5"), width=6.4, height=3.8)
    for label, name, kind in (0, tr("healthy"), "negative"), (1, tr("faulty"), "positive"):
        ax.plot(X["band 5"][y == label], X["band 6"][y == label], label=name, **DOTS[kind])
    ax.set(xlabel=tr("energy in band 5"), ylabel=tr("energy in band 6"))
    ax.legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "A scatter of simulated gears. Healthy ones form a narrow rising streak, and faulty ones lie "
            "above it. The weakest faults lie inside the streak, and a sloping line would part the rest "
            "better than a level one."
        ),
    )


@styled
def f_against_beta(tables: dict[str, pd.DataFrame]) -> Picture:
    """A panel for each table, whose rows are values of beta and whose columns are classifiers."""
    title = tr("The published hybrid stays near naive Bayes at every β (our figure 4)")
    figure, (axes,) = subplots(title, 1, len(tables), height=3.7, sharey=True, squeeze=False)
    for ax, (label, table) in zip(axes, tables.items(), strict=True):
        for name, line in zip(table, SERIES, strict=False):
            ax.plot(np.log2(table.index), table[name], marker=".", label=tr(str(name)), **line)
        ax.set_xticks(np.log2(table.index), [f"{beta:g}" for beta in table.index])
        ax.set(xlabel=tr("β (log scale)"), title=tr(label), ylim=(0.2, 1))
        ax.grid(axis="y")
    axes[0].set_ylabel(tr(r"test $F_\beta$, mean of five runs"))
    figure.legend(
        *axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, columnspacing=1.2
    )
    return Picture(
        figure,
        tr(
            "F-beta against beta for four classifiers and a baseline that always predicts positive. The "
            "published hybrid lies a little above naive Bayes, and the other two are above both. "
            "The baseline catches up at beta 4."
        ),
    )
