"""A classifier exported to ONNX, which runs without torch."""
