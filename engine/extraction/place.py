"""Where a walk through the outline stands."""

from dataclasses import dataclass

from engine.extraction.model import Item


@dataclass(frozen=True, slots=True)
class Place:
    reading: bool  # False outside the technical content
    items: tuple[Item, ...] = ()  # several where one cell names several goods
    components: tuple[str, ...] = ()
    category: str = ""
    marker: str = ""
    in_row: bool = False  # in the table row that named the item
    in_technical_table: bool = False
    lists_parts: bool = False  # under a heading such as 配置清单
    goods_share: float = 0  # of the headings in this line's list, those that name goods
    alone: bool = False  # the first line of its list, and the only one with lines under it
