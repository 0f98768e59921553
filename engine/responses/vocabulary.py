"""The lexicon of offer checks, compiled."""

import re
from functools import cache

from engine.resources import lexicon
from engine.text import any_of


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(any_of(lexicon("responses")[key]), re.IGNORECASE)


def mentions(text: str, key: str) -> set[str]:
    """The words of one list that a text holds."""
    return set(pattern(key).findall(text))
