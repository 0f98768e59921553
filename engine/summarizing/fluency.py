"""Rules that tell a phrase which can stand alone from a fragment."""

import re
from functools import cache
from itertools import pairwise

from engine.resources import lexicon
from engine.summarizing.passage import CLOSING, OPENING, Clause, Passage
from engine.summarizing.words import Word

_REPEAT = re.compile(r"(\w{2,})\1|(\w{4,}).*\2")
_LONGEST_OPENER = 4  # words
_MARKS = "，,、；;：:。.！!？?-—/·"


@cache
def fluency_words(name: str) -> frozenset[str]:
    return frozenset(lexicon("summaries")["fluency"][name])


def stands_alone(words: list[str]) -> bool:
    if (
        not words
        or words[0] in fluency_words("never_first") | fluency_words("contrasts")
        or words[-1] in fluency_words("never_last")
    ):
        return False
    text = "".join(words)
    if text[0] in _MARKS and not text[1:2].isdigit():
        return False
    return text[-1] not in _MARKS and brackets_match(text) and not re.search(f"[{re.escape(_MARKS)}][，,、；;]", text)


def is_whole_phrase(passage: Passage, copied: list[int]) -> bool:
    """False for words that begin or end in the middle of a construction: 条微博, 乙双方, 乙方有权对网站."""
    words = passage.words
    first, last = copied[0], copied[-1]
    ahead = "".join(passage.spellings[max(0, first - 2) : first])
    in_compound = (
        first > 0 and passage.is_content[first - 1] and words[first - 1].tag.startswith(("r", "m", "n", "eng"))
    )
    if (
        words[first].tag in ("q", "f", "k")
        or (in_compound and len(words[first].text) == 1)
        or (len(ahead) == 2 and ahead[1] == "、")
    ):
        return False
    if (
        first > 0
        and passage.is_content[first - 1]
        and _leads_into(words[first - 1], [words[index] for index in copied])
    ):
        return False
    if last + 1 == len(words) or not passage.is_content[last + 1]:
        return True
    if any(words[index].text in fluency_words("obligations") for index in copied):
        return False
    if words[first].text == "当" and fluency_words("time_endings").isdisjoint(passage.spellings[first : last + 1]):
        return False
    if words[last + 1].text == "、" and any(words[index].text == "与" for index in copied):
        return False  # 渗漏与温度、压力有关
    waits_for_verb = False
    for before, index in pairwise(copied):
        tag = words[index].tag
        after_verb = words[before].tag in ("v", "d") or words[before].text in fluency_words("modals")
        if words[index].text in fluency_words("coverbs") and (after_verb or len(words[index].text) > 1):
            waits_for_verb = True
        elif tag == "v" and words[before].text != "的" and index != last:
            waits_for_verb = False
    return not waits_for_verb and words[last].tag not in ("d", "p", "c") and not words[last].text.endswith("于")


def _leads_into(before: Word, title: list[Word]) -> bool:
    """The first half of a name (铅|酸蓄电池), or the verb of a time (拔掉|钥匙后)."""
    is_half = len(before.text) == 1 and before.tag[0] in "nab" and title[0].tag[0] == "n"
    return is_half or (before.tag == "v" and any(word.text in ("后", "时") for word in title[:4]))


def is_noun_phrase(words: list[Word]) -> bool:
    """One phrase with 的 that does not end in a predicate: 油泵的密封方法, but not 油泵的密封圈损坏."""
    spellings = [word.text for word in words]
    if "的" not in spellings or not {" ", "，", ",", "："}.isdisjoint(spellings):
        return False
    return spellings[-2] == "的" or words[-1].tag not in ("v", "a", "m", "ul")


def brackets_match(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character in OPENING) - (character in CLOSING)
        if depth < 0:
            return False
    return depth == 0


def repeats_itself(text: str) -> bool:
    return bool(_REPEAT.search(text))


def without_opener(passage: Passage, clause: Clause) -> int:
    """The first word of a clause that is quoted without the one before it."""
    first = clause.first
    for stop in range(first + 1, clause.stop):
        if "".join(passage.spellings[first:stop]) in fluency_words("openers"):
            first = stop
        elif stop - first == _LONGEST_OPENER:
            break
    return first


def sets_the_scene(passage: Passage, clause: Clause) -> bool:
    return passage.spellings[clause.stop - 1] in fluency_words("scene_endings")
