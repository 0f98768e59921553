"""What a phrase refers to, such as 一号线的产量 or 各月平均, and its value in the table."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from engine.reporting.dataset import Combine, Dataset, Dimension, Measure, Scope, without


class Unfounded(Exception):
    """The table does not bear a claim out. The message says why, in Chinese."""


class Uncheckable(Unfounded):
    """The sentence does not say enough to look a claim up."""


@dataclass
class Subject:
    measure: Measure | None = None
    scope: Scope = field(default_factory=dict)
    focus: Dimension | None = None
    """The dimension of the label named last, along which the subject is ranked."""
    statistic: str = ""
    over: Dimension | None = None
    """The dimension in 平均每月 or 各产线的中位数."""
    target: str = ""
    extreme: int = 0
    rank: int = 0

    def carried(self) -> "Subject":
        """What the next clause still talks about."""
        return Subject(self.measure, dict(self.scope), self.focus)

    def named_measure(self) -> Measure:
        if self.measure is None:
            raise Uncheckable("没有写明是哪个指标")
        if not self.target:
            return self.measure
        target = next((target for target in self.measure.targets if target.name == self.target), None)
        if target is None:
            raise Unfounded(f"“{self.target}”不是{self.measure.name}的目标")
        return target

    def each(self) -> list["Subject"]:
        """A list of labels speaks of each of them, unless it says 合计."""
        if self.focus is None or self.statistic == "sum":
            return [self]
        return [replace(self, scope={**self.scope, self.focus: (code,)}) for code in self.scope[self.focus]]

    def widened(self) -> "Subject":
        """The same about all of the subject's peers."""
        scope = {} if self.focus and self.focus.is_row_number else without(self.scope, self.focus)
        return replace(self, scope=scope, focus=None, over=self.over or self.focus)


def peers(dataset: Dataset, subject: Subject) -> np.ndarray:
    """The values that the subject is ranked among, or that its statistic is taken over."""
    measure, dimension = subject.named_measure(), subject.focus or subject.over
    if measure.units:
        raise Unfounded(f"各行的{measure.name}不是同一种量，不能相互比较")
    if dimension is None:
        return measure.values[dataset.observed(measure, subject.scope)].round(9)
    return dataset.values_by(measure, dimension, subject.widened().scope)


def value_of(dataset: Dataset, subject: Subject) -> float:
    measure, statistic = subject.named_measure(), subject.statistic
    if statistic == "stated":
        value = measure.stated_total[0] if measure.stated_total else math.nan
    elif statistic == "sum" and measure.combine is not Combine.SUM:
        raise Unfounded(f"{measure.name}不能相加")
    elif _is_plain(subject, measure):
        value = dataset.value(measure, subject.scope)
    else:
        values = peers(dataset, replace(subject, focus=None))
        value = _statistic(values[np.isfinite(values)], subject)
    if not math.isfinite(value):
        raise Unfounded(f"表中没有对应的{measure.name}")
    return value


def _is_plain(subject: Subject, measure: Measure) -> bool:
    if subject.statistic == "mean":
        return measure.combine is Combine.MEAN and not (measure.weights and subject.over)
    if subject.statistic == "every":
        return subject.focus is not None
    return subject.statistic in ("", "sum", "overall") and not (subject.extreme and subject.focus is None)


def _statistic(values: np.ndarray, subject: Subject) -> float:
    if not len(values):
        return math.nan
    if subject.statistic == "mean":
        return float(values.mean())
    if subject.statistic in ("median", "others"):
        return float(np.median(values))
    if subject.statistic in ("mode", "every"):
        distinct, counts = np.unique(values, return_counts=True)
        if np.count_nonzero(counts == counts.max()) > 1 or (subject.statistic == "every" and len(distinct) > 1):
            raise Unfounded("表中的数值并不一致")
        return float(distinct[counts.argmax()])
    return float(values.max() if subject.extreme > 0 else values.min())
