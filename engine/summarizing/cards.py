"""A document's summary and a tender's card, for export and print."""

from itertools import accumulate

from engine.export.printable import Block, Grid, Heading, Printable, Prose, Text
from engine.library.digest import Digest
from engine.summarizing.documents import GOODS, STARRED, Entry, Source

_CARD_LINES = {GOODS: 3, STARRED: 18}  # what fits on one printed page
_LINE_CHARS = 32


def card_printable(source: Source) -> Printable:
    """One page. It says how many goods and ★ clauses did not fit; none is cut short."""
    rows: list[list[Text]] = [
        [each.label, each.text or "文件中未找到", _page(each)] for each in source.card if each.label not in _CARD_LINES
    ]
    blocks: list[Block] = [Grid(["项目", "内容", "出处"], rows, (2, 9, 1.5), (0, 2))]
    goods, starred = ([entry for entry in source.card if entry.label == label] for label in _CARD_LINES)
    if goods:
        sizes = accumulate(len(entry.text) + 1 for entry in goods)
        shown = [
            entry.text for entry, size in zip(goods, sizes, strict=True) if size <= _CARD_LINES[GOODS] * _LINE_CHARS
        ]
        rows.append([GOODS, "、".join(shown) + f"等 {len(goods)} 种" * (len(shown) < len(goods)), _page(goods[0])])
    if starred:
        lines = accumulate(len(entry.text) // _LINE_CHARS + 1.4 for entry in starred)
        fitting = [entry for entry, used in zip(starred, lines, strict=True) if used <= _CARD_LINES[STARRED]]
        listing: list[list[Text]] = [[number, each.text, _page(each)] for number, each in enumerate(fitting, 1)]
        blocks += [
            Heading(f"★条款（共 {len(starred)} 条）"),
            Grid(["序号", "条款", "出处"], listing, (1, 10, 1.5), (0, 2)),
        ]
        if len(fitting) < len(starred):
            blocks.append(Prose(f"另有 {len(starred) - len(fitting)} 条未列出，见“要点全表”。", note=True))
    return Printable("招标文件要点", blocks, source.name)


def full_card_printable(source: Source) -> Printable:
    rows: list[list[Text]] = [[entry.label, entry.text or "文件中未找到", _page(entry)] for entry in source.card]
    return Printable("招标文件要点全表", [Grid(["项目", "内容", "出处"], rows, (2, 9, 1.5), (0, 2))], source.name)


def digest_printable(source: Source, title: str, summary: str, digest: Digest) -> Printable:
    quotes = [Prose(f"{number}. {source.text[start:end]}") for number, (start, end) in enumerate(digest.spans, 1)]
    blocks: list[Block] = [Heading("摘要"), Prose(summary), Heading("核心词"), Prose("、".join(digest.core_words))]
    return Printable(title or "摘要", [*blocks, Heading("原文依据"), *quotes], source.name)


def _page(entry: Entry) -> str:
    return f"第 {entry.page} 页" if entry.page else ""
