"""Rules that tell a phrase which can stand alone from a fragment."""

import re
from functools import cache

from engine.resources import lexicon
from engine.summarizing.passage import CLOSING, OPENING, Clause, Passage

_REPEAT = re.compile(r"(\w{2,})\1|(\w{4,}).*\2")
_MARKS = "，,、；;：:。.！!？?-—/·"


@cache
def fluency_words(name: str) -> frozenset[str]:
    return frozenset(lexicon("summaries")["fluency"][name])


def stands_alone(words: list[str]) -> bool:
    if not words or words[0] in fluency_words("never_first") or words[-1] in fluency_words("never_last"):
        return False
    text = "".join(words)
    if text[0] in _MARKS and not text[1:2].isdigit():
        return False
    return text[-1] not in _MARKS and brackets_match(text) and not re.search(f"[{re.escape(_MARKS)}][，,、；;]", text)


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
    while first + 1 < clause.stop and passage.spellings[first] in fluency_words("openers"):
        first += 1
    return first


def sets_the_scene(passage: Passage, clause: Clause) -> bool:
    return passage.spellings[clause.stop - 1] in fluency_words("scene_endings")
