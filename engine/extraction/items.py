"""Walking the outline: headings become items, components and categories, and the rest become clauses."""

import re
from dataclasses import dataclass, replace

from engine.extraction.clauses import make_clause
from engine.extraction.goods import Entry, GoodsList, is_parts_list
from engine.extraction.lines import Kind, Line
from engine.extraction.model import Item
from engine.extraction.sentences import is_about_dealings, is_measured, is_named_value, is_never_requirement
from engine.extraction.titles import Scope, Title, bare, is_collective, names_goods, read_title
from engine.extraction.vocabulary import phrases
from engine.text import fold

_CELL_NAMES = (Kind.GOODS, Kind.NAME, Kind.PART)


@dataclass(frozen=True, slots=True)
class Place:
    """Where the walk stands."""

    reading: bool  # False outside the technical content
    items: tuple[Item, ...] = ()  # several where one cell names several goods
    in_row: bool = False  # in the table row that named the item
    components: tuple[str, ...] = ()
    category: str = ""
    marker: str = ""
    lists_parts: bool = False


class ItemCollector:
    def __init__(self, goods: GoodsList, subject: str, fallback_name: str) -> None:
        """`subject` is the one piece of goods that the document is about, if there is one."""
        self._goods = goods
        self._items: list[Item] = []
        self._listed: dict[str, Item] = {}
        self._subject = self._item(subject) if subject else None
        self._loose = self._subject or Item(fallback_name)

    def items(self) -> list[Item]:
        return [item for item in (*self._items, *([] if self._subject else [self._loose])) if item.clauses]

    def walk(self, lines: list[Line], place: Place) -> None:
        dealings = _is_mostly_dealings(lines)
        for line in lines:
            title = None if line.kind is Kind.TABLE else read_title(line.text)
            if line.kind is Kind.TABLE:
                if not (line.repeats and self.items()):
                    self.walk(line.children, replace(place, reading=place.reading or line.technical))
            elif title and title.declares and not line.children:
                place = self._enter_goods(line, title, replace(place, items=(), components=()))
            elif line.children and (title or line.kind in _CELL_NAMES or line.kind is Kind.LABEL):
                self._enter(line, title or Title(line.text, line.text, Scope.NEUTRAL), place)
            else:
                kept = place.reading and self._take(line, title, place, dealings)
                if line.children:
                    below = replace(place, marker=_inherited(line, place))
                    self.walk(
                        line.children,
                        below if kept or not place.reading or not dealings else replace(below, reading=False),
                    )

    def _enter(self, line: Line, title: Title, place: Place) -> None:
        if self._is_goods(line, title, place):
            listed = title.declares or self._goods.find(title.name) is not None
            opens = title.scope is Scope.TECHNICAL or _is_mostly_parameters(line.children)
            place = self._enter_goods(line, title, replace(place, reading=place.reading or opens or listed))
        elif title.scope is Scope.PROCEDURAL and not place.in_row:
            return
        elif title.scope is Scope.ASIDE and not _is_mostly_parameters(line.children):
            place = replace(place, reading=False)
        else:
            reading = place.reading or title.scope is Scope.TECHNICAL
            category = title.text if title.name or not place.category or is_parts_list(title.text) else place.category
            place = replace(place, reading=reading, category=category, marker=_inherited(line, place))
        self.walk(line.children, replace(place, lists_parts=place.lists_parts or is_parts_list(title.text)))

    def _is_goods(self, line: Line, title: Title, place: Place) -> bool:
        name = title.name
        if title.declares or self._goods.find(line.text) or self._goods.find(name):
            return True
        if not name or (line.kind is not Kind.GOODS and bare(name) in phrases("goods.whole")):
            return False
        if line.kind in _CELL_NAMES:
            return names_goods(name) or not title.is_topic
        if title.scope in (Scope.ASIDE, Scope.PROCEDURAL) or name.startswith(("所有", "其他", "其它", "各")):
            return False
        if not place.items and not self._subject and _heads_goods(line) and is_collective(name):
            return False
        return names_goods(name) or bool(title.quantity)

    def _enter_goods(self, line: Line, title: Title, place: Place) -> Place:
        name = line.text if line.kind in _CELL_NAMES and not title.is_topic else title.name
        category = title.text[len(name) :].strip("的 ")
        marker = "" if line.kind in _CELL_NAMES else _inherited(line, place)
        place = replace(place, category=category, marker=marker)
        current = place.items[0] if place.items else self._subject
        entry = self._goods.find(name)
        if (
            current
            and not (line.kind is Kind.GOODS and entry and entry.name != current.name)
            and self._is_same(name, current, place)
        ):
            if fold(name) != fold(current.name) and name not in current.aliases and not place.components:
                current.aliases.append(name)
            return replace(place, items=place.items or (current,))
        if current and self._is_component(line, title, entry, place):
            return replace(place, items=place.items or (current,), components=(*place.components, name))
        items = tuple(self._item(other.name) for other in self._goods.find_each(name) if not entry)
        if not items:
            item = self._item(name)
            if line.quantity or title.quantity:
                item.quantity, item.unit = line.quantity or title.quantity, line.unit or title.unit
            items = (item,)
        return replace(place, items=items, components=(), in_row=line.kind in _CELL_NAMES)

    def _is_same(self, name: str, current: Item, place: Place) -> bool:
        """开关柜 and 开关柜本体 under 35kV高压开关柜 are the item itself."""
        short = fold(re.sub("(?<=..)(?:本体|整机)$", "", bare(name)))
        whole = fold(bare(place.components[-1] if place.components else current.name))
        entry = self._goods.find(name)
        if entry and entry is not self._goods.find(current.name):
            return False
        return whole.endswith(short) or (not place.items and short.endswith(whole))

    def _is_component(self, line: Line, title: Title, entry: Entry | None, place: Place) -> bool:
        if line.kind is Kind.GOODS:
            return place.in_row and bool(line.number) and not entry
        if place.in_row:
            return True
        return (
            not entry
            and not title.declares
            and not (line.kind is Kind.NAME and line.quantity and not place.lists_parts and not self._subject)
        )

    def _item(self, name: str) -> Item:
        """Goods that the list names once are one item, wherever the document returns to them."""
        entry = self._goods.find(name)
        if entry and not entry.repeats and entry.name in self._listed:
            return self._listed[entry.name]
        item = Item(name)
        if entry:
            item.quantity, item.unit = entry.quantity, entry.unit
            item.aliases = [entry.name] if fold(entry.name) != fold(name) else []
            self._listed[entry.name] = item
        self._items.append(item)
        return item

    def _take(self, line: Line, title: Title | None, place: Place, dealings: bool) -> bool:
        text = line.text
        if line.kind in _CELL_NAMES or line.kind is Kind.LABEL:
            if line.quantity and place.lists_parts and (place.items or self._subject):
                text = f"{text} {line.quantity}{line.unit}"
            elif title or line.kind is not Kind.LABEL:
                return False
        elif title and _is_empty_heading(line, title):
            return False
        if is_never_requirement(text):
            return False
        if dealings and not (is_measured(text) and not is_about_dealings(text)):
            return False
        if not place.items:
            technical = is_measured(text) or (is_named_value(text) and len(text) < 60)
            if is_about_dealings(text) or not (technical or self._subject):
                return False
        for item, components in self._owners(line, place):
            item.clauses.append(make_clause(line, text, line.marker or place.marker, place.category, components))
        return True

    def _owners(self, line: Line, place: Place) -> list[tuple[Item, list[str]]]:
        variants = line.variants
        if variants and not place.in_row and all(map(self._goods.find, variants)):
            return [(self._item(name), list(place.components)) for name in variants]
        components = [*place.components, *variants] if len(variants) == 1 else place.components
        return [(item, list(components)) for item in place.items or (self._loose,)]


def _inherited(line: Line, place: Place) -> str:
    """A marker on a heading stands for its clauses, unless they are marked one by one."""
    if line.marker and not any(child.marker for child in line.children):
        return line.marker
    return place.marker


def _is_empty_heading(line: Line, title: Title) -> bool:
    if line.text.endswith(("：", ":")) or not title.name:
        return True
    if any(character.isdigit() for character in title.text):
        return False
    return title.scope is Scope.TECHNICAL or (title.is_topic and line.stands_out and len(title.text) < 10)


def _heads_goods(line: Line) -> bool:
    """Whether everything under a heading is itself goods."""
    return all(
        _heads_goods(child)
        if child.kind is Kind.TABLE
        else child.kind in _CELL_NAMES or bool(child.children) and _names_goods(child)
        for child in line.children
    )


def _names_goods(line: Line) -> bool:
    title = read_title(line.text)
    return title is not None and names_goods(title.name)


def _leaves(lines: list[Line]) -> list[str]:
    return [
        line.text
        for line in lines
        if line.kind in (Kind.TEXT, Kind.VALUE) and not (line.children and read_title(line.text))
    ]


def _is_mostly_dealings(lines: list[Line]) -> bool:
    texts = _leaves(lines)
    return 2 * sum(map(is_about_dealings, texts)) > len(texts) > 0 and 3 * sum(map(is_measured, texts)) <= len(texts)


def _is_mostly_parameters(lines: list[Line]) -> bool:
    texts = _leaves(lines)
    measured = sum(is_measured(text) and not is_about_dealings(text) for text in texts)
    return measured > 0 and 2 * measured >= len(texts) and not any(map(is_about_dealings, texts[:2]))
