"""Runs the pointer network that selects and orders a table's records."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from engine.inference.session import Model
from engine.resources import MODELS

SHIPPED_PLANNER = MODELS / "planner"
MAX_PLAN_LENGTH = 30
ENCODER_FILE, POINTER_FILE = "encoder.onnx", "pointer.onnx"


@dataclass
class Records:
    """A grid of rows by columns. A record is one cell, numbered row by row."""

    values: np.ndarray
    """[rows, columns]; NaN where there is none."""
    groups: np.ndarray
    """[rows]; a value is compared with those of its column that are in the same group."""
    features: np.ndarray
    """[rows, columns, features]: the roles of each record's row and column."""
    allowed: np.ndarray
    """[rows, columns]: whether the record may be chosen."""

    def tensors(self) -> dict[str, np.ndarray]:
        """The encoder's inputs, without their batch dimension."""
        return {
            "numbers": scale_numbers(self.values, self.groups),
            "present": np.isfinite(self.values).astype(np.float32),
            "groups": self.groups.astype(np.int64),
            "features": self.features.astype(np.float32),
        }


def scale_numbers(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each value's order of magnitude and standard score, which keep 98.7% and ¥3,000,000 within a network's range."""
    present = np.isfinite(values)
    known = np.where(present, values, 0.0)
    peers = (groups[:, None] == groups[None, :]).astype(float)
    count = np.maximum(peers @ present, 1)
    deviation = (known - peers @ known / count) * present
    spread = np.sqrt(peers @ deviation**2 / count) + 1e-9 * (1 + np.abs(known))
    return np.stack([np.sign(known) * np.log1p(np.abs(known)) / 4, deviation / spread], axis=-1).astype(np.float32)


class Planner:
    def __init__(self, folder: Path) -> None:
        self._encoder = Model(folder / ENCODER_FILE, threads=1)
        self._pointer = Model(folder / POINTER_FILE, threads=1)

    def plan(self, records: Records) -> list[int]:
        """The numbers of the records to mention, in order; one at least, if any is allowed."""
        keys, state = self._encoder.run({name: tensor[None] for name, tensor in records.tensors().items()})
        rows, columns = np.divmod(np.arange(records.values.size), records.values.shape[1])
        free = records.allowed.flatten()
        previous = np.zeros_like(keys[:, 0])
        links = np.zeros((1, 3, free.size), np.float32)  # In the last row; in a row mentioned; in the last column.
        plan: list[int] = []
        while free.any() and len(plan) < MAX_PLAN_LENGTH:
            scores, stop, state = self._pointer.run(
                {"keys": keys, "state": state, "previous": previous, "links": links}
            )
            if plan and stop[0] > 0:
                break
            chosen = int(np.where(free, scores[0], -np.inf).argmax())
            plan.append(chosen)
            free[chosen] = False
            previous = keys[:, chosen]
            same_row = rows == rows[chosen]
            links[0] = same_row, np.maximum(links[0, 1], same_row), columns == columns[chosen]
        return plan


@lru_cache(maxsize=2)
def load_planner(folder: Path | None = None) -> Planner:
    return Planner(folder or SHIPPED_PLANNER)
