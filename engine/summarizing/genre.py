"""What kind of text this is. Fault records and contracts each have rules of their own."""

import re
from functools import cache

from engine.resources import lexicon
from engine.text import any_of

_CHARS_A_CUE = 150
_ENOUGH_CUES = 3


def is_about_faults(text: str) -> bool:
    """The reader sees faults in any prose, so its marks count only where this holds."""
    faults, contract, _ = _counts(text)
    return faults > contract and faults >= min(len(text) / _CHARS_A_CUE, _ENOUGH_CUES)


def is_contract(text: str) -> bool:
    faults, contract, _ = _counts(text)
    return contract >= max(faults, 2)


def is_from_a_tender(text: str) -> bool:
    """A contract, or the specification that goes with one."""
    faults, contract, terms = _counts(text)
    return contract + terms >= max(faults, 2) and not is_about_faults(text)


@cache
def problem_words() -> list[str]:
    return [word for kind in lexicon("summaries")["problems"].values() for word in kind]


def _counts(text: str) -> list[int]:
    return [len(cues.findall(text)) for cues in _cues()]


@cache
def _cues() -> list[re.Pattern[str]]:
    words = lexicon("summaries")["genre"]
    return [re.compile(any_of(each)) for each in (problem_words() + words["faults"], words["contract"], words["terms"])]
