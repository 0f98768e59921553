"""Reference plans for generated tables: what a careful editor would mention, with a little of an editor's caprice."""

import random
from collections.abc import Callable

import numpy as np

from engine.reporting.dataset import Combine, Dataset, Measure, outliers
from engine.reporting.records import Grid, View, trend_strength

_MOST_POINTS = 13


def reference_plan(dataset: Dataset, grid: Grid, rng: random.Random) -> list[int]:
    """The measures that matter most come first, and get most room."""
    described = [m for m in dataset.measures if any(record.measure is m for record in grid.records.values())]
    ranked = sorted(described, key=lambda measure: -_importance(dataset, measure) - rng.gauss(0, 0.05))
    is_history = dataset.is_history
    plan: list[int] = []
    for place, measure in enumerate(ranked):
        if place and dataset.is_redundant(measure):
            continue
        depth = 0 if place > 2 else 1 if place else 2
        plan += _about(dataset, grid, measure, 0 if is_history and measure.combine is Combine.MEAN else depth, rng)
    return list(dict.fromkeys(plan))[:_MOST_POINTS]


def _importance(dataset: Dataset, measure: Measure) -> float:
    if dataset.item:
        return -dataset.measures.index(measure)
    return (
        2 * (measure.misses is not None)
        + 1.5 * abs(measure.direction)
        + 1.0 * measure.is_percent
        + 1.2 * measure.unit.endswith("元")
        - 3 * dataset.is_redundant(measure)
        + 1.5 * 0.7 ** dataset.measures.index(measure)
    )


def _about(dataset: Dataset, grid: Grid, measure: Measure, depth: int, rng: random.Random) -> list[int]:
    """Depth 0 gives the overall figure alone, 1 the main comparison and trend too, and 2 everything notable."""
    records = {number: record for number, record in grid.records.items() if record.measure is measure}

    def series(view: View, along: object = None) -> list[int]:
        return [n for n, r in records.items() if r.view is view and (along is None or along in r.scope)]

    def most(numbers: list[int], key: Callable[[float], float], count: int = 1) -> list[int]:
        return sorted(numbers, key=lambda number: -key(records[number].value))[:count]

    plan = series(View.OVERALL)
    if not depth:
        return plan
    # The worse end of a rate is the news; of an amount, the largest.
    news = -measure.direction if measure.direction and measure.combine is Combine.MEAN else 1
    if dataset.item or dataset.is_matrix or (measure.combine is Combine.NEVER and not dataset.tracks_time):
        news = measure.direction or 1
    for place, dimension in enumerate(dataset.entities[: 2 if depth == 2 else 1]):
        numbers = series(View.ENTITY, dimension)
        plan += most(numbers, lambda value: news * value)
        tells_little = len(dimension.labels) < 3 or (
            measure.combine is Combine.SUM and measure.direction <= 0 and not dataset.item
        )
        if (
            not place
            and not tells_little
            and (depth == 2 or not (dataset.tracks_time or dataset.item or len(dataset.measures) > 2))
        ):
            plan += most(numbers, lambda value: -news * value)
    plan += most(series(View.SPREAD), abs, 3)
    if periods := series(View.PERIOD):
        values = np.array([records[number].value for number in periods])
        is_steady = trend_strength(dataset.values_by(measure, next(iter(records[periods[0]].scope)))) > rng.gauss(
            0.6, 0.03
        )
        plan += periods[:1] if is_steady else most(periods[1:], lambda value: news * value)
        if depth == 2 and len(periods) > 2:
            plan += [number for number, far in zip(periods, outliers(values, measure), strict=True) if far][
                :1
            ] + periods[-1:]
    changes = series(View.CHANGE)
    if depth == 2:
        plan += most(changes, lambda value: -measure.direction * value if measure.direction else abs(value))
    if depth == 2 and not series(View.ENTITY):
        plan += most(changes, lambda value: (measure.direction or -1) * value)
    return plan + most(series(View.SPIKE), abs)
