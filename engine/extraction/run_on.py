"""Finding where one paragraph holds several clauses."""

import re

from engine.extraction.numbering import CERTAIN, LIKELY, Lead, Number, readings
from engine.extraction.sentences import leaves_bracket_open
from engine.extraction.titles import read_title

_START = re.compile(
    r"(?<![\d.、．★▲(（第表图-])(?:[★▲]|(?<=[\s；;。])\*)?\s?(?:[（(]?\d{1,3}[.．、)）]|[①-⑳]|(?<![A-Za-z])[a-z][.)）])"
    r"|(?<=[\s；;。])[★▲](?![”\"号项条的])"
)
_GAP = re.compile(r"(?<=[^\s：:，,])\s{3,60}(?=[\u4e00-\u9fff][^\s：:，。]{1,11}[：:])")
_PAUSES = " \u3000\xa0；;。：:"
_SHORTEST = 4


def cuts(text: str) -> list[int]:
    """Offsets at which another clause starts."""
    return _numbered(text) or _side_by_side(text)


def _numbered(text: str) -> list[int]:
    """Where the next number of the paragraph's own list stands, or a marker."""
    starts = [found.start() for found in _START.finditer(text, 1)]
    if not starts:
        return []
    first = readings(text)[0]
    if first.number is None and (opening := _opening(text, starts)):
        at, number = opening
        return [at, *_following(text, [start for start in starts if start > at], number, at)]
    return _following(text, [start for start in starts if start > first.end], first.number, 0)


def _side_by_side(text: str) -> list[int]:
    """Pairs of name：value that were spaced out into columns."""
    colon = re.search("[：:]\\s*\\S", text)
    return [found.end() for found in _GAP.finditer(text, colon.end())] if colon else []


def _opening(text: str, starts: list[int]) -> tuple[int, Number] | None:
    """技术参数：1、… opens a list in mid-paragraph."""
    start = starts[0]
    lead = _lead_at(text, start)[0]
    if lead.number is None or lead.number.values != (1,) or text[start - 1] not in _PAUSES:
        return None
    if not read_title(text[:start].strip()) or _is_in_brackets(text, start):
        return None
    second = lead.number.shifted(1)
    if lead.weight >= CERTAIN or any(
        other.number == second and _stands_alone(text, at, other) for at in starts for other in _lead_at(text, at)
    ):
        return start, lead.number
    return None


def _following(text: str, starts: list[int], current: Number | None, last: int) -> list[int]:
    found = []
    for start in starts:
        leads = _lead_at(text, start)
        if start + leads[0].end >= len(text):
            continue
        if leads[0].marker and leads[0].weight >= CERTAIN and text[start - 1] not in '“"见注和及与':
            found.append(last := start)
            current = leads[0].number
            continue
        if start < last + _SHORTEST:
            continue
        lead = next((lead for lead in leads if current and lead.number == current.shifted(1)), None)
        if lead and _stands_alone(text, start, lead):
            current = lead.number
        elif not (text[start] in "★▲" and text[start - 1] in _PAUSES and start > last + 2 * _SHORTEST):
            continue
        found.append(last := start)
    return found


def _lead_at(text: str, start: int) -> tuple[Lead, ...]:
    return readings(text[start : start + 24])


def _stands_alone(text: str, start: int, lead: Lead) -> bool:
    """The 2 of 可选2、4、6路 is no clause number, although it may be the next one."""
    if lead.marker:
        return True
    if text[start - 1] in _PAUSES or text[start].isspace():
        return lead.weight >= LIKELY or (text[start - 1] in "；;。" and lead.weight > -1)
    return (
        lead.weight >= CERTAIN
        and not text[start + lead.end : start + lead.end + 1].isascii()
        and not _is_in_brackets(text, start)
    )


def _is_in_brackets(text: str, start: int) -> bool:
    return leaves_bracket_open(text[max(0, start - 30) : start])
