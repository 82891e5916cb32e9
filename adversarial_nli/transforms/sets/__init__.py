"""Transforms that make contrast sets: four rows that cannot be guessed."""
