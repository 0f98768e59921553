"""The statement network's losses, and the fitting of the genre network."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from onnx_models.training.records.examples import UNLABELLED, Example
from onnx_models.training.records.network import GenreNetwork, StatementNetwork
from onnx_models.training.summarizer.fitting import padded
from onnx_models.training.summarizer.vectors import VectorCache

_WEIGHTS = (4.0, 8.0, 2.0)
_GENRE_DECAY = 1e-4


class StatementLosses:
    def __init__(self, network: StatementNetwork, cache: VectorCache) -> None:
        self._network, self._cache = network, cache

    def __call__(self, batch: Sequence[Example]) -> list[Tensor]:
        """For each word of the batch: of marking stretches, of judging them, and of the words' roles."""
        vectors = padded(self._cache.encode([example.passage.spellings for example in batch])).float()
        features = [
            padded([example.features[name] for example in batch], fill)
            for name, fill in (("traits", 0), ("groups", -2), ("marks", 0))
        ]
        labels = zip(*((example.marked, example.judged, example.word_roles) for example in batch), strict=True)
        words = sum(len(example.word_roles) for example in batch)
        return [
            weight * _summed_errors(logits, padded(wanted, UNLABELLED)) / words
            for weight, logits, wanted in zip(_WEIGHTS, self._network.logits(vectors, *features), labels, strict=True)
        ]


def _summed_errors(logits: Tensor, wanted: Tensor) -> Tensor:
    known = wanted != UNLABELLED
    return functional.cross_entropy(logits[known], wanted[known], reduction="sum")


def fit_genres(kinds: Sequence[np.ndarray]) -> GenreNetwork:
    """Each array has the mean vectors of the texts of one kind, in the order of `Kinds`."""
    means = torch.from_numpy(np.concatenate(kinds))
    wanted = torch.repeat_interleave(torch.tensor([len(each) for each in kinds]))
    network = GenreNetwork(means.shape[1])
    optimizer = torch.optim.LBFGS(network.parameters(), max_iter=200, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimizer.zero_grad()
        loss = functional.cross_entropy(network.score(means), wanted)
        loss = loss + _GENRE_DECAY * network.score.weight.square().sum()
        loss.backward()
        return loss

    optimizer.step(step)
    return network.eval()
