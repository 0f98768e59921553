"""The summary model's networks in eager PyTorch, in place of their ONNX files."""

import onnx
import torch
from onnx.numpy_helper import to_array

from engine.summarizing.encoder import ENCODER_FILE
from onnx_models.training.summarizer.bert import Bert


class Eager:
    """Stands in for `engine.inference.session.Model`."""

    def __init__(self, module):
        self._module = module.eval()

    @torch.inference_mode()
    def run(self, feeds):
        outputs = self._module(**{name: torch.from_numpy(array) for name, array in feeds.items()})
        return [output.numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs])]


def widened_encoder(folder):
    graph = onnx.load_from_string((folder / ENCODER_FILE).read_bytes()).graph
    stored = {tensor.name: torch.tensor(to_array(tensor)) for tensor in graph.initializer}
    stored["pieces.weight"] = stored["pieces.weight"] * stored["pieces.scales"]
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            layer = node.output[0].rpartition("/")[0].strip("/").replace("/", ".")  # /layers.0/query/MatMul_output_0
            stored[f"{layer}.weight"] = (stored[node.input[0]] * stored[node.input[1]]).T
    bert = Bert(len(stored["pieces.weight"]))
    bert.load_state_dict({name: stored[name] for name in bert.state_dict()})
    return bert
