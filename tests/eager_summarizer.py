"""The summary model's networks in eager PyTorch, in place of their ONNX files."""

import torch


class Eager:
    """Stands in for `engine.inference.session.Model`."""

    def __init__(self, module):
        self._module = module.eval()

    @torch.inference_mode()
    def run(self, feeds):
        outputs = self._module(**{name: torch.from_numpy(array) for name, array in feeds.items()})
        return [output.numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs])]
