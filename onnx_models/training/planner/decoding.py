"""Batched decoding for training: sampling plans, and the likelihood of given ones."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from engine.reporting.planner import MAX_PLAN_LENGTH, Records
from onnx_models.training.planner.network import PlannerNetwork

Plans = list[list[list[int]]]
"""For each table, the same number of plans."""

_MASKED = -1e4


class EncodedBatch:
    """Tables padded to one size and encoded. Only allowed records are kept, since decoding costs in proportion."""

    def __init__(self, network: PlannerNetwork, tables: Sequence[Records]) -> None:
        self._pointer = network.pointer
        device = next(network.parameters()).device
        tensors = [table.tensors() for table in tables]
        inputs = {name: _pad([table[name] for table in tensors]).to(device) for name in tensors[0]}
        keys, self._start = network.encoder(**inputs)
        self._records = [np.flatnonzero(table.allowed).tolist() for table in tables]
        self._allowed = _pad([np.ones(len(records), bool) for records in self._records]).to(device)
        self._rows, self._columns = (_pad([t.allowed.nonzero()[axis] for t in tables]).to(device) for axis in (0, 1))
        self._table = torch.arange(len(tables), device=device)[:, None]
        self._keys = keys[self._table, self._rows * inputs["present"].shape[2] + self._columns]

    @torch.no_grad()
    def decode(self, samples: int = 0) -> Plans:
        """`samples` random plans for each table or, with none, the greedy one."""
        shape = (len(self._records), max(samples, 1))
        state = self._start.repeat_interleave(shape[1], 0)
        previous = torch.zeros_like(state)
        free = self._allowed[:, None].repeat(1, shape[1], 1)
        links = state.new_zeros(*shape, 3, free.shape[2])
        running = free.any(2)
        steps = []
        for step in range(MAX_PLAN_LENGTH):
            state = self._pointer.cell(previous, state)
            scores, stop = self._pointer.score(self._keys, state.view(*shape, -1), links)
            scores = scores.masked_fill(~free, _MASKED)
            if step:
                running &= free.any(2) & (torch.rand_like(stop) > stop.sigmoid() if samples else stop <= 0)
            if not running.any():
                break
            chosen = scores.softmax(2).flatten(0, 1).multinomial(1).view(shape) if samples else scores.argmax(2)
            steps.append(chosen.masked_fill(~running, -1))
            free.scatter_(2, chosen[..., None], False)
            previous = self._keys[self._table, chosen].flatten(0, 1)
            same_row, same_column = self._links_to(chosen)
            links = torch.stack([same_row, links[:, :, 1].maximum(same_row), same_column], 2)
        return [
            [[records[place] for place in plan if place >= 0] for plan in plans]
            for records, plans in zip(self._records, torch.stack(steps, 2).tolist(), strict=True)
        ]

    def log_likelihood(self, plans: Plans) -> Tensor:
        """[tables, plans]: of choosing each plan's records in turn, and then stopping."""
        places = [{record: place for place, record in enumerate(records)} for records in self._records]
        flat = [
            np.array([1 + at[r] for r in plan] + [0]) for at, own in zip(places, plans, strict=True) for plan in own
        ]
        chosen = _pad(flat).to(self._keys.device).view(len(plans), len(plans[0]), -1) - 1
        going, shape = chosen >= 0, chosen.shape
        chosen = chosen.clamp(min=0).flatten(1)

        def before(each_step: Tensor) -> Tensor:
            """What each step sees of the step before it."""
            return torch.nn.functional.pad(each_step.view(*shape, -1), (0, 0, 1, -1))

        state, states = self._start.repeat_interleave(shape[1], 0), []
        for previous in before(self._keys[self._table, chosen]).flatten(0, 1).unbind(1):
            state = self._pointer.cell(previous, state)
            states.append(state)
        same_row, same_column = map(before, self._links_to(chosen))
        links = torch.stack([same_row, same_row.cumsum(2).clamp(max=1), same_column], 3).flatten(1, 2)
        scores, stop = self._pointer.score(self._keys, torch.stack(states, 1).view(*chosen.shape, -1), links)
        used = before(torch.zeros_like(scores).scatter_(2, chosen[..., None], 1.0)).cumsum(2).flatten(1, 2)
        scores = scores + _MASKED * (used + ~self._allowed[:, None])
        picks = scores.log_softmax(2).gather(2, chosen[..., None]).view(shape)
        gates = torch.where(going, logsigmoid(-stop.view(shape)), logsigmoid(stop.view(shape)))
        return (picks * going).sum(2) + (gates[..., 1:] * going[..., :-1]).sum(2)

    def _links_to(self, chosen: Tensor) -> tuple[Tensor, Tensor]:
        rows, columns = self._rows.gather(1, chosen)[..., None], self._columns.gather(1, chosen)[..., None]
        return (rows == self._rows[:, None]).float(), (columns == self._columns[:, None]).float()


def _pad(arrays: list[np.ndarray]) -> Tensor:
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for target, array in zip(padded, arrays, strict=True):
        target[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(padded)
