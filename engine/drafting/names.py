"""Comparing parameter names by their words, with the guards that keep opposites apart."""

import re
import unicodedata
from functools import cache, lru_cache

from engine.resources import lexicon
from engine.text import any_of, mend_radicals, words

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】")
_QUALIFIER = re.compile(r"\((\w+)\)")
_UNIT_ASIDE = re.compile(r"[（(](?:[^（()）]*[±*×][^（()）]*|[^（()）\u4e00-\u9fff]*)[)）]")
_UNCLOSED = re.compile("[（(“][^)）”]*$")
_MEANINGFUL = re.compile(r"[a-z\u4e00-\u9fff]")
_CODE = re.compile(r"[a-z][a-z0-9.]*")


class _Vocabulary:
    """The lexicon, compiled."""

    def __init__(self) -> None:
        data = lexicon("parameter_names")
        self.stop_words = frozenset(data["stop_words"])
        self.filler = re.compile(any_of(data["fillers"]))
        self.standard = {word: group[0] for group in data["synonyms"] for word in group}
        self.synonym = re.compile(any_of(self.standard))
        self.sides: dict[str, list[tuple[int, int]]] = {}
        for group, sides in enumerate(data["contrasts"]):
            for side, spellings in enumerate(sides):
                for word in spellings.split("|"):
                    self.sides.setdefault(word, []).append((group, side))
        self.side = re.compile(any_of(self.sides))
        self.opposed = {(a, b) for group in data["contrasting_characters"] for a in group for b in group if a != b}


@cache
def _vocabulary() -> _Vocabulary:
    return _Vocabulary()


@lru_cache(maxsize=65536)
def plain(text: str) -> str:
    """Lower-case, half-width text that keeps its punctuation."""
    return unicodedata.normalize("NFKC", mend_radicals(text)).lower()


def without_brackets(text: str) -> str:
    """Plain text without its asides, unless they are all of it."""
    text = plain(text)
    return _BRACKETS.sub("", text).strip() or text


def content_words(text: str) -> list[str]:
    """The words that carry the meaning of plain text, each in its standard spelling."""
    vocabulary = _vocabulary()

    def standard(found: re.Match[str]) -> str:
        inside_a_word = found[0].isascii() and "a" <= text[: found.start()][-1:] <= "z"  # "ram" in "program"
        return found[0] if inside_a_word else vocabulary.standard[found[0]]

    return [word for word in words(vocabulary.synonym.sub(standard, text)) if _is_content(word)]


@lru_cache(maxsize=65536)
def _is_content(word: str) -> bool:
    return word not in _vocabulary().stop_words and bool(_MEANINGFUL.search(word))


@lru_cache(maxsize=65536)
def name_words(name: str) -> tuple[str, ...]:
    """The content words of a name: 主要部件的大修周期 and 主要部件大修周期 give the same."""
    qualifiers = [aside for aside in _QUALIFIER.findall(plain(name)) if _vocabulary().side.fullmatch(aside)]
    text = " ".join([*qualifiers, without_brackets(name)])
    return tuple(content_words(_vocabulary().filler.sub(" ", text)) or content_words(text))


@lru_cache(maxsize=65536)
def _marks(core: str) -> tuple[dict[int, frozenset[int]], frozenset[str]]:
    """For each list of contrasting words, the sides that a name's joined words take; and its Latin codes."""
    vocabulary = _vocabulary()
    taken: dict[int, frozenset[int]] = {}
    for word in vocabulary.side.findall(core):
        for group, side in vocabulary.sides[word]:
            taken[group] = taken.get(group, frozenset()) | {side}
    return taken, frozenset(_CODE.findall(core))


def cores_contrast(first: str, second: str, codes: bool = True) -> bool:
    """`contrasting`, for names whose words are already joined. `codes` lets HDMI and VGA count as opposites."""
    (ours, our_codes), (theirs, their_codes) = _marks(first), _marks(second)
    if ours and theirs and any(group in theirs and sides.isdisjoint(theirs[group]) for group, sides in ours.items()):
        return True
    if len(first) == len(second):
        differences = [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]]
        if len(differences) == 1 and differences[0] in _vocabulary().opposed:
            return True
    return bool(codes and our_codes and their_codes) and our_codes.isdisjoint(their_codes)


def contrasting(first: str, second: str) -> bool:
    """Whether two names are different parameters however alike they look: 最高 and 最低, HDMI输出 and VGA输出."""
    return cores_contrast("".join(name_words(first)), "".join(name_words(second)))


def qualified_name(name: str) -> str:
    """清洗温度（漂洗） is 漂洗温度."""
    found = re.fullmatch(r"\w*(\w[度率量压流])（(\w\w)）", name)
    return found[2] + found[1] if found and _vocabulary().side.fullmatch(found[2]) else name


def is_subsequence(part: str, whole: str) -> bool:
    remaining = iter(whole)
    return all(character in remaining for character in part)


def name_similarity(first: str, second: str) -> float:
    """1 for the same name, 0.6 or more if one only adds to the other, less if each has words of its own."""
    ours, theirs = sorted(("".join(name_words(first)), "".join(name_words(second))), key=len)
    if not ours or cores_contrast(ours, theirs):
        return 0.0
    if len(ours) > 1 and is_subsequence(ours, theirs):
        return 0.6 + 0.4 * len(ours) / len(theirs)
    shared = len(set(ours) & set(theirs))
    return 1.0 if ours == theirs else 0.9 * shared / len(set(ours) | set(theirs))


@lru_cache(maxsize=65536)
def trimmed_name(name: str) -> str:
    """A name fit to print: without its unit, and without leading verbs such as 支持 and 采用."""
    parts = words(_UNIT_ASIDE.sub("", name).strip())
    stop_words = _vocabulary().stop_words

    def is_loose(word: str, first: bool) -> bool:
        # 不锈钢, 和面量 and 可调脚 may be cut after their first character.
        return (word in stop_words and not (first and word in "不和可")) or not re.search(r"[\w（()）“”+]", word)

    for end in (0, -1):
        while len(parts) > 1 and is_loose(parts[end], end == 0):
            parts.pop(end)
    return _UNCLOSED.sub("", "".join(parts)) or name
