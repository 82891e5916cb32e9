"""Transforms of statements about named people."""
