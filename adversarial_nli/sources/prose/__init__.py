"""The model-written corpus of the `prose` configuration, and its finished rows."""
