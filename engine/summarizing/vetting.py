"""The record model's say on a record's clauses: where each begins, whether it would mislead, and what it states."""

from functools import cache

import numpy as np

from engine.resources import lexicon
from engine.summarizing.faithfulness import Joints, meaning_words
from engine.summarizing.fragments import is_broken
from engine.summarizing.lead_ins import Field
from engine.summarizing.passage import Passage
from engine.summarizing.record_model import Role, Scores
from engine.summarizing.units import Unit, start_later

_MARKED, _SOUND = 0.5, 0.9  # of a statement that is believed
_MISLEADING = 0.5  # A quotation less likely to be sound is a flawed one.
_REACH = 2  # clauses that a quotation may add at each end to become sound
_LIKELY = 0.25  # of the best clause's chance
_SURE, _UNLIKELY = 0.8, 0.3  # of a role
_CAUSE_CHANCE = 0.3  # at least
_LONGEST_STATEMENT = 3  # clauses


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(lexicon("summaries")["statements"][name])


def vet(units: list[Unit], passage: Passage, joints: Joints, scores: Scores) -> None:
    """The units are the passage's clauses, already weighed."""
    quotable = [unit for unit in units if unit.chance]
    for unit in quotable:
        _fit_to_statement(unit, units, passage, joints, scores)
    runs = {unit: _mended(_run_around(unit, units), units, scores) for unit in quotable}
    for unit, run in runs.items():
        needed = unit.with_needs()
        unit.needs = unit.needs + [each for each in run if each not in needed]
    soundness = {unit: _soundness(run, scores) for unit, run in runs.items()}
    shares = {unit: scores.shares(run[0].first, run[-1].stop) for unit, run in runs.items()}
    _relabel(shares, passage)
    _flaw_the_unsound(soundness)
    believed = [unit for unit in quotable if soundness[unit] > _SOUND and not unit.is_flawed]
    _fill_roles(units, {role: [unit for unit in believed if shares[unit][role] > _SURE] for role in Role})


def _fit_to_statement(unit: Unit, units: list[Unit], passage: Passage, joints: Joints, scores: Scores) -> None:
    """If a statement begins in this clause, the unit loses the words before it and needs the clauses that end it."""
    inner = [
        first
        for first in range(unit.first + 1, unit.stop)
        if passage.spellings[first - 1] in _words("after") and joints.first_needed(first) == first
    ]
    ends = [each for each in units[unit.number : unit.number + _LONGEST_STATEMENT] if each.sentence == unit.sentence]
    sound = [
        (scores.marked_as(first, end.stop), first, end.number)
        for first in (unit.first, *inner)
        for end in ends
        if scores.sound(first, end.stop) > _SOUND
    ]
    marked, first, last = max(sound, default=(0, unit.first, unit.number))
    has_a_label = first > unit.first and scores.sound(unit.first, units[last].stop) < _MISLEADING  # 返工事由：
    if (marked > _MARKED or has_a_label) and not is_broken(passage.quote(first, unit.stop)):
        start_later(unit, passage, first)
        unit.needs = unit.needs + units[unit.number + 1 : last + 1]


def _run_around(unit: Unit, units: list[Unit]) -> list[Unit]:
    """The unit, and the clauses next to it that would be quoted with it."""
    needed, first, stop = unit.with_needs(), unit.number, unit.number + 1
    while first and units[first - 1] in needed:
        first -= 1
    while stop < len(units) and units[stop] in needed:
        stop += 1
    return units[first:stop]


def _mended(run: list[Unit], units: list[Unit], scores: Scores) -> list[Unit]:
    """A run that would mislead takes in the fewest clauses of its sentence that make it sound, if any do."""
    if _soundness(run, scores) >= _MISLEADING:
        return run
    first, stop = run[0].number, run[-1].number + 1
    wider = [
        units[max(0, first - before) : stop + after] for before in range(_REACH + 1) for after in range(_REACH + 1)
    ]
    whole = [
        each
        for each in wider
        if each[0].sentence == each[-1].sentence and all(unit.text and not unit.is_flawed for unit in each)
    ]
    return min((each for each in whole if _soundness(each, scores) > _MISLEADING), key=len, default=run)


def _soundness(run: list[Unit], scores: Scores) -> float:
    leans = run[0].text.startswith("的") or not _words("references").isdisjoint(run[0].weights)
    return 0 if leans else scores.sound(run[0].first, run[-1].stop)


def _relabel(shares: dict[Unit, np.ndarray], passage: Passage) -> None:
    """A field of causes also holds fault codes, and possible causes are listed under any field. A list goes as one."""
    causes = [unit for unit in shares if unit.part in (Field.CAUSE, Field.SUSPECTS) and shares[unit].any()]
    listed = [unit for unit in causes if passage.clauses[unit.number].is_item]
    of_the_list = sum((shares[unit] / len(listed) for unit in listed), np.zeros(len(Role)))
    for unit, own in shares.items():
        share = of_the_list if unit in listed else own
        if unit in causes and share[Role.CAUSE] + share[Role.SUSPECT] < _UNLIKELY:
            unit.part = Field.ANALYSIS
        elif unit not in causes and share[Role.SUSPECT] > _SURE and meaning_words("doubts").isdisjoint(unit.weights):
            unit.part = Field.SUSPECTS


def _flaw_the_unsound(soundness: dict[Unit, float]) -> None:
    """If every likely clause is doubtful, the soundest of them stays."""
    whole = [unit for unit in soundness if not unit.is_flawed]
    best = max((unit.chance for unit in whole), default=0)
    soundest = max((soundness[unit] for unit in whole if unit.chance >= _LIKELY * best), default=0)
    for unit, sound in soundness.items():
        if sound < min(_MISLEADING, soundest):
            unit.is_flawed, unit.is_repair, unit.comes_first = True, False, False


def _fill_roles(units: list[Unit], having: dict[Role, list[Unit]]) -> None:
    """A narrative has no field names, and may have no cue word, to tell its symptom, cause and repair."""
    symptoms, causes, remedies = having[Role.SYMPTOM], having[Role.CAUSE], having[Role.REMEDY]
    if symptoms and not any(unit.comes_first for unit in symptoms):
        symptoms[0].comes_first = symptoms[0].window == 0
    if causes and not any(unit.concludes and not unit.is_flawed for unit in units):
        causes[-1].concludes, causes[-1].chance = True, max(causes[-1].chance, _CAUSE_CHANCE)
    if remedies and remedies[0].sentence == remedies[-1].sentence and not any(unit.is_repair for unit in units):
        remedies[0].is_repair = True  # One remedy of several would read as what was done.
