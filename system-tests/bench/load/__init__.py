"""Many clients at once, on one event loop, at little cost to the cores that they share with what they measure."""
