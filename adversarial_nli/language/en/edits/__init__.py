"""Carry out each edit, and check that it changes what a sentence says."""
