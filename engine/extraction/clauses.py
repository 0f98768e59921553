"""A line as a clause, with the places where it is printed."""

import re

from engine.extraction.lines import Line, Span
from engine.extraction.model import Clause
from engine.extraction.parameters import parse_parameters
from engine.reading.document import Region

_SPACES = re.compile(r"\s{2,}|\t")


def make_clause(line: Line, text: str, marker: str, category: str, components: list[str]) -> Clause:
    text = _SPACES.sub(" ", text)
    regions = [region for span in line.spans for region in _regions(span)]
    indexes = [span.paragraph.index for span in line.spans]
    return Clause(
        text=text,
        marker=marker,
        category=category,
        components=components,
        parameters=parse_parameters(text),
        page=regions[0].page if regions else None,
        boxes=[(region.page, region.box) for region in regions if region.box],
        paragraph=min(indexes),
        paragraph_count=max(indexes) - min(indexes) + 1,
        from_ocr=any(span.paragraph.from_ocr for span in line.spans),
    )


def _regions(span: Span) -> list[Region]:
    regions = span.paragraph.regions
    if len(regions) < 2:
        return regions
    ends = [*(region.start for region in regions[1:]), len(span.paragraph.text) + 1]
    return [region for region, end in zip(regions, ends, strict=True) if region.start < span.end and end > span.start]
