"""Which chapters are the technical part. It works on bare lines, so that a PDF's plain text is enough."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.extraction.numbering import count_value
from engine.extraction.sentences import is_measured
from engine.extraction.vocabulary import mentions, squeeze

_HEADING = re.compile(r"第\s*([一二三四五六七八九十]{1,3}|\d{1,2})\s*(章|部\s*分|篇|卷|册)[\s、：:.．]*(.{0,60})$")
_NOT_A_TITLE = re.compile(r"[，。；“”\"》]|\.{3}|…|·{3}|\d$|^[）)的中]")
_ATTACHMENT = re.compile(r"附件\s*[\d一二三四五六七八九十]{0,3}(?:[\s：:、]|技术|$)")
_LISTING = 3  # this many chapter headings in a row are a table of contents


class Chapter(NamedTuple):
    start: int
    level: str
    number: int
    title: str


def technical_stretches(lines: Sequence[str]) -> list[range] | None:
    """The lines of each technical chapter; None if the document is not a tender in chapters."""
    chapters = _without_listings(_headings(lines))
    if not any(_is_procedural(chapter.title) for chapter in chapters):
        return None
    stretches: list[range] = []
    opener: Chapter | None = None
    restarted = False
    for chapter, end in zip(chapters, [*(chapter.start for chapter in chapters[1:]), len(lines)], strict=True):
        # A specification bound into the tender has chapters of its own.
        restarted = opener is not None and (restarted or chapter.number == 1)
        inner = opener is not None and (restarted or chapter.level != opener.level)
        if _is_procedural(chapter.title):
            opener = None
        elif inner:
            stretches[-1] = range(stretches[-1].start, end)
        elif mentions("headings.technical_chapter", chapter.title):
            opener = chapter
            stretches.append(range(chapter.start + 1, end))
        else:
            opener = None
    return [stretch for stretch in stretches if _has_substance(lines, stretch)] or _attachments(lines)


def _has_substance(lines: Sequence[str], stretch: range) -> bool:
    """More than a line that says where the requirements are. An empty line stands for a table."""
    return len(stretch) > 3 or any(not lines[index] or is_measured(lines[index]) for index in stretch)


def _attachments(lines: Sequence[str]) -> list[range]:
    starts = [index for index, line in enumerate(lines) if _ATTACHMENT.match(line) or _HEADING.match(line)]
    stretches = [range(start + 1, end) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]
    return [
        stretch
        for stretch in stretches
        if _is_specification(lines[stretch.start - 1]) and _has_substance(lines, stretch)
    ]


def _is_specification(heading: str) -> bool:
    return len(heading) < 40 and mentions("headings.technical", heading) and not _is_procedural(heading)


def _is_procedural(title: str) -> bool:
    """采购需求及合同条款 is technical too, but 技术评分 and 技术偏离表 are not."""
    parts = re.split("[及和与、]", title)
    technical = [part for part in parts if mentions("headings.technical_chapter", part)]
    if any(not mentions("headings.procedural", part) for part in technical):
        return False
    return (
        mentions("headings.procedural", title)
        or mentions("headings.notices", title)
        or bool(re.search("合同|格式", title))
    )


def _headings(lines: Sequence[str]) -> list[Chapter]:
    chapters = []
    for index, line in enumerate(lines):
        if line.startswith("第") and (found := _HEADING.match(line)):
            title = squeeze(found[3])
            if not title and index + 1 < len(lines) and not lines[index + 1].startswith("第"):
                title = squeeze(lines[index + 1][:40])
            if len(title) <= 30 and not _NOT_A_TITLE.search(title):
                chapters.append(Chapter(index, squeeze(found[2]), count_value(found[1]), title))
    return chapters


def _without_listings(chapters: list[Chapter]) -> list[Chapter]:
    runs: list[list[Chapter]] = []
    for chapter in chapters:
        last = runs[-1][-1] if runs else None
        restarts = last is not None and last.level == chapter.level and chapter.number <= last.number
        if last and chapter.start == last.start + 1 and not restarts:
            runs[-1].append(chapter)
        else:
            runs.append([chapter])
    return [chapter for run in runs if len(run) < _LISTING or not _repeats_level(run) for chapter in run]


def _repeats_level(run: list[Chapter]) -> bool:
    return len({chapter.level for chapter in run}) < len(run)


def pages_needing_layout(page_texts: Sequence[str]) -> set[int]:
    lines, pages = [], []
    for page, text in enumerate(page_texts, 1):
        found = [stripped for line in text.splitlines() if (stripped := line.strip())]
        lines += found
        pages += [page] * len(found)
    stretches = technical_stretches(lines)
    if not stretches:
        return set(range(1, len(page_texts) + 1))
    return {
        page for stretch in stretches if stretch for page in range(pages[stretch.start - 1], pages[stretch[-1]] + 1)
    }
