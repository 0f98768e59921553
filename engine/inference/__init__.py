"""ONNX sessions, the choice of device, tokens and batches."""
