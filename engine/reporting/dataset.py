"""A table as a report sees it: dimensions that name things, measures that hold numbers, and queries over them."""

import re
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

import numpy as np

from engine.reading.sheets import Sheet
from engine.reporting.vocabulary import mentions

ROW_COUNT = "记录数"
DIRECTION_WORDS = {1: "越高越好", -1: "越低越好", 0: "不分好坏"}


class Combine(Enum):
    """How several observations of a measure become one figure."""

    SUM = "求和"
    MEAN = "平均"
    NEVER = "不汇总"


@dataclass(eq=False)
class Dimension:
    name: str
    labels: list[str]
    codes: np.ndarray
    """Each observation's place in `labels`, or -1."""
    places: np.ndarray
    counter: str = "个"
    """The measure word: 家 for suppliers."""
    each: str = ""
    """For periods only, the word in 每月 or 每周."""
    partial: list[int] = field(default_factory=list)
    """Periods that the dates cover only in part, whose sums are not compared."""
    has_gaps: bool = False
    is_row_number: bool = False

    @property
    def is_period(self) -> bool:
        return bool(self.each)

    @cached_property
    def is_unique(self) -> bool:
        return len(self.labels) == np.count_nonzero(self.codes >= 0)


Scope = dict[Dimension, tuple[int, ...]]
"""The observations that have one of these labels in each of these dimensions; all of them, if empty."""


@dataclass(eq=False)
class Measure:
    name: str
    unit: str
    values: np.ndarray
    sources: list[np.ndarray]
    """The places of the cells that each value comes from: one array, or more for a derived measure."""
    combine: Combine
    direction: int = 0
    """1 if more is better, -1 if less is, 0 if unknown."""
    decimals: int = 0
    units: list[str] | None = None
    """Each observation's unit, when rows measure different things and so cannot be compared."""
    weights: "Measure | None" = None
    """A rate's denominator."""
    targets: list["Measure"] = field(default_factory=list)
    misses: "Measure | None" = None
    """1 where the targets are missed, 0 where they are met."""
    excess: np.ndarray | None = None
    """How far each value lies beyond its targets."""
    is_flag: bool = False
    """Its values are 0 and 1, and its name is a predicate, such as 不合格."""
    is_derived: bool = False
    stated_total: tuple[float, np.ndarray] | None = None
    """What the table's own 合计 row says, and where."""

    @property
    def is_percent(self) -> bool:
        return self.unit == "%"

    def level(self, value: float) -> float:
        """What a change is large or small against: for a rate near 100%, what it lacks."""
        return min(abs(value), abs(100 - value)) if self.is_percent and value <= 100 else abs(value)

    @cached_property
    def known(self) -> np.ndarray:
        return np.isfinite(self.values)


@dataclass(eq=False)
class Dataset:
    sheet: Sheet
    title: str
    rows: Dimension
    """Names an observation by its row in the sheet, when nothing else tells it apart."""
    entities: list[Dimension] = field(default_factory=list)
    """What is compared, the main one first."""
    period: Dimension | None = None
    names: list[Dimension] = field(default_factory=list)
    """Identifiers, which name a row but are not compared."""
    measures: list[Measure] = field(default_factory=list)
    flags: list[Measure] = field(default_factory=list)
    """The verdicts that are counted."""
    key_flags: list[Measure] = field(default_factory=list)
    """The same for the rows marked ★."""
    clear_phrases: dict[str, list[Measure]] = field(default_factory=dict)
    """Phrases such as 产量全部达标, each saying that none of its flags is raised."""
    row_counter: str = "项"
    item: Dimension | None = None
    """In a quotation, the goods; prices are compared only within one of them."""
    notes: list[str] = field(default_factory=list)

    @property
    def dimensions(self) -> list[Dimension]:
        return [*([self.period] if self.period else []), *self.entities, *self.names]

    @property
    def directions(self) -> str:
        """Which way each measure was taken to be good, for the user to check."""
        names = {word: [m.name for m in self.measures if m.direction == sign] for sign, word in DIRECTION_WORDS.items()}
        return "；".join(f"{word}：{'、'.join(own)}" for word, own in names.items() if own)

    @property
    def all_flags(self) -> list[Measure]:
        return [*self.key_flags, *self.flags, *(measure.misses for measure in self.measures if measure.misses)]

    @property
    def is_matrix(self) -> bool:
        """Verdicts on requirements, with a column for each supplier."""
        return bool(self.flags) and not self.rows.is_unique and [d.name for d in self.entities[:1]] == ["供应商"]

    @property
    def is_history(self) -> bool:
        """A dated row for each project or purchase."""
        return self.period is not None and not self.tracks_time and self.entities[0].is_unique

    @property
    def tracks_time(self) -> bool:
        """Not when each row is another thing, and its date only a detail of it."""
        if self.period is None:
            return False
        if not self.entities:
            return True
        if not self.entities[0].is_unique:
            return not (self.period.each == "日" and self.period.has_gaps and self.rows.is_unique)
        return len(self.period.codes) >= 3 * len(self.period.labels)

    def is_redundant(self, measure: Measure) -> bool:
        """Such as last year's figure, or a count of faults beside its rate: another measure says it better."""
        if re.match("去年|上年|上期|上月|累计", measure.name):
            return len(self.measures) > 1
        if any(measure.weights in other.targets for other in self.measures):
            return True
        has_rate = any(other.weights and other.weights is not measure for other in self.measures)
        return (
            has_rate
            and measure.combine is Combine.SUM
            and bool(re.search("(良|格|废|工|修|货|时|检|验|付)品?批?(数|次)", measure.name))
        )

    def is_comparable(self, measure: Measure) -> bool:
        """Not across rows that measure different things, nor between the prices of different goods."""
        is_price = measure.combine is Combine.NEVER and "价" in measure.name
        has_goods = any(mentions(d.name, "columns.items") for d in self.entities)
        return not measure.units and not (is_price and has_goods and (len(self.measures) > 1 or self.tracks_time))

    def mask(self, scope: Scope) -> np.ndarray:
        mask = np.ones(len(self.rows.codes), bool)
        for dimension, codes in scope.items():
            mask &= dimension.codes == codes[0] if len(codes) == 1 else np.isin(dimension.codes, codes)
        return mask

    def observed(self, measure: Measure, scope: Scope) -> np.ndarray:
        """The indexes of the scope's observations that have a value."""
        return np.flatnonzero(self.mask(scope) & measure.known)

    def value(self, measure: Measure, scope: Scope) -> float:
        """The scope's one figure; NaN if it has no values, or several that may not be combined."""
        indexes = self.observed(measure, scope)
        return float(_combine(measure, indexes, np.zeros(len(indexes), int), 1)[0])

    def values_by(self, measure: Measure, dimension: Dimension, scope: Scope | None = None) -> np.ndarray:
        """A figure for each label of the dimension, within the rest of the scope."""
        indexes = self.observed(measure, without(scope or {}, dimension))
        indexes = indexes[dimension.codes[indexes] >= 0]
        values = _combine(measure, indexes, dimension.codes[indexes], len(dimension.labels))
        if measure.combine is Combine.SUM:
            values[dimension.partial] = np.nan
        return values

    def scope_of(self, index: int) -> Scope:
        """The fewest labels that tell one observation from all others."""
        labelled = [dimension for dimension in self.dimensions if dimension.codes[index] >= 0]
        unique = next((dimension for dimension in labelled if dimension.is_unique and not dimension.is_period), None)
        scope: Scope = {}
        for dimension in [unique] if unique else labelled:
            scope[dimension] = (int(dimension.codes[index]),)
            if self.mask(scope).sum() == 1:
                return scope
        return {**dict(list(scope.items())[:2]), self.rows: (int(self.rows.codes[index]),)}


def without(scope: Scope, dimension: Dimension | None) -> Scope:
    return {other: codes for other, codes in scope.items() if other is not dimension}


def outliers(values: np.ndarray, measure: Measure) -> np.ndarray:
    """1 far above the rest, -1 far below, else 0: by the modified z-score, among five values at least."""
    known = values[np.isfinite(values)]
    if len(known) < 5:
        return np.zeros(len(values))
    middle = np.median(known)
    distances = np.abs(known - middle)
    # The mean distance keeps a few near-equal values from making an outlier of every other.
    spread = max(1.4826 * np.median(distances), 0.9 * distances.mean())
    limit = 3.5 if len(known) < 100 else 5
    # In a very even series of amounts or rates, a few per cent off is unusual but is no news.
    least = 0.15 * measure.level(middle) * (measure.is_percent or measure.combine is Combine.SUM)
    return np.where(np.abs(values - middle) > max(limit * spread, least), np.sign(values - middle), 0)


def streak(values: np.ndarray, end: int) -> int:
    """How many steps in a row rose (positive) or fell (negative), up to `end`."""
    steps = np.nan_to_num(np.sign(np.diff(values[: end + 1])))[::-1]
    return int(steps[0] * np.cumprod(steps == steps[0]).sum()) if len(steps) else 0


def _combine(measure: Measure, indexes: np.ndarray, codes: np.ndarray, size: int) -> np.ndarray:
    values = measure.values[indexes]
    counts = np.bincount(codes, minlength=size)
    sums = np.bincount(codes, values, size)
    if measure.combine is Combine.SUM:
        return np.where(counts > 0, sums.round(9), np.nan)
    if measure.combine is Combine.NEVER:
        return np.where(counts == 1, sums.round(9), np.nan)
    weights = np.nan_to_num(measure.weights.values[indexes]) if measure.weights else np.ones(len(values))
    with np.errstate(invalid="ignore", divide="ignore"):
        means = np.bincount(codes, values * weights, size) / np.bincount(codes, weights, size)
    return np.where(counts == 1, sums, means).round(9)
