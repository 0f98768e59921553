"""Walking the outline: headings become items, components and categories, and the rest become clauses."""

import re
from dataclasses import replace

from engine.extraction.catalogue import Catalogue
from engine.extraction.clauses import make_clause
from engine.extraction.evidence import are_dealings, are_parameters, describe_goods, goods_share
from engine.extraction.goods import is_parts_list
from engine.extraction.headings import is_empty_heading, is_goods, is_heading, is_outside
from engine.extraction.lines import Kind, Line
from engine.extraction.model import Item
from engine.extraction.numbering import Style
from engine.extraction.place import Place
from engine.extraction.sentences import (
    is_about_dealings,
    is_about_parties,
    is_bare_value,
    is_measured,
    is_never_requirement,
    is_note,
)
from engine.extraction.titles import Scope, Title, bare, names_goods, read_title
from engine.text import fold

_LEADING_NAME = re.compile(r"([^，,。；;：:]{2,30})[：:]")


class Walker:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._goods = catalogue.goods

    def walk(self, lines: list[Line], place: Place) -> tuple[Item, ...]:
        """Gives the goods that a line such as 设备名称：离心泵 left in force."""
        dealings = self._are_dealings(lines, place)
        alone = bool(lines) and not any(line.children for line in lines[1:])
        place = replace(place, goods_share=goods_share(lines), alone=alone and bool(lines[0].children))
        for line in lines:
            title = read_title(line.text)
            if line.kind is Kind.TABLE:
                place = self._read_table(line, place)
            elif title and title.declares and not line.children:
                place = self._enter_goods(line, title, replace(place, reading=True, items=(), components=()))
            elif is_heading(line, title):
                self._enter(line, title or Title(line.text, line.text, Scope.NEUTRAL), place)
            else:
                self._read_statement(line, title, place, dealings)
        return place.items

    def _are_dealings(self, lines: list[Line], place: Place) -> bool:
        if place.in_row:
            return len(lines) > 2 and are_dealings(lines)
        topic = read_title(place.category)
        has_goods = place.items or self._catalogue.subject
        if place.components or (has_goods and topic and topic.scope is Scope.TECHNICAL):
            return are_dealings(lines, is_about_dealings)  # Specifications word much as 卖方应保证….
        return are_dealings(lines)

    def _read_table(self, table: Line, place: Place) -> Place:
        if table.repeats and not self._catalogue.is_empty:
            return place
        inside = replace(place, reading=place.reading or table.technical, in_technical_table=table.technical)
        items = self.walk(table.children, inside)
        return place if items is place.items else replace(place, items=items, components=())

    def _enter(self, line: Line, title: Title, place: Place) -> None:
        if is_goods(line, title, place, self._catalogue):
            place = self._enter_goods(line, title, replace(place, reading=self._opens(line, title, place)))
        elif not is_outside(line, title, place):
            reading = place.reading or title.scope is Scope.TECHNICAL
            place = replace(place, reading=reading, category=_category(title, place), marker=_inherited(line, place))
        elif title.scope is Scope.PROCEDURAL:
            return
        else:
            own = [child for child in line.children if child.kind is Kind.TABLE or not child.children]
            place = replace(place, reading=are_parameters(own))
        self.walk(line.children, replace(place, lists_parts=place.lists_parts or is_parts_list(title.text)))

    def _opens(self, line: Line, title: Title, place: Place) -> bool:
        """Whether what stands under a name of goods is read, even among the sections that are not."""
        if line.is_name:
            return place.reading or place.in_technical_table or describe_goods(line.children)
        is_lot = line.number is not None and line.number.style is Style.LOT
        is_bought = is_lot or title.declares or bool(title.quantity) or self._goods.find(title.name) is not None
        return place.reading or is_bought or title.scope is Scope.TECHNICAL or describe_goods(line.children)

    def _enter_goods(self, line: Line, title: Title, place: Place) -> Place:
        whole_cell = line.is_name and (not title.is_topic or self._goods.find(line.text))
        name = title.text if whole_cell and not title.declares else title.name
        marker = "" if line.is_name else _inherited(line, place)
        place = replace(place, category=title.text[len(name) :].strip("的 "), marker=marker)
        if current := place.items[0] if place.items else self._catalogue.subject:
            inside = replace(place, items=place.items or (current,))
            if self._is_same(name, current, line, place):
                if fold(name) != fold(current.name) and name not in current.aliases and not place.components:
                    current.aliases.append(name)
                return replace(inside, in_row=place.in_row or line.is_name)
            if self._is_component(line, title, name, place):
                return replace(inside, components=(*place.components, name))
        items = self._catalogue.items_named(name)
        if line.quantity or title.quantity:
            items[0].quantity, items[0].unit = line.quantity or title.quantity, line.unit or title.unit
        return replace(
            place, items=items, components=(), in_row=line.is_name, lists_parts=place.lists_parts and not line.is_name
        )

    def _is_same(self, name: str, current: Item, line: Line, place: Place) -> bool:
        if line.is_name and (entry := self._goods.find(name)) and entry.repeats:
            return False
        if self._catalogue.is_short_for(name, place.components[-1] if place.components else current.name):
            return True
        if place.alone and not line.is_name and not place.components and bare(name)[-2:] == bare(current.name)[-2:]:
            return True
        return not place.items and not line.is_name and self._catalogue.is_short_for(current.name, name)

    def _is_component(self, line: Line, title: Title, name: str, place: Place) -> bool:
        if line.kind is Kind.GOODS:
            return place.in_row and line.number is not None and len(line.number.values) > 1
        if place.in_row:
            return True
        if line.kind is Kind.NAME and line.quantity and not place.lists_parts and not self._catalogue.subject:
            return False
        subject = self._catalogue.subject
        if subject and not place.items and not subject.quantity and self._goods.find_similar(name):
            return False  # The subject is a whole plant, and the list buys its machines.
        return not title.declares and not self._goods.find(name)

    def _read_statement(self, line: Line, title: Title | None, place: Place, dealings: bool) -> None:
        if not title:
            place = self._enter_leading_name(line, place)
        text = self._clause_text(line, title, place) if place.reading else ""
        kept = bool(text) and self._is_requirement(text, place, dealings)
        if kept:
            for item, components in self._owners(line, place):
                item.clauses.append(make_clause(line, text, line.marker or place.marker, place.category, components))
        if line.children:
            reading = place.reading and (kept or not (is_note(line.text) or (dealings and not place.items)))
            self.walk(line.children, replace(place, reading=reading, marker=_inherited(line, place)))

    def _enter_leading_name(self, line: Line, place: Place) -> Place:
        """塑壳断路器：分断能力≥50kA names its goods, where goods or parts are being listed."""
        found = None if place.in_row or line.kind is Kind.VALUE else _LEADING_NAME.match(line.text)
        if not found or not (title := read_title(found[1])):
            return place
        rest = line.text[found.end() :]
        described = bool(line.children) or (is_measured(rest) and re.search("[，,；;].", rest) is not None)
        if self._goods.find(title.name):
            names_them = not place.items and (described or is_measured(rest))
        elif place.items or self._catalogue.subject:
            is_part = bool(line.children) or (is_parts_list(place.category) and not is_bare_value(rest))
            names_them = is_part and names_goods(title.name)
        else:
            names_them = described and names_goods(title.name)
        if names_them and is_goods(line, title, place, self._catalogue):
            return self._enter_goods(line, title, replace(place, reading=place.reading or bool(title.quantity)))
        return place

    def _clause_text(self, line: Line, title: Title | None, place: Place) -> str:
        """Nothing for a name or a heading that has nothing under it."""
        if line.is_name or line.kind is Kind.LABEL:
            if line.quantity and place.lists_parts and (place.items or self._catalogue.subject):
                return f"{line.text} {line.quantity}{line.unit}"
            return "" if title or line.is_name else line.text
        return "" if title and is_empty_heading(line, title) else line.text

    def _is_requirement(self, text: str, place: Place, dealings: bool) -> bool:
        """In the list of named goods, even a line about their warranty is one of their clauses."""
        if is_never_requirement(text) or (dealings and (is_about_parties(text) or not is_measured(text))):
            return False
        is_listed = place.in_technical_table or any(item is not self._catalogue.subject for item in place.items)
        return is_listed or place.in_row or bool(place.components) or not is_about_dealings(text)

    def _owners(self, line: Line, place: Place) -> list[tuple[Item, list[str]]]:
        variants = line.variants
        if variants and not place.in_row and all(map(self._goods.find, variants)):
            return [(self._catalogue.item(name), list(place.components)) for name in variants]
        components = [*place.components, *variants] if len(variants) == 1 else place.components
        return [(item, list(components)) for item in place.items or (self._catalogue.default,)]


def _category(title: Title, place: Place) -> str:
    """A bare 技术参数 says less than the heading above it."""
    outer = read_title(place.category)
    is_bare = not title.name and title.scope is Scope.TECHNICAL and not is_parts_list(title.text)
    return place.category if is_bare and outer and outer.name and outer.scope is Scope.NEUTRAL else title.text


def _inherited(line: Line, place: Place) -> str:
    """A marker on a heading stands for its clauses, unless they are marked one by one."""
    if line.marker and not any(child.marker for child in line.children):
        return line.marker
    return place.marker
