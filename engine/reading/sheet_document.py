"""A spreadsheet or CSV parameter list as a Document."""

from bisect import bisect_left, bisect_right
from pathlib import Path

from engine.progress import Progress
from engine.reading import limits
from engine.reading.document import Block, Cell, Document, Paragraph, Table
from engine.reading.sheets import Sheet, read_sheets


def read_sheet_document(path: Path, progress: Progress) -> Document:
    sheets = read_sheets(path, progress)
    limits.check_cells(sum(len(sheet.rows) * len(sheet.rows[0]) for sheet in sheets))
    blocks: list[Block] = []
    for sheet in sheets:
        if len(sheets) > 1:
            blocks.append(Paragraph(sheet.name, outline_level=0))
        blocks += _blocks(sheet)
    return Document("sheet", blocks)


def _blocks(sheet: Sheet) -> list[Block]:
    """The title rows as paragraphs, and the rest as a table, less its empty rows and columns."""
    first = next((index for index, row in enumerate(sheet.rows) if not _is_title(row)), len(sheet.rows))
    blocks = [block for row in sheet.rows[:first] for text in row for block in _paragraphs(text)]
    rows = [index for index in range(first, len(sheet.rows)) if any(sheet.rows[index])]
    columns = [index for index, texts in enumerate(zip(*sheet.rows[first:], strict=True)) if any(texts)]
    if rows:
        blocks.append(Table(_cells(sheet, rows, columns)))
    return blocks


def _is_title(row: list[str]) -> bool:
    """A lone cell, or notes side by side such as 项目：… and 日期：…."""
    texts = [text for text in row if text]
    return len(texts) < 2 or all("：" in text or ":" in text for text in texts)


def _cells(sheet: Sheet, rows: list[int], columns: list[int]) -> list[list[Cell]]:
    grid: list[list[Cell | None]] = [
        [Cell(_paragraphs(sheet.rows[row][column]), place) for place, column in enumerate(columns)] for row in rows
    ]
    for merge in sheet.merges:
        down = range(bisect_left(rows, merge.top), bisect_right(rows, merge.bottom))
        across = range(bisect_left(columns, merge.left), bisect_right(columns, merge.right))
        if down and across and (cell := grid[down[0]][across[0]]):
            for row in down:
                grid[row][across.start : across.stop] = [None] * len(across)
            cell.row_span, cell.column_span = len(down), len(across)
            grid[down[0]][across[0]] = cell
    return [[cell for cell in row if cell] for row in grid]


def _paragraphs(text: str) -> list[Block]:
    return [Paragraph(line.strip()) for line in text.splitlines() if line.strip()]
