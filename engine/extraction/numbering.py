"""Leading numbers and markers. `5.220V` is clause 5 or no clause at all: only its neighbours can tell."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple


class Style(IntEnum):
    """Kinds of number, in the order in which Chinese documents usually nest them."""

    PART = auto()  # 第一部分, 第一卷
    CHAPTER = auto()  # 第一章
    SECTION = auto()  # 第一节
    LOT = auto()  # 第一包, 包1, 品目二
    CHINESE = auto()  # 一、
    CHINESE_BRACKETED = auto()  # （一）
    ARABIC = auto()  # 1.  1、  1.2.3
    BRACKETED = auto()  # （1）
    HALF_BRACKETED = auto()  # 1）
    CIRCLED = auto()  # ①
    LETTER = auto()  # a.  (a)


class Number(NamedTuple):
    style: Style
    values: tuple[int, ...]

    def shifted(self, step: int) -> "Number":
        return Number(self.style, (*self.values[:-1], self.values[-1] + step))


class Lead(NamedTuple):
    """What stands before a line's text."""

    number: Number | None
    marker: str
    end: int  # offset of the text
    weight: float = 0  # how likely this reading is, neighbours aside


CERTAIN, LIKELY = 3.0, 1.0  # the weights of 3、 and of 3.2
MARKERS = "★☆▲△※＊*#＃"
_SHAPES = "◆◇●■"  # markers beside a number, bullets without one
_BULLETS = "·•▪○□❖➢➣►√✓\ue000-\uf8ff"
_MARK = re.compile(rf"\s*(?:[（(【\[]\s?([{MARKERS}{_SHAPES}])\s?[)）】\]]|([{MARKERS}{_SHAPES}]{{1,3}}))?[\s、]*")
_TAG = r"[【\[（(](?:评审|指标|技术){0,2}项号?\s?\d{1,3}[】\]）)]"  # 【评审项3】
_BULLET = re.compile(rf"(?:[{_BULLETS}]|{_TAG}|[-–—]{{1,2}}(?![\d.]|\s?\d+\s?[℃°~～]))\s*")
_CHINESE = "[一二三四五六七八九十]{1,3}"
_COUNT = rf"(\d{{1,2}}|{_CHINESE})"
_PLAIN_FORMS = [
    (Style.PART, rf"第\s?{_COUNT}\s?(?:部分|篇|卷|册)"),
    (Style.CHAPTER, rf"第\s?{_COUNT}\s?章"),
    (Style.SECTION, rf"第\s?{_COUNT}\s?节"),
    (Style.LOT, rf"第\s?{_COUNT}\s?(?:包|标段|标项)"),
    (Style.LOT, rf"(?:采购包|合同包|包件|标段|标项|品目号?)\s?(?:\d{{1,2}}-)?{_COUNT}(?!\d)"),
    (Style.LOT, rf"(?:包|设备|货物|产品)\s?{_COUNT}(?=[\s:：、]|$)"),
    (Style.LOT, r"([A-Z]|\d{1,2})\s?(?:包|标段)(?=[\s:：、]|$)"),
    (Style.LOT, r"[A-Z]{1,3}-?(\d{1,2})\s?(?:包件?|标段)(?![装含括])"),
    (Style.CHINESE, rf"({_CHINESE})(?:\s?[、.．，]|\s|$)"),
    (Style.CHINESE_BRACKETED, rf"[（(]\s?({_CHINESE})\s?[)）]"),
    (Style.BRACKETED, r"[（(]\s?(\d{1,3})\s?[)）]"),
    (Style.BRACKETED, "([⑴-⒇])"),
    (Style.HALF_BRACKETED, r"(\d{1,3})\s?[)）]"),
    (Style.CIRCLED, "([①-⑳❶-❿])"),
    (Style.CHINESE_BRACKETED, "([㈠-㈩])"),
    (Style.ARABIC, "([⒈-⒛])"),
    (Style.LETTER, r"[（(]?([a-zA-Z])(?:\s?[)）]|[.．](?![\dA-Za-z]\b|\d)|、(?![A-Za-z]\b|[A-Za-z][\u4e00-\u9fff]))"),
]
_PLAIN = re.compile("(?:" + "|".join(form for _, form in _PLAIN_FORMS) + r")(?:\s?[、.．:：](?!\.))?")
_DOTTED = re.compile(r"[0-9０-９]{1,4}(?:[.．][0-9０-９]{1,4}){0,7}")
_HYPHENATED = re.compile(r"(\d{1,2})-(\d{1,2})(?![\d.])[、．]?")
_IDEOGRAPH = re.compile("[\u4e00-\u9fff]")
_DELIMITER = re.compile(r"\s?(?:、|[.．](?![.．])|[)）]|[，,:：](?!\s?\d))")
_UNIT = re.compile(
    r"\s?(?:[%‰℃°×*~～/±+\-–—\d]|(?:[kKmMcGTμ]?(?:[mgWwVAL]|Hz|HZ|Pa|B|VA)|[GTKPhst]|kg|KG|MM|min|x)(?![A-Za-z型级])"
    r"|英?寸|[毫厘]?米|[个台套只路口倍吨升克年月芯万核位匹张件根块组种度秒](?![面式体板管装件径盘片心由力置类据性织成降温])"
    r"|公斤|小时|分钟|千[克瓦])"
)
_LOOK_AHEAD = 4
_LEAD_LENGTH = 48


def count_value(text: str) -> int:
    """The worth of 12, 十二, ⑫ or l."""
    if text.isdecimal():
        return int(text)
    if text.isascii():
        return ord(text.lower()) - 96
    if "十" not in text:
        return int(unicodedata.numeric(text[-1]))
    tens, _, ones = text.partition("十")
    return int(10 * unicodedata.numeric(tens[-1:] or "一") + unicodedata.numeric(ones[:1] or "零"))


def readings(text: str) -> tuple[Lead, ...]:
    """Every way to read the line's start. The last has no number."""
    return _readings(text[:_LEAD_LENGTH])


@lru_cache(maxsize=4096)
def _readings(text: str) -> tuple[Lead, ...]:
    before, start = _marker(text, 0)
    if bullet := _BULLET.match(text, start):
        second, start = _marker(text, bullet.end())
        before = before or second
    leads = []
    for number, end, weight in _numbers(text, start):
        after, end = _marker(text, end)
        leads.append(Lead(number, before or after, end, weight))
    return *leads, Lead(None, "" if before in _SHAPES else before, start)


def _marker(text: str, start: int) -> tuple[str, int]:
    found = _MARK.match(text, start)
    assert found  # Every part of it is optional.
    return (found[1] or found[2] or "")[:1], found.end()


def _numbers(text: str, start: int) -> Iterator[tuple[Number, int, float]]:
    """Each number that the text may start with, its end and its weight."""
    if (plain := _PLAIN.match(text, start)) and plain.lastindex:
        style = _PLAIN_FORMS[plain.lastindex - 1][0]
        yield Number(style, (count_value(plain[plain.lastindex]),)), plain.end(), CERTAIN
    elif (joined := _HYPHENATED.match(text, start)) and not _UNIT.match(text, joined.end()):
        yield Number(Style.ARABIC, (int(joined[1]), int(joined[2]))), joined.end(), -0.5
    elif dotted := _DOTTED.match(text, start):
        parts = re.split("[.．]", dotted[0])
        values, end = tuple(map(int, parts)), dotted.end()
        is_plausible = values[0] > 0 and max(values) < (1000 if len(values) == 1 else 200)
        if is_plausible:
            delimiter = _DELIMITER.match(text, end)
            is_round = values[1:] == (0,) and _starts_word(text[end:].lstrip(), 0)  # 3.0 heads 3.1.
            yield (
                Number(Style.ARABIC, values[:1] if is_round else values),
                *((delimiter.end(), CERTAIN) if delimiter else (end, _weight(values, text, end))),
            )
        # The rest may be the text's own first figure, and must be in 1.304不锈钢.
        must_be_cut = not is_plausible and 0 < values[0] < 200 and _starts_word(text, end)
        for kept in range(max(1, len(values) - 2), len(values)):
            yield (
                Number(Style.ARABIC, values[:kept]),
                start + len(".".join(parts[:kept])) + 1,
                0.25 if must_be_cut else -0.7,
            )
        if len(values) > 1 and len(parts[-1]) > 2:  # 1.2304不锈钢 is 1.2 and 304.
            for digits in (1, 2):
                yield (
                    Number(Style.ARABIC, (*values[:-1], int(parts[-1][:digits]))),
                    end - len(parts[-1]) + digits,
                    -1.75,
                )


def _weight(values: tuple[int, ...], text: str, end: int) -> float:
    """Of a number with no 、 or dot after it. Below zero, it needs the support of its neighbours."""
    is_spaced = text[end : end + 1].isspace()
    if _UNIT.match(text, end) and not (is_spaced and text[end + 1 : end + 2].isdigit()):
        return -1.25 if len(values) > 2 or is_spaced else -2.5
    if len(values) == 1:
        return -0.5 if is_spaced else -1.5
    if len(values) > 2 or values[0] < 30:
        return LIKELY
    return 0.25 if _starts_word(text, end) else -0.5


def _starts_word(text: str, start: int) -> bool:
    return _IDEOGRAPH.match(text, start) is not None and not _UNIT.match(text, start)


def read_leads(texts: Sequence[str]) -> list[Lead]:
    """For each line, the reading that best fits the numbers before and after it."""
    options = [readings(text) for text in texts]
    numbered = [index for index, leads in enumerate(options) if len(leads) > 1]
    chosen = [leads[-1] for leads in options]
    latest: dict[tuple[Style, int], Number] = {}  # by style and depth
    for place, index in enumerate(numbered):
        leads = options[index]
        best = leads[0]
        if len(leads) > 2 or best.weight < LIKELY:
            coming = {lead.number for i in numbered[place + 1 : place + 1 + _LOOK_AHEAD] for lead in options[i]}
            best = max(leads, key=lambda lead: _fit(lead, latest.values(), coming))
        chosen[index] = best
        if number := best.number:
            latest = {
                key: other for key, other in latest.items() if key[0] is not number.style or key[1] < len(number.values)
            }
            latest[number.style, len(number.values)] = number
    return chosen


def _followers(number: Number) -> set[Number]:
    style, values = number
    followers = {number.shifted(1), Number(style, (*values, 1))}
    if len(values) > 1:
        followers.add(Number(style, (*values[:-2], values[-2] + 1, 1)))
    return followers


def _fit(lead: Lead, latest: Collection[Number], coming: set[Number | None]) -> float:
    if (number := lead.number) is None:
        return 0.01
    style, values = number
    is_past = any(other.style is style and other.values[: len(values)] == values for other in latest)
    follows = not is_past and any(number in _followers(other) for other in latest)
    leads_on = number.shifted(1) in coming or Number(style, (*values, 1)) in coming
    starts = values[-1] == 1
    is_telling = len(values) > 1 and not starts  # A figure is seldom 2.4 just after clause 2.3.
    return lead.weight + follows * (3 if is_telling else 2) + leads_on * (1.75 if starts and not is_past else 1)
