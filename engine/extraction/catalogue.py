"""The items found so far, and which of them a name means."""

import re
from dataclasses import replace

from engine.extraction.goods import GoodsList
from engine.extraction.model import Clause, Item
from engine.extraction.sentences import is_measured
from engine.extraction.titles import bare
from engine.text import fold

_STRAY_PARAMETERS = 3
_TECHNICAL_SHARE = 0.15


class Catalogue:
    def __init__(self, goods: GoodsList, subject: str, fallback_name: str) -> None:
        """`subject` is the one piece of goods that the document is about, if there is one."""
        self.goods = goods
        self._items: list[Item] = []
        self._listed: dict[str, Item] = {}
        self.subject = self.item(subject) if subject else None
        self.default = self.subject or (self.item(fallback_name) if goods.find(fallback_name) else Item(fallback_name))

    def items(self) -> list[Item]:
        """Lines that belong to no named goods are an item only if they amount to something."""
        items = [replace(item, clauses=_once(item.clauses)) for item in self._items if item.clauses]
        if any(item is self.default for item in self._items):
            return items
        stray = _once(self.default.clauses)
        measured = sum(is_measured(clause.text) for clause in stray)
        if measured < (_STRAY_PARAMETERS if items else 1):
            return items
        if measured < _TECHNICAL_SHARE * len(stray):
            stray = [clause for clause in stray if is_measured(clause.text)]
        return [*items, replace(self.default, clauses=stray)]

    @property
    def is_empty(self) -> bool:
        return not any(item.clauses for item in (self.default, *self._items))

    def item(self, name: str) -> Item:
        """Goods that the list names once are one item, wherever the document returns to them."""
        entry = self.goods.find(name)
        if entry and not entry.repeats and entry.name in self._listed:
            return self._listed[entry.name]
        item = Item(name)
        if entry:
            self._listed[entry.name] = item
        else:
            entry = self.goods.find_similar(name)
        if entry:
            item.quantity, item.unit = entry.quantity, entry.unit
            item.aliases = [entry.name] if fold(entry.name) != fold(name) else []
        self._items.append(item)
        return item

    def items_named(self, name: str) -> tuple[Item, ...]:
        """Several, for a cell that names several goods of the list."""
        entries = [] if self.goods.find(name) else self.goods.find_each(name)
        return tuple(self.item(entry.name) for entry in entries) or (self.item(name),)

    def is_short_for(self, name: str, whole: str) -> bool:
        """开关柜 and 开关柜本体 under 35kV高压开关柜 are the item itself."""
        if (entry := self.goods.find(name)) and self.goods.find(whole) not in (None, entry):
            return False
        return fold(bare(whole)).endswith(fold(re.sub("(?<=..)(?:本体|整机)$", "", bare(name))))


def _once(clauses: list[Clause]) -> list[Clause]:
    """Each lot of a tender may print the same specification again."""
    first: dict[tuple[str, ...], Clause] = {}
    for clause in clauses:
        first.setdefault((clause.text, clause.marker, clause.category, *clause.components), clause)
    return list(first.values())
