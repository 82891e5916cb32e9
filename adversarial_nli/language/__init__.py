"""Parses, roles, people, verb forms and word lists. The only package that loads spaCy."""
