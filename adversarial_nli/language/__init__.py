"""What a sentence says. The only package that loads spaCy."""
