"""Rewrites of a pair into a new pair, one module each."""
