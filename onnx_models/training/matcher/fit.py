"""The training loop, and the model folder that it writes."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from engine.matching.features import Features, stack
from engine.matching.model import NETWORK_FILE, SETTINGS_FILE
from engine.matching.vocabulary import Vocabulary
from onnx_models.training.common import export_onnx, resume, save_checkpoint, seed_everything, training_device
from onnx_models.training.matcher.examples import Examples, describe
from onnx_models.training.matcher.network import Committee, GraphClassifier
from onnx_models.training.matcher.words import with_boilerplate, with_rarities

WEIGHTS_FILE = "weights.npz"  # the network under its PyTorch names, for the next fine-tuning to start from
_MEMBERS = 3
_BATCH = 64
Batch = tuple[list[Tensor], Tensor]


@dataclass(frozen=True)
class Recipe:
    epochs: int = 14
    gcn: bool = True
    siamese: bool = True
    communities: bool = False
    seed: int = 0


def train(examples: Examples, vocabulary: Vocabulary, weights: Path | None, out: Path, recipe: Recipe) -> Committee:
    """Start from `weights`, if given, and write to `out` the epoch with the least loss on the dev pairs."""
    seed_everything(recipe.seed)
    vocabulary = with_rarities(vocabulary, examples.corpus)
    if examples.boilerplate:
        vocabulary = with_boilerplate(vocabulary, examples.boilerplate)
    training, dev = (describe(pairs, vocabulary, recipe.communities) for pairs in (examples.train, examples.dev))
    example = stack([features for features, _ in training[:2]])
    committee, best = (
        Committee([GraphClassifier(example, recipe.gcn, recipe.siamese) for _ in range(_MEMBERS)]) for _ in range(2)
    )
    if weights:
        with np.load(weights) as saved:
            committee.load_state_dict({name: torch.from_numpy(array) for name, array in saved.items()})
    committee.to(training_device())
    optimizer = torch.optim.AdamW(committee.parameters(), 3e-3, weight_decay=0.05, foreach=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, recipe.epochs)
    parts = {"committee": committee, "best": best, "optimizer": optimizer, "schedule": schedule}
    checkpoint = out / "checkpoint.pt"
    progress = {"epoch": 0, "loss": float("inf")} | resume(checkpoint, **parts)
    dev_batches = _batches(dev, list(range(len(dev))))
    for epoch in range(int(progress["epoch"]) + 1, recipe.epochs + 1):
        committee.train()
        for inputs, targets in _batches(training, torch.randperm(len(training)).tolist()):
            optimizer.zero_grad()
            losses = [binary_cross_entropy_with_logits(member(*inputs), targets) for member in committee.members]
            torch.stack(losses).sum().backward()
            optimizer.step()
        schedule.step()
        loss, accuracy = _evaluate(committee, dev_batches)
        if improved := loss < progress["loss"]:
            best.load_state_dict(committee.state_dict())
        progress = {"epoch": epoch, "loss": min(loss, progress["loss"])}
        save_checkpoint(checkpoint, progress, **parts)
        print(f"epoch {epoch}: dev loss {loss:.4f}, accuracy {accuracy:.1%}{', best' * improved}", flush=True)
    _write(best, vocabulary, example, out, recipe)
    checkpoint.unlink()
    return best


def _batches(described: list[tuple[Features, float]], order: list[int]) -> list[Batch]:
    """Batches of near-equal size: batch normalisation cannot train on a last batch of one."""
    device = training_device()
    return [
        (
            [torch.from_numpy(array).to(device) for array in stack([described[i][0] for i in chosen])],
            torch.tensor([described[i][1] for i in chosen], device=device),
        )
        for chosen in np.array_split(order, -(-len(order) // _BATCH))
    ]


def _evaluate(committee: Committee, batches: list[Batch]) -> tuple[float, float]:
    committee.eval()
    with torch.no_grad():
        logits = torch.cat([committee(*inputs) for inputs, _ in batches])
    targets = torch.cat([targets for _, targets in batches])
    right = (logits > 0) == (targets > 0.5)
    return binary_cross_entropy_with_logits(logits, targets).item(), right.float().mean().item()


def _write(committee: Committee, vocabulary: Vocabulary, example: Features, out: Path, recipe: Recipe) -> None:
    inputs = {name: torch.from_numpy(array) for name, array in example._asdict().items()}
    export_onnx(committee, inputs, ["logits"], out / NETWORK_FILE)
    np.savez_compressed(out / WEIGHTS_FILE, **{name: value.numpy() for name, value in committee.state_dict().items()})
    vocabulary.save(out)
    (out / SETTINGS_FILE).write_text(json.dumps(vars(recipe)) + "\n", encoding="utf-8")
