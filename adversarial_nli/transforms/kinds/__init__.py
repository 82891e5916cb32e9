"""The kinds of contrast set, one module each. `registry.py` lists them."""
