"""Rewrites of a pair into new pairs, one module each."""
