"""Names, whose they are, and what a text says of people."""
