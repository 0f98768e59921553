"""Rows are read left to right, names before values. A list that someone arranged otherwise is put in that order."""

from dataclasses import replace

from engine.extraction.sentences import is_bare_value
from engine.extraction.tables.grid import Row
from engine.extraction.tables.headers import LABELS, Role, header_role, is_header
from engine.extraction.titles import names_attribute

_NUMBER, _GOODS, _NAME, _UNIT, _VALUE, _REST = range(6)


def in_reading_order(rows: list[Row]) -> list[Row]:
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows) or not is_header(rows[0]):
        return rows
    ranks = [_rank(head.text, [slot.text for slot in body]) for head, *body in zip(*rows[:12], strict=True)]
    first_name = next((place for place, rank in enumerate(ranks) if rank in (_GOODS, _NAME)), 0)
    if _VALUE not in ranks[:first_name]:
        return rows
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    return [
        [row[old]._replace(cell=replace(row[old].cell, column=new, column_span=1)) for new, old in enumerate(order)]
        for row in rows
    ]


def _rank(header: str, texts: list[str]) -> int:
    role = header_role(header)
    if role is Role.REQUIREMENT:
        if 2 * sum(map(is_bare_value, texts)) > len(texts):
            return _VALUE
        return _NAME if 2 * sum(map(names_attribute, texts)) > len(texts) else _REST
    ranks: dict[Role | None, int] = {Role.NUMBER: _NUMBER, Role.GOODS: _GOODS, Role.UNIT: _UNIT}
    return ranks.get(role, _NAME if role in LABELS else _REST)
