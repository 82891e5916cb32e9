"""Noun phrases that can be moved, and signs that the parser got one wrong."""
