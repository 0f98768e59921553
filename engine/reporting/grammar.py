"""Writes a record as a sentence. Every number comes from the dataset; none is generated."""

import numpy as np

from engine.reporting.dataset import Combine, Dataset, Dimension, Measure, outliers, streak
from engine.reporting.figures import format_number
from engine.reporting.phrases import amount, apart, changed, higher, listed, measured, more, named, percent, vary
from engine.reporting.records import Record, View, comparable_periods


def describe(dataset: Dataset, record: Record) -> str:
    writers = {
        View.OVERALL: _overall,
        View.ENTITY: _entity,
        View.PERIOD: _period,
        View.CHANGE: _change,
        View.SPREAD: _spread,
        View.SPIKE: _spike,
    }
    return writers[record.view](dataset, record) + "。"


def _overall(dataset: Dataset, record: Record) -> str:
    measure = record.measure
    values = measure.values[measure.known].round(9)
    if len(values) == 1:
        return f"{measure.name}为{amount(values[0], measure)}"
    if measure.combine is Combine.SUM:
        return _total(dataset, measure)
    if not np.ptp(values):
        return f"{measure.name}均为{amount(values[0], measure)}"
    value = dataset.value(measure, {})
    if measure.weights and np.isfinite(value):
        return f"整体{measure.name}为{amount(value, measure, computed=True)}" + _against_target(dataset, measure)
    extent = f"最低为{amount(values.min(), measure)}，最高为{amount(values.max(), measure)}"
    has_norm = measure.direction or measure.is_percent or dataset.tracks_time or measure.targets
    if measure.combine is Combine.MEAN and has_norm and not dataset.is_history:
        return f"{measure.name}平均为{amount(values.mean(), measure, computed=True)}，{extent}"
    return measure.name + extent + _typical(values, measure) + _latest(dataset, measure)


def _total(dataset: Dataset, measure: Measure) -> str:
    total = dataset.value(measure, {})
    text = f"{measure.name}{vary(measure.name, '合计', '合计', '共计')}{amount(total, measure)}"
    if against := _against_target(dataset, measure):
        return text + against
    over = dataset.period if dataset.tracks_time else next(iter(dataset.entities), None)
    if over and not over.has_gaps and np.isfinite(values := dataset.values_by(measure, over)).sum() > 2:
        each = over.each or over.counter + over.name + "为" * any(label.startswith(over.name) for label in over.labels)
        text += f"，平均每{each}{amount(np.nanmean(values), measure, computed=True)}"
    return text


def _against_target(dataset: Dataset, measure: Measure) -> str:
    target = next((target for target in measure.targets if target.combine is measure.combine), None)
    if target is None:
        return ""
    value, goal = dataset.value(measure, {}), dataset.value(target, {})
    if measure.combine is Combine.SUM:
        verb = "完成" if measure.direction > 0 else "相当于"
        return f"，{verb}{target.name}的{percent(value, goal)}" if goal > 0 <= value else ""
    return f"，比{target.name}{apart(value, goal, measure)}" if value != goal else ""


def _typical(values: np.ndarray, measure: Measure) -> str:
    distinct, counts = np.unique(values, return_counts=True)
    if counts.max() > max(1, len(values) / 4) and np.count_nonzero(counts == counts.max()) == 1:
        return f"，最常见的是{amount(distinct[counts.argmax()], measure)}"
    return f"，中位数为{amount(float(np.median(values)), measure, computed=True)}" if len(values) > 2 else ""


def _latest(dataset: Dataset, measure: Measure) -> str:
    period = dataset.period
    if period is None or not dataset.is_history:
        return ""
    code = int(period.codes[measure.known].max())
    indexes = dataset.observed(measure, {period: (code,)})
    if code < 0 or len(indexes) > 1:
        return ""
    return f"；最近一次是{period.labels[code]}，为{amount(measure.values[indexes[0]], measure)}"


def _entity(dataset: Dataset, record: Record) -> str:
    measure, value = record.measure, record.value
    ((dimension, (code,)),) = record.scope.items()
    values = dataset.values_by(measure, dimension)
    name, figure = measured(measure, dimension), _figure(value, measure, dimension)
    sign = 1 if value == np.nanmax(values) else -1 if value == np.nanmin(values) else 0
    if not sign:
        rank = 1 + np.count_nonzero(values > value)
        return f"{dimension.labels[code]}的{name}为{figure}，从高到低排第{rank}位" + _share(dataset, record)
    most, tied = "最" + more(sign, measure), np.flatnonzero(values == value).tolist()
    lead = "" if dimension is dataset.entities[0] else f"按{dimension.name}看，"
    if len(tied) > 1:
        return f"{lead}{listed(dimension, tied)}的{name}并列{most}，均为{figure}"
    label = dimension.labels[code]
    text = lead + vary(label + name, f"{label}的{name}{most}，为{figure}", f"{name}{most}的是{label}，为{figure}")
    text += _share(dataset, record) * (sign > 0)
    if outliers(values, measure)[code]:
        text += _far_out(values, record, dimension.name)
    else:
        text += _standing(dataset, record, dimension, values, sign)
    return text + _concentration(dataset, measure, dimension, values) * (sign > 0)


def _figure(value: float, measure: Measure, dimension: Dimension) -> str:
    return amount(value, measure, computed=measure.combine is Combine.MEAN and not dimension.is_unique)


def _has_shares(dataset: Dataset, measure: Measure) -> bool:
    known = measure.values[measure.known]
    return measure.combine is Combine.SUM and not dataset.item and known.min() >= 0 and known.max() > 0


def _share(dataset: Dataset, record: Record) -> str:
    measure = record.measure
    if not _has_shares(dataset, measure):
        return ""
    whole = "总额" if measure.unit.endswith("元") or measure.name.endswith("额") else "总量"
    return f"，占{whole}的{percent(record.value, dataset.value(measure, {}))}"


def _standing(dataset: Dataset, record: Record, dimension: Dimension, values: np.ndarray, sign: int) -> str:
    """The better end is set against the runner-up, the other against the average or, among few, the better end."""
    measure, value = record.measure, record.value
    order = np.argsort(-sign * values, kind="stable")[: np.isfinite(values).sum()]
    is_ahead = sign == (measure.direction or 1)
    if not is_ahead and len(order) > 3 and not dataset.item and measure.combine is not Combine.NEVER:
        base = dataset.value(measure, {}) if measure.combine is Combine.MEAN else float(np.nanmean(values).round(9))
        whole = "整体水平" if measure.weights else "平均水平"
        return f"，比{whole}{apart(value, base, measure)}" if np.isfinite(base) and base != value else ""
    other = order[1] if is_ahead else order[-1]
    place = f"次{more(sign, measure)}的" if is_ahead and len(order) > 2 else ""
    return f"，比{place}{dimension.labels[other]}{apart(value, values[other], measure)}"


def _far_out(values: np.ndarray, record: Record, others: str) -> str:
    measure, value, middle = record.measure, record.value, float(np.nanmedian(values))
    sign = 1 if value > middle else -1
    text = f"，明显{higher(sign)}于其余{others}"
    if value >= 1.5 * middle > 0:
        text += f"，相当于中位数的{format_number(value / middle, 1)}倍"
    else:
        text += f"，比中位数{apart(value, middle, measure)}"
    # The largest department spends most, which is no cause for alarm.
    is_size = record.view is View.ENTITY and measure.unit.endswith("元") and measure.combine is Combine.SUM
    return text + "，需重点关注" * (sign == -measure.direction and not is_size)


def _concentration(dataset: Dataset, measure: Measure, dimension: Dimension, values: np.ndarray) -> str:
    if not _has_shares(dataset, measure) or np.isfinite(values).sum() < 6:
        return ""
    top, total = np.argsort(-values, kind="stable")[:3].tolist(), dataset.value(measure, {})
    return (
        f"；{listed(dimension, top)}合计占{percent(values[top].sum(), total)}"
        if values[top].sum() >= 0.7 * total
        else ""
    )


def _period(dataset: Dataset, record: Record) -> str:
    measure, value = record.measure, record.value
    ((period, (code,)),) = record.scope.items()
    values = dataset.values_by(measure, period)
    first, last = comparable_periods(values)
    if code == first:
        return _course(measure, period, values, first, last)
    lead = "整体看，" if dataset.entities and not period.is_unique else ""
    text = f"{lead}{period.labels[code]}的{measured(measure, period)}为{_figure(value, measure, period)}"
    sign = 1 if value == np.nanmax(values) else -1 if value == np.nanmin(values) else 0
    if sign and np.isfinite(values).sum() > 2:
        is_alone = np.count_nonzero(values == value) == 1
        text += f"，为各{period.each}{'' if is_alone else '并列'}最{more(sign, measure)}"
        if is_alone and outliers(values, measure)[code]:
            return text + _far_out(values, record, period.name)
    before = comparable_periods(values[:code])[1]
    joint = "与" if value == values[before] else vary(measure.name, "比", "较")
    return f"{text}，{joint}{period.labels[before]}{changed(value, values[before], measure)}"


def _course(measure: Measure, period: Dimension, values: np.ndarray, first: int, last: int, who: str = "") -> str:
    start, end = values[first], values[last]
    name = who + measure.name if who else measured(measure, period)
    since, until = (f"{period.labels[code]}的{_figure(values[code], measure, period)}" for code in (first, last))
    if start == end:
        return f"{name}在{period.labels[last]}为{_figure(end, measure, period)}，与{period.labels[first]}持平"
    verb = "降至" if end < start else "增至" if measure.combine is Combine.SUM else "升至"
    text = f"{name}从{since}{verb}{until}，{changed(end, start, measure)}"
    steps = streak(values, last)
    if abs(steps) >= 3 and steps * (end - start) > 0:
        counter = {"月": "个月", "季度": "个季度", "日": "期"}.get(period.each, period.each)
        counter = "期" if period.has_gaps else counter
        text += f"，已连续{abs(steps)}{counter}{'上升' if steps > 0 else '下降'}"
    elif measure.direction and measure.combine is Combine.MEAN and _is_marked(start, end, values, measure):
        text += "，有所改善" if (end - start) * measure.direction > 0 else "，有所变差"
    return text


def _is_marked(start: float, end: float, values: np.ndarray, measure: Measure) -> bool:
    """Beyond the series' own wobble, and a tenth of where it began."""
    return bool(abs(end - start) > max(np.nanstd(values), 0.1 * measure.level(start)))


def _change(dataset: Dataset, record: Record) -> str:
    measure, period = record.measure, dataset.period
    assert period is not None
    values = dataset.values_by(measure, period, record.scope)
    return _course(measure, period, values, *comparable_periods(values), who=named(record.scope) + "的")


def _spread(dataset: Dataset, record: Record) -> str:
    measure, supplier = record.measure, dataset.entities[0]
    prices = dataset.values_by(measure, supplier, record.scope)
    cheap, dear = int(np.nanargmin(prices)), int(np.nanargmax(prices))
    return (
        f"{named(record.scope)}的{measure.name}：{supplier.labels[cheap]}最低，为{amount(prices[cheap], measure)}，"
        f"{supplier.labels[dear]}最高，为{amount(prices[dear], measure)}，"
        f"比{supplier.labels[cheap]}{apart(prices[dear], prices[cheap], measure)}"
    )


def _spike(dataset: Dataset, record: Record) -> str:
    measure, along = record.measure, list(record.scope)[-1]
    values = dataset.values_by(measure, along, {} if along.is_row_number else record.scope)
    value = values[record.scope[along][0]]
    text = f"{named(record.scope)}的{measure.name}为{_figure(value, measure, along)}"
    return text + _far_out(values, Record(record.view, measure, record.scope, value), along.name)
