"""Data: the KEEL sets, gearbox recordings, simulations and files of predictions."""

from fmlearn.datasets.keel import keel_names, load_keel, read_keel

__all__ = [
    "keel_names",
    "load_keel",
    "read_keel",
]
