"""Plain punctuation, brackets and phrases. Every offset also holds in the text as written."""

import re
from typing import NamedTuple

Span = tuple[int, int]

_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "≧⩾≦⩽﹥﹤﹣−–—―－‐∼〜˜✕╳＊∗【〔[】〕]［］∶︰﹕﹪∅Øøφф⌀",
    "≥≥≤≤><-------~~~××**((()))():::%ΦΦΦΦΦΦ",
)
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001)))).replace("\n", "\u200b\u200c")
_PLAIN |= str.maketrans(SPACES, " " * len(SPACES))
_BRACKET = re.compile(r"[()《》]")
_BREAK = re.compile(r"[;。\n]|,(?!\d{3}(?![\d.]*[/*×]|\d))|(?<!\d),|(?<=[\u4e00-\u9fff]{2})\.(?=[\u4e00-\u9fff])")
PUNCTUATION = " ,;。.、:/\n"


class Phrase(NamedTuple):
    start: int
    end: int
    closes: bool  # ends a sentence, where a comma would go on


def plain(text: str) -> str:
    """Half-width letters and one form of each symbol, character for character; 10⁶ and ℃ stay."""
    return text.translate(_PLAIN)


def bracket_spans(text: str) -> list[Span]:
    """The outermost pairs of brackets and of title marks in plain text. A stray bracket is passed over."""
    spans: list[Span] = []
    opened: list[int] = []
    for found in _BRACKET.finditer(text):
        if found[0] in "(《":
            opened.append(found.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, found.end()))
    return spans


def blank_brackets(text: str, spans: list[Span]) -> str:
    """The text with whatever stands in these brackets replaced by underscores."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position : start + 1], "_" * (end - start - 2)]
        position = end - 1
    return "".join(pieces) + text[position:]


def phrases(outline: str) -> list[Phrase]:
    """The stretches between commas and stops, in plain text whose brackets were blanked."""
    found, start = [], 0
    for mark in _BREAK.finditer(outline):
        found.append(Phrase(start, mark.start(), mark[0] != ","))
        start = mark.end()
    found.append(Phrase(start, len(outline), True))
    return [phrase for phrase in found if outline[phrase.start : phrase.end].strip(PUNCTUATION)]


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the punctuation at its ends."""
    while start < end and text[start] in PUNCTUATION:
        start += 1
    while start < end and text[end - 1] in PUNCTUATION:
        end -= 1
    return start, end
