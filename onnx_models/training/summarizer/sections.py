"""A tender's numbered headings are free titles for the sections under them."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from engine.extraction.numbering import read_leads
from engine.reading import read_document
from engine.summarizing.summarizer import WINDOW_CHARS
from engine.text import fold

_HEADING = re.compile(r"([\u4e00-\u9fff][\u4e00-\u9fff、]{1,15})[：:]?")
_SHORTEST_SECTION = 50
_COPYABLE = 0.6  # of a heading's characters are in its section, since the writer can only copy
_MOST_OF_A_HEADING = 4  # Tenders share their boilerplate.
_OPENING_CHARS = 30
_HELD_OUT_ONE_IN = 4

Section = dict[str, str]


def read_sections(folder: Path) -> tuple[list[Section], list[Section]]:
    """Sections to train on, and those of the documents held out. No opening is in both."""
    parts: tuple[list[Section], list[Section]] = [], []
    openings: set[str] = set()
    headings: Counter[tuple[bool, str]] = Counter()
    for path in sorted(folder.iterdir()):
        held_out = zlib.crc32(path.name.encode()) % _HELD_OUT_ONE_IN == 0
        for title, text in sections([paragraph.text for paragraph in read_document(path, ocr=False).paragraphs]):
            opening = fold(text).lstrip("0123456789")[:_OPENING_CHARS]
            if opening not in openings and headings[held_out, title] < _MOST_OF_A_HEADING:
                openings.add(opening)
                headings[held_out, title] += 1
                parts[held_out].append({"text": text, "title": title})
    return parts


def sections(paragraphs: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each heading with the prose that follows it, up to the next heading."""
    headings = {
        index: found[1]
        for index, (text, lead) in enumerate(zip(paragraphs, read_leads(paragraphs), strict=True))
        if lead.number and (found := _HEADING.fullmatch(text[lead.end :].strip()))
    }
    for start, stop in pairwise([*headings, len(paragraphs)]):
        title, text = headings[start], "\n".join(paragraphs[start + 1 : stop])
        text = text[: text.rfind("。", 0, WINDOW_CHARS) + 1]
        is_prose = len(text) >= _SHORTEST_SECTION + 20 * text.count("\n")
        if is_prose and sum(character in text for character in title) >= _COPYABLE * len(title):
            yield title, text
