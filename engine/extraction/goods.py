"""The goods being bought: the document's list of them, or the one piece that a specification is about."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.extraction.lines import Kind, Line
from engine.extraction.numbering import readings
from engine.extraction.titles import bare, closed_up, is_collective, names_goods, read_title
from engine.extraction.vocabulary import mentions, pattern, phrases
from engine.text import fold

_SCOPE_SENTENCE = re.compile(
    r"本[^，。]{0,8}(?:书|协议|规范|条件|要求)[^，。]{0,8}(?:适用于|仅限于|用于|针对)([^，。；,]{2,90})"
)
_AFTER_NAME = re.compile(
    r"(?:的?(?:设备)?(?:采购|购置|招标|询价|供货|更新|订货).{0,12}|的.{0,20}|设备|项目|招标文件|用户需求书|[一1]\s?[批台套])$"
)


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

    def find_each(self, names: str) -> list[Entry]:
        """The entries of a cell that names several goods; none unless it is made of them."""
        parts = [self.find(part) for part in re.split("[、，,/]", names) if part]
        return [part for part in parts if part] if len(parts) > 1 and all(parts) else []


def read_goods_list(lines: list[Line]) -> GoodsList:
    goods = GoodsList()
    for table in _goods_tables(lines):
        seen: set[str] = set()
        for line in _counted(table.children):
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


def subject_of_titles(texts: Iterable[str]) -> str:
    """The goods in a title such as 10kV开关柜技术规范书, or in the sentence that gives a specification's scope."""
    previous = ""
    for text in texts:
        if scope := _SCOPE_SENTENCE.search(text[:200]):
            if name := goods_in(scope[1]):
                return name
        elif len(text) < 70 and not readings(text)[0].number:
            text = closed_up(text)
            tail = pattern("headings.tail", "{}+$").search(bare(text))
            if tail and mentions("headings.technical_chapter", tail[0]):
                if name := goods_in(text[: text.rfind(tail[0])] or previous):
                    return name
            previous = text
    return ""


def goods_in(title: str) -> str:
    """The one piece of goods that a title or a project's name ends with, if it does."""
    title = closed_up(title).strip("《》“”：: ")
    for text in (title, _AFTER_NAME.sub("", bare(title)), *_shortened(bare(title))):
        name = pattern("goods.owners").split(text)[-1].strip("-—_·、 ")
        if names_goods(name) and read_title(name) and not re.search("[、等]", name) and _is_specific(name):
            return name
    return ""


def _shortened(title: str) -> Iterator[str]:
    for _ in range(3):
        title = re.sub(r"(?:招标文件|采购|购置|招标|项目|设备|及安装|工程)$", "", title)
        yield title


def _is_specific(name: str) -> bool:
    if bare(name) in phrases("goods.whole") or name.endswith("站"):
        return False
    return not is_collective(name) or (name.endswith("系统") and len(name) > 4) or name.endswith("开关设备")
