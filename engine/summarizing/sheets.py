"""A sheet of records: choosing its column, writing its rows into the library, counting problems, and exporting it."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import FanbenError
from engine.export.printable import Block, Chart, Grid, Heading, Printable, Prose, Text
from engine.library.database import Library
from engine.library.records import FIELDS, Record, records_of, save_digests
from engine.progress import Progress
from engine.summarizing.options import Options

if TYPE_CHECKING:
    from engine.reading.sheet_table import SheetTable

NO_PROBLEM = "未识别"
_CHART_BARS = 10
_SAVE_SECONDS = 0.5
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,10})(?:\.\d{0,3}[1-9])?", re.ASCII)


def is_sheet(path: Path) -> bool:
    from engine.reading.formats import format_of
    from engine.reading.sheets import SUFFIXES

    return path.suffix.lower() in SUFFIXES or format_of(path) == "sheet"


def columns_by_text(table: "SheetTable") -> list[tuple[int, int]]:
    """(characters, column) for each column that holds any, the fullest first."""
    sizes = [(sum(map(len, cells)), column) for column, cells in enumerate(zip(*table.rows, strict=True))]
    if not any(size for size, _ in sizes):
        raise FanbenError("表中只有表头，没有记录")
    return sorted((each for each in sizes if each[0]), key=lambda each: -each[0])


def text_column(table: "SheetTable", name: str | None) -> int:
    """The named column, else the one that plainly holds the text."""
    if name is not None:
        return table.column(name)
    (most, column), *others = columns_by_text(table)
    if others and 2 * others[0][0] > most:
        raise FanbenError(f"看不出哪一列是正文，请用 --column 指定。现有的列：{'、'.join(table.columns)}")
    return column


def write_records(
    library: Library, sheet_id: int, model: Path | None, options: Options, progress: Progress
) -> Iterator[list[Record]]:
    """Write the rows that this model has not yet written at this length, saving them as they come."""
    from engine.summarizing.summarizer import load_summarizer

    summarizer = load_summarizer(model)
    stamp = f"{summarizer.model.stamp}:{options.summary_chars}"
    waiting = [record for record in records_of(library, sheet_id) if record.stamp != stamp]
    digests = summarizer.digest_all([record.text for record in waiting], options, progress)
    fresh: list[Record] = []
    saved_at = time.monotonic()
    try:
        for record, digest in zip(waiting, digests, strict=True):
            record.digest, record.stamp = digest, stamp
            fresh.append(record)
            if time.monotonic() - saved_at > _SAVE_SECONDS:
                save_digests(library, fresh)
                yield fresh
                fresh, saved_at = [], time.monotonic()
    finally:
        save_digests(library, fresh)
    yield fresh


def group_of(record: Record, by_part: bool = False) -> str:
    return (getattr(record.digest, "part", "") if by_part else record.shown("problem")) or NO_PROBLEM


def count_groups(records: Iterable[Record], by_part: bool = False) -> list[tuple[str, int]]:
    """The commonest first, and the records with none found last. Empty and unwritten rows do not count."""
    counts = Counter(group_of(record, by_part) for record in records if record.text and record.digest)
    return sorted(counts.items(), key=lambda entry: (entry[0] == NO_PROBLEM, -entry[1], entry[0]))


def pareto_chart(counts: list[tuple[str, int]], by_part: bool = False) -> Chart:
    bars = [entry for entry in counts[:_CHART_BARS] if entry[0] != NO_PROBLEM]
    if rest := sum(count for _, count in counts[len(bars) :]):
        bars.append(("其他", rest))
    title = "部件排列图" if by_part else "问题排列图"
    return Chart("pareto", title, [name for name, _ in bars], {"记录数": [count for _, count in bars]}, "条")


def sheet_copy(name: str, columns: list[str], rows: Iterable[list[str]], added: dict[str, list[str]]) -> Printable:
    """Every row in its order, empty ones too, with the new columns after its own."""
    headers = [*columns, *(f"{header}（生成）" if header in columns else header for header in added)]
    table = [[*cells, *new] for cells, *new in zip(rows, *added.values(), strict=True)]
    widths = [
        min(50, max(7, *(len(row[place]) for row in [headers, *table[:200]]))) ** 0.7 for place in range(len(headers))
    ]
    cells = [[_as_written(cell) for cell in row] for row in table]
    return Printable(name, [Grid(headers, cells, widths)], landscape=True)


def records_copy(name: str, columns: list[str], records: Sequence[Record]) -> Printable:
    added = {
        header: [record.shown(field) for record in records]
        for header, field in zip(("标题", "摘要", "问题类别"), FIELDS, strict=True)
    }
    added["部件"] = [record.digest.part if record.digest else "" for record in records]
    added["核心词"] = ["、".join(record.digest.core_words[:5]) if record.digest else "" for record in records]
    return sheet_copy(name, columns, (record.cells for record in records), added)


def problem_report(name: str, records: Sequence[Record]) -> Printable:
    counts = count_groups(records)
    total = sum(count for _, count in counts)
    if not total:
        raise FanbenError("还没有已完成的记录")
    ranking: list[list[Text]] = []
    so_far = 0
    for problem, count in counts:
        so_far += count
        ranking.append([problem, count, f"{count / total:.1%}", f"{so_far / total:.1%}"])
    order = {problem: place for place, (problem, _) in enumerate(counts)}
    written = sorted((each for each in records if each.text and each.digest), key=lambda each: order[group_of(each)])
    listing: list[list[Text]] = [
        [each.row, group_of(each), each.shown("title"), each.shown("summary")] for each in written
    ]
    blocks: list[Block] = [
        Heading("问题统计"),
        pareto_chart(counts),
        Grid(["问题类别", "记录数", "占比", "累计占比"], ranking, (3, 1, 1, 1), (1, 2, 3)),
        Prose("每条记录按其最主要的一个问题计数。行号是原表中的行号。", note=True),
        Heading("记录摘要"),
        Grid(["行号", "问题类别", "标题", "摘要"], listing, (1, 2, 4, 8), (0,)),
    ]
    return Printable("质量记录问题统计", blocks, f"{name} · {total} 条记录")


def _as_written(cell: str) -> Text:
    """A number goes back as a number, unless Excel would then show it differently (007, 1.50, an ID)."""
    if not _PLAIN_NUMBER.fullmatch(cell):
        return cell
    return float(cell) if "." in cell else int(cell)
