"""Teach a model word order in one step, and show what that changed."""
