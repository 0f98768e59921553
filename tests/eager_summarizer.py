"""The summary model's networks in eager PyTorch, in place of their ONNX files."""

import onnx
import torch
from onnx.numpy_helper import to_array

from engine.summarizing.encoder import ENCODER_FILE
from engine.summarizing.record_model import GENRE_FILE, PROBLEMS_FILE, STATEMENTS_FILE, RecordModel
from onnx_models.training.records.network import GenreNetwork, StatementNetwork
from onnx_models.training.records.problems import ProblemNetwork
from onnx_models.training.summarizer.bert import Bert
from onnx_models.training.summarizer.export import load_weights
from onnx_models.training.summarizer.network import WIDTH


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


def eager_records(folder, bert_width=768, width=WIDTH):
    model, network, genres = RecordModel(folder), StatementNetwork(bert_width, width), GenreNetwork(bert_width)
    load_weights(network, folder / STATEMENTS_FILE, strict=False)  # The file lacks the layer that only helps training.
    load_weights(genres, folder / GENRE_FILE)
    problems = ProblemNetwork(model.problems.metadata("kinds").split(","), bert_width)
    load_weights(problems, folder / PROBLEMS_FILE)
    model.statements, model.genres, model.problems = Eager(network), Eager(genres), Eager(problems)
    return model
