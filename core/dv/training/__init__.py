"""Fitting the networks. `critic` and `vaep` need the `train` extra."""
