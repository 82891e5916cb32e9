"""Find, verify and read one upstream each."""
