"""Names, whose they are, and how a sentence ties two of them together."""
