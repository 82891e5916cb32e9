"""Transforms that only `teach` uses. Their labels are looser than those of a test may be."""
