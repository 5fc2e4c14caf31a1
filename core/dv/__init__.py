"""Decision Value: what an on-ball action is worth, given where everyone stands."""
