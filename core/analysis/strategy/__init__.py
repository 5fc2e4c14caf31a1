"""From recovered weights to what the strategy page says."""
