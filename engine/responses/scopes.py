"""Which item and component of the specification a part of an offer speaks of."""

from collections import Counter
from typing import NamedTuple

from engine.extraction.titles import names_goods
from engine.responses.entries import Heading
from engine.responses.lines import subject_of
from engine.responses.model import Requirement
from engine.text import fold


class Scope(NamedTuple):
    item: str | None = None  # None before any heading has named one
    component: str = ""
    section: str = ""  # a heading that the specification does not know
    foreign: bool = False  # other goods than those asked for


class Scopes:
    """Follows the headings of one offer."""

    def __init__(self, requirements: list[Requirement]) -> None:
        self.current = Scope()
        self.found_item = False
        self._exact: dict[str, list[str]] = {}
        self._items: dict[str, list[str]] = {}  # Two items may have one name.
        self._components: dict[str | None, dict[str, str]] = {}
        for item in dict.fromkeys(requirement.item for requirement in requirements if requirement.item):
            self._exact.setdefault(fold(item), []).append(item)
            self._items.setdefault(fold(subject_of(item)), []).append(item)
        for item, component in {(each.item, each.component) for each in requirements if each.component}:
            for key in (item, None):
                self._components.setdefault(key, {})[fold(subject_of(component))] = component
        self._seen: Counter[str] = Counter()
        self._item_style = ""

    def is_name(self, text: str) -> bool:
        """Whether a line is only the name of an item or a component."""
        key = fold(subject_of(text)) if len(text) <= 120 else ""
        return bool(key) and (key in self._items or key in self._components.get(self.current.item, {}))

    def enter(self, heading: Heading) -> None:
        subject = subject_of(heading.text)
        key = fold(subject)
        component = self._components.get(self.current.item, {}).get(key)
        if component and not (heading.names_item and key in self._items):
            self.current = Scope(self.current.item, component)
        elif items := self._items_named(heading.text, key, loosely=heading.names_item or not self._is_inner(heading)):
            item = items[self._seen[items[0]] % len(items)]
            self._seen[items[0]] += 1
            self.current, self._item_style, self.found_item = Scope(item), heading.style, True
        elif heading.names_item or (names_goods(subject) and self.found_item and not self._is_inner(heading)):
            self.current = Scope(section=subject, foreign=True)
        else:
            self.current = self.current._replace(component="", section=subject)

    def _is_inner(self, heading: Heading) -> bool:
        return self.found_item and heading.style != self._item_style

    def _items_named(self, text: str, key: str, loosely: bool) -> list[str]:
        if len(self._items.get(key, [])) > 1 and fold(text) in self._exact and fold(text) != key:
            return self._exact[fold(text)]
        if key in self._items or not loosely or len(key) < 2:
            return self._items.get(key, []) if key else []
        longer = [name for name in self._items if name.endswith(key)]
        shorter = max((name for name in self._items if name and key.endswith(name)), key=len, default="")
        return self._items.get(shorter or (longer[0] if len(longer) == 1 else None) or " ", [])
