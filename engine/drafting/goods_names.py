"""What an item's name says about its type. Chinese puts the head word last: 净化器支架 is a 支架."""

import re
from enum import IntEnum
from functools import cache, lru_cache

from engine.drafting.names import is_subsequence, plain, without_brackets
from engine.resources import lexicon
from engine.text import any_of, fold

_ASIDE = re.compile(r"\(([^()]+)\)")
_SIZE_OR_SERIAL = (
    r"[\s\-_#/*.\d]+(?:[a-z]{0,3}|[型号款米])|(?<=[\u4e00-\u9fff])[a-z]{1,3}[型款]?|[一二三四五六七八九十]+[型号款]?"
)


class Relation(IntEnum):
    UNRELATED = 0
    MENTIONS = 1  # holds the type's name, but its head word is another
    RESEMBLES = 2  # same head word, other words between or before
    VARIANT = 3  # a synonym, or the same stem with another ending
    SAME_HEAD = 4
    SAME_NAME = 5


@cache
def _pattern(key: str, template: str) -> re.Pattern[str]:
    return re.compile(template.format(any_of(lexicon("goods")[key])))


@lru_cache(maxsize=65536)
def bare_name(name: str) -> str:
    """Without asides, serial numbers and accessories: 长龙式洗碗机1（含安装） gives 长龙式洗碗机."""
    text = re.sub(r"\s+", "", without_brackets(name))
    text = _pattern("joiners", r"(?<=[\u4e00-\u9fff]{{3}}){}..+").sub("", text)
    for _ in range(3):
        text = re.sub(f"(?:{_SIZE_OR_SERIAL})$", "", _pattern("tails", "{}$").sub("", text)) or text
    return fold(text)


def other_names(name: str) -> list[str]:
    """What a name gives in brackets or after a slash, which may be its other name."""
    text = plain(name)
    return _ASIDE.findall(text) + (text.split("/") if "/" in text else [])


def head_word(name: str) -> str:
    """The last two characters, or three where the last only says that it is a machine."""
    bare = bare_name(name)
    return bare[-3:] if bare[-1:] in lexicon("goods")["heads"] else bare[-2:]


class TypeName:
    """A wanted type, with its synonyms and the aliases that documents give it."""

    def __init__(self, name: str, aliases: tuple[str, ...] = ()) -> None:
        self.written = fold(name)
        self.name = _pattern("optional", "^{}(?=..)").sub("", bare_name(name))
        synonyms = {
            self.name.removesuffix(known) + other
            for group in lexicon("goods")["synonyms"]
            for known in group
            if self.name.endswith(known)
            for other in group
        }
        self.spellings = sorted({self.name, *synonyms, *aliases})
        self._stems = [stem for spelling in self.spellings if len(stem := _stem(spelling)) > 1]

    def relation(self, name: str) -> Relation:
        bare = bare_name(name)
        if not self.name:
            return Relation.UNRELATED
        if self.written == fold(name) or bare == self.name:
            return Relation.SAME_NAME
        if _ends_with(bare, self.name):
            return Relation.SAME_HEAD
        forms = (bare, _pattern("units", "{}$").sub("", bare))
        if any(_ends_with(form, spelling) for form in forms for spelling in self.spellings):
            return Relation.VARIANT
        if _stem(bare) != bare and _stem(bare).endswith(tuple(self._stems)):
            return Relation.VARIANT
        if bare[-1:] == self.name[-1] and (is_subsequence(self.name, bare) or bare.endswith(head_word(self.name))):
            return Relation.RESEMBLES
        mentioned = self.name in fold(name) or any(stem in bare for stem in self._stems)
        return Relation.MENTIONS if mentioned else Relation.UNRELATED


def _stem(bare: str) -> str:
    return _pattern("heads", "{}$").sub("", bare)


def _ends_with(bare: str, ending: str) -> bool:
    """Latin letters must be whole: "ap" does not end "map"."""
    return bare.endswith(ending) and not re.fullmatch("[a-z]{2}", bare[: -len(ending)][-1:] + ending[0])
