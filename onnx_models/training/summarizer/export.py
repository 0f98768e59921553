"""The trained layers to and from a model folder. The ONNX files are the only copy of the weights."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from engine.summarizing.features import Trail, word_features
from engine.summarizing.model import READER_FILE, SETTINGS_FILE, WRITER_FILE, Settings, read_settings
from engine.summarizing.passage import read_passage
from onnx_models.training.common import export_onnx
from onnx_models.training.summarizer.network import Network

_HALF = ".half"


@torch.no_grad()
def export_network(network: Network, folder: Path) -> None:
    passage = read_passage("油泵漏油，更换密封圈后恢复正常。")
    traits, groups, core = (torch.from_numpy(array[None]) for array in word_features(passage).values())
    words, beams = len(passage.words), 3
    source = {"vectors": torch.zeros(1, words, network.bert_width), "traits": traits, "groups": groups}
    export_halved(network.reader, source, ["states", "keys", "scores"], folder / READER_FILE)
    step = {
        **dict(zip(("states", "keys", "scores"), network.reader(**source), strict=True)),
        "groups": groups,
        "core": core,
        "allowed": torch.ones(1, words),
        "tokens": torch.zeros(beams, 1, dtype=torch.int64),
        "trail": torch.from_numpy(Trail.start(words).stacked()).repeat(beams, 1, 1, 1),
        "memory": torch.zeros(1, beams, network.width),
    }
    export_halved(network.writer, step, ["generated", "copied", "next_memory"], folder / WRITER_FILE)
    settings = Settings(network.free_words, network.bert_width, network.width)
    (folder / SETTINGS_FILE).write_text(json.dumps(asdict(settings), ensure_ascii=False) + "\n", "utf-8")


def load_network(folder: Path) -> Network:
    network = Network(**asdict(read_settings(folder)))
    load_weights(network.reader, folder / READER_FILE)
    load_weights(network.writer, folder / WRITER_FILE)
    return network.eval()


def load_weights(module: torch.nn.Module, path: Path, *, strict: bool = True) -> None:
    stored = onnx.load_from_string(path.read_bytes()).graph.initializer
    weights = {each.name.removesuffix(_HALF): torch.tensor(numpy_helper.to_array(each)) for each in stored}
    module.load_state_dict(weights, strict)


def export_halved(
    module: torch.nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str], path: Path, **metadata: str
) -> None:
    """Weights are stored in 16 bits, and widened once as the file loads."""
    export_onnx(module, inputs, outputs, path, fold=False)
    model = onnx.load_from_string(path.read_bytes())
    for tensor in model.graph.initializer:
        name = tensor.name
        tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float16), name + _HALF))
        model.graph.node.insert(0, helper.make_node("Cast", [name + _HALF], [name], to=onnx.TensorProto.FLOAT))
    helper.set_model_props(model, metadata)
    path.write_bytes(model.SerializeToString())
