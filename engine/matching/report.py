"""Comparisons as printable documents."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from engine.export.printable import Block, Grid, Heading, Picture, Printable, Prose, Span, Text, Tone
from engine.matching.alignment import KIND_NAMES, differences
from engine.matching.subject import Line

if TYPE_CHECKING:  # The page imports this module before any work has loaded numpy.
    from engine.matching.changes import Change
    from engine.matching.comparison import Comparison, Row
    from engine.matching.copying import BidComparison, CopiedPassage
    from engine.matching.nearest import Neighbour
    from engine.matching.revisions import Project

T = TypeVar("T")
NOTICE = "雷同的文字只是线索，也可能出自同一厂家的资料或通用格式。是否构成串通投标，须由人判断。"
_MAX_MAP_COLUMNS = 16
_PASSAGES_EACH = 30
_DETAILED_PAIRS = 40


class _Lazy(Sequence[Any]):
    """Rows that are made as a writer reads them, so that marking differences happens off the window's thread."""

    def __init__(self, sources: list[T], make: Callable[[T], list[Text]]) -> None:
        self._sources, self._make = sources, make

    def __len__(self) -> int:
        return len(self._sources)

    def __getitem__(self, index: Any) -> Any:
        return (
            list(map(self._make, self._sources[index]))
            if isinstance(index, slice)
            else self._make(self._sources[index])
        )


def comparison_report(comparison: Comparison, whole_text: bool = False, graph_png: bytes | None = None) -> Printable:
    technical = bool(comparison.clause_rows) and not whole_text
    rows = [row for row in (comparison.clause_rows if technical else comparison.text_rows) if row.kind != "same"]
    blocks: list[Block] = [
        Prose(f"甲：{comparison.first.name}"),
        Prose(f"乙：{comparison.second.name}"),
        Prose(comparison.summary),
        Prose(f"共同概念：{'、'.join(comparison.shared) or '无'}。"),
        *(Prose(caveat, note=True) for caveat in comparison.caveats),
    ]
    if comparison.changes:
        headers = ["货物", "参数", "变化", "甲", "位置", "乙", "位置"]
        grid = Grid(headers, _Lazy(comparison.changes, _change_cells), [3, 3, 1.2, 6, 1.8, 6, 1.8], [2])
        blocks += [Heading("参数变化"), grid]
    blocks.append(Heading("技术条款的差异" if technical else "全文的差异"))
    skipped = 0 if technical else 1  # the item's column
    grid = Grid(
        ["货物", "变化", "甲", "位置", "乙", "位置"][skipped:],
        _Lazy(rows, lambda row: _row_cells(row)[skipped:]),
        [3, 1.2, 8, 1.8, 8, 1.8][skipped:],
        [1 - skipped],
    )
    blocks.append(grid if rows else Prose("没有差异。"))
    if graph_png:
        blocks += [Heading("概念图"), Picture(graph_png)]
    return Printable("文档对照", blocks, landscape=True)


def nearest_report(name: str, neighbours: list[Neighbour]) -> Printable:
    rows: list[list[Text]] = [
        [
            rank,
            n.document.name,
            n.document.date or "",
            round(n.verdict.score, 2),
            n.relation,
            f"{n.overlap:.0%}",
            "、".join(n.concepts),
        ]
        for rank, n in enumerate(neighbours, 1)
    ]
    headers = ["序号", "文档", "日期", "得分", "关系", "原文重合", "共同概念"]
    return Printable("相似文档", [Grid(headers, rows, [1, 8, 2.2, 1.2, 2.5, 1.8, 6], [0, 2, 3, 5])], name, True)


def project_report(project: Project, notes: list[str]) -> Printable:
    rows: list[list[Text]] = [
        [document.date or "日期不详", document.name, note, "是" if document == project.governing else ""]
        for document, note in zip(project.documents, notes, strict=True)
    ]
    return Printable(
        "项目版本", [Grid(["日期", "文档", "变化", "以此为准"], rows, [2, 6, 4, 1.5], [0, 3])], project.name
    )


def bids_report(result: BidComparison) -> Printable:
    blocks: list[Block] = [Prose(NOTICE), *(Prose(caveat, note=True) for caveat in result.caveats)]
    listed: list[list[Text]] = [
        [number, bid.name, f"{share:.0%}"]
        for number, (bid, share) in enumerate(zip(result.bids, result.discounted, strict=True), 1)
    ]
    blocks += [
        Heading("投标文件"),
        Grid(["编号", "文件", "不计的文字（引自招标文件或通用条款）"], listed, [1, 8, 5], [0, 2]),
    ]
    blocks += [Heading("自有文字的雷同比例"), *_heat_grids(result), Heading("雷同的段落")]
    pairs = [pair for pair in result.pairs if pair.passages]
    for pair in pairs[:_DETAILED_PAIRS]:
        first, second = result.bids[pair.first].name, result.bids[pair.second].name
        blocks.append(Heading(f"{first} 与 {second}：{pair.share:.0%}，{len(pair.passages)} 处", 2))
        headers = [f"{pair.first + 1} 号", "位置", f"{pair.second + 1} 号", "位置", "几家有此文字"]
        blocks.append(Grid(headers, _Lazy(pair.passages[:_PASSAGES_EACH], _passage_cells), [8, 1.8, 8, 1.8, 2.4], [4]))
        if len(pair.passages) > _PASSAGES_EACH:
            blocks.append(Prose(f"另有 {len(pair.passages) - _PASSAGES_EACH} 处，可在比对页查看。", note=True))
    if len(pairs) > _DETAILED_PAIRS:
        blocks.append(Prose(f"另有 {len(pairs) - _DETAILED_PAIRS} 对雷同较少，可在比对页查看。", note=True))
    if not pairs:
        blocks.append(Prose("没有发现雷同的段落。"))
    return Printable("投标文件雷同比对", blocks, f"招标文件：{result.tender.name}" if result.tender else "", True)


def _heat_grids(result: BidComparison) -> list[Grid]:
    shares = {frozenset((pair.first, pair.second)): pair.share for pair in result.pairs}

    def cell(i: int, j: int) -> Text:
        share = shares.get(frozenset((i, j)))
        return (
            "—" if share is None else Span(f"{share:.0%}", "bad" if share >= 0.3 else "warn" if share >= 0.1 else None)
        )

    everyone = range(len(result.bids))
    parts = [everyone[start : start + _MAX_MAP_COLUMNS] for start in everyone[::_MAX_MAP_COLUMNS]]
    return [
        Grid(
            ["编号", *(str(j + 1) for j in part)],
            [[i + 1, *(cell(i, j) for j in part)] for i in everyone],
            centered=range(len(part) + 1),
        )
        for part in parts
    ]


def _change_cells(change: Change) -> list[Text]:
    sides = [stated.line if stated else None for stated in (change.before, change.after)]
    return [change.item, change.name, KIND_NAMES[change.kind], *_marked_cells(*sides)]


def _row_cells(row: Row) -> list[Text]:
    return [row.item, KIND_NAMES[row.kind], *_marked_cells(row.first, row.second)]


def _passage_cells(passage: CopiedPassage) -> list[Text]:
    return [passage.first.text, passage.first.place, passage.second.text, passage.second.place, passage.holders]


def _marked_cells(first: Line | None, second: Line | None) -> list[Text]:
    """Each side's text and place. Differences are bold too, for a printer without colour."""
    marks = differences(first.text, second.text) if first and second else ([], [])
    tones: tuple[Tone, Tone] = ("bad", "good")
    cells: list[Text] = []
    for line, spans, tone in zip((first, second), marks, tones, strict=True):
        text, parts, done = line.text if line else "", [], 0
        for start, end in spans:
            parts += [Span(text[done:start]), Span(text[start:end], tone, bold=True)]
            done = end
        cells += [[*parts, Span(text[done:])], line.place if line else ""]
    return cells
