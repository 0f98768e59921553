"""Web pages that procurement sites export under a Word file's name. A converter would fetch what they link to."""

from pathlib import Path

from lxml import etree, html

from engine.errors import FanbenError
from engine.reading.document import Block, Cell, Document, Paragraph, Table
from engine.reading.plain_text import decoded_text
from engine.reading.word.symbols import shifted

_BREAKS = {"p", "div", "br", "li", "tr", "section", "article", "center", *(f"h{level}" for level in range(1, 7))}
_UNSEEN = {"head", "script", "style", "xml", "del"}
_SHIFTS = {"sup": "superscript", "sub": "subscript"}
_WIDEST_SPAN = 100


def read_web_page(path: Path) -> Document:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(decoded_text(path).encode(), parser)
    if any(entry.level_name == "FATAL" for entry in parser.error_log):
        raise FanbenError("网页的嵌套层数或文字长度超过上限。请用 Word 或 WPS 另存为 DOCX。")
    return Document("doc", [] if root is None else _blocks(root))


def _blocks(container: html.HtmlElement) -> list[Block]:
    blocks: list[Block] = []
    pieces: list[str] = []

    def end_paragraph() -> None:
        if text := " ".join("".join(pieces).split()):
            blocks.append(Paragraph(text))
        pieces.clear()

    walk = etree.iterwalk(container, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BREAKS or element.tag == "table":
            end_paragraph()
        if event == "end":
            pieces.append((element is not container and element.tail) or "")
        elif element.tag == "table":
            blocks.append(_table(element))
            walk.skip_subtree()
        elif element.tag in _UNSEEN:
            walk.skip_subtree()
        else:
            pieces.append(shifted(element.text or "", _SHIFTS.get(element.tag)))
    end_paragraph()
    return blocks


def _table(table: html.HtmlElement) -> Table:
    rows = table.xpath("tr | */tr")
    taken_until: dict[int, int] = {}  # column -> the first row that a cell above does not cover
    cells: list[list[Cell]] = [[] for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell in row.xpath("td | th"):
            while taken_until.get(column, 0) > index:
                column += 1
            across, down = _span(cell.get("colspan"), _WIDEST_SPAN), _span(cell.get("rowspan"), len(rows) - index)
            cells[index].append(Cell(_blocks(cell), column, across, down))
            taken_until.update(dict.fromkeys(range(column, column + across), index + down))
            column += across
    return Table(cells)


def _span(written: str | None, most: int) -> int:
    return max(1, min(most, int(written[:6]))) if written and written.isdecimal() else 1
