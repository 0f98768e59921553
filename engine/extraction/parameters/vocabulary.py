"""The parser's lexicon, in the forms that it matches with."""

import re
from functools import cache

from engine.resources import lexicon
from engine.text import any_of


@cache
def listed(*keys: str) -> tuple[str, ...]:
    """The words under these keys, longest first, for `startswith` and `endswith`."""
    return tuple(sorted((word for key in keys for word in lexicon("parameters")[key]), key=len, reverse=True))


@cache
def pattern(*keys: str) -> re.Pattern[str]:
    return re.compile(any_of(listed(*keys)))


def opening_word(text: str, *keys: str) -> str:
    """The listed word that the text begins with, unless it is only the start of a longer word (带 in 带宽)."""
    found = pattern(*keys).match(text)
    if not found:
        return ""
    whole = pattern("whole_words").match(text)
    return "" if whole and whole.end() > found.end() else found[0]


def closing_word(text: str, *keys: str) -> str:
    """The listed word that the text ends with, unless it is only the end of a longer word (应 in 响应)."""
    if not text.endswith(listed(*keys)):
        return ""
    word = next(word for word in listed(*keys) if text.endswith(word))
    inside = text.endswith(listed("whole_words")) and any(
        len(whole) > len(word) and text.endswith(whole) for whole in listed("whole_words")
    )
    return "" if inside else word
