"""Reads a sentence back and checks each number and comparison against the table.

It sees only the text, so it checks the user's edits as it checks the grammar's sentences.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from engine.reporting.dataset import Combine, Dataset, Measure, Scope, outliers, streak, without
from engine.reporting.figures import conversion, format_number
from engine.reporting.subjects import Subject, Uncheckable, Unfounded, peers, value_of
from engine.reporting.tokens import Kind, Number, Token, Tokenizer


@dataclass
class Reading:
    claims: int = 0
    problems: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    """Numbers and comparisons that the table can neither bear out nor contradict."""
    stated: list[Subject] = field(default_factory=list)
    """What the sentence gives a true figure or a true comparison for."""
    background: list[Subject] = field(default_factory=list)
    """What those were compared with or divided by."""

    @property
    def is_sound(self) -> bool:
        return not self.problems and not self.unchecked


@dataclass
class _Clause:
    subject: Subject
    reference: Subject | None = None
    cues: dict[Kind, int] = field(default_factory=dict)
    direction: int | None = None
    has_number: bool = False
    labels: list[Token] = field(default_factory=list)

    @property
    def current(self) -> Subject:
        return self.reference or self.subject


class Verifier:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._tokenizer = Tokenizer(dataset)

    def read(self, text: str) -> Reading:
        reader = _Reader(self._dataset, self._tokenizer)
        previous = None
        for token in self._tokenizer.tokens(text):
            reader.take(token, previous)
            previous = token
        reader.end_clause()
        return reader.reading


class _Reader:
    """Numbers are checked as they come. Comparisons wait for the end of their clause, which may name their subject."""

    def __init__(self, dataset: Dataset, tokenizer: Tokenizer) -> None:
        self.reading = Reading()
        self._dataset, self._counted = dataset, tokenizer.counted
        self._clause = _Clause(Subject(dataset.measures[0] if len(dataset.measures) == 1 else None))
        self._compared: Subject | None = None  # What the subject was last set against, as in 从1月…增至….
        self._words = ""
        self._is_moot = False  # The rest of the sentence is negated, or about the future.
        self._clear: list[Measure] = []

    def take(self, token: Token, previous: Token | None) -> None:
        clause, current, after = self._clause, self._clause.current, previous.kind if previous else None
        match token.kind:
            case Kind.PAUSE | Kind.STOP:
                self.end_clause()
                if token.kind is Kind.STOP:
                    self._clause, self._compared = _Clause(Subject(clause.subject.measure)), None
                    self._is_moot = False
                return
            case Kind.LABEL:
                dimension, code = token.value
                listed = current.scope.get(dimension, ()) if after is Kind.AND and clause.labels else ()
                current.scope[dimension], current.focus = (*listed, code), dimension
                clause.labels.append(token)
            case Kind.DIMENSION:
                current.over = token.value
            case Kind.MEASURE:
                current.measure = token.value
            case Kind.TARGET:
                current.target = token.value
                owners = [m for m in self._dataset.measures if any(t.name == token.value for t in m.targets)]
                current.measure = current.measure if current.measure in owners else owners[0]
            case Kind.STATISTIC:
                current.statistic = token.value
                if token.value == "overall" and not clause.reference:
                    current.scope, current.focus = {}, None
            case Kind.EXTREME:
                current.extreme = token.value
            case Kind.RANK:
                current.rank = token.value * clause.cues.get(Kind.ORDER, 1)
            case Kind.THAN | Kind.RATIO | Kind.PREVIOUS:
                clause.reference = clause.subject.carried()
                clause.direction = token.value or None
                clause.cues[token.kind] = 1
            case Kind.ADJECTIVE if clause.reference:
                clause.direction = token.value
            case Kind.CHANGE:
                clause.direction = token.value
            case Kind.TO:
                self._compared, clause.direction = clause.subject.carried(), token.value
                clause.cues[Kind.TO] = 1
            case Kind.NUMBER:
                self._claim(token.text, lambda: self._check_number(token.value, after is Kind.OF))
                clause.has_number = True
            case Kind.CLEAR:
                self._clear = token.value
                clause.cues[Kind.CLEAR] = 1
            case Kind.UNCHECKABLE:
                self.reading.unchecked.append(f"“{token.text}”无法自动核对")
                self._is_moot = True
            case Kind.PROSPECT:
                self._is_moot = True
            case _:
                clause.cues[token.kind] = token.value or 1
        if token.kind not in (Kind.LABEL, Kind.MEASURE, Kind.NUMBER, Kind.OF, Kind.AND, Kind.DIMENSION):
            self._words = token.text

    def end_clause(self) -> None:
        clause = self._clause
        for subject in (clause.subject, clause.reference):
            if subject and subject.focus and (subject.extreme or subject.rank):
                self._claim(self._words, partial(self._check_rank, subject, subject.rank or subject.extreme))
        checks = {
            Kind.MERIT: self._check_merit,
            Kind.BETTER: self._check_improvement,
            Kind.CLEAR: self._check_clear,
            Kind.SPAN: self._check_span,
            Kind.LATEST: self._check_latest,
        }
        for kind in checks.keys() & clause.cues.keys():
            self._claim(self._words, checks[kind])
        if Kind.STREAK in clause.cues and clause.direction:
            self._claim("连续", self._check_streak)
        elif clause.direction is not None and self._reference():
            self._claim(self._words, self._check_direction)
        measure = clause.subject.measure
        if measure and measure.is_flag and clause.labels and not (clause.has_number or clause.subject.extreme):
            self._claim(measure.name, self._check_raised)
        self._compared = self._reference() or self._compared
        self._clause = _Clause(clause.subject.carried())

    def _claim(self, words: str, check: Callable[[], None]) -> None:
        self.reading.claims += 1
        try:
            if self._is_moot:
                raise Uncheckable("不是表中已有的事实，无法核对")
            check()
        except Unfounded as reason:
            (self.reading.unchecked if isinstance(reason, Uncheckable) else self.reading.problems).append(
                f"“{words}”：{reason}"
            )

    def _reference(self) -> Subject | None:
        """The other side of the clause's comparison; none for a bare 较高."""
        clause, period = self._clause, self._dataset.period
        reference = clause.reference
        if reference is None:
            return self._compared
        if Kind.PREVIOUS in clause.cues:
            code = reference.scope.get(period, (0,))[0] if period else 0
            return replace(reference, scope={**reference.scope, period: (code - 1,)}) if period and code else None
        if reference == clause.subject.carried():
            return None
        is_of_peers = reference.statistic or (reference.extreme and reference.scope == clause.subject.scope)
        return reference.widened() if is_of_peers and reference.statistic != "sum" else reference

    def _value(self, subject: Subject) -> float:
        return value_of(self._dataset, subject)

    def _check_number(self, number: Number, after_of: bool) -> None:
        clause, dataset = self._clause, self._dataset
        subject = clause.subject
        if Kind.STREAK in clause.cues:
            clause.cues[Kind.STREAK] = int(number.value)
        elif number.unit in self._counted:
            dimension, is_flag = self._counted[number.unit], subject.measure and subject.measure.is_flag
            mask = dataset.mask(subject.scope) & (dimension.codes >= 0)
            mask &= subject.named_measure().values > 0 if is_flag else True
            _expect(number, len(np.unique(dimension.codes[mask])), number.unit)
            self.reading.stated.append(
                Subject(subject.measure if is_flag else None, dict(subject.scope), over=dimension)
            )
        elif Kind.SHARE in clause.cues:
            self._check_share(number)
        elif Kind.RATIO in clause.cues and self._reference():
            self._check_against(number, is_ratio=True)
        elif clause.direction is not None and Kind.TO not in clause.cues and not after_of:
            self._check_against(number, is_ratio=False)
        else:
            for each in (self._reference() or subject if clause.reference else subject).each():
                _expect(number, self._value(each), self._unit(each))
                self.reading.stated.append(replace(each, scope=dict(each.scope)))

    def _unit(self, subject: Subject) -> str:
        measure = subject.named_measure()
        return measure.units[self._dataset.observed(measure, subject.scope)[0]] if measure.units else measure.unit

    def _check_share(self, number: Number) -> None:
        subject = self._clause.subject
        measure = subject.named_measure()
        if measure.combine is not Combine.SUM:
            raise Unfounded(f"{measure.name}不能相加，没有占比")
        whole = Subject(measure, subject.scope if measure.is_flag else without(subject.scope, subject.focus))
        total = len(self._dataset.observed(measure, whole.scope)) if measure.is_flag else self._value(whole)
        for each in subject.each():
            _expect(number, 100 * self._value(each) / total if total else math.nan, "%")
            self.reading.stated.append(each)
        self.reading.background.append(whole)

    def _check_against(self, number: Number, is_ratio: bool) -> None:
        reference = self._reference()
        if reference is None:
            raise Uncheckable("没有写明与什么相比")
        base = self._value(reference)
        for each in self._clause.subject.each():
            value, unit = self._value(each), self._unit(each)
            if is_ratio or number.unit in ("%", "倍"):
                ratio = (value if is_ratio else abs(value - base)) / abs(base) if base else math.nan
                if (
                    unit == "%"
                    and not is_ratio
                    and _agrees(number, abs(value - base))
                    and not _agrees(number, 100 * ratio)
                ):
                    raise Unfounded("两个百分数之差应写作“个百分点”")
                _expect(number, *((ratio, "倍") if number.unit == "倍" else (100 * ratio, "%")))
            else:
                _expect(number, abs(value - base), "个百分点" if unit == "%" else unit)
        self._note_comparison(reference)

    def _note_comparison(self, reference: Subject) -> None:
        self.reading.stated += self._clause.subject.each()
        is_named = reference.focus or reference.target or reference.statistic == "stated"
        (self.reading.stated if is_named else self.reading.background).append(reference)

    def _check_direction(self) -> None:
        clause, reference = self._clause, self._reference()
        assert reference is not None
        for each in clause.subject.each():
            value, base = self._value(each), self._value(reference)
            if np.sign(round(value - base, 9)) != clause.direction:
                raise Unfounded(f"表中二者分别为{format_number(value, 4)}和{format_number(base, 4)}")
            if reference.statistic == "others":
                values = peers(self._dataset, each)
                if np.count_nonzero((values - value) * (clause.direction or 0) >= 0) > 1:
                    raise Unfounded("其余的并非都如此")
                if (
                    Kind.FAR in clause.cues
                    and each.focus
                    and not outliers(values, each.named_measure())[each.scope[each.focus][0]]
                ):
                    raise Unfounded("差距算不上明显")
        self._note_comparison(reference)

    def _check_rank(self, subject: Subject, rank: int) -> None:
        """1 is the highest and -1 the lowest; equal values share a rank."""
        assert subject.focus is not None
        values = peers(self._dataset, subject) * np.sign(rank)
        for each in replace(subject, statistic="").each():
            own = values[each.scope[subject.focus][0]]
            if not np.isfinite(own):
                raise Unfounded("表中没有可供排名的数值")
            actual = 1 + np.count_nonzero(values > own)
            if actual != abs(rank):
                label = subject.focus.labels[each.scope[subject.focus][0]]
                raise Unfounded(f"{label}从{'高到低' if rank > 0 else '低到高'}排第{actual}位")
            self.reading.stated.append(each)
        self.reading.background.append(subject.widened())

    def _direction_of_measure(self) -> int:
        measure = self._clause.subject.named_measure()
        if not measure.direction:
            raise Unfounded(f"不知道{measure.name}是越高越好还是越低越好")
        return measure.direction

    def _check_merit(self) -> None:
        if self._clause.subject.focus is None:
            raise Uncheckable("没有写明是哪一个")
        self._check_rank(self._clause.subject, self._clause.cues[Kind.MERIT] * self._direction_of_measure())

    def _check_improvement(self) -> None:
        reference = self._reference()
        if reference is None:
            raise Uncheckable("没有写明与什么相比")
        change = self._value(self._clause.subject) - self._value(reference)
        if np.sign(change) * self._direction_of_measure() != self._clause.cues[Kind.BETTER]:
            raise Unfounded("表中的变化方向与此不符")

    def _check_streak(self) -> None:
        subject, period = self._clause.subject, self._dataset.period
        if period is None:
            raise Unfounded("表中没有时间列")
        values = self._dataset.values_by(subject.named_measure(), period, subject.scope)
        actual = streak(values, subject.scope.get(period, (len(values) - 1,))[-1])
        steps = actual * (self._clause.direction or 0)
        if steps != self._clause.cues[Kind.STREAK] if self._clause.has_number else steps < 2:
            raise Unfounded(f"表中是连续{abs(actual)}期{'上升' if actual > 0 else '下降'}")
        self.reading.background.append(Subject(subject.measure, without(subject.scope, period)))

    def _raised(self, flag: Measure, scope: Scope) -> bool:
        self.reading.stated.append(Subject(flag, dict(scope)))
        return self._value(Subject(flag, scope)) > 0

    def _check_raised(self) -> None:
        subject = self._clause.subject
        if not all(self._raised(subject.named_measure(), each.scope) for each in subject.each()):
            raise Unfounded("所列的并非都如此")

    def _check_clear(self) -> None:
        for flag in self._clear:
            if self._raised(flag, self._clause.subject.scope):
                raise Unfounded(f"表中有{flag.name}的")

    def _check_span(self) -> None:
        period = self._dataset.period
        if not period or [token.value for token in self._clause.labels] != [
            (period, 0),
            (period, len(period.labels) - 1),
        ]:
            raise Unfounded("与表中的起止时间不符")
        self.reading.stated.append(Subject(over=period))

    def _check_latest(self) -> None:
        subject, period = self._clause.subject, self._dataset.period
        measure = subject.named_measure()
        own = period.codes[self._dataset.observed(measure, subject.scope)] if period else []
        if not period or not len(own) or min(own) < period.codes[measure.known].max():
            raise Unfounded("表中还有更晚的")


def _agrees(number: Number, value: float) -> bool:
    # 0.8 rounds to 1, but nobody who reads 1 kW understands 0.8 kW.
    allowed = min(number.precision, 0.06 * abs(value) + 1e-9) if number.precision == 0.5 else number.precision
    return abs(number.value - value) <= allowed + 1e-12 * abs(value)


def _expect(number: Number, value: float, unit: str) -> None:
    """A number is right if it is the table's, rounded to the digits that it shows."""
    if not math.isfinite(value):
        raise Unfounded("按表中数据无法算出")
    factor = conversion(number.unit, unit)
    if factor is None:
        raise Unfounded(f"单位应为“{unit}”" if unit else "表中没有写这个单位")
    if not _agrees(number, value / factor):
        raise Unfounded(f"按表中数据应为{format_number(value, 2 if abs(value) >= 1 else 4)}{unit}")
