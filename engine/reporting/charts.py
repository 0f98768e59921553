"""A chart or two for what a report says most about."""

import numpy as np

from engine.export.printable import Chart
from engine.reporting.dataset import Combine, Dataset, Dimension, Measure
from engine.reporting.phrases import computed_decimals, measured
from engine.reporting.records import Record, View

_MOST_BARS = 12
_MOST_LINES = 5


def choose_charts(dataset: Dataset, plan: list[Record]) -> list[Chart]:
    """The first two series that the plan speaks of, of different kinds where it has both."""
    if dataset.is_history and dataset.period and len(dataset.period.codes) <= 60 and not dataset.flags:
        varying = [m for m in dataset.measures if not m.units and np.ptp(m.values[m.known])]
        return [_over_time(measure, dataset.period) for measure in sorted(varying, key=lambda m: -m.known.sum())[:2]]
    charts: dict[tuple[Measure, Dimension], Chart] = {}
    fallback = [(m, d) for m in dataset.measures[:2] for d in dataset.entities[:1] if not (m.units or m.is_derived)]
    spoken = [
        (r.measure, dataset.period if r.view is View.CHANGE else next(iter(r.scope)))
        for r in plan
        if r.view in (View.ENTITY, View.PERIOD, View.CHANGE)
    ]
    for measure, dimension in dict.fromkeys(spoken or fallback):
        assert dimension is not None
        chart = _line(dataset, measure, dimension) if dimension.is_period else _bars(dataset, measure, dimension)
        if len(chart.labels) > 1 and chart.series:
            charts[measure, dimension] = chart
    found = list(charts.values())
    other_kind = [chart for chart in found if (chart.kind == "line") != (found[0].kind == "line")]
    return (found[:1] + (other_kind or found[1:])[:1] + _verdict_charts(dataset))[:2]


def _over_time(measure: Measure, period: Dimension) -> Chart:
    dated = np.flatnonzero(measure.known & (period.codes >= 0))
    dated = dated[np.argsort(period.codes[dated], kind="stable")]
    labels = [period.labels[code] for code in period.codes[dated]]
    return Chart(
        "points", f"历次{measure.name}", labels, {measure.name: _series(measure.values[dated], measure)}, measure.unit
    )


def _verdict_charts(dataset: Dataset) -> list[Chart]:
    """For tables whose rows are judged rather than compared."""
    main = next(iter(dataset.entities), None)
    if main and dataset.is_matrix:
        counts = {flag.name: _series(dataset.values_by(flag, main), flag) for flag in dataset.flags}
        return [Chart("bar", f"各{main.name}的判定结果", main.labels, dict(counts), "项")]
    if len(dataset.flags) > 1:
        totals = [dataset.value(flag, {}) for flag in dataset.flags]
        return [Chart("bar", "判定结果", [flag.name for flag in dataset.flags], {"数量": totals}, dataset.row_counter)]
    for measure in dataset.measures:
        if main and main.is_unique and measure.units and len(measure.targets) == 1:
            goals = dataset.values_by(measure.targets[0], main)
            shares = (100 * dataset.values_by(measure, main) / np.where(goals > 0, goals, np.nan))[:_MOST_BARS]
            title = f"{measure.name}与{measure.targets[0].name}之比"
            return [Chart("bar", title, main.labels[:_MOST_BARS], {title: _series(shares.round(1), measure)}, "%")]
    return []


def _series(values: np.ndarray, measure: Measure) -> list[float | None]:
    """Rounded as the sentences are."""
    return [round(v, computed_decimals(v, measure, measure.unit)) if np.isfinite(v) else None for v in values.tolist()]


def _with_targets(dataset: Dataset, measure: Measure, dimension: Dimension) -> dict[str, np.ndarray]:
    series = {each.name: dataset.values_by(each, dimension) for each in (measure, *measure.targets)}
    return {name: values for name, values in series.items() if np.isfinite(values).any()}


def _bars(dataset: Dataset, measure: Measure, dimension: Dimension) -> Chart:
    values = dataset.values_by(measure, dimension)
    order = np.argsort(-values, kind="stable")[: np.isfinite(values).sum()]
    title = f"各{dimension.name}{measured(measure, dimension)}"
    if len(order) > _MOST_BARS:
        shows_lowest = measure.direction > 0 and measure.combine is Combine.MEAN
        order = order[-_MOST_BARS:] if shows_lowest else order[:_MOST_BARS]
        end = "最低" if shows_lowest else "最高"
        title = f"{measured(measure, dimension)}{end}的{_MOST_BARS}{dimension.counter}{dimension.name}"
    series = {name: _series(each[order], measure) for name, each in _with_targets(dataset, measure, dimension).items()}
    is_whole = 4 < len(order) == np.isfinite(values).sum() and np.nanmin(values) >= 0
    is_pareto = (
        is_whole and measure.combine is Combine.SUM and measure.direction < 0 and len(series) == 1 and not dataset.item
    )
    # Bars start at zero, where 97% and 99% look alike.
    is_level = len(order) > 0 and measure.combine is Combine.MEAN and np.ptp(values[order]) < 0.1 * values[order].min()
    return Chart(
        "pareto" if is_pareto else "points" if is_level else "bar",
        title,
        [dimension.labels[code] for code in order],
        dict(series),
        measure.unit,
    )


def _line(dataset: Dataset, measure: Measure, period: Dimension) -> Chart:
    series = _with_targets(dataset, measure, period)
    main = next(iter(dataset.entities), None)
    if main and not main.is_unique and period.each != "日" and (len(main.labels) <= _MOST_LINES or not series):
        labels = enumerate(main.labels[:_MOST_LINES])
        series = {label: dataset.values_by(measure, period, {main: (code,)}) for code, label in labels}
    lines = {name: _series(values, measure) for name, values in series.items() if np.isfinite(values).any()}
    return Chart("line", f"{measure.name}走势", period.labels, dict(lines), measure.unit)
