"""The one training loop, on accelerate, with its data and checkpoints."""
