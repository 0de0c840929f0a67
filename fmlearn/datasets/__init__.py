"""Data: the KEEL sets, gearbox recordings, simulations and files of predictions."""
