"""A small seeded football league with planted truths. All that it writes is marked as simulated."""
