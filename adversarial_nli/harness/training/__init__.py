"""The one training loop, on accelerate."""
