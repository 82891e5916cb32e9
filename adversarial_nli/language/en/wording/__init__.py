"""The ways to word a claim that a sentence supports."""
