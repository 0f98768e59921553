"""Batches of similar length, so that little work goes on padding."""

from collections.abc import Iterator, Sequence

import numpy as np


def batches_by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indexes into `lengths`, shortest first. A padded batch holds at most `budget` positions, or one item."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def pad(rows: Sequence[np.ndarray], fill: float = 0) -> np.ndarray:
    """Stack arrays that differ in their first dimension."""
    padded = np.full((len(rows), max(map(len, rows)), *rows[0].shape[1:]), fill, rows[0].dtype)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded
