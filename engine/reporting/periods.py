"""Dates, months, quarters and weeks in their many spellings, and the periods that a report groups them into."""

import calendar
import datetime
import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from engine.errors import FanbenError
from engine.reporting.vocabulary import words

Grain = Literal["day", "week", "month", "quarter", "year", "relative"]

_MOST_DAYS, _MOST_MONTHS = 45, 36
_NUMERALS = {name: str(n + 1) for n, name in enumerate([*"一二三四五六七八九十", "十一", "十二"])}
_NUMERAL = re.compile("十[一二]?|[一二三四五六七八九]")
_MONTH_NAMES = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_TIME_OF_DAY = re.compile(r"[ T]\d{1,2}:\d\d.*")
_YEAR = r"(?P<year>(?:19|20)\d\d|\d\d(?=年))"
_MAYBE_YEAR = rf"(?:{_YEAR}[-/.年]?)?"
_SPELLINGS: list[tuple[Grain, re.Pattern[str]]] = [
    ("day", re.compile(rf"{_YEAR}[-/.年](?P<part>\d\d?)[-/.月](?P<day>\d\d?)[日号]?")),
    ("day", re.compile(r"(?P<part>\d\d?)月(?P<day>\d\d?)[日号]?")),
    ("day", re.compile(rf"(?P<day>\d\d?)-?(?P<name>[a-z]{{3}})[a-z]*[-,]?{_YEAR}")),
    ("day", re.compile(rf"(?P<part>\d\d?)(?P<either>[-/.])(?P<day>\d\d?)[-/.]{_YEAR}")),
    ("month", re.compile(rf"{_MAYBE_YEAR}(?P<part>\d\d?)月份?")),
    ("month", re.compile(rf"{_YEAR}[-/](?P<part>\d\d?)")),
    ("month", re.compile(rf"(?P<name>[a-z]{{3}})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?-?{_YEAR}?")),
    ("quarter", re.compile(rf"{_MAYBE_YEAR}(?:q|第?(?=\d季))(?P<part>[1-4])(?:季度?)?")),
    ("week", re.compile(rf"{_MAYBE_YEAR}(?:wk?|第?(?=\d+周))(?P<part>\d\d?)周?")),
    ("year", re.compile(r"(?P<year>(?:19|20)\d\d)年度?")),
]
# These could be plain numbers or sizes, so they count only under a heading such as 日期.
_BARE_SPELLINGS: list[tuple[Grain, re.Pattern[str]]] = [
    ("day", re.compile(rf"{_YEAR}(?P<part>\d\d)(?P<day>\d\d)")),
    ("day", re.compile(r"(?P<part>\d\d?)[-/](?P<day>\d\d?)")),
    ("month", re.compile(rf"{_YEAR}(?:\.|(?=\d\d))(?P<part>\d\d?)")),
    ("year", re.compile(_YEAR)),
]
_COUNTED_BY_HEADING: dict[str, Grain] = {"月": "month", "month": "month", "季": "quarter", "周": "week", "week": "week"}


class Period(NamedTuple):
    year: int
    """0 when the table does not say."""
    part: int
    """The month, quarter or week."""
    day: int
    grain: Grain


def read_period(cell: str, heading: str | None = None, day_first: bool = False) -> Period | None:
    """`heading` is given when the column's name says that it holds periods."""
    if cell in (relative := words("cells.relative_periods")):
        return Period(0, relative.index(cell), 0, "relative")
    text = _TIME_OF_DAY.sub("", unicodedata.normalize("NFKC", cell)).lower().replace(" ", "")
    text = _NUMERAL.sub(lambda found: _NUMERALS[found[0]], text)
    for grain, spelling in _SPELLINGS + (_BARE_SPELLINGS if heading is not None else []):
        if found := spelling.fullmatch(text):
            return _period(grain, found.groupdict(), day_first)
    if heading is None or not re.fullmatch(r"\d{1,5}", text):
        return None
    if 30_000 < int(text) < 60_000 and re.search("日期|月|date", heading, re.IGNORECASE):
        date = datetime.date(1899, 12, 30) + datetime.timedelta(int(text))  # A spreadsheet's serial number.
        return Period(date.year, date.month, date.day, "day")
    counted = next((grain for word, grain in _COUNTED_BY_HEADING.items() if word in heading.lower()), None)
    return _period(counted, {"part": text}, day_first) if counted else None


def _period(grain: Grain, found: dict[str, str | None], day_first: bool) -> Period | None:
    year, part, day = (int(found.get(name) or 0) for name in ("year", "part", "day"))
    if found.get("name"):
        part = _MONTH_NAMES.index(found["name"]) + 1 if found["name"] in _MONTH_NAMES else 0
    if found.get("either") and (day_first or part > 12):
        part, day = day, part
    year += 2000 if 0 < year < 100 else 0
    if grain != "year" and not 1 <= part <= {"week": 53, "quarter": 4}.get(grain, 12):
        return None
    if grain == "day" and not 1 <= day <= calendar.monthrange(year or 2000, part)[1]:
        return None
    return Period(year, part, day, grain)


@dataclass
class Timeline:
    labels: list[str]
    """In order of time."""
    codes: list[int]
    """Each cell's place in `labels`, or -1."""
    grain: Grain
    partial: list[int]
    """The first or last period, when the dates cover only a part of it."""
    has_gaps: bool = False


def read_timeline(cells: list[str], heading: str) -> Timeline:
    """Groups days into months, and months into years, when they are too many to tell one by one."""
    cells = [_TIME_OF_DAY.sub("", cell) if ":" in cell else cell for cell in _mend_october(cells)]
    distinct = list(dict.fromkeys(cells))
    day_first = _is_day_first(distinct, heading)
    read = {cell: period for cell in distinct if (period := read_period(cell, heading, day_first))}
    if not read:
        return Timeline([], [-1] * len(cells), "relative", [])
    grains = [period.grain for period in read.values()]
    grain = written = "month" if {"day", "month"} <= set(grains) else max(dict.fromkeys(grains), key=grains.count)
    read = {cell: p for cell, p in read.items() if p.grain == grain or (grain, p.grain) == ("month", "day")}
    years = {period.year for period in read.values()} - {0}
    if len(years) == 1:
        read = {cell: period._replace(year=min(years)) for cell, period in read.items()}
    dates = _in_order(list(dict.fromkeys(read.values())))
    months = {period[:2] for period in dates}
    if grain == "day" and len(months) > 1 and (len(months) == len(dates) or _days_spanned(dates) > _MOST_DAYS):
        grain = "month"
    if grain == "month" and len(months) > _MOST_MONTHS:
        grain = "year"
    kept = {"day": 3, "year": 1}.get(grain, 2)
    places = {key: place for place, key in enumerate(dict.fromkeys(period[:kept] for period in dates))}
    code_of = {cell: places[period[:kept]] for cell, period in read.items()}
    partial = _partial_ends(dates, grain, len(places)) if grain != written and len(dates) > 2 * len(places) else []
    labels = list(dict.fromkeys(_label(date._replace(grain=grain), len(years) > 1) for date in dates))
    return Timeline(labels, [code_of.get(cell, -1) for cell in cells], grain, partial, _has_gaps(list(places), grain))


def _mend_october(cells: list[str]) -> list[str]:
    """A spreadsheet stores 2024.10 as the number 2024.1; after September it is October."""
    mended = list(cells)
    for place in range(1, len(cells)):
        if cells[place][4:] == ".1" and mended[place - 1] in (cells[place][:4] + end for end in (".9", ".09", ".10")):
            mended[place] += "0"
    return mended


def _is_day_first(cells: list[str], heading: str) -> bool:
    either = [found for cell in cells if (found := re.match(r"(\d\d?)[-/.](\d\d?)[-/.]\d{4}", cell))]
    if any(int(found[1]) > 12 for found in either):
        return True
    unclear = next((found for found in either if int(found[1]) != int(found[2])), None)
    if unclear and all(int(found[2]) <= 12 for found in either):
        raise FanbenError(f"“{heading}”列的“{unclear[0]}”分不清哪个是月、哪个是日，请改成“年-月-日”的写法")
    return False


def _in_order(periods: list[Period]) -> list[Period]:
    """Without years, 11月 12月 1月 run on over the new year, as the table lists them."""
    ordered = sorted(periods)
    if ordered[-1].year or ordered[0].grain == "relative":
        return ordered
    start = ordered.index(periods[0])
    cycle = {"week": 52, "quarter": 4}.get(ordered[0].grain, 12)
    crosses_new_year = ordered[0].part + cycle - ordered[-1].part <= ordered[start].part - ordered[start - 1].part
    rotated = ordered[start:] + ordered[:start]
    return rotated if periods == rotated and crosses_new_year else ordered


def _days_spanned(dates: list[Period]) -> int:
    first, last = (datetime.date(date.year or 2000, date.part, date.day) for date in (dates[0], dates[-1]))
    return (last - first).days % 366 if not dates[0].year else (last - first).days


def _has_gaps(keys: list[tuple[Any, ...]], grain: Grain) -> bool:
    if grain == "year":
        return keys[-1][0] - keys[0][0] >= len(keys)
    if grain == "day":  # Weekends and holidays are no gaps.
        return len(keys) < 0.6 * (1 + _days_spanned([Period(year, month, day, grain) for year, month, day in keys]))
    cycle = {"week": 52, "month": 12, "quarter": 4}.get(grain)
    steps = (
        [(later[0] - earlier[0]) * cycle + later[1] - earlier[1] for earlier, later in pairwise(keys)] if cycle else []
    )
    return any(step not in (1, 1 - (cycle or 0)) for step in steps)


def _partial_ends(dates: list[Period], grain: Grain, count: int) -> list[int]:
    first, last = dates[0], dates[-1]
    if grain == "year":
        return [0] * (first.part > 1) + [count - 1] * (last.part < 12)
    slack = max(3, 2 * _days_spanned(dates) / len(dates))  # Weekends, or the usual gap between sparse dates.
    days_left = calendar.monthrange(last.year or 2000, last.part)[1] - last.day
    return [0] * (first.day - 1 > slack) + [count - 1] * (days_left > slack)


def _label(period: Period, with_year: bool) -> str:
    if period.grain == "relative":
        return words("cells.relative_periods")[period.part]
    year = f"{period.year}年" if period.year and (with_year or period.grain == "year") else ""
    forms = {"day": "{0}月{1}日", "month": "{0}月", "quarter": "第{0}季度", "week": "第{0}周", "year": ""}
    return year + forms[period.grain].format(period.part, period.day)
