"""The simulated corpus on which the probabilities of `auto` are learned, and the fit of their weights."""
