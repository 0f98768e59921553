"""The one piece of goods that a document is about. Other goods that it names are then components."""

import re
from collections.abc import Iterator
from itertools import takewhile

from engine.extraction.dates import is_date_line
from engine.extraction.evidence import statements
from engine.extraction.goods import GoodsList
from engine.extraction.lines import Line
from engine.extraction.numbering import LIKELY, read_leads, readings
from engine.extraction.titles import (
    Scope,
    bare,
    closed_up,
    is_collective,
    may_name_goods,
    names_goods,
    read_title,
    without_caption,
    without_tail,
)
from engine.extraction.vocabulary import mentions, pattern, phrases

_SCOPE_SENTENCE = re.compile(
    r"本[^，。]{0,8}(?:书|协议|规范|条件|要求)[^，。]{0,8}(?:适用于|仅限于|用于|针对)([^，。；,]{2,90})"
)
_AFTER_NAME = re.compile(
    r"(?:的?(?:设备)?(?:采购|购置|招标|询价|供货|更新|订货).{0,12}|的.{0,20}|用户需求书|[一1]\s?[批台套])$"
)
_DOCUMENT_KIND = re.compile("规范|规格书|协议|任务书|技术要求|技术条件|技术文件|技术附件|数据表")
_PAPER = re.compile("(?:询价|招标)?技术(?:文件|附件|标书)$")
_COVER = 8  # lines
_LAST_WORD = re.compile(r"(?:招标文件|采购|购置|招标|项目|设备|及安装|工程)$")


def find_subject(goods: GoodsList, titled: str, names: list[str], lines: list[Line]) -> str:
    """By the goods list, else the document's title, else the project's or the file's name, else its headings."""
    entries = list(goods.entries.values())
    if len(entries) == 1 and entries[0].unit != "批" and not entries[0].repeats and _is_specific(entries[0].name):
        return entries[0].name
    if len(entries) > 1:
        # A specification's supply list starts with the equipment, or leaves it out, and goes on with its parts.
        if titled and titled[-2:] in entries[0].name:
            return titled
        if not titled or any(titled[-2:] in entry.name for entry in entries):
            return ""
    if titled:
        return "" if _is_one_of_several(titled, [line for line in lines if not line.number]) else titled
    name = _only_declared(lines) or next(filter(None, map(goods_in, names)), "")
    lists = [lines, *(line.children for line in _headings(lines, 3))]
    return "" if any(_is_one_of_several(name, part) for part in lists) else name or _subject_of_headings(lines)


def _is_one_of_several(name: str, lines: list[Line]) -> bool:
    """Whether the goods have a heading of their own, beside those of other goods."""
    titles = [title for line in lines if line.children and (title := read_title(line.text)) and names_goods(title.name)]
    return bool(name) and len({title.name.endswith(name) for title in titles}) > 1


def subject_of_titles(texts: list[str]) -> str:
    """The goods in a title such as 10kV开关柜技术规范书, or in the sentence that gives a specification's scope."""
    previous = ""
    for place, (text, lead) in enumerate(zip(texts, read_leads(texts), strict=True)):
        if scope := _SCOPE_SENTENCE.search(text[:200]):
            if name := goods_in(scope[1]):
                return name
        elif len(text) < 70 and not lead.number:
            text = closed_up(without_caption(text))
            head = without_tail(_PAPER.sub("", text))
            tail = text[len(head) :]
            if mentions("headings.technical_chapter", tail) or tail.endswith("数据表"):
                sure = place < _COVER and _DOCUMENT_KIND.search(tail) is not None
                if name := goods_in(head or (previous if tail.endswith(("书", "规范", "协议", "条件")) else ""), sure):
                    return name
                if sure and (name := _goods_on_cover(head, tail, texts[: place + 3])):
                    return name
            previous = text
    return ""


def _goods_on_cover(head: str, kind: str, texts: list[str]) -> str:
    """A specification's title may name the work done on the goods, or leave the goods to a line of their own."""
    cover = takewhile(lambda text: readings(text)[0].weight < LIKELY or is_date_line(text), texts)
    names = [re.sub("(?:改造|更换|大修)$", "", head)]
    if not kind.endswith("要求"):  # That is a heading as often as a title.
        names += [text for text in cover if (title := read_title(text)) and names_goods(title.text)]
    return next(filter(None, map(goods_in, names)), "")


def _only_declared(lines: list[Line]) -> str:
    texts = [*statements(lines), *(line.text for line in _headings(lines, 3))]
    titles = (read_title(text) for text in texts if "名称" in text[:6])
    names = {title.name for title in titles if title and title.declares and _is_specific(title.name)}
    return names.pop() if len(names) == 1 else ""


def _subject_of_headings(lines: list[Line]) -> str:
    """The only goods that have a 技术参数 heading, if the other sections speak of them too."""
    named = {
        title.name: line
        for line in _headings(lines, 3)
        if (title := read_title(line.text)) and title.scope is Scope.TECHNICAL and names_goods(title.name)
    }
    if len(named) != 1:
        return ""
    name, heading = named.popitem()
    core = bare(name)[-3:]
    everywhere, own = ("".join(statements(part)).count(core) for part in (lines, heading.children))
    return name if everywhere > own and _is_specific(name) else ""


def _headings(lines: list[Line], depth: int) -> Iterator[Line]:
    for line in lines:
        if line.children and depth:
            yield line
            yield from _headings(line.children, depth - 1)


def goods_in(title: str, sure: bool = False) -> str:
    """The one piece of goods that a title or a project's name ends with. Unless `sure`, it must sound like goods."""
    title = closed_up(title).strip("《》“”：: ")
    candidates = [title, _AFTER_NAME.sub("", bare(title)), bare(title)]
    for _ in range(3):
        candidates.append(_LAST_WORD.sub("", candidates[-1]))
    names = [_without_owner(text) for text in candidates]
    if sure and not any(map(names_goods, names)):
        name = _without_owner(re.sub("(?:采购|招标)$", "", title))
        return name if _may_be_goods(name) and _is_one(name) else ""
    return next((name for name in names if names_goods(name) and _is_one(name)), "")


def _is_one(name: str) -> bool:
    return read_title(name) is not None and not re.search(".[、等和及]", name) and _is_specific(name)


def _without_owner(text: str) -> str:
    ends = [found.end() for found in pattern("goods.owners").finditer(text) if found.end() < len(text)]
    return text[max(ends, default=0) :].strip("-—_·、 ")


def _may_be_goods(name: str) -> bool:
    if re.search("[\u4e00-\u9fff][A-Z]{3,5}$", name):
        return True  # 烟气CEMS
    title = read_title(name)
    return title is not None and title.name == name and title.scope is Scope.NEUTRAL and may_name_goods(name)


def _is_specific(name: str) -> bool:
    if bare(name) in phrases("goods.whole"):
        return False
    return not is_collective(name) or (name.endswith("系统") and len(name) > 3) or name.endswith("开关设备")
