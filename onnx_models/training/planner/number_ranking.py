"""Step 1: pre-trains the number encoder to rank the values of random columns."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from engine.reporting.planner import scale_numbers
from onnx_models.training.common import resume, save_checkpoint
from onnx_models.training.planner.network import NUMBER_WIDTH, NumberEncoder

_COLUMNS_PER_STEP = 48


def pretrained_numbers(checkpoint: Path, steps: int = 1500) -> NumberEncoder:
    encoder, head = NumberEncoder(), nn.Linear(NUMBER_WIDTH, 4)
    if resume(checkpoint, encoder=encoder):
        return encoder
    random = np.random.default_rng(0)
    optimiser = torch.optim.Adam([*encoder.parameters(), *head.parameters()])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    for _ in range(steps):
        loss, accuracy = _ranking_loss(encoder, head, _random_columns(random))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    print(f"number understanding: {accuracy:.1%} of pairs in order", flush=True)
    save_checkpoint(checkpoint, {"steps": steps}, encoder=encoder)
    return encoder


def _random_columns(random: np.random.Generator) -> np.ndarray:
    """Skewed either way, on any scale, some rounded so that they tie."""
    shape = (random.integers(3, 28), _COLUMNS_PER_STEP)
    skew = random.uniform(0.05, 1.2, shape[1]) * random.choice([-1, 1], shape[1], p=[0.3, 0.7])
    values = np.expm1(random.normal(size=shape) * skew) / skew + random.uniform(0, 12, shape[1])
    values *= 10 ** random.uniform(-1, random.choice([1.5, 6]), shape[1])
    return np.where(random.random(shape[1]) < 0.5, values.round(), values)


def _ranking_loss(encoder: NumberEncoder, head: nn.Linear, values: np.ndarray) -> tuple[Tensor, float]:
    """A hinge on every pair, as in the paper. That alone needs no context, so each value also predicts its place."""
    groups = np.zeros(len(values), dtype=np.int64)
    numbers = torch.from_numpy(scale_numbers(values, groups))[None]
    output = head(encoder(numbers, torch.ones(1, *values.shape), torch.from_numpy(groups)[None]))[0]
    above = torch.from_numpy(values[:, None] > values[None, :])
    margins = (output[:, None, :, 0] - output[None, :, :, 0])[above]
    higher, lower = above.sum(0).float(), above.sum(1).float()
    places = torch.stack([0.6**higher, 0.6**lower, lower / len(values)], -1)
    loss = (0.2 - margins).relu().mean() + nn.functional.binary_cross_entropy_with_logits(output[..., 1:], places)
    return loss, (margins > 0).float().mean().item()
