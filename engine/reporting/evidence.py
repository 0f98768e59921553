"""The cells behind a sentence."""

import numpy as np

from engine.reporting.dataset import Dataset
from engine.reporting.fields import address
from engine.reporting.subjects import Subject


def cell_mask(dataset: Dataset, subjects: list[Subject]) -> np.ndarray:
    """[sheet rows, sheet columns]: whether any of the subjects' values or names was read from each cell."""
    mask = np.zeros((len(dataset.sheet.rows), len(dataset.sheet.rows[0])), bool)
    for subject in subjects:
        for places in _places(dataset, subject):
            places = places[places[:, 0] >= 0]
            mask[places[:, 0], places[:, 1]] = True
    return mask


def _places(dataset: Dataset, subject: Subject) -> list[np.ndarray]:
    if subject.measure is None:
        counted = subject.over if subject.over and not subject.over.is_row_number else None
        if counted and (counted.places >= 0).any():
            return [counted.places]
        return [dimension.places for dimension in dataset.dimensions] + [m.sources[0] for m in dataset.measures[:1]]
    measure = subject.named_measure()
    if subject.statistic == "stated" and measure.stated_total:
        return [measure.stated_total[1]]
    indexes = dataset.observed(measure, subject.scope)
    values = measure.values[indexes]
    if measure.is_flag and values.any():
        indexes = indexes[values > 0]
    elif subject.extreme and subject.focus is None and subject.over is None:
        indexes = indexes[values == (values.max() if subject.extreme > 0 else values.min())]
    sources = measure.sources + (measure.weights.sources if measure.weights and len(indexes) > 1 else [])
    return [places[indexes] for places in [*sources, *(dimension.places for dimension in subject.scope)]]


def addresses(mask: np.ndarray) -> list[str]:
    """Such as B3 and C3:C14, column by column."""
    found = []
    for column in np.flatnonzero(mask.any(0)).tolist():
        edges = np.flatnonzero(np.diff(mask[:, column], prepend=False, append=False)).tolist()
        for top, end in zip(edges[::2], edges[1::2], strict=True):
            found.append(address(top, column) + (f":{address(end - 1, column)}" if end - top > 1 else ""))
    return found
