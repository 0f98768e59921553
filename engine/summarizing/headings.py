"""The usual heading for what most of a tender's section is about."""

import re
from functools import cache

from engine.resources import lexicon, lexicon_pattern
from engine.text import any_of

_SENTENCE = re.compile(r"[^。；;\n]{6,}")
_LONGEST_COUNTED = 60  # characters; a long sentence is no more to the point
_OPENING = 2  # The first sentence counts so many times.
_SUBJECT = 24  # characters; a cue that comes only once must be this near the start
_ENOUGH = 0.4


def usual_heading(text: str) -> str:
    """Empty if no one heading covers enough of the text."""
    text, own_names = _in_usual_names(text)
    sentences = _SENTENCE.findall(text)
    weights = [min(len(each), _LONGEST_COUNTED) * (1 if index else _OPENING) for index, each in enumerate(sentences)]
    shares = {
        heading: sum(weight for each, weight in zip(sentences, weights, strict=True) if cue.search(each))
        for heading, cue in _cues().items()
        if len(cue.findall(text)) > 1 or cue.search(text, 0, _SUBJECT)
    }
    heading = max(shares, key=shares.__getitem__, default="")
    if not heading or shares[heading] <= _ENOUGH * sum(weights):
        return ""
    for usual, own in own_names.items():
        heading = heading.replace(usual, own)
    return heading


def is_commonplace(name: str) -> bool:
    """投标文件 or 评审委员会 could head any section."""
    return not _commonplaces().sub("", name)


def _in_usual_names(text: str) -> tuple[str, dict[str, str]]:
    own_names = {}
    for usual, others in lexicon("headings")["names"].items():
        if used := [other for other in others if other in text]:
            own_names[usual] = usual if usual in text else used[0]
            text = re.sub(any_of(used), usual, text)
    return text, own_names


@cache
def _commonplaces() -> re.Pattern[str]:
    return re.compile(any_of(lexicon("headings")["commonplaces"]))


@cache
def _cues() -> dict[str, re.Pattern[str]]:
    return {heading: lexicon_pattern("headings", cues) for heading, cues in lexicon("headings")["sections"].items()}
