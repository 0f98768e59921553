"""The stages of extraction, in order."""

import re
from itertools import takewhile
from pathlib import PurePath

from engine.extraction import facts
from engine.extraction.catalogue import Catalogue
from engine.extraction.chapters import technical_stretches
from engine.extraction.dates import find_date, is_date_line
from engine.extraction.evidence import statements
from engine.extraction.goods import read_goods_list
from engine.extraction.items import Walker
from engine.extraction.lines import Line
from engine.extraction.model import Extraction, Item
from engine.extraction.numbering import LIKELY, readings
from engine.extraction.outline import outline
from engine.extraction.place import Place
from engine.extraction.sentences import is_about_parties, is_measured
from engine.extraction.subject import find_subject, goods_in, subject_of_titles
from engine.extraction.tables.rows import lines_of
from engine.extraction.titles import SPECIFICATION_KINDS, Scope, is_contents_title, names_owner, read_title
from engine.reading.document import Block, Document, Paragraph, Table

UNNAMED = "未命名货物"
_MEASURED_SHARE = 0.15
_OPENING = 40  # paragraphs in which a specification says what it is about


def extract(document: Document, name: str | None = None) -> Extraction:
    number, project = facts.project_number(document), facts.project_name(document)
    date, source = find_date(document, number)
    names = [project.value if project else "", _file_title(name or "")]
    return Extraction(
        items=_items(document.blocks, [name for name in names if name]),
        date=date,
        date_source=source,
        project_name=project,
        project_number=number,
        buyer=facts.buyer(document),
        budget=facts.budget(document),
        is_offer=facts.is_offer(document),
    )


def _items(blocks: list[Block], names: list[str]) -> list[Item]:
    texts = [block.text if isinstance(block, Paragraph) else "" for block in blocks]
    stretches = technical_stretches(texts, [index for index, block in enumerate(blocks) if _is_prominent(block)])
    if stretches is None:
        return _read(blocks, [_without_cover(blocks)], names, reading=None)
    chapters = [blocks[stretch.start : stretch.stop] for stretch in stretches]
    # A tender whose technical chapter says nothing may still have requirements under some other heading.
    return _read(blocks, chapters, names, reading=True) or _read(blocks, [blocks], names, reading=False)


def _read(blocks: list[Block], parts: list[list[Block]], names: list[str], reading: bool | None) -> list[Item]:
    """`reading` says whether the parts are technical from their first line; None leaves it to their content."""
    outlines = [outline(lines_of(part)) for part in parts]
    lines = [line for part in outlines for line in part]
    titled = next(filter(None, (subject_of_titles(_opening(part)) for part in (blocks, *parts))), "")
    goods = read_goods_list(lines)
    fallback_name = next(filter(None, [*map(goods_in, names), *names]), UNNAMED)
    catalogue = Catalogue(goods, find_subject(goods, titled, names, lines), fallback_name)
    if reading is None:
        reading = bool(titled) or _is_specification(blocks, lines)
    for part in outlines:
        Walker(catalogue).walk(part, Place(reading))
    return catalogue.items()


def _opening(blocks: list[Block]) -> list[str]:
    """A data sheet has its title in the first row of its table."""
    if blocks and isinstance(first := blocks[0], Table):
        blocks = [block for row in first.rows[:1] for cell in row for block in cell.blocks] + blocks[1:_OPENING]
    return [block.text for block in blocks[:_OPENING] if isinstance(block, Paragraph)]


def _is_prominent(block: Block) -> bool:
    return isinstance(block, Paragraph) and (block.centered or block.outline_level == 0)


def _without_cover(blocks: list[Block]) -> list[Block]:
    """A cover ends at its date or at the table of contents. Short of those, it is the lines that name the owner."""
    front = list(takewhile(lambda block: not isinstance(block, Paragraph) or len(block.text) < 60, blocks[:_OPENING]))
    end = 0
    for index, block in enumerate(front):
        if isinstance(block, Paragraph):
            if is_contents_title(block.text):
                return blocks[index:]
            if readings(block.text)[0].weight >= LIKELY and not is_date_line(block.text):
                break
            if index < _OPENING // 2 and (is_date_line(block.text) or (index == end and names_owner(block.text))):
                end = index + 1
            elif index < _OPENING // 4 and block.text.endswith(SPECIFICATION_KINDS):
                end = max(end, index - 1)  # The goods' name may stand on the line above.
    return blocks[end:] if end < len(blocks) - 2 else blocks


def _is_specification(blocks: list[Block], lines: list[Line]) -> bool:
    """Whether a file with no tender chapters is technical from its first line."""
    titles = [title for block in blocks[:8] if isinstance(block, Paragraph) and (title := read_title(block.text))]
    if any(title.scope is Scope.TECHNICAL and not title.text.endswith("采购需求") for title in titles):
        return True
    texts = statements(lines)
    measured = sum(map(is_measured, texts))
    return measured >= max(2, _MEASURED_SHARE * len(texts), sum(map(is_about_parties, texts)))


def _file_title(name: str) -> str:
    stem = PurePath(name).stem
    return re.sub(
        r"^\[[^\]]*\]|^(?:附件\s?\d{0,2}|\d{1,2}(?=[\s、_-]))[\s：:、._-]*|\s*[（(]\d+[)）]$", "", stem
    ).strip()
