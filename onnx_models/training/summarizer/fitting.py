"""The training loop for the layers above BERT."""

import math
import random
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from engine.inference.batching import batches_by_length, pad
from engine.summarizing.features import END, FIRST_FREE_WORD, OTHER, Trail, word_features
from engine.summarizing.passage import Passage
from onnx_models.training.common import resume, save_checkpoint, training_device
from onnx_models.training.summarizer.examples import UNLABELLED, Example, Target
from onnx_models.training.summarizer.network import Network
from onnx_models.training.summarizer.vectors import VectorCache

_SCORE_WEIGHTS = (4.0, 2.0, 2.0, 3.0, 3.0)
_OTHER_WEIGHT = 0.5  # A word that can be neither copied nor generated teaches little.
_WARM_UP = 0.03
_SAVE_EVERY = 150


class _HasPassage(Protocol):
    passage: Passage


Taught = TypeVar("Taught", bound=_HasPassage)
Trained = TypeVar("Trained", bound=torch.nn.Module)


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    seed: int = 0
    minutes: float = math.inf  # if the epochs would take longer, the rate falls sooner and training ends then
    batch_words: int = 2000


class Losses:
    """Turns a batch of examples into the network's two losses."""

    def __init__(self, network: Network, cache: VectorCache) -> None:
        self._network, self._cache = network, cache
        self._tokens = {word: token for token, word in enumerate(network.free_words, FIRST_FREE_WORD)}
        self._features: dict[int, dict[str, np.ndarray]] = {}

    def __call__(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        for example in batch:
            if id(example) not in self._features:
                self._features[id(example)] = word_features(example.passage)
        traits, groups, core = (
            padded([self._features[id(example)][name] for example in batch], fill)
            for name, fill in (("traits", 0), ("groups", -2), ("core", 0))
        )
        vectors = padded(self._cache.encode([example.passage.spellings for example in batch])).float()
        states, keys, scores = self._network.reader(vectors, traits, groups)
        labels = padded([example.labels for example in batch], UNLABELLED)
        errors = functional.binary_cross_entropy_with_logits(scores, labels.clamp(min=0), reduction="none")
        reading = (errors * (labels >= 0)).mean((0, 1)) @ errors.new_tensor(_SCORE_WEIGHTS)
        writing = torch.zeros_like(reading)
        for start in sorted({start for example in batch for start in example.targets}):
            rows = [row for row, example in enumerate(batch) if start in example.targets]
            source = [part if len(rows) == len(batch) else part[rows] for part in (states, keys, scores, groups, core)]
            writing = writing + self._writing(source, [batch[row] for row in rows], start) * len(rows) / len(batch)
        return reading, writing

    def _writing(self, source: list[Tensor], batch: list[Example], start: int) -> Tensor:
        width = source[0].shape[1]
        steps = [self._steps(example.passage.spellings, example.targets[start], start, width) for example in batch]
        allowed, tokens, trail, wanted, matches, weights = (padded(part) for part in zip(*steps, strict=True))
        memory = source[0].new_zeros(1, len(batch), self._network.width)
        generated, copied, _ = self._network.writer(*source, allowed, tokens, trail, memory)
        is_generated = (wanted != OTHER) | (matches.sum(-1) == 0)
        chance = generated.gather(2, wanted[..., None])[..., 0] * is_generated + (copied * matches).sum(-1)
        return -((chance + 1e-7).log() * weights).sum() / weights.sum()

    def _steps(self, source: list[str], target: Target, start: int, width: int) -> tuple[np.ndarray, ...]:
        allowed = np.pad(target.allowed, (0, width - len(source)))
        matches = np.zeros((len(target.words) + 1, width), np.float32)
        matches[:-1, : len(source)] = np.array(target.words)[:, None] == np.array(source)
        matches *= allowed
        trails = [Trail.start(width)]
        for step in range(len(target.words)):
            trails.append(trails[-1].after(np.array([0]), matches[step : step + 1]))
        written = [self._tokens.get(word, OTHER) for word in target.words]
        wanted = np.array([*written, END])
        weights = np.where((wanted == OTHER) & ~matches.any(1), _OTHER_WEIGHT, 1).astype(np.float32)
        trail = np.concatenate([trail.stacked() for trail in trails])
        return allowed, np.array([start, *written]), trail, wanted, matches, weights


def fit(
    network: Trained,
    losses: Callable[[Sequence[Taught]], Sequence[Tensor]],
    sets: Sequence[Sequence[Taught]],
    schedule: Schedule,
    checkpoint: Path,
    after_epoch: Callable[[Trained], None] = lambda network: None,
) -> Trained:
    """Train on batches drawn from one set each, and return the running average of the weights."""
    network.to(training_device()).train()
    order = random.Random(schedule.seed)
    epochs = [_shuffled_batches(sets, schedule.batch_words, order) for _ in range(schedule.epochs)]
    batches = [batch for epoch in epochs for batch in epoch]
    epoch_ends = set(np.cumsum([len(epoch) for epoch in epochs]).tolist())
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - min(0.5, 30 / len(batches))))
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    parts = {"network": network, "average": average, "optimizer": optimizer}
    recent, began = [], time.process_time()
    done = resume(checkpoint, **parts) or {"step": 0, "share": 0.0}
    step, share = done["step"], done["share"]
    deadline, before = time.monotonic() + 60 * schedule.minutes, time.monotonic()
    while share < 1 and step < len(batches):
        now = time.monotonic()
        share += (1 - share) * max(1 / (len(batches) - step), (now - before) / max(deadline - before, 1e-9))
        step, before, share = step + 1, now, min(share, 1)
        optimizer.param_groups[0]["lr"] = schedule.rate * min(
            step / len(batches) / _WARM_UP, 1, 0.03 + 1.6 * (1 - share)
        )
        found = torch.stack(list(losses(batches[step - 1])))
        optimizer.zero_grad()
        found.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        average.update_parameters(network)
        recent.append(found.tolist())
        if step % _SAVE_EVERY == 0 or step in epoch_ends or share == 1:
            save_checkpoint(checkpoint, {"step": step, "share": share}, **parts)
            means, spent = np.mean(recent, 0), time.process_time() - began
            print(f"step {step}/{len(batches)}: losses {means.round(3)}, {spent:.0f} CPU s", file=sys.stderr)
            recent = []
        if step in epoch_ends or share == 1:
            after_epoch(average.module.eval())
    return average.module.cpu().eval()


def _shuffled_batches(sets: Sequence[Sequence[Taught]], batch_words: int, order: random.Random) -> list[list[Taught]]:
    batches = []
    for examples in sets:
        mixed = order.sample(examples, len(examples))
        lengths = [len(example.passage.words) for example in mixed]
        batches += [[mixed[index] for index in batch] for batch in batches_by_length(lengths, batch_words)]
    return order.sample(batches, len(batches))


def padded(rows: Sequence[np.ndarray], fill: float = 0) -> Tensor:
    return torch.from_numpy(pad(rows, fill)).to(training_device())
