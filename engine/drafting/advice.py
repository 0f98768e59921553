"""The value to ask for: one that past tenders agree on, or a blank. Never an average, and never the strictest."""

from collections.abc import Hashable, Iterable
from operator import itemgetter
from statistics import median
from typing import TypeVar

from engine.drafting.model import BLANK, Advice, PastValue, Row, Source
from engine.drafting.topics import names_a_measure
from engine.drafting.wordings import dimension_of
from engine.units import comparable, read_unit

_T = TypeVar("_T", bound=Hashable)
_SIGNS = {">=": "≥", "<=": "≤", ">": "＞", "<": "＜"}
_OUTLIER = 30  # times the median: more than sizes of one type differ, less than a wrong unit does


def commonest(votes: Iterable[tuple[_T, str]]) -> list[tuple[_T, int]]:
    """From (choice, project) pairs, each choice with its number of projects. Ties go to the one met first."""
    counts: dict[_T, int] = {}
    for choice, _ in dict.fromkeys(votes):
        counts[choice] = counts.get(choice, 0) + 1
    return sorted(counts.items(), key=itemgetter(1), reverse=True)


def is_measured(source: Source) -> bool:
    return source.form == "quantity" and bool(source.numbers) and not source.facet


def advise_quantity(sources: list[Source], sole_project: bool) -> tuple[str, Advice]:
    """The requirement and its advice. Marks the sources whose values are suspect."""
    measured = [(index, source) for index, source in enumerate(sources) if is_measured(source)]
    dimensions = commonest((dimension_of(source), source.project) for _, source in measured)
    dimension = max(dimensions, key=lambda pair: (pair[0] is not None, pair[1]))[0]
    usual = [source for _, source in measured if dimension_of(source) == dimension]
    unit = commonest((source.unit, source.project) for source in [s for s in usual if s.unit] or usual)[0][0]
    history = []
    for index, source in reversed(measured):
        units = comparable(source.unit, unit)
        if units and (dimension_of(source) == dimension or units[0].dimension):
            converted = [float(f"{units[1].from_common(units[0].to_common(n)):.6g}") for n in source.numbers]
            history.append(PastValue(index, source.date, source.op, converted))
        elif (
            not units
            and _is_physical(source.unit)
            and names_a_measure(source.name)
            and len({s.project for s in usual}) > 1
        ):
            source.suspect = source.suspect or f"单位与其他项目的“{unit}”不是同一种量"
    _doubt_outliers(history, sources)
    trusted = [value for value in reversed(history) if not value.suspect]
    advice = Advice(unit=unit, history=history, past_range=_past_range(trusted, unit))
    projects = len({sources[value.source].project for value in trusted})
    if not trusted:
        advice.reason = "历史取值都有疑问，请核对原文后填写"
        return BLANK, advice
    numbers, support = commonest((tuple(value.numbers), sources[value.source].project) for value in trusted)[0]
    agreeing = [value for value in trusted if tuple(value.numbers) == numbers]
    rivals = len({sources[value.source].project for value in trusted if tuple(value.numbers) != numbers})
    directions = {value.op[0] for value in agreeing if value.op in _SIGNS}
    if len(directions) > 1:
        advice.reason = "数值相同，但有的是上限，有的是下限"
    elif support > max(1, rivals) or (sole_project and not rivals):
        ops = commonest((value.op, sources[value.source].project) for value in agreeing)
        op = max(ops, key=lambda pair: (pair[1], pair[0] in _SIGNS))[0]
        written = [sources[value.source] for value in agreeing if value.op == op]
        advice.value = min(
            written,
            key=lambda source: (source.unit.lower() != unit.lower(), len(source.statement), source.unit != unit),
        ).statement
        advice.reason = f"{projects} 个项目中有 {support} 个取此值" if projects > 1 else "唯一来源的取值，请核对"
    elif rivals:
        advice.reason = (
            f"{projects} 个项目的取值不一致，请按需要填写" if projects > 1 else "同一项目中各规格取值不同，请按需要填写"
        )
    else:
        advice.reason = "只有 1 个项目给出取值，请按需要填写"
    return advice.value or blank_for(advice, sources), advice


def blank_for(advice: Advice, sources: list[Source]) -> str:
    """A blank in the shape that most tenders used, which keeps their ≥ or ≤."""
    trusted = [value for value in reversed(advice.history) if not value.suspect]
    shapes = commonest(((value.op == "range", len(value.numbers)), sources[value.source].project) for value in trusted)
    is_range, count = shapes[0][0]
    limits = commonest((value.op, sources[value.source].project) for value in trusted if value.op in _SIGNS)
    clear = len(limits) == 1 or (len(limits) > 1 and limits[0][1] > limits[1][1])
    sign = _SIGNS[limits[0][0]] if clear and count == 1 else ""
    return sign + ("～" if is_range else "×").join([BLANK] * count) + advice.unit


def keep_to_one_size(rows: list[Row]) -> None:
    """Withdraw a value that no past item had together with the values advised for commoner rows."""
    ruled_out: set[tuple[str, str]] = set()
    for row in sorted((row for row in rows if row.advice.history and row.advice.value), key=lambda row: -row.projects):
        values = [(row.sources[value.source], value.numbers) for value in row.advice.history if not value.suspect]
        advised = next(numbers for source, numbers in values if source.statement == row.advice.value)
        holders = {(source.document_hash, source.item) for source, numbers in values if numbers == advised}
        if holders <= ruled_out:
            row.requirement = row.requirement.replace(row.advice.value, blank_for(row.advice, row.sources), 1)
            row.advice.value, row.advice.reason = "", "多数项目的取值属于另一种规格，与其他参数的建议值不配套"
        else:
            ruled_out |= {(source.document_hash, source.item) for source, _ in values} - holders


def _is_physical(written: str) -> bool:
    unit = read_unit(written)
    return bool(unit and unit.dimension)


def _doubt_outliers(history: list[PastValue], sources: list[Source]) -> None:
    sizes = [abs(max(value.numbers)) for value in history]
    usual = median(sizes) if len({sources[value.source].project for value in history}) > 2 else 0
    for value, size in zip(history, sizes, strict=True):
        source = sources[value.source]
        if usual and size and not source.suspect and not 1 / _OUTLIER < size / usual < _OUTLIER:
            source.suspect = f"与其他项目相差 {max(size / usual, usual / size):.0f} 倍"
        value.suspect = bool(source.suspect)


def _past_range(values: list[PastValue], unit: str) -> str:
    if not values:
        return ""
    count = max((len(value.numbers) for value in values if value.op != "range"), default=1)
    if count > 1:
        columns = list(zip(*(value.numbers for value in values if len(value.numbers) == count), strict=True))
    else:
        columns = [tuple(number for value in values for number in value.numbers)]
    spans = [
        "～".join(f"{number:.{3 if abs(number) < 1 else 10}g}" for number in sorted({min(column), max(column)}))
        for column in columns
    ]
    return f"{' × '.join(spans)} {unit}".strip()
