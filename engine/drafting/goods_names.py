"""What an item's name says about its type. Chinese puts the head word last: 净化器支架 is a 支架."""

import re
from enum import IntEnum
from functools import cache, lru_cache

from engine.drafting.names import is_subsequence, plain, without_brackets
from engine.resources import lexicon
from engine.text import any_of, fold

_ASIDE = re.compile(r"\(([^()]+)\)")
_CHINESE = re.compile("[\u4e00-\u9fff\\d]*")
_RATING = re.compile(r"^[\d.]+ ?[a-z]{1,3}\s+(?=[a-z]{2})")  # 60kva ups
_WORKS = re.compile("及.+(?:系统|工程|服务)$")  # 机柜及综合布线系统 is a lot of many goods
_SIZE_OR_SERIAL = re.compile(
    r"(?:[\-_#/*.\d]+(?:[a-z]{0,3}|[型号款米])|(?<=[\u4e00-\u9fff])[a-z][型款]?|[一二三四五六七八九十]+[型号款]?)$"
)


class Relation(IntEnum):
    UNRELATED = 0
    MENTIONS = 1  # holds the type's name, but its head word is another
    SIBLING = 2  # the head word, alone or with another word before it: 空气净化器 for 油烟净化器
    KINDRED = 3  # a short stem with an ending of another kind: 消毒车 for 消毒柜
    RESEMBLES = 4  # the type's name with words put in (洗碗烘干机), or a name that a document put beside it
    VARIANT = 5  # a synonym, or the same stem with another ending
    SAME_HEAD = 6
    SAME_NAME = 7


@cache
def _pattern(key: str, template: str) -> re.Pattern[str]:
    return re.compile(template.format(any_of(lexicon("goods")[key])))


@lru_cache(maxsize=65536)
def bare_name(name: str) -> str:
    """Without asides, serial numbers and accessories: 长龙式洗碗机1（含安装） gives 长龙式洗碗机."""
    text = re.sub(r"\s+", "", _RATING.sub("", without_brackets(name)))
    masked = _pattern("compounds", "{}").sub(lambda found: "口" * len(found[0]), text)
    if accessories := _pattern("joiners", r"(?<=[\u4e00-\u9fff]{{2}}){}.").search(masked, 3):
        text = text[: accessories.start()]
    for _ in range(3):
        text = _SIZE_OR_SERIAL.sub("", _pattern("tails", "{}$").sub("", text)) or text
    return fold(text)


def is_bought(name: str) -> bool:
    return not _pattern("not_bought", "{}").search(name)


def other_names(name: str) -> list[str]:
    """What a name gives in brackets or after a slash, which may be its other name."""
    text = plain(name)
    asides = [aside for aside in _ASIDE.findall(text) if not _pattern("joiners", "{}|配|用于|适[配用]").match(aside)]
    return asides + (text.split("/") if "/" in text else [])


class TypeName:
    """A wanted type, with its synonyms and the aliases that documents give it."""

    def __init__(self, name: str, aliases: tuple[str, ...] = ()) -> None:
        self._written = fold(name)
        self._name = _pattern("optional", "^{}(?=..)").sub("", bare_name(name))
        synonyms = [
            self._name.removesuffix(known) + other
            for group in lexicon("goods")["synonyms"]
            for known in group
            if self._name.endswith(known)
            for other in group
        ]
        self._stem, family = _stem_and_family(self._name)
        heads = [head for group in lexicon("goods")["heads"] for head in group] if len(self._stem) > 2 else family
        endings = [self._stem + head for head in heads if family and len(self._stem) > 1]
        self._spellings = {self._name, *synonyms, *endings}
        self._aliases = aliases
        self._characters = set(
            "".join(_stem_and_family(spelling)[0] or spelling for spelling in [*self._spellings, *aliases])
        )
        self._head_word = self._name[-3:] if family else self._name[-2:]

    def relation(self, name: str) -> Relation:
        if (
            not self._name
            or self._name.isdigit()
            or self._characters.isdisjoint(name if _CHINESE.fullmatch(name) else fold(name))
        ):
            return Relation.UNRELATED
        if self._written == fold(name):
            return Relation.SAME_NAME
        found = self._relation(name, bare_name(name))
        return min(found, Relation.KINDRED) if _WORKS.search(name) else found

    def _relation(self, name: str, bare: str) -> Relation:
        if bare == self._name:
            return Relation.SAME_NAME
        if (other := _pattern("other_goods", "{}$").search(bare)) and other[0] not in self._name:
            return Relation.MENTIONS if self._name in other[0] else Relation.UNRELATED
        if _ends_with(bare, self._name):
            return Relation.SAME_HEAD
        forms = (bare, _pattern("units", "{}$").sub("", bare))
        if any(_ends_with(form, spelling) for form in forms for spelling in self._spellings):
            return Relation.VARIANT
        if bare.endswith(self._aliases) or any(self._resembles(bare, known) for known in (self._name, *self._aliases)):
            return Relation.RESEMBLES
        stem, family = _stem_and_family(bare)
        if family and len(self._stem) > 1 and stem.endswith(self._stem):
            return Relation.KINDRED
        if bare.endswith(self._head_word) or (family and len(self._stem) > 3 and stem.endswith(self._stem[-2:])):
            return Relation.SIBLING
        mentioned = self._name in fold(name) or (len(self._stem) > 2 and self._stem in bare)
        return Relation.MENTIONS if mentioned else Relation.UNRELATED

    def _resembles(self, bare: str, known: str) -> bool:
        if len(known) < 3 or known.isascii() or bare[-1:] != known[-1] or known in bare:
            return False
        # Before a shared head word anything may be put in; inside it, no more than one word.
        span = bare if bare.endswith(self._head_word) else bare[-len(known) - 3 :]
        return is_subsequence(known, span)


def stem_of(name: str) -> str:
    """厨房灭火 for 厨房灭火装置."""
    return _stem_and_family(bare_name(name))[0]


def _stem_and_family(bare: str) -> tuple[str, list[str]]:
    """The name without its ending, and the endings that could stand in its place."""
    endings = [(head, group) for group in lexicon("goods")["heads"] for head in group if bare.endswith(head)]
    head, family = max(endings, key=lambda ending: len(ending[0]), default=("", []))
    return bare.removesuffix(head), family


def _ends_with(bare: str, ending: str) -> bool:
    """Latin letters must be whole: "ap" does not end "map"."""
    return bare.endswith(ending) and not re.fullmatch("[a-z]{2}", bare[: -len(ending)][-1:] + ending[0])
