"""The one path from pairs to new, checked rows."""
