"""Merging by content: sources that say the same words, in the same kind of unit, are one wording."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from engine.drafting.model import Form, Source
from engine.drafting.names import content_words, name_words, plain
from engine.drafting.statements import ELECTRICAL, STANDARD
from engine.drafting.topics import is_vague
from engine.resources import lexicon
from engine.text import fold
from engine.units import read_unit, spelling_of

_QUANTITY = re.compile(r"(?<![a-z\d.])\d[\d.]*\s*(?:[a-z]{1,4}(?![a-z\d-]))?")
_CONDITION = re.compile(r"（([\u4e00-\u9fff]+)）$")
_TEST_SUBJECT = re.compile(rf"《[^《》]+》|“[^“”]+”|{STANDARD.pattern}")
_SUBJECT = re.compile(r"([\u4e00-\u9fff]{2,6}?)[应须需均]?(?:支持|具[有备]|应有|采用|配[有备置])")
_EXTREME = re.compile("最[大小高低]|有效")
_LONGEST_KEY = 80


@dataclass(slots=True)
class Wording:
    key: str
    component: str
    form: Form
    topic: str
    words: tuple[str, ...]  # of the name, or of the sentence
    value_words: tuple[str, ...]  # of a value that is given in words
    dimension: str | None  # None where there is no quantity, or its unit is unknown
    core: str = ""  # the words, joined
    owner: frozenset[str] = frozenset()  # the characters of the part that it is about, where that sets it apart
    sole_of_its_head: bool = False  # many tenders have its head word, and no item lists two names with it
    sources: list[Source] = field(default_factory=list)
    projects: set[str] = field(default_factory=set)
    items: dict[tuple[str, str], set[str]] = field(default_factory=lambda: defaultdict(set))  # the values in each
    magnitudes: list[float] = field(default_factory=list)


def group_wordings(sources: list[Source], type_name: str) -> list[Wording]:
    """Commonest first. Sets each source's `wording`."""
    wordings: dict[str, Wording] = {}
    for source in sources:
        named = source.form in ("quantity", "named")
        words = _name_words(source.name, type_name) if named else _sentence_words(source.statement, type_name)
        if source.form == "test" and (subject := _TEST_SUBJECT.findall(source.statement)):
            words = tuple(content_words(plain(" ".join(subject))))  # The rest is the same in every test.
        if named and len(source.name) == 2:  # 电压 for "电场14kV" is not the supply's
            words = (*_sentence_words("".join(_CONDITION.findall(source.statement)), type_name), *words)
        if source.suspect and "".join(words) in ELECTRICAL and (spelling := spelling_of(source.unit)):
            words = (spelling.kind,) if spelling.kind in ELECTRICAL else words
        dimension = dimension_of(source)
        if dimension in ("size2", "size3") and is_vague("".join(words)):
            words = ("尺寸",)
        core = "".join(words)[:_LONGEST_KEY] or fold(source.name + source.value)
        source.wording = "|".join([source.component, core, dimension or "", "" if named else source.topic])
        if source.wording not in wordings:
            value_words = _sentence_words(source.statement, type_name) if source.form == "named" else ()
            wordings[source.wording] = Wording(
                source.wording,
                source.component,
                source.form,
                source.topic,
                words,
                value_words,
                dimension,
                "".join(words),
            )
        wording = wordings[source.wording]
        wording.sources.append(source)
        wording.projects.add(source.project)
        # HDMI≥1 and VGA≥1 agree by chance, which is no sign that they are one parameter.
        by_chance = core if dimension == "count" and max(source.numbers) < 3 else ""
        wording.items[source.document_hash, source.item].add(f"{source.numbers or source.statement}{by_chance}")
        if dimension and (unit := read_unit(source.unit)):
            wording.magnitudes.append(unit.to_common(max(source.numbers)))
    _find_owners(list(wordings.values()), type_name)
    return sorted(wordings.values(), key=lambda wording: (-len(wording.projects), wording.key))


def _find_owners(wordings: list[Wording], type_name: str) -> None:
    """主轴功率 and 油泵功率 are two parameters, but 覆盖面积 and 适用面积 are one.

    What tells the cases apart is whether items list several names with that head word.
    """
    listed: dict[tuple[str, str | None, str], list[tuple[str, str]]] = defaultdict(list)
    for wording in wordings:
        listed[wording.component, wording.dimension, wording.core[-2:]] += wording.items
    crowded = {head for head, items in listed.items() if len(set(items)) < len(items)}
    common = {head for head, items in listed.items() if len({document for document, _ in items}) > 3}
    for wording in wordings:
        head = wording.component, wording.dimension, wording.core[-2:]
        if wording.form == "prose":
            subject = _SUBJECT.match(wording.sources[0].statement.replace(type_name, ""))
            owner = "".join(name_words(subject[1])) if subject else ""
        else:
            owner = wording.core[:-2] if head in crowded else ""
            wording.sole_of_its_head = head in common and head not in crowded
        wording.owner = frozenset("" if is_vague(owner) else _EXTREME.sub("", owner))


def dimension_of(source: Source) -> str | None:
    """What a quantity measures. A size of two or three numbers is not a length, and cores are not threads."""
    if source.form != "quantity" or not source.numbers:
        return None
    return _dimension(source.unit, 1 if source.op == "range" else len(source.numbers))


@lru_cache(maxsize=4096)
def _dimension(written: str, numbers: int) -> str | None:
    unit = read_unit(written)
    if unit is None:
        return None
    if numbers == 3 or (numbers == 2 and unit.dimension == "[length]"):
        return f"size{numbers}"
    return unit.dimension or ("count" if written in lexicon("topics")["plain_counters"] else f"count:{written}")


@lru_cache(maxsize=65536)
def _name_words(name: str, type_name: str) -> tuple[str, ...]:
    return name_words(name.replace(type_name, "")) or name_words(name)


@lru_cache(maxsize=65536)
def _sentence_words(text: str, type_name: str) -> tuple[str, ...]:
    return tuple(content_words(_QUANTITY.sub(" ", plain(text.replace(type_name, " ")))))
