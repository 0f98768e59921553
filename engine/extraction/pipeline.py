"""The stages of extraction, in order."""

import re
from pathlib import PurePath

from engine.extraction import facts
from engine.extraction.chapters import technical_stretches
from engine.extraction.dates import find_date
from engine.extraction.goods import GoodsList, goods_in, read_goods_list, subject_of_titles
from engine.extraction.items import ItemCollector, Place
from engine.extraction.lines import Line
from engine.extraction.model import Extraction, Item
from engine.extraction.outline import outline
from engine.extraction.sentences import is_measured, is_never_requirement
from engine.extraction.tables.rows import lines_of
from engine.extraction.titles import Scope, is_collective, read_title
from engine.reading.document import Block, Document, Paragraph

UNNAMED = "未命名货物"
_OPENING = 40  # paragraphs in which a specification says what it is about


def extract(document: Document, name: str | None = None) -> Extraction:
    number, project = facts.project_number(document), facts.project_name(document)
    date, source = find_date(document, number)
    names = [project.value if project else "", _file_title(name or "")]
    return Extraction(
        items=_items(document, [name for name in names if name]),
        date=date,
        date_source=source,
        project_name=project,
        project_number=number,
        buyer=facts.buyer(document),
        budget=facts.budget(document),
        is_offer=facts.is_offer(document),
    )


def _items(document: Document, names: list[str]) -> list[Item]:
    blocks = document.blocks
    stretches = technical_stretches([block.text if isinstance(block, Paragraph) else "" for block in blocks])
    if stretches:
        parts = [blocks[stretch.start : stretch.stop] for stretch in stretches]
        return _collect(document, parts, names, reading=True)
    return _collect(document, [blocks], names, reading=stretches is None and _is_specification(document))


def _collect(document: Document, parts: list[list[Block]], names: list[str], reading: bool) -> list[Item]:
    trees = [outline(lines_of(part)) for part in parts]
    goods = read_goods_list([line for tree in trees for line in tree])
    subject = _subject(document, parts, trees, goods, names)
    collector = ItemCollector(goods, subject, next(filter(None, [*map(goods_in, names), *names]), UNNAMED))
    for tree in trees:
        collector.walk(tree, Place(reading))
    return collector.items()


def _subject(
    document: Document, parts: list[list[Block]], trees: list[list[Line]], goods: GoodsList, names: list[str]
) -> str:
    entries = list(goods.entries.values())
    if (
        len(entries) == 1
        and entries[0].unit != "批"
        and (not is_collective(entries[0].name) or entries[0].name.endswith("系统"))
    ):
        return entries[0].name
    openings = [document.blocks[:_OPENING], *(part[:_OPENING] for part in parts)]
    titled = subject_of_titles(block.text for blocks in openings for block in blocks if isinstance(block, Paragraph))
    if titled or len(entries) > 1:
        return titled if len(entries) < 2 or _leads(titled, entries[0].name) else ""
    return next(filter(None, map(goods_in, names)), "")


def _leads(subject: str, first_listed: str) -> bool:
    """A specification's supply list starts with the equipment itself, and goes on with what comes with it."""
    return bool(subject) and subject[-2:] in first_listed


def _is_specification(document: Document) -> bool:
    """Whether a file with no tender chapters is technical from its first line."""
    texts = [paragraph.text for paragraph in document.paragraphs]
    titles = [title for text in texts[:12] if (title := read_title(text))]
    if any(title.scope is Scope.TECHNICAL for title in titles[:6]) and not any(
        "采购需求" in title.text for title in titles
    ):
        return True
    if sum(map(is_never_requirement, texts[:300])) > 0.25 * len(texts[:300]) and document.format != "sheet":
        return False
    return document.format == "sheet" or sum(map(is_measured, texts[:600])) >= max(2, 0.15 * len(texts[:600]))


def _file_title(name: str) -> str:
    stem = PurePath(name).stem
    return re.sub(r"^\[[^\]]*\]|\s*[（(]\d+[)）]$", "", stem).strip()
