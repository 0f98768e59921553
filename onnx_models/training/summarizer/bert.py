"""The lowest layers of bert-base-chinese, with a pruned vocabulary, as an int8 ONNX file. They are never trained."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from engine.summarizing.encoder import ENCODER_FILE, VOCABULARY_FILE, WINDOW_PIECES
from onnx_models.training.common import export_onnx

BASE_MODEL = "google-bert/bert-base-chinese"
LAYERS = 4
_SAFE_WEIGHT = 64  # AVX2 adds pairs of products in 16 bits, which larger weights would overflow
# Ideographs are always cut singly, so their ## forms never occur; long Latin pieces are rare in Chinese records.
_KEPT_PIECE = re.compile(r"\[(PAD|UNK|CLS|SEP)\]|[^\u1100-\u11ff\u3040-\u31ff]|(##)?[a-z0-9]{1,3}|##[\u00a0-\u2bff]")
_LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
    "shrink_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = width // 64
        self.query, self.key, self.value, self.mix = (nn.Linear(width, width) for _ in range(4))
        self.expand, self.shrink = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.mix_norm, self.shrink_norm = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        query, key, value = (
            part(states).reshape(states.shape[0], -1, self.heads, 64).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attention = (query @ key.transpose(2, 3) / 8 + padding).softmax(-1)
        states = self.mix_norm(states + self.mix((attention @ value).transpose(1, 2).flatten(2)))
        return self.shrink_norm(states + self.shrink(nn.functional.gelu(self.expand(states))))


class Bert(nn.Module):
    def __init__(self, pieces: int, width: int = 768, layers: int = LAYERS) -> None:
        super().__init__()
        self.pieces, self.positions = nn.Embedding(pieces, width), nn.Embedding(WINDOW_PIECES + 2, width)
        self.norm = nn.LayerNorm(width, 1e-12)
        self.layers = nn.ModuleList(Layer(width) for _ in range(layers))

    def forward(self, pieces: Tensor) -> Tensor:
        states = self.norm(self.pieces(pieces) + self.positions.weight[: pieces.shape[1]])
        padding = (pieces == 0).float()[:, None, None] * -1e4
        for layer in self.layers:
            states = layer(states, padding)
        return states


def load_pretrained(folder: Path) -> tuple[Bert, list[str]]:
    """From a folder with the base model's vocab.txt and model.safetensors."""
    from safetensors.torch import load_file

    published = {
        name.removeprefix("bert.").replace("gamma", "weight").replace("beta", "bias"): weight
        for name, weight in load_file(folder / "model.safetensors").items()
    }
    vocabulary = (folder / "vocab.txt").read_text("utf-8").split("\n")
    kept = [index for index, piece in enumerate(vocabulary) if _KEPT_PIECE.fullmatch(piece)]
    positions = published["embeddings.position_embeddings.weight"][: WINDOW_PIECES + 2]
    state = {
        "pieces.weight": published["embeddings.word_embeddings.weight"][kept],
        "positions.weight": positions + published["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = published[f"embeddings.LayerNorm.{kind}"]
        for layer in range(LAYERS):
            for ours, theirs in _LAYER_PARTS.items():
                state[f"layers.{layer}.{ours}.{kind}"] = published[f"encoder.layer.{layer}.{theirs}.{kind}"]
    bert = Bert(len(kept))
    bert.load_state_dict(state)
    return bert.eval(), [vocabulary[index] for index in kept]


def export_encoder(bert: Bert, vocabulary: list[str], folder: Path) -> None:
    path = folder / ENCODER_FILE
    export_onnx(bert, {"pieces": torch.ones(2, 5, dtype=torch.int64)}, ["states"], path)
    model = onnx.load_from_string(path.read_bytes())
    _quantize(model)
    path.write_bytes(model.SerializeToString())
    (folder / VOCABULARY_FILE).write_text("\n".join(vocabulary), "utf-8", newline="\n")


def _quantize(model: onnx.ModelProto) -> None:
    """Int8 as QuantizeLinear and DequantizeLinear pairs, which CUDA runs and the CPU fuses into integer products.

    The usual dynamic quantisation needs DynamicQuantizeLinear, which CUDA lacks, and makes a row depend on its batch.
    """
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    weights |= {"step": np.array(1 / 127, np.float32), "middle": np.array(128, np.uint8)}
    nodes, scaled = [], set()

    def add(operator: str, inputs: list[str], output: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    for node in model.graph.node:
        result = node.output[0]
        if node.op_type == "MatMul" and node.input[1] in weights:
            states, name = node.input
            if states not in scaled:  # Each piece gets its own scale.
                scaled.add(states)
                add("ReduceMax", [add("Abs", [states], f"{states}.size")], f"{states}.peak", axes=[-1])
                add("Div", [states, f"{states}.peak"], f"{states}.unit")
                add("QuantizeLinear", [f"{states}.unit", "step", "middle"], f"{states}.bytes")
            values, scales = _to_int8(weights[name].T, _SAFE_WEIGHT)
            weights |= {name: values.T, f"{name}.scales": scales[:, 0], f"{name}.zero": np.zeros(len(scales), np.int8)}
            left = add("DequantizeLinear", [f"{states}.bytes", "step", "middle"], f"{result}.left")
            right = add("DequantizeLinear", [name, f"{name}.scales", f"{name}.zero"], f"{result}.right", axis=1)
            add("Mul", [add("MatMul", [left, right], f"{result}.unit"), f"{states}.peak"], result)
        elif node.op_type == "Gather" and node.input[0] == "pieces.weight":
            weights["pieces.weight"], weights["pieces.scales"] = _to_int8(weights["pieces.weight"], 127)
            widened = add("Cast", [add("Gather", node.input, "piece_bytes")], "piece_values", to=onnx.TensorProto.FLOAT)
            add("Mul", [widened, add("Gather", ["pieces.scales", node.input[1]], "piece_scales")], result)
        else:
            nodes.append(node)
    tensors = [numpy_helper.from_array(value, name) for name, value in weights.items()]
    model.graph.CopyFrom(helper.make_graph(nodes, "encoder", model.graph.input, model.graph.output, tensors))


def _to_int8(rows: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(rows).max(-1, keepdims=True), 1e-8) / largest
    return np.round(rows / scales).astype(np.int8), scales.astype(np.float32)
