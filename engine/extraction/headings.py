"""What a line with lines under it is in its place: goods, a topic, a way out of the requirements, or a clause."""

import re

from engine.extraction.catalogue import Catalogue
from engine.extraction.evidence import are_features, are_goods, are_sections, describe_goods, holds_specification
from engine.extraction.goods import is_parts_list
from engine.extraction.lines import Kind, Line
from engine.extraction.numbering import Style
from engine.extraction.place import Place
from engine.extraction.sentences import is_about_dealings
from engine.extraction.titles import SPECIFICATION_KINDS, Scope, Title, bare, is_collective, names_goods
from engine.extraction.vocabulary import phrases


def is_heading(line: Line, title: Title | None) -> bool:
    """壁厚3mm is a clause, even with unnumbered lines after it."""
    if not line.children or line.is_name or line.kind is Kind.LABEL:
        return bool(line.children)
    if title is None:  # 二、内置电脑 opens like a sentence, but a clause would not have such a number.
        return line.number is not None and line.number.style <= Style.CHINESE_BRACKETED and _is_brief(line.text)
    first = line.children[0]
    if title.is_topic or title.declares or title.scope is not Scope.NEUTRAL or names_goods(title.name):
        return True
    if line.text.endswith(("：", ":")) or line.stands_out or first.number or first.kind is Kind.TABLE:
        return True
    return _is_brief(title.text)


def _is_brief(text: str) -> bool:
    return len(text := bare(text)) <= 10 and not re.search(r".\d|[，。；：].", text)


def is_empty_heading(line: Line, title: Title) -> bool:
    """Whether a line with nothing under it would head something, where 配万向轮 states something."""
    if title.quantity:
        return False
    if line.text.endswith(("：", ":", "】")) or not title.name or (line.number and line.number.style <= Style.LOT):
        return True
    if title.text.endswith(("有限公司", *SPECIFICATION_KINDS)):
        return True  # a line of the cover
    if title.scope is Scope.PROCEDURAL or (title.scope is Scope.TECHNICAL and title.name != title.text):
        return True
    is_marked_topic = title.is_topic and line.stands_out and len(title.text) < 10
    return (title.scope is Scope.TECHNICAL or is_marked_topic) and not re.search(r"\d", title.text)


def is_outside(line: Line, title: Title, place: Place) -> bool:
    """人员管理 under a program is one of its features; 售后服务 is not."""
    if not title.leads_away:
        return False
    if place.in_row:
        return is_about_dealings(title.text) or title.text.startswith(("商务", "培训", "付款"))
    if line.number is None and title.scope is Scope.ASIDE and holds_specification(line.children):
        return False  # a line of the cover, or a title such as 工作范围及要求
    return not place.items or is_about_dealings(title.text) or not are_features(line.children)


def is_goods(line: Line, title: Title, place: Place, catalogue: Catalogue) -> bool:
    name = title.name
    if _is_group(line, name):
        return False
    if title.declares or catalogue.goods.find(line.text) or catalogue.goods.find(name):
        return True
    if not name or (line.kind is not Kind.GOODS and bare(name) in phrases("goods.whole")):
        return False
    if line.is_name:
        return names_goods(name) or not title.is_topic
    if name.startswith(("所有", "其他", "其它", "各")):
        return False
    would_be_item = not place.items and not catalogue.subject
    if not would_be_item and _joins_several(name):
        return False
    if not names_goods(name):
        return _is_goods_by_position(line, title, place, would_be_item)
    if is_collective(name) and (title.text.endswith("条件") or (would_be_item and are_goods(line.children))):
        return False
    return not (would_be_item and place.lists_parts) or is_parts_list(title.text) or describe_goods(line.children)


def _joins_several(name: str) -> bool:
    """铁心和绕组 is a topic; 和面机 is goods."""
    return re.search("..[、和及与]..", bare(name)) is not None


def _is_goods_by_position(line: Line, title: Title, place: Place, would_be_item: bool) -> bool:
    """A name that the lexicon does not know is goods among other goods, or where parameters need an owner."""
    if not title.may_be_goods or title.name.endswith(phrases("headings.parts_list")):
        return False
    if would_be_item and place.reading and not are_goods(line.children):
        return place.goods_share > 0 or describe_goods(line.children)
    return place.goods_share > 0.5


def _is_group(line: Line, name: str) -> bool:
    """厨房设备 over a list of goods, or over a whole specification, is no item."""
    if not is_collective(name) or bare(name).endswith("系统"):
        return False
    return are_goods(line.children) or (not line.is_name and line.number is None and are_sections(line.children))
