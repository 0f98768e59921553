"""Telling a header from a row, and what its words say of each column."""

import re
from enum import Enum
from functools import lru_cache

from engine.extraction.numbering import MARKERS
from engine.extraction.sentences import is_bare_value, is_measured, is_named_value
from engine.extraction.tables.grid import ROW_NUMBER, Row
from engine.extraction.titles import bare, names_attribute, names_goods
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


LABELS = frozenset({Role.PART, Role.GOODS, Role.ATTRIBUTE, Role.NAME})
_TALLEST = 3


@lru_cache(maxsize=2048)
def header_role(text: str) -> Role | None:
    core = bare(text) or squeeze(text)
    if not core or len(core) > 18 or re.search("[：:，。≥≤]", core.rstrip("：:")):
        return None
    if not core.strip(MARKERS + "/"):
        return Role.MARKER
    if core in phrases("columns.number_alone"):
        return Role.NUMBER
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
    roles = [header_role(text) for text in texts]
    known = len(roles) - roles.count(None)
    if squeeze(texts[0]) in phrases("goods.declarations") and names_goods(texts[1]) and roles[1] not in LABELS:
        return len(texts) > 2 and names_goods(texts[2])  # Variants side by side, or else a form that names its goods.
    if len(row) == 2:
        is_list = roles[0] in LABELS and texts[1] in phrases("attributes.endings")  # 部件 | 材质
        return (known == 2 or is_list) and all(len(bare(text)) <= 10 and not is_measured(text) for text in texts)
    if known == len(roles) or _lists_properties(texts):
        return True
    if _is_pairs(texts, roles):
        return False
    if known > 2 or (roles[0] and Role.UNIT in roles):
        return True
    return roles[0] is not None and _heads_variants(texts, roles[0])


def _lists_properties(texts: list[str]) -> bool:
    return len(texts) > 2 and all(map(names_attribute, texts[1:])) and not any(map(is_measured, texts))


def _is_pairs(texts: list[str], roles: list[Role | None]) -> bool:
    """name | value | name | value"""
    names = zip(texts[::2], roles[::2], strict=True)
    return len(texts) % 2 == 0 and roles[1] is None and all(role or names_attribute(text) for text, role in names)


def _heads_variants(texts: list[str], corner: Role) -> bool:
    """项目 | 630kVA | 800kVA is a header, and 型号规格 | 630kVA | 800kVA may be a row."""
    if corner in (Role.NAME, Role.ATTRIBUTE) and len(bare(texts[0])) <= 4:
        return True
    return not any(is_bare_value(text) and not names_goods(text) for text in texts)


def header_height(rows: list[Row]) -> int:
    """A header goes on while its first cell does, or while a row with no first cell divides one of its wide cells."""
    height = 1
    while height < min(_TALLEST, len(rows)):
        above, row = rows[height - 1], rows[height]
        divides = not row[0].text and len(row) > len(above) and not any(is_bare_value(slot.text) for slot in row)
        if row[0].fresh and not (divides and all(len(slot.text) < 16 for slot in row)):
            break
        height += 1
    return height
