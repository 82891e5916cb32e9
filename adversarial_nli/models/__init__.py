"""The `Checker` protocol, and each way to meet it."""
