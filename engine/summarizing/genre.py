"""What kind of text this is. Fault records and the terms of a tender each have rules of their own."""

import re
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from engine.resources import lexicon
from engine.text import any_of

_SURE = 0.9
_CHARS_A_CUE = 70
_ENOUGH_CUES = 3
_LIST = 3  # items
_NUMBERED_LINE = re.compile(r"\W{0,2}\d{1,2}[.、)）]")
_FAULTS_A_TERM = 2  # Specifications name faults too: 具有故障报警功能.


class Genre(Enum):
    RECORD = auto()
    DIALOGUE = auto()  # about a fault
    CONTRACT = auto()
    SPECIFICATION = auto()
    PROSE = auto()

    @property
    def is_tender(self) -> bool:
        return self in (Genre.CONTRACT, Genre.SPECIFICATION)

    @property
    def is_about_a_fault(self) -> bool:
        """The reader sees faults in any prose, so its marks count only here."""
        return self in (Genre.RECORD, Genre.DIALOGUE)


class Kinds(NamedTuple):
    """A network's chances for a text."""

    record: float
    dialogue: float
    other: float


def settle_genre(by_cues: Genre, kinds: Kinds, *, has_fields: bool) -> Genre:
    """Half of a factory's records have too few cue words, so the network overrules them where it is sure."""
    if kinds.other < 1 - _SURE or (by_cues is Genre.RECORD and (has_fields or kinds.other < _SURE)):
        return Genre.DIALOGUE if kinds.dialogue > _SURE else Genre.RECORD
    return Genre.PROSE if by_cues is Genre.RECORD else by_cues


def genre_by_cues(text: str, has_fields: bool) -> Genre:
    faults, contract, terms, research = (len(cues.findall(text)) for cues in _cues())
    has_terms = terms >= 2 and _FAULTS_A_TERM * (contract + terms) >= faults
    prescribes = not has_fields and (has_terms or _lists_terms(text))
    has_cues = has_fields or (faults >= min(len(text) / _CHARS_A_CUE, _ENOUGH_CUES) and research < _ENOUGH_CUES)
    if faults > contract and has_cues and not prescribes:
        return Genre.RECORD
    if contract >= max(faults, 2):
        return Genre.CONTRACT
    return Genre.SPECIFICATION if prescribes or contract + terms >= max(faults, 2) else Genre.PROSE


def _lists_terms(text: str) -> bool:
    """Numbered lines, few of which name a fault."""
    lines = text.split("\n")
    about_faults = sum(bool(_cues()[0].search(line)) for line in lines)
    return sum(bool(_NUMBERED_LINE.match(line)) for line in lines) >= _LIST and 2 * about_faults < len(lines)


@cache
def problem_words() -> list[str]:
    return [word for kind in lexicon("summaries")["problems"].values() for word in kind]


@cache
def _cues() -> list[re.Pattern[str]]:
    words = lexicon("summaries")["genre"]
    return [
        re.compile(any_of(each))
        for each in (problem_words() + words["faults"], words["contract"], words["terms"], words["research"])
    ]
