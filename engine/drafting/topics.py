"""What a requirement is about, by the topics lexicon."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from engine.drafting.names import without_brackets
from engine.resources import lexicon, lexicon_pattern
from engine.text import any_of

MATERIALS, TESTS = "材料与工艺", "认证与检测"
_MATERIAL_STRENGTH = 3  # a longer match for another topic outweighs a material
_SHORT_PHRASE = 12
_NAME_TAIL = re.compile(
    "(?:系统|功能|装置|方式|类型|配置|设计|技术|要求|特点|数量|个数|数|范围|容量|标准|性能|等级|级别|[接端]口)+$"
)
_MADE_OF = re.compile(r"\s*([\u4e00-\u9fff]{2,6}?)(?:材质|材料|均?[采选]用)")
_INSIDE_A_WORD = re.compile("(?<=[a-z])[a-z]")  # "acl" in "oracle"
_UNCERTAIN = re.compile(r"\\.|\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}|\w(?=[?*{])")
_THICKNESS = re.compile("厚度?$")


def expression(alternatives: Sequence[str]) -> re.Pattern[str]:
    return lexicon_pattern("topics", alternatives)


@cache
def _compiled(fragment: str) -> re.Pattern[str]:
    """Late, since a draft meets few of the hundreds."""
    return expression([fragment])


def _needed_in(fragment: str) -> str:
    """The longest plain text that every match holds; "" if that is not easy to see."""
    certain = _UNCERTAIN.sub(" ", fragment)
    return "" if {*"|()[]"} & {*certain} else max(re.findall(r"\w+", certain), key=len, default="")


class _Topics:
    def __init__(self) -> None:
        data = lexicon("topics")
        # A fragment is tried only on a text that has the plain words that it cannot do without.
        self.by_character: dict[str, list[tuple[int, str, str, str]]] = {}
        fragments = [
            (fragment, name)
            for topics in data["topics"].values()
            for name, alternatives in topics.items()
            for fragment in alternatives
        ]
        for order, (fragment, topic) in enumerate(fragments):
            needed = _needed_in(fragment)
            self.by_character.setdefault(needed[:1], []).append((order, needed, fragment, topic))
        self.sections = {name: section for section, topics in data["topics"].items() for name in topics}
        self.material = expression(data["materials"])
        self.material_filler = expression(data["material_fillers"])
        self.part_names = {word: group[0] for group in data["parts"] for word in group}
        self.part = re.compile(any_of(self.part_names))
        self.default_part = data["parts"][0][0]


@cache
def _topics() -> _Topics:
    return _Topics()


def _matches(text: str) -> list[tuple[int, int, int, str]]:
    """(length, start, order in the lexicon, topic) of each match."""
    index = _topics().by_character
    return [
        (found.end() - found.start(), found.start(), order, topic)
        for character in {"", *text} & index.keys()
        for order, needed, fragment, topic in index[character]
        if needed in text
        and (found := _compiled(fragment).search(text))
        and not _INSIDE_A_WORD.match(text, found.start())
    ]


@lru_cache(maxsize=65536)
def topic_of(text: str) -> str:
    """The topic of a short plain text, or ""."""
    # A short word deep inside a long phrase is seldom what the phrase is about.
    hits = [
        hit
        for hit in _matches(text)
        if (hit[0] > 2 and not _in_long_list(text, hit[1])) or _is_prominent(text, hit[1], hit[1] + hit[0])
    ]
    length, _, _, topic = min(hits, key=lambda hit: (-hit[0], hit[1], hit[2]), default=(0, 0, 0, ""))
    topics = _topics()
    if "证" in text and (tested := tested_topic(text)):
        return tested
    if topics.material.search(text) and (length <= _MATERIAL_STRENGTH or topics.part.match(text)):
        return _material_topic(text) or topic
    return topic


def _in_long_list(text: str, start: int) -> bool:
    return text[start - 1] == "、" and text.lstrip().startswith(("包括", "如", "例如"))


def _is_prominent(text: str, start: int, end: int) -> bool:
    """In a short phrase, at either end of a long one, or in a short list."""
    in_list = text[start - 1] == "、" and len(text) <= 2 * _SHORT_PHRASE
    return len(text) <= _SHORT_PHRASE or start <= 4 or len(text) - end <= 2 or in_list


@lru_cache(maxsize=65536)
def topic_of_name(name: str) -> str:
    """A name's head word comes last, so 电池模式下的频率 is not about batteries."""
    text = without_brackets(name)
    ending = len(_NAME_TAIL.sub("", text))
    hits = [hit for hit in _matches(text) if hit[0] + hit[1] >= ending]
    if hits:
        return min(hits, key=lambda hit: (-hit[0], hit[2]))[3]
    about_material = _topics().material.search(text) or (_THICKNESS.search(text) and _topics().part.search(text))
    return _material_topic(text) if about_material else ""


def _material_topic(text: str) -> str:
    """By the part that the text names. A text that names nothing but a material is about the body."""
    topics = _topics()
    if named := material_of_part(text):
        return named
    subject = topics.material_filler.sub("", "".join(re.findall("[\u4e00-\u9fff]", topics.material.sub("", text))))
    if len(subject) < 2:
        return f"{topics.default_part}材质"
    other_part = _MADE_OF.match(text)
    return f"{other_part[1]}材质" if other_part else ""


def material_of_part(text: str) -> str:
    topics = _topics()
    found = topics.part.search(text)
    part = topics.part_names[found[0]] if found else ""
    return f"{part}材质" if part and part not in topics.sections else part


def names_a_measure(name: str) -> bool:
    return without_brackets(name).endswith(tuple(lexicon("topics")["measure_endings"]))


def tested_topic(text: str) -> str:
    """The first kind of test or certificate that a plain text names."""
    tests = [hit for hit in _matches(text) if section_of(hit[3]) == TESTS or is_statutory(hit[3])]
    return min(tests, key=lambda hit: hit[1:3])[3] if tests else ""


def section_of(topic: str) -> str:
    return _topics().sections.get(topic, MATERIALS if is_material(topic) else "")


def is_material(topic: str) -> bool:
    return topic.endswith("材质") or topic in _topics().part_names


def is_essential(topic: str) -> bool:
    return topic in lexicon("topics")["essential"]


def is_statutory(topic: str) -> bool:
    return topic in lexicon("topics")["statutory"]


def is_vague(core: str) -> bool:
    return core in lexicon("topics")["vague_names"]
