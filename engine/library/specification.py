"""Which lines of a document say what is being bought. Import workers use this, so it needs no heavy library."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from engine.extraction.model import Item
from engine.resources import lexicon
from engine.text import any_of

Goods = list[tuple[str, list[str]]]
"""Each item's name, with the texts of its clauses."""

_ENOUGH_CHARACTERS = 60
_SAMPLED_CHARACTERS = 15_000
_KEPT_BIGRAMS = 1200
_BIGRAM = re.compile(r"(?=([a-z\u3400-\u9fff]{2}))")


class Sketch(NamedTuple):
    """A row of the similarity index."""

    bigrams: bytes
    counts: bytes


@cache
def boilerplate_pattern() -> re.Pattern[str]:
    return re.compile(any_of(lexicon("matching")["boilerplate"]))


def goods_of(items: list[Item]) -> Goods:
    return [(item.name, [clause.text for clause in item.clauses]) for item in items if item.clauses]


def has_technical_part(goods: Goods) -> bool:
    return sum(len(text) for _, texts in goods for text in texts) >= _ENOUGH_CHARACTERS


def specification_lines(goods: Goods, paragraphs: Callable[[], Iterable[str]]) -> list[str]:
    """The goods' names on one line, then every clause. Without a technical part, every paragraph."""
    if not has_technical_part(goods):
        return list(paragraphs())
    return ["、".join(dict.fromkeys(name for name, _ in goods)), *(text for _, texts in goods for text in texts)]


def sketch_of(lines: list[str]) -> Sketch:
    """An even sample of a long text bounds what this adds to an import."""
    step = 1 + sum(map(len, lines)) // _SAMPLED_CHARACTERS
    is_boilerplate = boilerplate_pattern().search
    sample = "\n".join(line for line in lines[:1] + lines[::step] if not is_boilerplate(line))
    commonest = Counter(_BIGRAM.findall(sample[: 2 * _SAMPLED_CHARACTERS].lower())).most_common()[:_KEPT_BIGRAMS]
    return Sketch("".join(pair for pair, _ in commonest).encode("utf-16-le"), bytes(min(n, 255) for _, n in commonest))
