"""The grid of the paper's experiments."""
