"""The document's own list of the goods being bought, with their quantities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.extraction.lines import Kind, Line
from engine.extraction.titles import bare
from engine.extraction.vocabulary import mentions
from engine.text import bigrams, fold

_COMPARED = 500  # entries; a longer list is matched by exact name only


@dataclass(slots=True)
class Entry:
    name: str
    quantity: str
    unit: str
    repeats: bool = False  # The list has several rows of this name.


@dataclass(slots=True)
class GoodsList:
    entries: dict[str, Entry] = field(default_factory=dict)  # by folded name
    _by_bare_name: dict[str, list[Entry]] = field(default_factory=dict)

    def add(self, line: Line, table: set[str]) -> None:
        key = fold(line.text)
        if key in table:
            self.entries[key].repeats = True
        elif key not in self.entries:
            self.entries[key] = entry = Entry(line.text, line.quantity, line.unit)
            self._by_bare_name.setdefault(fold(bare(line.text)), []).append(entry)
        table.add(key)

    def find(self, name: str) -> Entry | None:
        if entry := self.entries.get(fold(name)):
            return entry
        alike = self._by_bare_name.get(fold(bare(name)), [])
        return alike[0] if len(alike) == 1 and name else None

    def find_similar(self, name: str) -> Entry | None:
        """The one entry that words the name a little otherwise: 全自动血液细胞分析仪 for 血细胞分析仪."""
        if len(self.entries) > _COMPARED:
            return None
        own, ending = bigrams(bare(name)), bare(name)[-2:]
        alike = [
            entry
            for key, entries in self._by_bare_name.items()
            if key.endswith(ending) and len(own & (other := bigrams(key))) >= 0.75 * min(len(own), len(other))
            for entry in entries
        ]
        return alike[0] if len(alike) == 1 else None

    def find_each(self, names: str) -> list[Entry]:
        """The entries of a cell that names several goods; none unless it is made of them."""
        parts = [self.find(part) for part in re.split("[、，,/]", names) if part]
        return [part for part in parts if part] if len(parts) > 1 and all(parts) else []


def read_goods_list(lines: list[Line]) -> GoodsList:
    goods = GoodsList()
    for table in _goods_tables(lines):
        seen: set[str] = set()
        names_only = all(line.kind is Kind.GOODS and not line.children for line in table.children)
        for line in table.children if names_only else _counted(table.children):
            goods.add(line, seen)
    return goods


def _goods_tables(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if line.kind is Kind.TABLE:
            yield line
        elif line.children and not is_parts_list(line.text) and not re.search("备品|备件|工具", line.text[:30]):
            yield from _goods_tables(line.children)


def _counted(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if line.kind in (Kind.GOODS, Kind.NAME) and line.quantity:
            yield line
        else:
            yield from _counted(line.children)


def is_parts_list(heading: str) -> bool:
    return len(heading) < 40 and mentions("headings.parts_list", heading) and not re.search("技术|参数", heading)
