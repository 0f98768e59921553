"""Names for rows, fit to print."""

import re
from collections import defaultdict
from itertools import chain, count

from engine.drafting.advice import commonest
from engine.drafting.model import Row, Source
from engine.drafting.names import name_words, trimmed_name
from engine.drafting.statements import STANDARD
from engine.drafting.topics import is_vague
from engine.text import words

_LONGEST = 14
# 上盖采用铰链 is about the lid, and 螺旋式设计吸水量大 about the design.
_SUBJECT = re.compile(
    r"(.{2,12}?)(?:[均都]?(?:必须|须|应(?![用急力答])|[需要](?![求量]))|采用|选用|使用(?![寿年温环]))该?(.+)"
)
_ABLE = re.compile("(.{2,8}?)(?:支持|具[有备])(.{2,})")
_HEAD = re.compile(r".{2,10}?(?:设计|技术|功能|装置|结构|工艺|模式|系统)")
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
        name, count = (telling or names)[0]
        return next((other for other, n in names if other[1:] == name and 2 * n >= count), name)  # 入电压, 输入电压
    if sources[0].form == "test" and (standard := STANDARD.search(sentence)):
        quoted = _QUOTED.search(sources[0].statement)
        return opening_of(quoted[1] or quoted[2]) if quoted else f"{standard[0].split('-')[0]} 检测"
    return opening_of(sentence, sources[0].item)


def opening_of(sentence: str, item: str = "") -> str:
    """A few words from the start of a sentence that say what it is about. The item's own name says nothing."""
    phrases = [trimmed_name(phrase) for phrase in re.split("[，,；;。：:]", _ASIDE.sub("", sentence))]
    phrase = next((phrase for phrase in phrases if len(phrase) > 2), phrases[0]) or sentence
    if parts := _SUBJECT.match(phrase):
        is_whole = parts[1] in item or is_vague(parts[1])
        phrase = trimmed_name(parts[2] if is_whole else parts[1])
    elif parts := _ABLE.match(phrase):
        phrase = parts[2] if parts[1] in item or is_vague(parts[1]) else parts[1] + parts[2]
    if len(phrase) > 8 and (head := _HEAD.match(phrase)):
        phrase = head[0]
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
