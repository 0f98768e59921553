"""The planner of Gong et al. (2020): a Transformer over each column's values, and a pointer network over records."""

from pathlib import Path

import torch
from torch import Tensor, nn

from engine.reporting.planner import ENCODER_FILE, POINTER_FILE
from onnx_models.training.common import export_onnx

NUMBER_WIDTH = 16
_MASKED = -1e4


class _Attention(nn.Module):
    """A one-head Transformer layer, written out so that its export takes any number of rows and columns."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.width = width

    def forward(self, values: Tensor, bias: Tensor) -> Tensor:
        query, key, value = self.project(values).split(self.width, dim=-1)
        values = values + (query @ key.transpose(-1, -2) * self.width**-0.5 + bias).softmax(-1) @ value
        return values + self.feed(values)


class NumberEncoder(nn.Module):
    """Step 1. Without `context`, for the ablation, a value is seen alone."""

    def __init__(self, context: bool = True) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(2, NUMBER_WIDTH), nn.ReLU(), nn.Linear(NUMBER_WIDTH, NUMBER_WIDTH))
        self.layers = nn.ModuleList(_Attention(NUMBER_WIDTH) for _ in range(2 if context else 0))
        self.norm = nn.LayerNorm(NUMBER_WIDTH)
        self.register_buffer("channels", torch.tensor([1.0, float(context)]))

    def forward(self, numbers: Tensor, present: Tensor, groups: Tensor) -> Tensor:
        peers = (groups[:, None, :, None] == groups[:, None, None, :]).float() * present.transpose(1, 2)[:, :, None, :]
        bias = (1 - peers) * _MASKED
        encoded = self.embed(numbers * self.channels).transpose(1, 2)
        for layer in self.layers:
            encoded = layer(encoded, bias)
        return self.norm(encoded).transpose(1, 2)


class RecordEncoder(nn.Module):
    """Joins each value to its roles, then to the rest of its row, its column and the table."""

    def __init__(self, feature_count: int, width: int, numbers: NumberEncoder, dropout: float) -> None:
        super().__init__()
        self.numbers = numbers
        self.record = nn.Sequential(
            nn.Linear(NUMBER_WIDTH + feature_count, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.row, self.column, self.table = (nn.Linear(2 * width, width) for _ in range(3))
        self.own, self.key = nn.Linear(width, width), nn.Linear(width, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, numbers: Tensor, present: Tensor, groups: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        mask = present[..., None]
        records = self.record(torch.cat([self.numbers(numbers, present, groups), features], -1)) * mask

        def pool(axes: list[int]) -> Tensor:
            mean = records.sum(axes, keepdim=True) / mask.sum(axes, keepdim=True).clamp(min=1)
            return self.dropout(torch.cat([mean, records.amax(axes, keepdim=True)], -1))

        table = self.table(pool([1, 2]))
        keys = self.key((self.own(records) + self.row(pool([2])) + self.column(pool([1]))).relu())
        return keys.flatten(1, 2), table.flatten(1).tanh()


class Pointer(nn.Module):
    """Step 2: one step of decoding. A record's score depends on how it is linked to those already chosen."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.cell = nn.GRUCell(width, width)
        self.queries = nn.Linear(width, 4 * width)
        self.stop = nn.Linear(width, 1)
        self.width = width

    def forward(self, keys: Tensor, state: Tensor, previous: Tensor, links: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        state = self.cell(previous, state)
        scores, stop = self.score(keys, state[:, None], links[:, None])
        return scores[:, 0], stop[:, 0], state

    def score(self, keys: Tensor, states: Tensor, links: Tensor) -> tuple[Tensor, Tensor]:
        """For many states of each table at once: `states` is [tables, n, width] and `links` [tables, n, 3, records]."""
        queries = self.queries(states).reshape(states.shape[0], -1, self.width)
        matches = (queries @ keys.transpose(1, 2)).reshape(states.shape[0], states.shape[1], 4, -1)
        plain, linked = matches.split([1, 3], dim=2)
        return plain[:, :, 0] + (linked * links).sum(2), self.stop(states)[..., 0]


class PlannerNetwork(nn.Module):
    def __init__(self, feature_count: int, numbers: NumberEncoder, width: int = 48, dropout: float = 0.0) -> None:
        super().__init__()
        self.encoder = RecordEncoder(feature_count, width, numbers, dropout)
        self.pointer = Pointer(width)
        self.feature_count = feature_count

    def export(self, folder: Path) -> None:
        self.cpu()
        rows, columns, width = 5, 3, self.pointer.width
        table = {
            "numbers": torch.zeros(1, rows, columns, 2),
            "present": torch.ones(1, rows, columns),
            "groups": torch.zeros(1, rows, dtype=torch.long),
            "features": torch.zeros(1, rows, columns, self.feature_count),
        }
        export_onnx(self.encoder, table, ["keys", "state"], folder / ENCODER_FILE)
        step = {
            "keys": torch.zeros(1, rows * columns, width),
            "state": torch.zeros(1, width),
            "previous": torch.zeros(1, width),
            "links": torch.zeros(1, 3, rows * columns),
        }
        export_onnx(self.pointer, step, ["scores", "stop", "next_state"], folder / POINTER_FILE)
