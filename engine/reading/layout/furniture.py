"""Running headers, footers and page numbers."""

import re
from collections.abc import Sequence

from engine.reading.layout.page import Flow, Grid, Line, Page, text_of

_NUMBER = re.compile(r"\d{1,9}")
_PAGE_NUMBER = re.compile(
    r"[-—–－·]*(?:\d{1,4}|[IVX]{1,5}|[ivx]{1,5}|[Ⅰ-Ⅻ])[-—–－·]*|\d{1,4}/\d{1,4}"
    r"|(?:共\d+页[，,/]?)?第\d+页(?:[，,/]?[（(]?共\d+页[）)]?)?|(?i:page\d+(?:of\d+)?)"
)
_SHORT_TITLE = re.compile(r"[^\W\d页]{1,4}[\d.-]+")  # 附件3 and 表4 can count along with the pages
_LARGE = 27  # points
_REACH = 2  # pages on each side, so that odd and even headers are both found
_DEPTH = 3  # lines from each end of a page
_MARGIN = 0.13  # of the page's height


def edge_lines(text: str) -> list[str]:
    """The lines at both ends of a page's bare text, where its header and footer are."""
    lines = text.split("\n")
    return [line.replace(" ", "") for line in lines[:_DEPTH] + lines[_DEPTH:][-_DEPTH:]]


def is_running(text: str, number: int, edges: Sequence[Sequence[str]]) -> bool:
    """Whether the pages around page `number` repeat this text at their `edges`, page numbers aside."""
    others = [
        other for other in range(max(1, number - _REACH), min(len(edges), number + _REACH) + 1) if other != number
    ]
    repeats = sum(any(_same(text, line, other - number) for line in edges[other - 1]) for other in others)
    return repeats >= max(1, min(2, len(others))) and not text.endswith(("：", ":"))


def _same(text: str, other: str, distance: int) -> bool:
    if text == other:
        return True
    if abs(len(text) - len(other)) > 2 or _NUMBER.sub("", text) != _NUMBER.sub("", other):
        return False
    steps = [int(b) - int(a) for a, b in zip(_NUMBER.findall(text), _NUMBER.findall(other), strict=False)]
    return distance in steps and set(steps) <= {0, distance} and not _SHORT_TITLE.fullmatch(text)


def remove_stamps(pages: Sequence[Page]) -> None:
    """Take out level watermarks: large text that three pages running have in the same place."""

    def stamp(run: Line) -> tuple[str, int, int]:
        return run.text, round(run.left), round(run.top)

    stamps = [{stamp(run) for run in page.runs if run.size > _LARGE} for page in pages]
    repeated = set().union(*map(set.intersection, stamps, stamps[1:], stamps[2:]))
    for page, own in zip(pages, stamps, strict=True):
        if not own.isdisjoint(repeated):
            page.runs = [run for run in page.runs if stamp(run) not in repeated]


def margin_texts(page: Page, flow: Flow) -> list[str]:
    return [text_of([part]) for part in _in_margins(page, flow)]


def _in_margins(page: Page, flow: Flow) -> Flow:
    def reach(part: Line | Grid) -> float:
        return page.height * (_MARGIN if isinstance(part, Line) else 1.6 * _MARGIN)  # a title block is taller

    head = [part for part in flow[:_DEPTH] if part.bottom < reach(part)]
    return head + [part for part in flow[-_DEPTH:] if part.top > page.height - reach(part)]


def without_furniture(page: Page, flow: Flow, edges: Sequence[Sequence[str]]) -> Flow:
    """Peel furniture off both ends of the page, stopping at the first thing that is not."""
    marginal = _in_margins(page, flow)

    def is_furniture(part: Line | Grid, outermost: bool) -> bool:
        text = text_of([part])
        if outermost and isinstance(part, Line) and _PAGE_NUMBER.fullmatch(text):
            return part.bottom < 0.15 * page.height or part.top > 0.8 * page.height
        return part in marginal and is_running(text, page.number, edges)

    start, end = 0, len(flow)
    while start < end and is_furniture(flow[start], start < 2):
        start += 1
    while start < end and is_furniture(flow[end - 1], end > len(flow) - 2):
        end -= 1
    return flow[start:end]
