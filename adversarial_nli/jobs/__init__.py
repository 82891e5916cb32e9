"""The public verbs, each joining data, models and reports."""
