"""What a sentence asserts, and other ways to say it, for sentences of any length."""
