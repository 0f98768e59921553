"""What each column holds: by its header where there is one, and by its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from engine.extraction.numbering import MARKERS
from engine.extraction.sentences import is_bare_value, is_measured, is_named_value
from engine.extraction.tables.grid import Row, Slot, width_of
from engine.extraction.titles import bare, closed_up, names_attribute, names_goods, read_title
from engine.extraction.vocabulary import mentions, phrases, squeeze


class Role(Enum):
    """The values are the lexicon's lists, in the order in which they are tried."""

    SCORE = "score"
    RESPONSE = "response"
    FOREIGN = "foreign"
    NUMBER = "number"
    MARKER = "marker"
    OTHER = "other"
    QUANTITY = "quantity"
    UNIT = "unit"
    PART = "part"
    GOODS = "goods"
    ATTRIBUTE = "attribute"
    REQUIREMENT = "requirement"
    NAME = "name"


LABELS = (Role.PART, Role.GOODS, Role.ATTRIBUTE, Role.NAME)


@dataclass(slots=True, eq=False)
class Column:
    header: str
    role: Role | None  # None until its cells have been looked at
    span: range


ROW_NUMBER = re.compile(
    rf"[{MARKERS}]?\s?[（(]?(?:\d{{1,4}}(?:[.\-．]\d{{1,3}}){{0,6}}|[一二三四五六七八九十]{{1,3}}|[①-⑳]|[a-z])[)）.、]?\s?[{MARKERS}]?"
)
_UNIT = re.compile(r"[^\d\u4e00-\u9fff]\D{0,9}\d?|[次年度级米秒相倍]|小时|分钟|[千毫][\u4e00-\u9fff]")
_SAMPLE = 80


@lru_cache(maxsize=2048)
def header_role(text: str) -> Role | None:
    core = bare(text) or squeeze(text)
    if core in ("序", "号", "标项", "标段", "包组", "分包", "包") or (core and not core.strip(MARKERS + "/")):
        return Role.MARKER if core[0] in MARKERS else Role.NUMBER
    if not core or len(core) > 18 or re.search("[：:，。≥≤]", core.rstrip("：:")):
        return None
    roles = (role for role in Role if mentions(f"columns.{role.value}", core))
    return next((role for role in roles if role is not Role.NUMBER or "名称" not in core), None)


def is_header(row: Row) -> bool:
    texts = [slot.text for slot in row if slot.text and slot.fresh]
    if len(texts) < 2 or len(texts[0]) > 24 or ROW_NUMBER.fullmatch(texts[0]):
        return False
    if squeeze(texts[0]) in ("序号", "序", "项号"):
        return True
    if any(len(bare(text)) > 20 or is_named_value(text) for text in texts[:3]):
        return False
    if (
        squeeze(texts[0]) in phrases("goods.declarations")
        and names_goods(texts[1])
        and not header_role(texts[1]) in LABELS
    ):
        return len(texts) > 2 and names_goods(texts[2])  # Variants side by side, or else a form that names its goods.
    if len(texts) > 2 and all(map(names_attribute, texts[1:])) and not any(map(is_measured, texts)):
        return True
    roles = [header_role(text) for text in texts]
    known = len(roles) - roles.count(None)
    if len(row) == 2:
        return known == 2 and all(len(bare(text)) <= 10 and not is_measured(text) for text in texts)
    if known == len(roles) or Role.UNIT in roles[1:] and Role.UNIT is not roles[-2]:
        return True
    if (
        len(texts) % 2 == 0
        and roles[1] is None
        and all(header_role(text) or names_attribute(text) for text in texts[::2])
    ):
        return False  # name | value | name | value
    if roles[0] is None:
        return known > 2
    return (
        known > 2
        or not any(is_bare_value(text) and not names_goods(text) for text in texts)
        or len(bare(texts[0])) == 2
        and roles[0] is Role.NAME
    )


def header_height(rows: list[Row]) -> int:
    """A header goes on while its first cell does, and one of its cells stands over several."""
    height = 1
    while height < min(3, len(rows)) and not rows[height][0].fresh:
        height += 1
    return height


def columns_by_header(header: list[Row], body: list[Row]) -> list[Column]:
    columns = []
    for slot in header[-1]:
        above = [other.text for row in header[:-1] for other in row if slot.cell.column in other.columns]
        upper = header_role(above[0]) if above and slot.fresh else None
        role = header_role(slot.text)
        if upper in (Role.RESPONSE, Role.OTHER, Role.QUANTITY) and role is not Role.REQUIREMENT:
            role = upper
        columns.append(Column(closed_up(slot.text), role, slot.columns))
    _settle(columns, body[:_SAMPLE])
    return columns


def columns_by_content(body: list[Row]) -> list[Column]:
    body = body[:_SAMPLE]
    columns = [Column("", None, range(index, index + 1)) for index in range(width_of(body))]
    cells = {column: texts for column in columns if (texts := _texts(column, body))}
    for column in columns:
        column.role = None if column in cells else Role.OTHER
    used = list(cells)
    for place, column in enumerate(used):
        texts = cells[column]
        if place == 0 and len(used) > 1 and _share(texts, ROW_NUMBER.fullmatch) > 0.7:
            column.role = Role.NUMBER
        elif place and len(used) > 2 and _share(texts, _is_counter) > 0.7:
            column.role = Role.UNIT
            for other in used[max(1, place - 1) : place + 2]:
                if _share(cells[other], str.isdigit) > 0.7:
                    other.role = Role.QUANTITY
        elif place and len(used) > 2 and _share(texts, _is_unit) > 0.7 and column.role is None:
            column.role = Role.UNIT
    rest = [column for column in used if column.role is None]
    if len(rest) in (4, 6) and all(_share(cells[column], _is_name) > 0.6 for column in rest[::2]):
        for place, column in enumerate(rest):
            column.role = Role.REQUIREMENT if place % 2 else Role.ATTRIBUTE
    elif rest:
        main = max(
            rest[1:] or rest, key=lambda column: sum(map(len, cells[column])) * (1.1 - _share(cells[column], _is_name))
        )
        for column in rest:
            column.role = Role.NAME if column.span.start < main.span.start else Role.OTHER
        main.role = Role.REQUIREMENT
    _settle(columns, body)
    return columns


def _settle(columns: list[Column], body: list[Row]) -> None:
    """Give a role to the columns whose header did not tell, and decide what the names are names of."""
    cells = {column: _texts(column, body) for column in columns}
    for column in columns:
        if column.role is Role.NUMBER and _share(cells[column], names_attribute) > 0.4:
            column.role = Role.ATTRIBUTE  # 位号 in the corner of a data sheet heads the variants beside it.
        elif column.role is None and not column.header:
            texts = cells[column]
            column.role = (
                Role.OTHER if not texts else Role.NUMBER if _share(texts, ROW_NUMBER.fullmatch) > 0.7 else None
            )
    open_columns = [column for column in columns if column.role in (None, Role.REQUIREMENT) and cells[column]]
    if not any(column.role in LABELS for column in columns) and len(open_columns) > 1:
        if _share(cells[open_columns[0]], _is_label) > 0.5:
            open_columns.pop(0).role = Role.NAME
    for column in open_columns[:-1]:
        before_labels = any(other.role in LABELS for other in columns[columns.index(column) :])
        if column.role is None and (before_labels or not column.header):
            column.role = Role.NAME
    properties = [column for column in open_columns if column.role is None and names_attribute(column.header)]
    for column in columns:
        column.role = column.role or Role.REQUIREMENT
    labels = [column for column in columns if column.role in LABELS]
    if labels and not any(column.role is Role.REQUIREMENT for column in columns):
        if _share(cells[labels[-1]], lambda text: is_named_value(text) or not read_title(text)) > 0.5:
            labels.pop().role = Role.REQUIREMENT
    _settle_labels(labels, cells, counted=any(column.role is Role.QUANTITY for column in columns))
    if len(properties) > 1 and labels and labels[-1].role is Role.ATTRIBUTE:
        labels[-1].role = Role.PART  # The properties run across, so each row is a model or a part.


def _settle_labels(labels: list[Column], cells: dict[Column, list[str]], counted: bool) -> None:
    goods = next((column for column in labels if column.role is Role.GOODS), None)
    for column in labels:
        if column.role is not Role.NAME:
            continue
        if goods:
            column.role = Role.OTHER if column.span.start < goods.span.start else Role.ATTRIBUTE
            continue
        as_goods, as_attribute = _share(cells[column], names_goods), _share(cells[column], names_attribute)
        if not (as_goods > max(0.45, 2 * as_attribute) or (counted and column is labels[-1] and as_attribute < 0.4)):
            column.role = Role.ATTRIBUTE


def column_of(slot: Slot, columns: list[Column]) -> Column | None:
    """The column that a cell lies in, or mostly lies in."""
    start, stop = slot.cell.column, slot.cell.column + slot.cell.column_span
    best, most = None, 0
    for column in columns:
        if (shared := min(stop, column.span.stop) - max(start, column.span.start)) > 0:
            shared += 100 * (column.role is Role.REQUIREMENT and stop - start > shared and start < column.span.start)
            if shared > most:
                best, most = column, shared
    return best


def _texts(column: Column, body: list[Row]) -> list[str]:
    return [
        slot.text
        for row in body
        if len(row) > 1 or column.span.start == 0 and len(body[0]) == 1
        for slot in row
        if slot.fresh and slot.text and slot.cell.column in column.span
    ]


def _share(texts: list[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(text)) for text in texts) / len(texts) if texts else 0


def _is_label(text: str) -> bool:
    return len(bare(text)) <= 20 and read_title(text) is not None and not is_bare_value(text)


def _is_counter(text: str) -> bool:
    return text in phrases("goods.counters")


def _is_unit(text: str) -> bool:
    return _UNIT.fullmatch(text) is not None or _is_counter(text)


def _is_name(text: str) -> bool:
    return not text[0].isascii() and read_title(text) is not None and not is_measured(text)
