"""Data: the KEEL sets, gearbox recordings, simulations and files of predictions."""

from fmlearn.datasets.keel import keel_names, load_keel, read_keel
from fmlearn.datasets.predictions import read_predictions

__all__ = [
    "keel_names",
    "load_keel",
    "read_keel",
    "read_predictions",
]
