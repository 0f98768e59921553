"""Look-ups in the lexicon of column names and cell words."""

import re
from functools import cache

from engine.resources import lexicon
from engine.text import any_of

TARGET_WORDS = ("targets.goals", "targets.ceilings", "targets.floors")
VERDICT_WORDS = ("verdicts.good", "verdicts.bad", "verdicts.undecided")


def words(key: str) -> list[str]:
    """The list at a dotted key, such as `cells.totals`."""
    section, name = key.split(".")
    return list(lexicon("report_columns")[section][name])


@cache
def pattern(*keys: str) -> re.Pattern[str]:
    """Any word of the lists; an English one only as a whole word."""
    listed = [word for key in keys for word in words(key)]
    chinese = any_of([word for word in listed if not word.isascii()] or ["\0"])
    english = any_of([word for word in listed if word.isascii()] or ["\0"])
    return re.compile(f"{chinese}|(?<![a-z]){english}s?(?![a-z])", re.IGNORECASE)


def mentions(text: str, *keys: str) -> bool:
    return bool(pattern(*keys).search(text))


def is_one_of(text: str, *keys: str) -> bool:
    return bool(pattern(*keys).fullmatch("".join(text.split())))


def ends_with(text: str, *keys: str) -> bool:
    return any(found.end() == len(text) for found in pattern(*keys).finditer(text))


def names_a_measure(text: str) -> bool:
    directed = ("direction.good", "direction.bad", "direction.output")
    return mentions(text, *directed, "combining.never", "combining.levels", "combining.stocks", "combining.amounts")


def direction_of(name: str) -> int:
    """1 if more is better, -1 if less is, 0 if the name does not say."""
    if mentions(name, "direction.neutral"):
        return 0
    found = [
        (match.end(), -match.start(), sign)
        for key, sign in (("direction.good", 1), ("direction.bad", -1))
        for match in pattern(key).finditer(name)
    ]
    if not found:
        return int(mentions(name, "direction.output"))
    _, start, sign = max(found)
    return -sign if name[:-start].endswith(tuple(words("direction.negations"))) else sign


def entity_rank(name: str) -> int:
    """Lower for a column that a report is more likely about."""
    known = words("columns.entities")
    return next((rank for rank, word in enumerate(known) if word in name), len(known))


def measure_word(name: str) -> str:
    """家 for 供应商, 条 for 产线."""
    known = lexicon("report_columns")["columns"]["entities"]
    return next((counter for word, counter in known.items() if name.endswith(word)), "个")
