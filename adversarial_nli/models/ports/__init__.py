"""The paper's systems, as networks that transformers can save and load."""
