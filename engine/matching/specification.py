"""Which lines of a document say what is being bought. The import uses this, so it needs no heavy library."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from engine.resources import lexicon
from engine.text import any_of

Goods = list[tuple[str, list[str]]]
"""Each item's name, with the texts of its clauses."""

_ENOUGH_CHARACTERS = 60


@cache
def boilerplate_pattern() -> re.Pattern[str]:
    return re.compile(any_of(lexicon("matching")["boilerplate"]))


def has_technical_part(goods: Goods) -> bool:
    return sum(len(text) for _, texts in goods for text in texts) >= _ENOUGH_CHARACTERS


def specification_lines(goods: Goods, paragraphs: Callable[[], Iterable[str]]) -> list[str]:
    """The goods' names on one line, then every clause. Without a technical part, every paragraph."""
    if not has_technical_part(goods):
        return list(paragraphs())
    return ["、".join(dict.fromkeys(name for name, _ in goods)), *(text for _, texts in goods for text in texts)]
