"""How good a model is, out of fold and beside baselines."""
