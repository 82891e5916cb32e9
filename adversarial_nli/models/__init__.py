"""The networks, and the adapter that makes any of them a classifier of pairs."""
