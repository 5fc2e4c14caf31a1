"""Wyscout's files, in the layout of its public data set (Pappalardo et al., 2019)."""
