"""The structure lexicon, as regular expressions."""

import re
from functools import cache

from engine.resources import lexicon
from engine.text import any_of


@cache
def phrases(key: str) -> tuple[str, ...]:
    """The list at a dotted key such as "headings.technical"."""
    table, name = key.split(".")
    return tuple(phrase for phrase in lexicon("structure")[table][name] if phrase)


@cache
def pattern(key: str, template: str = "{}") -> re.Pattern[str]:
    """Any phrase of the list, standing at the template's braces."""
    return re.compile(template.replace("{}", any_of(phrases(key))))


def mentions(key: str, text: str) -> bool:
    return pattern(key).search(text) is not None


def squeeze(text: str) -> str:
    return "".join(text.split())
