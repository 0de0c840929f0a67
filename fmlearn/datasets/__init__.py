"""Data: the KEEL sets, gearbox recordings, simulations and files of predictions."""

from fmlearn.datasets.gear_simulation import simulate_gears
from fmlearn.datasets.gearbox import load_gearbox
from fmlearn.datasets.keel import keel_names, load_keel, read_keel
from fmlearn.datasets.predictions import read_predictions
from fmlearn.datasets.vibration import band_energies, denoise, envelope_spectrum, gear_features

__all__ = [
    "band_energies",
    "denoise",
    "envelope_spectrum",
    "gear_features",
    "load_gearbox",
    "simulate_gears",
    "keel_names",
    "load_keel",
    "read_keel",
    "read_predictions",
]
