"""The classifier over a concept graph."""

import torch
from torch import Tensor, nn

from engine.matching.features import Features

_HIDDEN = 32
_ENCODED = 16


class GraphClassifier(nn.Module):
    """Siamese and term features at each concept, two graph convolutions, their mean, then a small network.

    Without `gcn` the layers stay but no concept hears its neighbours. Without `siamese`, nothing is encoded.
    """

    def __init__(self, example: Features, gcn: bool = True, siamese: bool = True) -> None:
        super().__init__()
        self.gcn, self.siamese = gcn, siamese
        self.encoder = nn.Sequential(nn.Dropout(0.2), nn.Linear(example.first_meanings.shape[-1], _ENCODED), nn.Tanh())
        self.convolutions = nn.ModuleList(
            [nn.Linear(example.vertices.shape[-1] + 2 * _ENCODED, _HIDDEN), nn.Linear(_HIDDEN, _HIDDEN)]
        )
        self.scale = nn.BatchNorm1d(example.whole.shape[-1])
        self.classifier = nn.Sequential(
            nn.Dropout(0.15), nn.Linear(_HIDDEN + example.whole.shape[-1], _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 1)
        )

    def forward(
        self,
        vertices: Tensor,
        first_meanings: Tensor,
        second_meanings: Tensor,
        edges: Tensor,
        weights: Tensor,
        whole: Tensor,
    ) -> Tensor:
        first, second = self.encoder(first_meanings), self.encoder(second_meanings)
        hidden = torch.cat(
            [3 * vertices, float(self.siamese) * torch.cat([(first - second).abs(), first * second], -1)], -1
        )
        edges = edges * float(self.gcn)
        damping = (edges.sum(-1, keepdim=True) + 1).rsqrt()  # Kipf and Welling's, with a loop at each concept
        for layer in self.convolutions:
            damped = damping * hidden
            hidden = torch.relu(layer(damping * (edges @ damped + damped)))
        mean = (hidden * weights.unsqueeze(-1)).sum(1)
        return self.classifier(torch.cat([mean, self.scale(whole)], -1)).squeeze(-1)


class Committee(nn.Module):
    """The mean logit of classifiers trained from different seeds. On little data, one alone is unsteady."""

    def __init__(self, members: list[GraphClassifier]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *features: Tensor) -> Tensor:
        return torch.stack([member(*features) for member in self.members]).mean(0)
