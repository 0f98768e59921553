"""Which chapters are the technical part. It works on bare lines, so that a PDF's plain text is enough."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.extraction.numbering import count_value, readings
from engine.extraction.sentences import is_measured
from engine.extraction.titles import SPECIFICATION_KINDS, is_collective, names_goods, without_tail
from engine.extraction.vocabulary import mentions, squeeze

_HEADING = re.compile(r"第\s*([一二三四五六七八九十]{1,3}|\d{1,2})\s*(章|部\s*分|篇|卷|册)[\s、：:.．]*(.{0,60})$")
_NOT_A_TITLE = re.compile(r"[，。；“”\"》]|\.{3}|…|·{3}|\d$|^[）)的中]")
_ATTACHMENT = re.compile(r"附件\s*[\d一二三四五六七八九十]{0,3}(?:[\s：:、]|技术|$)")
_COVER = 8  # lines
_SAMPLE = 200  # lines
_LISTING = 3  # this many chapter headings in a row are a table of contents


class Chapter(NamedTuple):
    start: int
    level: str
    number: int
    title: str


def technical_stretches(lines: Sequence[str], prominent: Sequence[int] = ()) -> list[range] | None:
    """The lines of each technical chapter; None if the document is not a tender in chapters.

    An empty line stands for a table. `prominent` lines serve as headings where none says 第…章.
    """
    chapters = _without_listings(_numbered_headings(lines))
    if chapters and _is_one_specification(lines, chapters):
        return None
    if not any(_marks_tender(chapter.title) for chapter in chapters):
        chapters = _prominent_headings(lines, prominent)
        if sum(_marks_tender(chapter.title) for chapter in chapters) < 2:
            return None
    stretches = [stretch for stretch in _stretches(chapters, lines) if _has_substance(lines, stretch)]
    return stretches or _attachments(lines)


def pages_needing_layout(page_texts: Sequence[str]) -> set[int]:
    lines, pages = [], []
    for page, text in enumerate(page_texts, 1):
        found = [stripped for line in text.splitlines() if (stripped := line.strip())]
        lines += found
        pages += [page] * len(found)
    stretches = technical_stretches(lines)
    if not stretches:
        return set(range(1, len(page_texts) + 1))
    return {page for stretch in stretches for page in range(pages[max(0, stretch.start - 1)], pages[stretch[-1]] + 1)}


def _stretches(chapters: list[Chapter], lines: Sequence[str]) -> list[range]:
    stretches: list[range] = []
    opener: Chapter | None = None
    restarted = in_forms = False
    for chapter, end in zip(chapters, [*(chapter.start for chapter in chapters[1:]), len(lines)], strict=True):
        # A specification bound into the tender has chapters of its own.
        restarted = opener is not None and (restarted or chapter.number == 1)
        inner = opener is not None and (restarted or chapter.level != opener.level)
        refers_back = opener is not None and not inner and chapter.number < opener.number
        if _is_procedural(chapter.title) and not refers_back:
            opener, in_forms = None, "文件" in chapter.title
        elif inner or refers_back:
            stretches[-1] = range(stretches[-1].start, end)
        elif (_is_technical(chapter.title) and not (in_forms and _is_part_of_bid(chapter.title))) or (
            not in_forms and _is_mostly_measured(lines[chapter.start + 1 : end])
        ):
            opener, in_forms = chapter, False
            stretches.append(range(chapter.start + (not _names_one_piece(chapter.title)), end))
        else:
            opener = None
    return stretches


def _marks_tender(title: str) -> bool:
    return mentions("headings.notices", title) or re.search("评标|评审|合同", title) is not None


def _is_one_specification(lines: Sequence[str], chapters: list[Chapter]) -> bool:
    """It has chapters too, and some of them may speak of the contract or the bids."""
    if not chapters[0].title.endswith(("总则", "概述")):
        return False
    cover = lines[: min(chapters[0].start, _COVER)]
    is_titled = any(line.endswith(SPECIFICATION_KINDS) for line in cover)
    return is_titled or not any(_marks_tender(chapter.title.replace("合同", "")) for chapter in chapters)


def _is_technical(title: str) -> bool:
    return mentions("headings.technical_chapter", title) or mentions("headings.technical", title)


def _is_mostly_measured(lines: Sequence[str]) -> bool:
    sample = lines[:_SAMPLE]
    return 3 * sum(map(is_measured, sample)) > max(3, len(sample))


def _names_one_piece(title: str) -> bool:
    """第六章 引风机技术要求 has to stay, as the heading of its goods."""
    name = without_tail(title)
    return names_goods(name) and not is_collective(name)


def _is_part_of_bid(title: str) -> bool:
    return title.endswith(("技术部分", "技术文件", "技术标", "方案"))


def _is_procedural(title: str) -> bool:
    """采购需求及合同条款 is technical too, but 技术评分 and 技术偏离表 are not."""
    technical = [part for part in re.split("[及和与、]", title) if mentions("headings.technical_chapter", part)]
    if any(not mentions("headings.procedural", part) for part in technical):
        return False
    return mentions("headings.procedural", title) or _marks_tender(title) or "格式" in title


def _has_substance(lines: Sequence[str], stretch: range) -> bool:
    """More than a line that says where the requirements are."""
    return len(stretch) > 3 or any(not lines[index] or is_measured(lines[index]) for index in stretch)


def _attachments(lines: Sequence[str]) -> list[range]:
    starts = [index for index, line in enumerate(lines) if _ATTACHMENT.match(line) or _HEADING.match(line)]
    stretches = [
        range(start + 1, end) for start, end in pairwise([*starts, len(lines)]) if _is_specification(lines[start])
    ]
    return [stretch for stretch in stretches if _has_substance(lines, stretch)]


def _is_specification(heading: str) -> bool:
    return (
        len(heading) < 40
        and mentions("headings.technical", heading)
        and not _is_procedural(heading)
        and not _is_part_of_bid(heading)
    )


def _numbered_headings(lines: Sequence[str]) -> list[Chapter]:
    chapters = []
    for index, line in enumerate(lines):
        if line.startswith("第") and (found := _HEADING.match(line)):
            title = squeeze(found[3])
            if not title and index + 1 < len(lines) and not lines[index + 1].startswith("第"):
                title = squeeze(lines[index + 1][:40])
            if _is_title(title):
                chapters.append(Chapter(index, squeeze(found[2]), count_value(found[1]), title))
    return chapters


def _prominent_headings(lines: Sequence[str], prominent: Sequence[int]) -> list[Chapter]:
    titles = {index: squeeze(lines[index][readings(lines[index])[0].end :]) for index in prominent}
    return [
        Chapter(index, "", 0, title)
        for index, title in titles.items()
        if _is_title(title) and (_is_procedural(title) or mentions("headings.technical_chapter", title))
    ]


def _is_title(text: str) -> bool:
    return len(text) <= 30 and not _NOT_A_TITLE.search(text)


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
