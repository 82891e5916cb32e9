"""Batching, prediction, training, metrics and results on disk."""
