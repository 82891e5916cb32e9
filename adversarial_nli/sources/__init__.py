"""Find, verify and read the upstream corpora."""
