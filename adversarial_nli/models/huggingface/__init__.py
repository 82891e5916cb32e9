"""Checkpoints of transformers as checkers."""
