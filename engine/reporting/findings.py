"""The sentences that no planner may leave out: what the table covers, missed targets, verdicts and wrong totals."""

from collections.abc import Iterator

import numpy as np

from engine.reporting.dataset import Dataset, Dimension, Measure, Scope
from engine.reporting.phrases import MOST_LISTED, amount, apart, higher, listed, named, percent

SCOPE, ATTENTION, VERDICTS = "概况", "需要关注", "判定结果"
_MOST_DETAILS = 3
_MOST_SUPPLIERS = 20

Sentence = tuple[str, str]
"""(topic, text)"""


def findings(dataset: Dataset) -> list[Sentence]:
    found = [(SCOPE, _coverage(dataset)), *_key_failures(dataset), *_verdicts(dataset)]
    for measure in dataset.measures:
        found += _misses(dataset, measure)
        found += _wrong_total(dataset, measure)
    order = [SCOPE, ATTENTION, VERDICTS]
    return [(topic, text + "。") for topic, text in sorted(found, key=lambda sentence: order.index(sentence[0]))]


def readings(dataset: Dataset) -> Iterator[Sentence]:
    """Each row of a measure whose rows cannot be compared with one another."""
    for measure in dataset.measures:
        for index in np.flatnonzero(measure.known)[: 40 if measure.units else 0]:
            yield measure.name, _reading(dataset, measure, int(index)) + "。"


def _coverage(dataset: Dataset) -> str:
    counts = [f"{len(d.labels):,}{d.counter}{d.name}" for d in dataset.entities if not d.name.endswith("列")]
    is_plain = not dataset.rows.is_unique or any(d.is_unique for d in dataset.entities)
    parts = [] if is_plain and (counts or dataset.period) else [f"共有{len(dataset.rows.labels):,}条记录"]
    parts += ["涉及" + "、".join(counts)] if counts else []
    if period := dataset.period:
        parts.append(f"时间跨度为{period.labels[0]}至{period.labels[-1]}")
    return "本表" + "，".join(parts)


def _count(dataset: Dataset, flag: Measure, scope: Scope) -> int:
    return int(np.nan_to_num(dataset.value(flag, scope)))


def _raised(dataset: Dataset, flag: Measure, dimension: Dimension, scope: Scope) -> list[int]:
    """The labels that have the flag raised, those that have it most often first."""
    counts = np.nan_to_num(dataset.values_by(flag, dimension, scope))
    return np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()


def _requirements(dataset: Dataset) -> Dimension:
    """What names the rows of a table of verdicts most finely."""
    named = dataset.entities[dataset.is_matrix :] + dataset.names
    return max(named, key=lambda dimension: len(dimension.labels), default=dataset.rows)


def _key_failures(dataset: Dataset) -> Iterator[Sentence]:
    if not dataset.key_flags:
        return
    suppliers = dataset.entities[0] if dataset.is_matrix else None
    scopes: list[Scope] = [{suppliers: (code,)} for code in range(len(suppliers.labels))] if suppliers else [{}]
    requirement = _requirements(dataset)
    clear = []
    for scope in scopes[:_MOST_SUPPLIERS]:
        raised = [flag for flag in dataset.key_flags if _count(dataset, flag, scope)]
        for flag in raised:
            which = listed(requirement, _raised(dataset, flag, requirement, scope))
            yield ATTENTION, f"{named(scope)}{flag.name}的有{_count(dataset, flag, scope)}{flag.unit}：{which}"
        clear += [] if raised else [named(scope)]
    if clear:
        yield VERDICTS, "、".join(clear) + "★项全部满足"


def _verdicts(dataset: Dataset) -> Iterator[Sentence]:
    def tally(scope: Scope) -> str:
        counts = ((flag, _count(dataset, flag, scope)) for flag in dataset.flags)
        return "，".join(f"{flag.name}{count:,}{flag.unit}" for flag, count in counts if count)

    if not dataset.flags:
        return
    if dataset.is_matrix:
        suppliers, requirement = dataset.entities[0], _requirements(dataset)
        for code in range(min(len(suppliers.labels), _MOST_SUPPLIERS)):
            if text := tally({suppliers: (code,)}):
                yield VERDICTS, f"{suppliers.labels[code]}：{text}"
        for flag in dataset.flags:
            counts = np.nan_to_num(dataset.values_by(flag, requirement))
            worst = np.flatnonzero(counts == counts.max()).tolist()
            if flag.direction < 0 and counts.max() > 1 and len(worst) <= MOST_LISTED:
                most = f"{'各' * (len(worst) > 1)}有{counts.max():.0f}{flag.unit}"
                yield ATTENTION, f"{flag.name}最多的是{listed(requirement, worst)}，{most}"
        return
    clear = next((phrase for phrase in dataset.clear_phrases if phrase.startswith("全部")), None)
    if clear or sorted(flag.direction for flag in dataset.flags) != [-1, 1]:
        yield VERDICTS, f"所判定的{clear}" if clear else tally({})
    for flag in dataset.flags:
        if flag.direction < 0:
            yield ATTENTION, _how_many(dataset, flag)


def _how_many(dataset: Dataset, flag: Measure) -> str:
    count = _count(dataset, flag, {})
    unique = next((dimension for dimension in dataset.dimensions if dimension.is_unique), None)
    noun = unique.name if unique and unique.counter == flag.unit else ""
    text = f"{flag.name}的{noun}有{count:,}{flag.unit}，占{percent(count, flag.known.sum())}"
    if unique and (count <= MOST_LISTED or all(d.is_unique for d in dataset.entities)):
        codes = _raised(dataset, flag, unique, {})
        return f"{text}：{listed(unique, codes)}" if codes else text
    for dimension in [d for d in dataset.entities if not d.is_unique][:2]:
        counts = np.nan_to_num(dataset.values_by(flag, dimension))
        worst = np.flatnonzero(counts == counts.max()).tolist()
        if len(worst) == 1 and counts.max() == count:
            text += f"；{'都在' * (count > 1) or '在'}{listed(dimension, worst)}"
        elif len(worst) <= 2 and counts.max() > 1:
            text += f"；{listed(dimension, worst)}最多，{'各' * (len(worst) > 1)}有{counts.max():,.0f}{flag.unit}"
    return text


def _misses(dataset: Dataset, measure: Measure) -> Iterator[Sentence]:
    if measure.misses is None or measure.excess is None:
        return
    missed = np.flatnonzero(measure.misses.values > 0)
    topic = ATTENTION if measure.misses.direction else VERDICTS
    if not len(missed):
        yield from ((VERDICTS, phrase) for phrase, flags in dataset.clear_phrases.items() if measure.misses in flags)
        return
    if not any(
        flag.direction < 0 and np.array_equal(np.flatnonzero(flag.values > 0), missed) for flag in dataset.flags
    ):
        yield topic, _how_many(dataset, measure.misses)
    excess = measure.excess[missed]
    if measure.units or not measure.is_percent:
        excess = excess / (np.abs(measure.values[missed]) + excess)
    for index in missed[np.argsort(-excess, kind="stable")][: 2 * _MOST_DETAILS if measure.units else _MOST_DETAILS]:
        yield topic, _reading(dataset, measure, int(index))


def _reading(dataset: Dataset, measure: Measure, index: int) -> str:
    """One observation beside the target nearest to it."""
    value, unit = measure.values[index], measure.units[index] if measure.units else None
    text = f"{named(dataset.scope_of(index))}的{measure.name}为{amount(value, measure, unit=unit)}"
    targets = [target for target in measure.targets if target.known[index]]
    if not targets:
        return text
    target = min(targets, key=lambda target: abs(target.values[index] - value))
    goal = target.values[index]
    stated = f"{target.name}的{amount(goal, target, unit=unit)}"
    if round(value - goal, 9) == 0:
        return f"{text}，与{stated}持平"
    if unit is None:
        return f"{text}，比{stated}{apart(value, goal, measure)}"
    difference = amount(abs(value - goal), measure, computed=True, unit="个百分点" if unit == "%" else unit)
    return f"{text}，比{stated}{higher(value - goal)}{difference}"


def _wrong_total(dataset: Dataset, measure: Measure) -> Iterator[Sentence]:
    if measure.stated_total is None:
        return
    stated, added = measure.stated_total[0], dataset.value(measure, {})
    # Rounded cells need not add up to their rounded total exactly; whole counts must.
    rounding = 0.5 * 10.0**-measure.decimals * np.sqrt(measure.known.sum()) if measure.decimals else 0.5
    if abs(stated - added) > rounding:
        stated_text, added_text = (amount(value, measure, exact=True) for value in (stated, added))
        yield ATTENTION, f"合计行的{measure.name}写作{stated_text}，而各行相加合计{added_text}，请核对"
