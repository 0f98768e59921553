"""Lays a dataset out as the planner's grid: a column for each measure, a row for each thing that can be said of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.reporting.dataset import ROW_COUNT, Combine, Dataset, Dimension, Measure, Scope, outliers
from engine.reporting.planner import Records

_ROWS_PER_VIEW = 12
_MOST_SERIES = 60


class View(IntEnum):
    OVERALL = 0
    ENTITY = 1
    PERIOD = 2
    CHANGE = 3  # an entity's change from the first period to the last
    SPREAD = 4  # the gap between an item's dearest and cheapest quote
    SPIKE = 5  # one period of an entity, or one row, far from the others


FEATURE_COUNT = len(View) + 6 + 15


@dataclass
class Record:
    view: View
    measure: Measure
    scope: Scope
    value: float


@dataclass
class Grid:
    inputs: Records
    records: dict[int, Record]
    """The allowed ones, by their number in `inputs`."""


@dataclass
class _Row:
    view: View
    group: int
    scope: Scope
    values: np.ndarray
    allowed: np.ndarray
    is_first: bool = False
    is_last: bool = False


def lay_out(dataset: Dataset) -> Grid:
    """The planner sees roles and values only, never a name."""
    measures = dataset.measures
    rows = list(_rows(dataset))
    of_rows = np.array([_row_features(row) for row in rows], float)
    of_columns = np.array([_column_features(dataset, place) for place in range(len(measures))], float)
    features = np.concatenate(
        [np.repeat(of_rows[:, None], len(measures), axis=1), np.repeat(of_columns[None], len(rows), axis=0)], axis=2
    )
    values = np.array([row.values for row in rows])
    allowed = np.array([row.allowed for row in rows]) & np.isfinite(values)
    records = {
        int(place * len(measures) + column): Record(
            rows[place].view, measures[column], rows[place].scope, values[place, column]
        )
        for place, column in np.argwhere(allowed)
    }
    groups = np.array([row.group for row in rows])
    return Grid(Records(_ends_set_apart(values, groups), groups, features, allowed), records)


def _ends_set_apart(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Widens the gaps to each series' highest and lowest value, or a near tie would hide which of two is the first."""
    widened = values.copy()
    for group in np.unique(groups):
        own = np.ma.masked_invalid(values[groups == group])
        ends = (own == own.max(0)).astype(float) - (own == own.min(0))
        widened[groups == group] += np.ma.filled(0.4 * own.std(0) * ends, 0)
    return widened


def comparable_periods(values: np.ndarray) -> tuple[int, int]:
    """The first and the last that have a value."""
    known = np.flatnonzero(np.isfinite(values))
    return (int(known[0]), int(known[-1])) if len(known) else (0, 0)


def trend_strength(values: np.ndarray) -> float:
    """From 0, for values that wander, to 1, for a straight line."""
    known = np.flatnonzero(np.isfinite(values))
    return abs(float(np.corrcoef(known, values[known])[0, 1])) if len(known) > 1 and np.ptp(values[known]) else 0.0


def _rows(dataset: Dataset) -> Iterator[_Row]:
    measures, period = dataset.measures, dataset.period
    # 上月 and 本月 side by side are there to be compared, not added up.
    is_two_up = bool(period and period.each == "期" and dataset.tracks_time)
    has_overall = [
        dataset.is_comparable(m) and not (dataset.item or dataset.is_matrix or m.name == ROW_COUNT or is_two_up)
        for m in measures
    ]
    yield _Row(View.OVERALL, 0, {}, np.zeros(len(measures)), np.array(has_overall))
    for place, dimension in enumerate(dataset.entities):
        if dimension is not dataset.item and not is_two_up:
            yield from _series_rows(View.ENTITY, 1 + place, dimension, _by_label(dataset, dimension))
    if dataset.item:
        with np.errstate(all="ignore"):
            spreads = np.array([_spreads(dataset, dataset.item, measure) for measure in measures]).T
        yield from _series_rows(View.SPREAD, 4, dataset.item, spreads)
    main = dataset.entities[0] if dataset.entities else None
    if period and dataset.tracks_time:
        yield from _series_rows(View.PERIOD, 5, period, _by_label(dataset, period))
        if main and not main.is_unique and not period.is_unique:
            changes = np.array([_changes(dataset, measure, main, period) for measure in measures]).T
            yield from _series_rows(View.CHANGE, 6, main, changes)
    for column, measure in enumerate(measures):
        for scope, strength in _spikes(dataset, measure):
            own = np.arange(len(measures)) == column
            yield _Row(View.SPIKE, 7, scope, np.where(own, strength, np.nan), own)


def _by_label(dataset: Dataset, dimension: Dimension) -> np.ndarray:
    nothing = np.full(len(dimension.labels), np.nan)
    # The share of good verdicts among one or two rows only repeats those verdicts.
    fewest = 2.5 if dimension in dataset.entities[:1] else 5
    usable = [
        dataset.is_comparable(m) and not (_is_of_rows(m) and m.weights and m.known.sum() < fewest * len(nothing))
        for m in dataset.measures
    ]
    return np.array(
        [dataset.values_by(m, dimension) if ok else nothing for m, ok in zip(dataset.measures, usable, strict=True)]
    ).T


def _is_of_rows(measure: Measure) -> bool:
    return measure.is_derived and len(measure.sources) == 1


def _series_rows(view: View, group: int, dimension: Dimension, values: np.ndarray) -> Iterator[_Row]:
    """Of a long series, its ends and extremes, and an even sample of the rest for context."""
    kept: set[int] = set()
    varies, ends = [], []
    for series in values.T:
        known = np.flatnonzero(np.isfinite(series))
        order = known[np.argsort(series[known], kind="stable")]
        kept.update(order[:2].tolist(), order[-2:].tolist())
        varies.append(len(known) > 0 and bool(np.ptp(series[known]) if view < View.CHANGE else series[known].any()))
        ends += [comparable_periods(series)] * (view is View.PERIOD and len(known) > 0)
    if not any(varies):
        return
    kept.update(code for pair in ends for code in pair)
    usable = np.flatnonzero(np.isfinite(values).any(1))
    kept.update(usable[np.linspace(0, len(usable) - 1, _ROWS_PER_VIEW).round().astype(int)].tolist())
    for code in sorted(kept):
        is_first, is_last = (any(code == pair[side] for pair in ends) for side in (0, 1))
        allowed = np.array(varies) & ((values[code] != 0) | (view < View.CHANGE))
        yield _Row(view, group, {dimension: (code,)}, values[code], allowed, is_first, is_last)


def _spreads(dataset: Dataset, item: Dimension, measure: Measure) -> np.ndarray:
    least, most = np.full((2, len(item.labels)), np.nan)
    if measure.combine is Combine.NEVER and not measure.units:
        known = measure.known & (item.codes >= 0) & (measure.values > 0)
        np.fmin.at(least, item.codes[known], measure.values[known])
        np.fmax.at(most, item.codes[known], measure.values[known])
    return 100 * (most / least - 1)


def _changes(dataset: Dataset, measure: Measure, entity: Dimension, period: Dimension) -> np.ndarray:
    codes = np.setdiff1d(period.codes[measure.known], [-1, *period.partial * (measure.combine is Combine.SUM)])
    if len(codes) < 2 or period.each == "日" or _is_thin(dataset, measure):
        return np.full(len(entity.labels), np.nan)
    first, last = (dataset.values_by(measure, entity, {period: (int(code),)}) for code in codes[[0, -1]])
    return last - first if measure.is_percent else 100 * (last - first) / np.where(first > 0, first, np.nan)


def _is_thin(dataset: Dataset, measure: Measure) -> bool:
    """A count or share of rows, with too few rows for each entity and period to show more than chance."""
    cells = np.prod([len(dimension.labels) for dimension in [*dataset.entities[:1], dataset.period] if dimension])
    return bool(_is_of_rows(measure) and measure.known.sum() < 20 * cells)


def _spikes(dataset: Dataset, measure: Measure) -> list[tuple[Scope, float]]:
    """The two strongest, each with its distance from the median in mean distances."""
    period = dataset.period if dataset.tracks_time else None
    dimensions = [*dataset.entities, *filter(None, [period])]
    if measure.units or dataset.item or any(d.is_unique for d in dimensions) or _is_thin(dataset, measure):
        return []
    found: list[tuple[Scope, float]] = []
    if period and dataset.entities and len(dataset.entities[0].labels) <= _MOST_SERIES:
        main = dataset.entities[0]
        for code in range(len(main.labels)):
            if spike := _strongest(dataset.values_by(measure, period, {main: (code,)}), measure):
                found.append(({main: (code,), period: (spike[0],)}, spike[1]))
    is_log = dataset.rows.is_unique and measure.combine is not Combine.NEVER and not found
    if is_log and not measure.weights and (spike := _strongest(measure.values, measure)):
        index = spike[0]
        scope: Scope = {d: (int(d.codes[index]),) for d in dataset.entities[:1] if d.codes[index] >= 0}
        found.append(({**scope, dataset.rows: (int(dataset.rows.codes[index]),)}, spike[1]))
    return sorted(found, key=lambda spike: -abs(spike[1]))[:2]


def _strongest(values: np.ndarray, measure: Measure) -> tuple[int, float] | None:
    if not outliers(values, measure).any():
        return None
    distances = values - np.nanmedian(values)
    place = int(np.nanargmax(np.abs(distances)))
    is_alone = np.count_nonzero(values == values[place]) == 1
    return (place, float(distances[place] / np.nanmean(np.abs(distances)))) if is_alone else None


def _row_features(row: _Row) -> list[float]:
    is_short = row.view is View.ENTITY and len(next(iter(row.scope)).labels) < 4
    return [
        *(row.view is view for view in View),
        row.group == 1,
        row.group == 2,
        row.group == 3,
        row.is_first,
        row.is_last,
        is_short,
    ]


def _column_features(dataset: Dataset, place: int) -> list[float]:
    measure, period = dataset.measures[place], dataset.period
    return [
        *(measure.combine is way for way in Combine),
        measure.direction > 0,
        measure.direction < 0,
        measure.is_percent,
        measure.unit.endswith("元"),
        measure.misses is not None,
        measure.is_derived,
        0.7**place,
        0.7 ** (len(dataset.measures) - 1),
        trend_strength(dataset.values_by(measure, period)) if period and dataset.tracks_time else 0,
        dataset.is_redundant(measure),
        dataset.is_history,
        dataset.item is not None or dataset.is_matrix,
    ]
