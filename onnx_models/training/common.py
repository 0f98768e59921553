"""What every training script shares: seed, device, checkpoints, data files and ONNX export."""

import gzip
import json
import random
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def save_checkpoint(path: Path, progress: dict[str, Any], **parts: Any) -> None:
    """Save plain values such as the step, and `parts` that have a `state_dict`. An interruption keeps the old file."""
    state = {name: part.state_dict() for name, part in parts.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    torch.save({"progress": progress, "parts": state, "random": torch.get_rng_state()}, unfinished)
    unfinished.replace(path)


def resume(path: Path, **parts: Any) -> dict[str, Any]:
    """Load a checkpoint into `parts` and return its progress, which is empty if there is no checkpoint."""
    if not path.exists():
        return {}
    saved = torch.load(path, map_location="cpu")
    for name, part in parts.items():
        part.load_state_dict(saved["parts"][name])
    torch.set_rng_state(saved["random"])
    return saved["progress"]


def export_onnx(
    module: torch.nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str], path: Path, *, fold: bool = True
) -> None:
    """Trace `module` on example `inputs`, in the order of its arguments. Every input dimension stays free.

    Without `fold`, weights keep their PyTorch names and shapes, so that they can be read back from the file.
    """
    free = {name: {axis: f"{name}_{axis}" for axis in range(value.dim())} for name, value in inputs.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore"), path.open("wb") as file:
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            file,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=free,
            opset_version=17,
            do_constant_folding=fold,
            dynamo=False,
        )
