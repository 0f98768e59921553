"""What an offer states: its values and words, each with the row and the item that it stands in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Literal

from engine.extraction.model import Parameter
from engine.extraction.parameters import parse_parameters
from engine.extraction.parameters.parser import passing_values
from engine.responses.entries import Entry, Heading
from engine.responses.lines import Line
from engine.responses.model import Evidence
from engine.responses.scopes import Scope, Scopes
from engine.responses.vocabulary import mentions, pattern

Claim = Literal["", "agrees", "disagrees"]

_QUOTATION = re.compile(  # 1.8kW（要求≥2.2kW）
    r"[(（](?:[优高低]于)?(?:招标|采购|要求)[^()（）]{0,80}[)）]|(?:^|(?<=[，,；;]))\s*(?:[优高低]于)?(?:招标|采购)(?:文件)?(?:要求|需求)[^，,；;]*"
)
_ACTUAL = re.compile(
    r"(?:^|(?<=[，,；;：:]))\s*(?:我方|我司|本公司|所投|投标|实际|实测)(?:产品|设备|机型|参数|值)?的?[为是：:]?"
)
_BARE_NUMBER = re.compile(r"[≥≤<>＜＞±\-+]?\s*[0-9][0-9.,~～\-×*\s]*")
_NUMBER = re.compile("[0-9.]+")
_MOST_CLAIMS = 4
_LONGEST_SENTENCE = 300


@dataclass(slots=True, eq=False)
class Row:
    """An entry of an offer."""

    entry: Entry
    scope: Scope
    lines: list[Line]  # what it states, without claims of compliance
    claim: Claim = ""
    quotes: set[int] = field(default_factory=set)  # the requirements that it quotes

    @property
    def evidence(self) -> list[Line]:
        return [*self.entry.stated, *self.entry.claims]

    def text_of(self, line: Line) -> str:
        return self.entry.labelled(line)

    def cite(self, line: Line) -> Evidence:
        """A line as the supplier wrote it, claims included."""
        same = (each for each in self.entry.stated if each.paragraph == line.paragraph and line.text in each.text)
        only = self.entry.stated[0] if len(self.entry.stated) == 1 and line in self.lines else line
        return Evidence(self.text_of(next(same, only)), line.paragraph, line.page)


@dataclass(slots=True, eq=False)
class Statement:
    parameter: Parameter
    line: Line
    row: Row
    nameless: bool = False  # 2.5kW, named only by its unit
    in_passing: bool = False  # mentioned in prose


def read_rows(entries: Iterable[Heading | Entry], scopes: Scopes) -> list[Row]:
    rows, has_goods_column = [], False
    for entry in entries:
        if isinstance(entry, Heading):
            has_goods_column = entry.names_item
            scopes.enter(entry)
            continue
        lone = entry.stated[0] if len(entry.stated) == 1 and not entry.quoted else None
        if lone and not entry.label and not lone.style.startswith("ARABIC") and scopes.is_name(lone.text):
            scopes.enter(Heading(lone.text, lone.style))
        elif lone and re.fullmatch("(?:货物|设备|产品)名称[:：].+", named := entry.labelled(lone)):
            scopes.enter(Heading(named[5:], "item", names_item=True))
        else:
            if not has_goods_column and scopes.is_name(entry.label):
                if entry.label != scopes.current.item:
                    scopes.enter(Heading(entry.label, "item", names_item=True))
                entry = replace(entry, label="")
            rows.append(_row(entry, scopes.current))
    return rows


def statements_of(row: Row) -> list[Statement]:
    found = []
    notes = [replace(note, text=_QUOTATION.sub("", note.text)) for note in row.entry.notes if row.quotes]
    for line in (*row.lines, *notes):
        # A row that quotes several requirements has no one name to lend to its answer.
        text = line.text if len(row.quotes) > 1 and not row.entry.label else row.text_of(line)
        for parameter, in_passing in read_values(text):
            nameless = not set(parameter.name) <= set(text + "（）厚度") or parameter.name == "数值"
            if parameter.numbers or line not in notes:
                found.append(Statement(parameter, line, row, nameless, in_passing))
    return found


@lru_cache(maxsize=16384)
def read_values(text: str) -> list[tuple[Parameter, bool]]:
    """The parameters of a line, then the quantities that it mentions in passing, flagged."""
    parameters = parse_parameters(f"数值：{text}" if _BARE_NUMBER.fullmatch(text) else text)
    found = [(parameter, False) for parameter in (*parameters, *_joined_sides(parameters))]
    if len(_NUMBER.findall(text)) == sum(len(parameter.numbers) for parameter in parameters) > 0:
        return found
    sentences = [text] if len(text) <= _LONGEST_SENTENCE else re.split("[；;。]", text)
    return found + [(each, True) for sentence in sentences for each in passing_values(sentence[:_LONGEST_SENTENCE])]


def _joined_sides(parameters: list[Parameter]) -> list[Parameter]:
    """长1200mm，宽600mm，高800mm also states a size."""
    sides = [each for each in parameters if len(each.numbers) == 1 and re.search("[长宽深高]度?$", each.name)]
    if not 2 <= len(sides) <= 3 or len({(side.unit, side.op) for side in sides}) > 1:
        return []
    value = "×".join(side.value for side in sides)
    return [Parameter("尺寸", value, sides[0].op, [side.numbers[0] for side in sides], sides[0].unit)]


def _row(entry: Entry, scope: Scope) -> Row:
    row = Row(entry, scope, [])
    said = [line.text for line in entry.claims]
    for line in entry.stated:
        text = _ACTUAL.sub("", _QUOTATION.sub("", line.text))
        rest, claims = _without_claims(text)
        if not rest and not entry.quoted and entry.label:  # VLAN | 否
            rest = text.strip()
        if rest.startswith(("（", "(")) and rest.endswith(("）", ")")) and claims:  # 满足（2.5kW）
            rest = rest[1:-1]
        if rest:
            row.lines.append(replace(line, text=rest))
        said += claims
    row.claim = _claim_of(said)
    return row


def _claim_of(said: list[str]) -> Claim:
    if any(mentions(text, "disagreeing") or text.strip() == "偏离" for text in said):
        return "disagrees"
    return "agrees" if any(mentions(text, "agreeing") for text in said) else ""


def _without_claims(text: str) -> tuple[str, list[str]]:
    """The text without the claims of compliance that open or close it, and those claims."""
    opening, closing = _claim_phrases()
    claims = []
    for _ in range(_MOST_CLAIMS):
        text = text.strip(" ，,；;。：:、")
        found = opening.match(text) or closing.search(text, max(0, len(text) - 30))
        if not found:
            break
        claims.append(found[0])
        text = text[: found.start()] + text[found.end() :]
    return text.strip(" ，,；;。：:、"), claims


@cache
def _claim_phrases() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A phrase that only claims compliance or denies it (完全满足招标要求), at the start and at the end of a text."""
    word = f"(?:{pattern('disagreeing').pattern}|{pattern('agreeing').pattern})"
    what = "(?:招标|采购|文件|该项|此项|本项|上述|技术|参数|要求|需求)"
    claim = f"(?:产品|设备|均|并且?|且){{0,2}}{word}{{1,2}}{what}{{0,5}}"
    spaced = r"(?<![持备有是])\s+"  # 支持 VLAN is a statement.
    opening = rf"[(（]{claim}[)）]|{claim}(?:\s*(?:[，,；;。：:]|$)|(?=[(（])|{spaced})"
    return re.compile(opening, re.IGNORECASE), re.compile(
        rf"(?:[(（]{claim}[)）]|(?:[，,；;。]|(?<![：:])\s)\s*{claim})$"
    )
