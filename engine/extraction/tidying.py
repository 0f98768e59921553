"""From paragraphs to one line for each clause or heading, with its number and marker taken off."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.extraction.lines import Kind, Line, Span
from engine.extraction.numbering import CERTAIN, LIKELY, Lead, Number, Style, read_leads, readings
from engine.extraction.run_on import cuts
from engine.extraction.sentences import is_bare_value, is_feature, is_legend, is_named_value, leaves_bracket_open
from engine.extraction.titles import heading_names_goods, is_contents_title, names_attribute, read_title

_TRAILING_MARKER = re.compile(r"(?:[（(【]([★▲☆△※*#])[)）】]|([★▲]))[\s；;。]{0,3}$")
_MARKED_VALUE = re.compile(r"[^：:，。]{2,16}[：:]\s?([★▲])")
_PROOF = re.compile(r"[（(]?(?:投标时|投标文件中)(?:同时|[须需应])*提供")
_PAGE_NUMBER = re.compile(r"[\s\u4e00-\u9fff)）.…·]-?\s?(?:\d{1,3}|[IVXⅠ-Ⅻ]{1,4})\s?-?$")
_LEADER = re.compile(r"[.…·]{4}[\s-]*\d{1,3}[\s-]*$")
_COLONS = ("：", ":")
_FULL_STOPS = ("。", "；", ";", "！")
_LONGEST = 3000  # Nothing is joined to a clause longer than this.
_WRAP_LENGTH = 18  # A shorter line was ended on purpose, unless the next one finishes its sentence.


def tidy(lines: list[Line]) -> list[Line]:
    lines = [piece for line in _without_contents(lines) for piece in _split_run_on(line)]
    texts = [line for line in lines if line.kind is Kind.TEXT]
    for line, lead in zip(texts, read_leads([line.text for line in texts]), strict=True):
        if not (line.numbered_by_cell and lead.number and lead.weight < LIKELY):
            _take_lead(line, lead)
    tidied: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        previous = tidied[-1] if tidied and tidied[-1].kind is line.kind is Kind.TEXT and not line.number else None
        if previous and _is_value_of(previous, line):
            previous.text = previous.text.rstrip("：: ") + "："
            _append(previous, line)
        elif previous and _is_wrap(previous, line) and not _heads_next_list(previous, line, following):
            _append(previous, line)
        else:
            tidied.append(line)
    return [line for line in _without_chapter_runs(tidied) if line.text or line.kind is not Kind.TEXT]


def _without_contents(lines: list[Line]) -> Iterator[Line]:
    """Leave out a table of contents, whose entries end in page numbers."""
    listing = False
    for line in lines:
        end = line.text[-12:]
        listing = is_contents_title(line.text) or (listing and _PAGE_NUMBER.search(end) is not None)
        if line.kind is not Kind.TEXT or not (listing or _LEADER.search(end)):
            yield line


def _without_chapter_runs(lines: list[Line]) -> list[Line]:
    """Chapter after chapter, with nothing between them, is a table of contents too."""
    listed: set[Line] = set()
    for first, second, third in zip(lines, lines[1:], lines[2:], strict=False):
        number = first.number
        if (
            number
            and number.style is Style.CHAPTER
            and (second.number, third.number) == (number.shifted(1), number.shifted(2))
        ):
            listed |= {first, second, third}
    return [line for line in lines if line not in listed]


def _split_run_on(line: Line) -> list[Line]:
    if line.kind is not Kind.TEXT or not (offsets := cuts(line.text)):
        return [line]
    first, *rest = (line.part(start, end) for start, end in pairwise([0, *offsets, len(line.text)]))
    return [replace(line, text=first.text, spans=first.spans), *rest]


def _take_lead(line: Line, lead: Lead) -> None:
    number, marker, end, _ = lead
    if number and number.style is Style.LOT:
        if line.text[:end].rstrip().endswith(_COLONS) and not heading_names_goods(line.text[end:]):
            number = None  # 采购包1： says which lot an answer is for, and heads nothing.
        elif end == len(line.text):
            end = 0
    elif number and (typed := readings(line.text[end : end + 24])[0]).weight >= CERTAIN:
        marker, end = marker or typed.marker, end + typed.end  # a typed number after an automatic one
    if named := _MARKED_VALUE.match(line.text, end):
        marker = marker or named[1]
    line.number, line.marker, line.text = number or line.number, marker or line.marker, line.text[end:].rstrip()
    paragraph, start, stop = line.spans[0]
    line.spans[0] = Span(paragraph, start + end, stop)
    if trailing := _TRAILING_MARKER.search(line.text, max(0, len(line.text) - 6)):
        line.marker = line.marker or trailing[1] or trailing[2]
        line.text = line.text[: trailing.start()].rstrip()


def _is_value_of(previous: Line, line: Line) -> bool:
    """A property's name on one line and its value on the next."""
    title = read_title(previous.text) if is_bare_value(line.text) else None
    return title is not None and not title.is_topic and names_attribute(title.name)


def _is_wrap(previous: Line, line: Line) -> bool:
    """Whether a paragraph mark was only the end of a printed line."""
    before, text = previous.text, line.text
    if not before:
        return bool(previous.number or previous.marker)  # a number or marker on a line of its own
    if len(before) > _LONGEST or line.marker or not text or text[0] == "【" or is_legend(text):
        return False
    if leaves_bracket_open(before[-120:]) and re.match(r"[^（(]*[)）]", text):
        return True
    is_bracketed = text[0] in "（(" and text.rstrip("。；;").endswith(("）", ")"))
    if is_bracketed or text[0] in "，,、。；;）)%" or _PROOF.match(text):
        return len(text) < 12 or read_title(before) is None
    if before.endswith(_FULL_STOPS + _COLONS) or is_named_value(text) or text.endswith(_COLONS):
        return False
    if before.endswith(("，", ",", "、", "≥", "≤")):
        return previous.number is not None or len(before) >= _WRAP_LENGTH
    finishes = text.endswith(_FULL_STOPS) and not is_feature(text) and not is_named_value(before)
    if previous.number is None or len(before) < _WRAP_LENGTH / (1 + finishes) or read_title(before):
        return False
    title = read_title(text)
    return not (title and (title.is_topic or line.stands_out))


def _heads_next_list(previous: Line, line: Line, following: Line | None) -> bool:
    """A short line between the end of a list and a new 1. names what the new list is about."""
    if not (previous.text and previous.number and following and following.number):
        return False
    return following.number == Number(previous.number.style, (1,)) and read_title(line.text) is not None


def _append(previous: Line, line: Line) -> None:
    seam = previous.text[-1:] + line.text[:1]
    would_fuse = len(seam) == 2 and seam.isascii() and (seam[0].isalpha() or seam.isdigit())
    previous.text += " " * would_fuse + line.text
    previous.marker = previous.marker or line.marker
    previous.spans += line.spans
