"""A template's values against those of past tenders."""

from collections import defaultdict
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from engine.drafting.model import BLANK, Source
from engine.drafting.review.finding import Finding, Kind
from engine.drafting.template.model import Line
from engine.extraction.model import Parameter
from engine.extraction.parameters import parse_parameters
from engine.units import comparable, spelling_of

FEWEST_VALUES = 3  # Fewer make no fingerprint of a product.
FEWEST_RULED_OUT = 2

_ItemKey = tuple[str, str]  # project, name


class _Comparison(NamedTuple):
    line: Line
    asked: Parameter
    past: list[tuple[Source, list[float]]]  # the trusted values of the same shape, in the unit asked

    @property
    def columns(self) -> list[tuple[float, ...]]:
        return list(zip(*(numbers for _, numbers in self.past), strict=True))

    def finding(self, kind: Kind, reason: str, value: str) -> Finding:
        """Its rewording changes the value and keeps the words around it."""
        requirement, written = self.line.requirement, self.asked.value
        return Finding(
            kind, written, reason, requirement.replace(written, value, 1) if written in requirement else value
        )


def outside_range(line: Line) -> Finding | None:
    """A value of the user's that no past tender went as far as. One past tender makes no range."""
    case = _compared(line) if line.is_edited("requirement") else None
    if not case or not line.evidence or len({source.project for source, _ in case.past}) < 2:
        return None
    for number, column in zip(case.asked.numbers, case.columns, strict=True):
        if not _at_least(number, min(column)) or not _at_least(max(column), number):
            side, past = "高于" if number > max(column) else "低于", line.evidence.advice.past_range
            reason = f"“{case.asked.value}”{side}所有历史取值（{past}），请确认是否确有需要"
            return case.finding("range", reason, line.evidence.requirement)
    return None


def sole_item(lines: list[Line]) -> dict[str, Finding]:
    """If only one past item meets the lines' values together: a finding for each line that rules others out."""
    cases = {line.id: case for line in lines if (case := _compared(line)) and not _is_supply(case.asked)}
    met: dict[_ItemKey, set[str]] = defaultdict(set)
    unmet: dict[_ItemKey, set[str]] = defaultdict(set)
    for line_id, case in cases.items():
        for source, numbers in case.past:
            (met if _meets(case.asked, numbers) else unmet)[source.project, source.item].add(line_id)
    failed = {item: missed for item, ids in unmet.items() if (missed := ids - met.get(item, set()))}
    survivors = [item for item, ids in met.items() if item not in failed and len(ids) > 1]
    if len(survivors) != 1 or len(met[survivors[0]]) < FEWEST_VALUES or len(failed) < FEWEST_RULED_OUT:
        return {}
    excluding = met[survivors[0]] & set().union(*failed.values())
    culprits = [case for line_id, case in cases.items() if line_id in excluding]
    if len(culprits) < 2:  # One value that others lack is a size, not a set written round a product.
        return {}
    names = "、".join(case.line.name for case in culprits[:6])
    reason = f"{names}的取值合在一起，历史货物中只有“{survivors[0][1]}”全部满足，另外 {len(failed)} 种都不满足"
    return {case.line.id: case.finding("sole_item", reason, _loosened(case)) for case in culprits}


def _compared(line: Line) -> _Comparison | None:
    row = line.evidence
    if not row or not row.advice.history or line.has_blank:
        return None
    for asked in _quantities(line.text):
        if units := comparable(asked.unit, row.advice.unit):
            past = [
                (row.sources[value.source], [units[0].from_common(units[1].to_common(n)) for n in value.numbers])
                for value in row.advice.history
                if not value.suspect and len(value.numbers) == len(asked.numbers)
                if (value.op == "range") == (asked.op == "range")
            ]
            return _Comparison(line, asked, past)
    return None


@lru_cache(maxsize=16384)
def _quantities(text: str) -> list[Parameter]:
    return [parameter for parameter in parse_parameters(text) if parameter.numbers]


def _is_supply(asked: Parameter) -> bool:
    """380V and 50Hz describe the site, not a product."""
    spelling = spelling_of(asked.unit)
    return asked.op == "=" and spelling is not None and spelling.kind in ("电压", "频率")


def _at_least(number: float, limit: float) -> bool:
    return number > limit or isclose(number, limit, rel_tol=1e-5)


def _meets(asked: Parameter, past: list[float]) -> bool:
    """A past tender's limit is taken for what its item achieves."""
    pairs = list(zip(past, asked.numbers, strict=True))
    if asked.op == "range":
        return _at_least(*reversed(pairs[0])) and _at_least(*pairs[1])
    if asked.op in (">=", ">"):
        return all(_at_least(theirs, ours) for theirs, ours in pairs)
    if asked.op in ("<=", "<"):
        return all(_at_least(ours, theirs) for theirs, ours in pairs)
    return all(isclose(theirs, ours, rel_tol=0.1 if asked.tolerance else 1e-5) for theirs, ours in pairs)


def _loosened(case: _Comparison) -> str:
    """The limit that every past item meets; for a fixed value, a limit or a range to fill in."""
    asked = case.asked
    if asked.op in (">=", ">", "<=", "<"):
        sign, loosest = ("≥", min) if asked.op[0] == ">" else ("≤", max)
        return sign + "×".join(f"{float(f'{loosest(column):.5g}'):.10g}" for column in case.columns) + asked.unit
    if asked.op == "range" or len(asked.numbers) == 1:
        return f"{BLANK}～{BLANK}{asked.unit}"
    return "≤" + "×".join([BLANK] * len(asked.numbers)) + asked.unit
