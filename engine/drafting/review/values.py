"""A template's values against those of past tenders."""

from collections import defaultdict
from functools import lru_cache
from math import isclose

from engine.drafting.model import BLANK, Advice, PastValue
from engine.drafting.review.finding import Finding
from engine.drafting.template.model import Line
from engine.extraction.model import Parameter
from engine.extraction.parameters import parse_parameters
from engine.units import comparable, spelling_of

FEWEST_VALUES = 3  # Fewer make no fingerprint of a product.
FEWEST_RULED_OUT = 2


def outside_range(line: Line) -> Finding | None:
    """A value of the user's that no past tender went as far as. One past tender makes no range."""
    if not line.evidence or not line.is_edited("requirement") or not (asked := _asked(line)):
        return None
    advice = line.evidence.advice
    past = [value for value in advice.history if not value.suspect and _same_shape(asked, value)]
    if len({line.evidence.sources[value.source].project for value in past}) < 2:
        return None
    for number, column in zip(asked.numbers, zip(*(value.numbers for value in past), strict=True), strict=True):
        if not _at_least(number, min(column)) or not _at_least(max(column), number):
            side = "高于" if number > max(column) else "低于"
            reason = f"“{line.requirement}”{side}所有历史取值（{advice.past_range}），请确认是否确有需要"
            return Finding("range", line.requirement, reason, line.evidence.requirement)
    return None


def sole_item(lines: list[Line]) -> dict[str, Finding]:
    """If only one past item meets the lines' values together: a finding for each line that rules others out."""
    met: dict[tuple[str, str], set[str]] = defaultdict(set)
    failed: dict[tuple[str, str], set[str]] = defaultdict(set)
    for line in lines:
        if line.evidence and (asked := _asked(line)) and not _is_supply(asked):
            for value in line.evidence.advice.history:
                if not value.suspect and _same_shape(asked, value):
                    source = line.evidence.sources[value.source]
                    (met if _meets(asked, value) else failed)[source.project, source.item].add(line.id)
    failed = {item: ids - met.get(item, set()) for item, ids in failed.items() if ids - met.get(item, set())}
    survivors = [item for item, ids in met.items() if item not in failed and len(ids) > 1]
    if len(survivors) != 1 or len(met[survivors[0]]) < FEWEST_VALUES or len(failed) < FEWEST_RULED_OUT:
        return {}
    culprits = [
        line for line in lines if line.id in met[survivors[0]] and any(line.id in ids for ids in failed.values())
    ]
    names = "、".join(line.name for line in culprits[:6])
    reason = f"{names}的取值合在一起，历史货物中只有“{survivors[0][1]}”全部满足，另外 {len(failed)} 种都不满足"
    return {line.id: Finding("sole_item", line.requirement, reason, _loosened(line)) for line in culprits}


def _asked(line: Line) -> Parameter | None:
    """The line's value, in the unit of its history."""
    advice = line.evidence.advice if line.evidence else Advice()
    return _value(line.text, advice.unit) if advice.history and not line.has_blank else None


@lru_cache(maxsize=16384)
def _value(text: str, unit: str) -> Parameter | None:
    for parameter in parse_parameters(text):
        if parameter.numbers and (units := comparable(parameter.unit, unit)):
            numbers = [units[1].from_common(units[0].to_common(number)) for number in parameter.numbers]
            return Parameter(parameter.name, parameter.value, parameter.op, numbers, unit, parameter.tolerance)
    return None


def _is_supply(asked: Parameter) -> bool:
    """380V and 50Hz describe the site, not a product."""
    spelling = spelling_of(asked.unit)
    return asked.op == "=" and spelling is not None and spelling.kind in ("电压", "频率")


def _same_shape(asked: Parameter, past: PastValue) -> bool:
    return len(asked.numbers) == len(past.numbers) and (asked.op == "range") == (past.op == "range")


def _at_least(number: float, limit: float) -> bool:
    return number > limit or isclose(number, limit, rel_tol=1e-5)


def _meets(asked: Parameter, past: PastValue) -> bool:
    """A past tender's limit is taken for what its item achieves."""
    pairs = list(zip(past.numbers, asked.numbers, strict=True))
    if asked.op == "range":
        return _at_least(*reversed(pairs[0])) and _at_least(*pairs[1])
    if asked.op in (">=", ">"):
        return all(_at_least(theirs, ours) for theirs, ours in pairs)
    if asked.op in ("<=", "<"):
        return all(_at_least(ours, theirs) for theirs, ours in pairs)
    return all(isclose(theirs, ours, rel_tol=0.1 if asked.tolerance else 1e-5) for theirs, ours in pairs)


def _loosened(line: Line) -> str:
    """The limit that every past item meets, where the line sets a limit."""
    asked = _asked(line)
    assert asked and line.evidence
    past = [value.numbers for value in line.evidence.advice.history if not value.suspect and _same_shape(asked, value)]
    if asked.op in (">=", ">", "<=", "<"):
        sign, loosest = ("≥", min) if asked.op[0] == ">" else ("≤", max)
        return sign + "×".join(f"{loosest(column):.10g}" for column in zip(*past, strict=True)) + asked.unit
    return f"{BLANK}～{BLANK}{asked.unit}"
