"""Text files: a paragraph a line, or a table where the lines are delimited."""

import re
from collections import Counter
from itertools import groupby
from pathlib import Path

from engine.errors import FanbenError
from engine.progress import Progress
from engine.reading import limits
from engine.reading.decoding import decode
from engine.reading.document import Block, Cell, Document, Paragraph, Table
from engine.reading.formats import UNSUPPORTED
from engine.reading.layout.wrapping import opens_paragraph
from engine.reading.sheet_document import read_sheet_document

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_IDEOGRAPH = re.compile("[\u4e00-\u9fff]")


def decoded_text(path: Path) -> str:
    limits.check_size(path.stat().st_size, limits.MAX_TEXT_BYTES)
    decoded = decode(path.read_bytes())
    text, controls = _CONTROL.subn("", decoded or "")
    if decoded is None or controls > 1 + len(text) / 100:
        raise FanbenError(UNSUPPORTED)
    return text.removeprefix("\ufeff")


def read_text(path: Path, progress: Progress) -> Document:
    lines = [line for line in decoded_text(path).splitlines() if line.strip()]
    if not lines:
        raise FanbenError("文件是空的，没有可读取的内容。")
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv") or _is_comma_separated(lines):
        return read_sheet_document(path, progress)
    if suffix != ".txt" and sum(bool(_IDEOGRAPH.search(line)) for line in lines) < 3:
        raise FanbenError(f"文件已损坏，或内容与扩展名不符。{UNSUPPORTED}")  # such as a server's error message
    return Document("txt", _blocks(lines))


def _is_comma_separated(lines: list[str]) -> bool:
    commas, count = Counter(line.count(",") for line in lines).most_common(1)[0]
    return commas >= 2 and count >= max(3, 0.8 * len(lines))


def _blocks(lines: list[str]) -> list[Block]:
    """Lines pasted from a table keep its tabs; a tab after a list's number makes no table."""
    blocks: list[Block] = []
    for tabbed, group in groupby(lines, lambda line: "\t" in line.strip()):
        rows = [line.split("\t") for line in group]
        if tabbed and len(rows) > 1 and not all(len(row) == 2 and opens_paragraph(row[0]) for row in rows):
            blocks.append(Table([[_cell(text.strip(), column) for column, text in enumerate(row)] for row in rows]))
        else:
            blocks += [Paragraph(" ".join(row).strip()) for row in rows]
    return blocks


def _cell(text: str, column: int) -> Cell:
    return Cell([Paragraph(text)] if text else [], column)
