"""Transforms that change the voice of a clause, or exchange its roles."""
