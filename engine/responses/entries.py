"""A list of parameters as headings and entries, whatever its shape. Specifications and offers are both read so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from engine.drafting.model import BLANK
from engine.reading.document import Block, Cell, Paragraph, Table, walk_paragraphs
from engine.responses.columns import (
    CONTENT,
    Roles,
    is_transposed,
    role_of,
    roles_from_content,
    roles_from_header,
    with_goods_column,
)
from engine.responses.lines import Line, is_heading, lines_of
from engine.text import fold
from engine.units import spelling_of

_HEADER_DEPTH = 8  # Rows of titles and bidder's details may stand above the header.
_QUOTE_LABEL = r"(?:招标|采购|询价)(?:文件)?(?:技术)?(?:要求|需求|参数|规格)|要求(?=[:：])"
_ANSWER_LABEL = (
    r"(?:投标|我方|我司|供方|供应商)?(?:实际)?(?:响应|应答|答复)(?:情况|内容|参数|值)?"
    r"|(?:投标|所投|实际)(?:产品)?(?:参数|规格|值)"
)
_QUOTE = re.compile(rf"[【\[]?(?:{_QUOTE_LABEL})[】\]]?\s*[:：]?\s*")
_ANSWER = re.compile(
    rf"(?:^|(?<=[\s，,；;。|—→（(]))(?:[【\[](?:{_ANSWER_LABEL})[】\]][:：]?|(?:{_ANSWER_LABEL})\s*[:：])\s*"
)
_BLANK = re.compile(r"[\W_]*|略|\W*(?:由?(?:投标人|供应商|卖方|供方))?(?:填写|提供)\W*")


@dataclass(slots=True)
class Heading:
    text: str
    style: str = ""  # of its number; headings of one style are siblings
    names_item: bool = False  # it stood in a column of goods


@dataclass(slots=True)
class Entry:
    """A line of text, or a row of a table."""

    stated: list[Line] = field(default_factory=list)
    quoted: list[Line] = field(default_factory=list)  # the buyer's requirement, never the supplier's statement
    label: str = ""  # from a column of names, with the unit from a column of units
    marker: str = ""
    claims: list[Line] = field(default_factory=list)  # from a column of deviations
    notes: list[Line] = field(default_factory=list)

    def labelled(self, line: Line) -> str:
        return with_label(self.label, line.text)


def with_label(label: str, text: str) -> str:
    """A cell's text after its row's name, unless it holds that name itself."""
    if not label:
        return text
    named = fold(label) in fold(text) and not re.match("[0-9≥≤<>＜＞±]|不[小大低高少]于", text)
    return text if named else f"{label}：{text}"


def read_entries(blocks: list[Block]) -> Iterator[Heading | Entry]:
    roles: Roles = []
    paragraphs: list[Paragraph] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            paragraphs.append(block)
        elif block.rows:
            yield from _text_entries(lines_of(paragraphs), above_table=True)
            entries, roles = _table_entries(block, roles)
            yield from entries
            paragraphs = []
    yield from _text_entries(lines_of(paragraphs), above_table=False)


def _text_entries(lines: list[Line], above_table: bool) -> list[Heading | Entry]:
    """In running text, a supplier quotes with 招标要求： and answers with 响应：."""
    found: list[Heading | Entry] = []
    quoting: Entry | None = None
    for line, following, answered in zip(lines, [*lines[1:], None], _answered(lines), strict=False):
        quote, answer = _QUOTE.match(line.text), _ANSWER.search(line.text)
        last = found[-1] if found else None
        if answer:
            asked = line.text[quote.end() if quote else 0 : answer.start()].strip(" ，,；;。|—→（(")
            if asked and quoting and not quote:
                quoting.quoted.append(replace(line, text=asked))
                last = quoting
            elif asked or not isinstance(last, Entry) or (last.quoted and last.stated):
                last = Entry(quoted=[replace(line, text=asked)] if asked else [], marker=line.marker)
                found.append(last)
            elif not last.quoted:
                last.quoted, last.stated = last.stated, []
            last.stated += _filled([replace(line, text=line.text[answer.end() :])])
            quoting = None
        elif quote and (answered or not line.text.startswith("要求")) and quote[0].rstrip().endswith(tuple("：:】]")):
            quoting = Entry(quoted=_filled([replace(line, text=line.text[quote.end() :])]), marker=line.marker)
            found.append(quoting)
        elif answered and quoting is last and quoting:  # The quotation runs on to its answer.
            quoting.quoted.append(line)
        elif isinstance(last, Entry) and last.quoted and re.match("偏离(?:情况|说明)?[:：]", line.text):
            last.claims.append(replace(line, text=re.split("[:：]", line.text, maxsplit=1)[1]))
        elif is_heading(line, following, above_table):
            found.append(Heading(line.text.rstrip("：: "), line.style))
        else:
            found.append(Entry([line], marker=line.marker))
    return found


def _answered(lines: list[Line]) -> list[bool]:
    """For each line, whether an answer comes after it before another quotation does."""
    flags, answer_ahead = [], False
    for line in reversed(lines):
        flags.append(answer_ahead)
        answer_ahead = not _QUOTE.match(line.text) and (answer_ahead or bool(_ANSWER.search(line.text)))
    return flags[::-1]


def _grid(table: Table) -> list[list[Cell | None]]:
    """Every row at full width. A merged cell stands in each row that it spans, in its first column."""
    width = max((cell.column + cell.column_span for row in table.rows for cell in row), default=0)
    grid: list[list[Cell | None]] = [[None] * width for _ in table.rows]
    for place, row in enumerate(table.rows):
        for cell in row:
            for below in grid[place : place + cell.row_span]:
                below[cell.column] = cell
    return grid


def _table_entries(table: Table, previous: Roles) -> tuple[list[Heading | Entry], Roles]:
    """The entries, and the columns' roles, which a following table with no header may go on with."""
    grid = _grid(table)
    texts = [[" ".join(cell.text.split()) if cell else "" for cell in row] for row in grid]
    start, roles = _find_header(table, texts)
    if not start and is_transposed(texts[0]):
        return _transposed_entries(grid, texts), []
    if not start:
        full = [row for row in texts if sum(map(bool, row)) > 1] or texts
        roles = previous if len(previous) == len(texts[0]) else roles_from_content(full)
    goes_on = bool(start) or roles is previous
    if any(cell and len(cell.blocks) > 1 for row in grid[start:] for cell in row):  # several clauses to a name
        roles = with_goods_column(roles, texts[start:])
    header = texts[start - 1] if start else []
    entries: list[Heading | Entry] = [Heading(text) for row in texts[: max(0, start - 1)] for text in row if text]
    item = ""
    for row, own, cells in zip(texts[start:], table.rows[start:], grid[start:], strict=True):
        if start and row[0] == header[0] and (repeated := roles_from_header(row)):  # A sheet may hold several tables.
            roles = repeated
            continue
        filled = [(role, cell) for role, cell, text in zip(roles, cells, row, strict=True) if cell and text]
        lone = [pair for pair in filled if pair[0] != "serial"] or filled
        if len(lone) == 1 and (lone[0][0] in ("serial", "name", "other") or lone[0][1].column_span > 1):
            entries += _lone_cell(lone[0][1], heads=lone[0][0] == "serial" or "response" in roles or len(filled) > 1)
            continue
        for role, cell in filled:
            name = "".join(cell.text.split())
            if role == "item" and (name != item or (cell.row_span > 1 and any(cell is each for each in own))):
                entries.append(Heading(name, "item", names_item=True))
                item = name
        entries += _row_entries(filled)
    return entries, roles if goes_on else []


def _find_header(table: Table, texts: list[list[str]]) -> tuple[int, Roles]:
    """How many rows end with the header, and its roles; 0 if there is none."""
    for place, row in enumerate(texts[:_HEADER_DEPTH]):
        if len(row) == 1 and role_of(row[0]) in (*CONTENT, "name") and len(row[0]) <= 6 and place == 0:
            return 1, ["value"]
        if any(cell.row_span > 1 for cell in table.rows[place]) and place + 1 < len(texts):  # a header in two rows
            upper = [next((text for text in row[column::-1] if text), "") for column in range(len(row))]
            both = [a if a == b else a + b for a, b in zip(upper, texts[place + 1], strict=True)]
            lower = roles_from_header(texts[place + 1])
            if lower and (roles := lower if "response" in lower and "required" in lower else roles_from_header(both)):
                return place + 2, roles
        if roles := roles_from_header(row):
            return place + 1, roles
    return 0, []


def _lone_cell(cell: Cell, heads: bool) -> list[Heading | Entry]:
    """A row with one cell is a heading, unless it states something."""
    lines = lines_of(walk_paragraphs(cell.blocks))
    if (
        heads
        and len(lines) == 1
        and not re.search("[：:≥≤].|支持|具[有备]|采用", lines[0].text)
        and len(lines[0].text) <= 30
    ):
        return [Heading(lines[0].text, lines[0].style or "row")]
    return _text_entries(lines, above_table=True)


def _row_entries(filled: list[tuple[str, Cell]]) -> list[Heading | Entry]:
    entries, unit = [Entry()], ""
    inner: list[Heading | Entry] = []
    for role, cell in filled:
        entry, lines = entries[-1], _filled(lines_of(block for block in cell.blocks if isinstance(block, Paragraph)))
        if role == "name" and lines:
            if entry.stated and entry.label:  # name | value | name | value
                entry = Entry()
                entries.append(entry)
            entry.label += "".join(line.text for line in lines).rstrip("：:")
            entry.marker = entry.marker or lines[0].marker
        elif role == "unit" and spelling_of(cell.text.strip()):
            unit = cell.text.strip()
        elif role in ("marker", "serial"):
            entry.marker = entry.marker or re.sub("[^★▲☆△*＊]", "", cell.text) or ("★" if cell.text == "是" else "")
        elif role in (*CONTENT, "claim", "note"):
            {"required": entry.quoted, "claim": entry.claims, "note": entry.notes}.get(role, entry.stated).extend(lines)
        if role in CONTENT:
            inner += _nested_entries(cell, quoted=role == "required")
    if unit and entries[0].label:
        entries[0].label += f"({unit})"
    return [*entries, *inner]


def _nested_entries(cell: Cell, quoted: bool) -> list[Heading | Entry]:
    tables: list[Block] = [block for block in cell.blocks if isinstance(block, Table)]
    found = read_entries(tables) if tables else ()
    return [
        replace(each, stated=[], quoted=each.quoted or each.stated) if quoted and isinstance(each, Entry) else each
        for each in found
    ]


def _transposed_entries(grid: list[list[Cell | None]], texts: list[list[str]]) -> list[Heading | Entry]:
    entries: list[Heading | Entry] = []
    for row in grid[1:]:
        for name, cell in zip(texts[0], row, strict=True):
            if cell and (role_of(name) == "item" or name == "名称"):
                entries.append(Heading(cell.text, "item", names_item=True))
            elif cell and name and role_of(name) != "serial":
                entries.append(Entry(_filled(lines_of(walk_paragraphs(cell.blocks))), label=name))
    return entries


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if re.search(f"[√✓✔×✗]|{BLANK}", line.text) or not _BLANK.fullmatch(line.text)]
