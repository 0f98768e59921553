"""Names for rows, fit to print."""

import re
from collections import defaultdict
from itertools import chain, count

from engine.drafting.advice import commonest
from engine.drafting.goods_names import bare_name
from engine.drafting.model import Row, Source
from engine.drafting.names import name_words, trimmed_name
from engine.drafting.statements import STANDARD
from engine.drafting.topics import is_vague, names_a_measure
from engine.extraction.parameters.names import is_property
from engine.resources import lexicon
from engine.text import words
from engine.units import spelling_of

_LONGEST = 14
_NAMED_KINDS = ("压力", "功率", "电压", "电流", "温度", "转速")
# 上盖采用铰链 is about the lid, and 螺旋式设计吸水量大 about the design.
_SUBJECT = re.compile(
    r"(.{2,12}?)(?:[均都]?(?:必须|须|应(?![用急力答])|[需要](?![求量]))|(?<![作分因成行认称])为(?![了止])|采用|选用|使用(?![寿年温环]))该?(.+)"
)
_ABLE = re.compile("(.{2,8}?)(?:支持|具[有备])(.{2,})")
_HEAD = re.compile(r".{2,10}?(?:设计|技术|功能|装置|结构|工艺|模式|系统)")
_LAST_HEAD = re.compile("的([^的、]{2,8})$")
_LABEL = re.compile(r"([\u4e00-\u9fff]{2,6})[:：]\s*(?=\S)")
_PAUSE = re.compile(r"[，,；;。]|[：:](?!\d)")
_CIRCUMSTANCE = re.compile("[当在从].*(?:[时下中后]|观察)|.*(?:情况下|条件下|之[前后]|(?<![小定计延实同])时)")
_ASIDE = re.compile("[（(][^（()）]*[)）]")
_QUOTED = re.compile("《[^《》]*?([^《》\\s]+)》|“([^“”]+)”")


def name_of(sources: list[Source], sentence: str) -> str:
    """The name that most tenders use; failing that, the topic; failing that, the sentence's opening."""
    names = written_names(sources)
    topics = commonest((source.topic, source.project) for source in sources if source.topic)
    telling = [(name, n) for name, n in names if not is_vague("".join(name_words(name)))]
    if topics and (not telling or 2 * telling[0][1] <= topics[0][1] or _says_less(telling[0][0], topics[0][0])):
        return topics[0][0]
    if names:
        name = (telling or names)[0][0]
        return "规格" if _is_the_item(name, sources[0].item) else _with_measure(name, sources)
    if sources[0].form == "test" and (standard := STANDARD.search(sentence)):
        quoted = _QUOTED.search(sources[0].statement)
        title = quoted and (quoted[1] or quoted[2])
        is_telling = title and bare_name(title) not in {bare_name(source.item) for source in sources}
        return opening_of(title) if title and is_telling else f"{standard[0].split('-')[0].strip()} 检测"
    opening = opening_of(sentence, sources[0].item)
    is_kind = opening == sentence.partition("，")[0] and _is_the_item(opening, sources[0].item)
    return "设备类型" if is_kind else opening


def _is_the_item(name: str, item: str) -> bool:
    """在线式不间断电源 says what kind of thing the item is."""
    ending = bare_name(item)[-3:]
    return len(ending) == 3 and name.lower().endswith(_spellings(ending)) and not re.search("配|带|支持|的", name)


def _spellings(ending: str) -> tuple[str, ...]:
    return (ending, *(word for group in lexicon("goods")["synonyms"] if ending in group for word in group))


def _with_measure(name: str, sources: list[Source]) -> str:
    """贮气瓶：12MPa is about the cylinder's pressure."""
    kinds = {spelling.kind for source in sources if (spelling := spelling_of(source.unit))}
    is_thing = len(kinds) == 1 and name[-1:] > "\u4dff" and name[-1] not in "）温" and not names_a_measure(name)
    kind = kinds.pop() if is_thing and not is_property(name) else ""
    return name + kind if kind in _NAMED_KINDS and kind not in name else name


def opening_of(sentence: str, item: str = "") -> str:
    """A few words from the start of a sentence that say what it is about. The item's own name says nothing."""
    if label := _LABEL.match(sentence):
        return label[1]
    if sentence.startswith(("用于", "可用于")):
        return "用途"
    written = _PAUSE.split(_ASIDE.sub("", sentence))
    written = [phrase for phrase in written if phrase and not _CIRCUMSTANCE.fullmatch(phrase)] or written
    phrases = map(trimmed_name, written)
    phrase = next((phrase for phrase in phrases if len(phrase) > 2), trimmed_name(max(written, key=len))) or sentence
    if parts := _SUBJECT.match(phrase):
        is_whole = parts[1] in item or is_vague(parts[1])
        phrase = trimmed_name(parts[2] if is_whole else parts[1])
    elif parts := _ABLE.match(phrase):
        phrase = parts[2] if parts[1] in item or is_vague(parts[1]) else parts[1] + parts[2]
    if len(phrase) > 8 and (head := _HEAD.match(phrase)):
        phrase = head[0]
    elif len(phrase) > _LONGEST and (head := _LAST_HEAD.search(phrase)) and not is_vague(trimmed_name(head[1])):
        phrase = head[1]
    name = ""
    for word in words(phrase):
        if name and len(phrase) > _LONGEST and (len(name + word) > _LONGEST or (word == "、" and len(name) > 3)):
            break
        name += word
    return trimmed_name(name)


def tell_apart(rows: list[Row]) -> None:
    """Of rows that share a name, the commonest keeps it. The others take their tenders' own names, or a number."""
    taken: dict[str, set[str]] = defaultdict(set)
    for row in sorted(rows, key=lambda row: -row.projects):
        used, shared = taken[row.component], row.name
        if shared in used:
            own = [name for name, _ in written_names(row.sources)] or [opening_of(row.sources[0].statement)]
            choices = [*own, *([f"{shared}（{row.advice.unit}）"] if row.advice.unit else [])]
            numbered = (f"{shared}（{number}）" for number in count(2))
            row.name = next(name for name in chain(choices, numbered) if name not in used)
        used.add(row.name)


def written_names(sources: list[Source]) -> list[tuple[str, int]]:
    """Commonest first; among equals, the one nearest to four characters."""
    named = [source for source in sources if source.value]
    names = commonest((trimmed_name(s.name), s.project) for s in [s for s in named if not s.suspect] or named)
    return sorted(names, key=lambda pair: (-pair[1], abs(len(pair[0]) - 4)))


def _says_less(name: str, topic: str) -> bool:
    return len(name) > _LONGEST or (len(name) == 2 and topic.endswith(name))
