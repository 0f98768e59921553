"""What every export and print is made from. Its text is plain text: no writer reads markup or formulas in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["blank", "good", "bad", "warn"]
TONE_COLORS: dict[Tone, str] = {"blank": "FFF200", "good": "D9F2DF", "bad": "FBD9D7", "warn": "FDECC8"}
HEADER_COLOR = "EEF1F5"
MARGIN_MM = 20

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # XML cannot hold these.
_DIGITS = "零一二三四五六七八九"


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    tone: Tone | None = None  # a background colour; "blank" marks what the user must fill in
    bold: bool = False


Text = str | int | float | Span | Sequence[Span]
"""A number stays a number in a spreadsheet."""


@dataclass(slots=True)
class Heading:
    text: str  # without a number: the writers number headings 一、 and （一）
    level: Literal[1, 2] = 1


@dataclass(slots=True)
class Prose:
    text: Text
    note: bool = False  # small print


@dataclass(slots=True)
class Grid:
    """A table whose header repeats on each page."""

    headers: list[str]
    rows: Sequence[Sequence[Text]]
    widths: Sequence[float] = ()  # relative; equal if left out
    centered: Sequence[int] = ()  # column indexes

    @property
    def shares(self) -> list[float]:
        widths = self.widths or [1] * len(self.headers)
        return [width / sum(widths) for width in widths]


@dataclass(slots=True)
class Chart:
    kind: Literal["bar", "line", "points", "pareto"]  # pareto: bars as given, with their cumulative share
    title: str
    labels: list[str]
    series: dict[str, Sequence[float | None]]  # a value for each label
    unit: str = ""


@dataclass(slots=True)
class Picture:
    png: bytes


Block = Heading | Prose | Grid | Chart | Picture
DrawChart = Callable[[Chart], bytes]
"""Gives a PNG. The engine draws nothing itself."""


@dataclass(slots=True)
class Printable:
    title: str
    blocks: list[Block] = field(default_factory=list)
    subtitle: str = ""
    landscape: bool = False

    @property
    def page_mm(self) -> tuple[int, int]:
        return (297, 210) if self.landscape else (210, 297)

    def numbered_blocks(self) -> Iterator[tuple[str, Block]]:
        """Each block, with the number that goes before it if it is a heading."""
        first = second = 0
        for block in self.blocks:
            if not isinstance(block, Heading):
                yield "", block
            elif block.level == 1:
                first, second = first + 1, 0
                yield f"{_chinese_number(first)}、", block
            else:
                second += 1
                yield f"（{_chinese_number(second)}）", block


def spans(text: Text) -> list[Span]:
    parts = [Span(str(text))] if isinstance(text, str | int | float) else [text] if isinstance(text, Span) else text
    return [Span(_CONTROL.sub("", part.text), part.tone, part.bold) for part in parts if part.text]


def plain(text: Text) -> str:
    return "".join(part.text for part in spans(text))


def _chinese_number(number: int) -> str:
    if number >= 100:
        return "".join(_DIGITS[int(digit)] for digit in str(number)).replace("零", "〇")
    tens, ones = divmod(number, 10)
    return (_DIGITS[tens] * (tens > 1) + "十" if tens else "") + (_DIGITS[ones] if ones else "")
