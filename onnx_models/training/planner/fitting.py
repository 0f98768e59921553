"""Steps 2 and 3: likelihood training, then policy gradient. Each keeps its best epoch on held-out tables."""

import copy
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from onnx_models.training.common import resume, save_checkpoint, training_device
from onnx_models.training.planner.decoding import EncodedBatch
from onnx_models.training.planner.network import PlannerNetwork
from onnx_models.training.planner.rewards import REWARD_WEIGHTS, Example, Scores, five_rewards, score_plans

_BATCH = 16
_SAMPLES = 6
_LIKELIHOOD_SHARE = 0.02

Loss = Callable[[EncodedBatch, Sequence[Example]], Tensor]


def likelihood_loss(batch: EncodedBatch, examples: Sequence[Example]) -> Tensor:
    plans = [[[record for record in example.reference if record >= 0]] for example in examples]
    return -batch.log_likelihood(plans).mean()


def policy_loss(batch: EncodedBatch, examples: Sequence[Example]) -> Tensor:
    """REINFORCE, with the mean reward of a table's own samples as their baseline."""
    plans = batch.decode(_SAMPLES)
    each = [[five_rewards(plan, example) for plan in own] for own, example in zip(plans, examples, strict=True)]
    rewards = np.array(each) @ REWARD_WEIGHTS
    likelihood = batch.log_likelihood(plans)
    advantage = likelihood.new_tensor(rewards - rewards.mean(1, keepdims=True))
    return -(advantage * likelihood).mean() + _LIKELIHOOD_SHARE * likelihood_loss(batch, examples)


@torch.no_grad()
def evaluate(network: PlannerNetwork, examples: Sequence[Example]) -> Scores:
    network.eval()
    batches = [examples[start : start + 64] for start in range(0, len(examples), 64)]
    plans = [own[0] for batch in batches for own in EncodedBatch(network, [e.records for e in batch]).decode()]
    return score_plans(plans, examples)


def fit(
    network: PlannerNetwork,
    loss: Loss,
    train: Sequence[Example],
    held_out: Sequence[Example],
    checkpoint: Path,
    epochs: int,
    rate: float,
) -> None:
    """Leaves the best epoch's weights in `network`. Run again, it goes on from `checkpoint`."""
    network.to(training_device())
    best = copy.deepcopy(network)
    optimiser = torch.optim.AdamW(network.parameters(), rate)
    progress = resume(checkpoint, network=network, best=best, optimiser=optimiser) or {"epoch": 0, "best": -1.0}
    for epoch in range(progress["epoch"], epochs):
        network.train()
        optimiser.param_groups[0]["lr"] = rate * min(1, 2 * (1 - epoch / epochs))
        for places in torch.randperm(len(train)).split(_BATCH):
            examples = [train[place] for place in places.tolist()]
            optimiser.zero_grad()
            loss(EncodedBatch(network, [example.records for example in examples]), examples).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
        scores = evaluate(network, held_out)
        print(f"{checkpoint.stem} {epoch + 1}/{epochs}: {scores}", flush=True)
        if scores.f1 + scores.ordering > progress["best"]:
            progress["best"] = scores.f1 + scores.ordering
            best.load_state_dict(network.state_dict())
        progress["epoch"] = epoch + 1
        save_checkpoint(checkpoint, progress, network=network, best=best, optimiser=optimiser)
    network.load_state_dict(best.state_dict())
