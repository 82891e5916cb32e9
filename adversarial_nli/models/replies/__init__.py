"""Read yes or no from a language model's words."""
