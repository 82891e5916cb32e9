"""Saved results as a terminal table and a page."""
