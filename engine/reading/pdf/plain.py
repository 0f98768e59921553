"""Paragraphs from the bare text of a page whose layout is not needed."""

from collections.abc import Sequence

from engine.reading.document import Block, Paragraph, Region
from engine.reading.layout.furniture import is_running
from engine.reading.layout.wrapping import glue, reads_on

_SHORTEST_FULL_LINE = 50  # half-width characters


def plain_paragraphs(text: str, number: int, edges: Sequence[Sequence[str]]) -> list[Block]:
    lines = text.split("\n") if text else []
    for end in (0, 0, -1, -1):
        if lines and is_running(lines[end].replace(" ", ""), number, edges):
            del lines[end]
    widths = [len(line.encode("gbk", "replace")) for line in lines]
    full = max(_SHORTEST_FULL_LINE, 0.85 * sorted(widths)[-2]) if len(widths) > 1 else 0
    paragraphs: list[Paragraph] = []
    wraps = False
    for line, width in zip(lines, widths, strict=True):
        if wraps and reads_on(paragraphs[-1].text, line):
            last = paragraphs[-1]
            last.text += glue(last.text, line) + line
        else:
            paragraphs.append(Paragraph(line, [Region(number, None, 0)]))
        wraps = width >= full
    return list(paragraphs)
