"""Trains and exports the document matcher: `python -m onnx_models.training.matcher DATA OUT`."""
