"""Each clause as a summary would quote it: what it is worth, and which clauses come with it."""

import re
from dataclasses import dataclass, field

from engine.summarizing.dependence import (
    announces,
    binds,
    find_needs,
    is_broken,
    is_fragment,
    is_pleasantry,
    whole_sentences,
)
from engine.summarizing.faithfulness import Joints
from engine.summarizing.features import FAULT, IN_SUMMARY, IN_TITLE, PICKED
from engine.summarizing.findings import Worth, concludes, is_repair, parts_of, worth_of
from engine.summarizing.fluency import brackets_match, fluency_words, without_opener
from engine.summarizing.genre import is_about_faults
from engine.summarizing.lead_ins import Field
from engine.summarizing.model import Reading
from engine.summarizing.passage import Passage

_CORE_WORTH = 0.1
_STATES_FAULT = 0.4
_SHORT_SYMPTOM = 26  # characters of a sentence that is kept whole
_NO_NEWS = 0.03  # what is left of the chance of an all-clear or a step of the search
_FRAGMENT = 0.08  # the same, for a clause that is broken or had to be cut; twice over for a heading
_PARTIAL = 0.4  # the same, for an item of a list, or a rule that its sentence goes on from
_SPACES = re.compile(r"\s{2,}")


@dataclass(eq=False)
class Unit:
    window: int
    number: int  # among its window's clauses
    first: int
    stop: int
    text: str
    chance: float
    weights: dict[str, float]  # what each of its words is worth
    continues: str  # its whole text if it goes on with a sentence, to be used after the clause before it
    closing: str  # the mark that follows it in the source; empty for a space
    part: Field = Field.NONE
    states_fault: bool = False
    is_symptom: bool = False  # the one that a record's summary opens with
    is_repair: bool = False
    concludes: bool = False
    is_outdated: bool = False  # a suspicion that a later conclusion replaces, and that no label marks as one
    needs: list["Unit"] = field(default_factory=list)  # the clauses that come with it
    least_needs: list["Unit"] = field(default_factory=list)  # those of them without which it would mislead

    def with_needs(self) -> set["Unit"]:
        found, waiting = {self}, [self]
        while waiting:
            fresh = set(waiting.pop().needs) - found
            found |= fresh
            waiting += fresh
        return found


def find_units(window: int, reading: Reading, joints: Joints, core: dict[str, float], most_chars: int) -> list[Unit]:
    passage = reading.passage
    salience = reading.chances[:, [IN_SUMMARY, IN_TITLE]] @ [0.8, 0.2]
    salience += [_CORE_WORTH * core.get(word, 0) for word in passage.spellings]
    units: list[Unit] = []
    for number, clause in enumerate(passage.clauses):
        first = joints.first_needed(without_opener(passage, clause))
        stop = _stop_within(passage, joints, first, clause.stop, most_chars - 1)
        text, whole = (
            _SPACES.sub(" ", passage.quote(at, stop)) if first < stop else "" for at in (first, clause.first)
        )
        weights = {passage.spellings[index]: float(salience[index]) for index in range(first, stop)}
        chance = float(reading.chances[clause.first, PICKED]) if text and not is_pleasantry(passage, clause) else 0
        following = passage.spellings[clause.stop] if clause.stop < len(passage.words) else ""
        goes_on = number > 0 and passage.clauses[number - 1].sentence == clause.sentence
        closing = "" if following.isalnum() else following
        units.append(Unit(window, number, first, stop, text, chance, weights, whole * goes_on, closing))
    if is_about_faults(passage.text):
        _weigh_record(units, reading)
    else:
        _weigh_prose(units, passage, most_chars)
    _doubt_fragments(units, passage)
    return units


def _doubt_fragments(units: list[Unit], passage: Passage) -> None:
    clauses = dict(zip(units, passage.clauses, strict=True))
    broken = {unit for unit, clause in clauses.items() if unit.stop < clause.stop or is_broken(passage, clause)}
    announcing = {unit for unit, clause in clauses.items() if announces(passage, clause, unit.states_fault)}
    for unit in units:
        group = unit.with_needs()
        is_name = not unit.states_fault and is_fragment(passage, unit.number) and len(group) == 1
        if is_name or max(group, key=lambda each: each.number) in announcing:
            unit.chance *= _FRAGMENT**2
        elif group & broken:
            unit.chance *= _FRAGMENT
        elif group & announcing and not unit.states_fault:
            unit.chance *= _PARTIAL


def _weigh_record(units: list[Unit], reading: Reading) -> None:
    """A clause that states a fault is quoted with as little else as keeps it true."""
    passage = reading.passage
    worths = worth_of(passage)
    for unit, clause, worth, part in zip(units, passage.clauses, worths, parts_of(passage, worths), strict=True):
        is_marked = reading.chances[clause.first : clause.stop, FAULT].max() > _STATES_FAULT
        unit.part, unit.is_repair, unit.concludes = part, is_repair(passage, clause), concludes(passage, clause)
        unit.is_outdated = worth is Worth.OUTDATED and part is not Field.SUSPECTS
        unit.states_fault = worth is not Worth.NOTHING and bool(is_marked or unit.concludes)
    least = find_needs(passage, [unit.states_fault for unit in units])
    for unit, needs, sentence in zip(units, least, whole_sentences(passage), strict=True):
        unit.least_needs = [units[number] for number in needs]
        if unit.part is Field.SYMPTOM and _size(units, sentence) <= _SHORT_SYMPTOM:
            needs = needs | sentence
        elif (
            unit.part is Field.REMEDY and unit.states_fault and not needs
        ):  # It is the case that an instruction is for.
            needs = sentence & {unit.number + 1}
        unit.needs = [units[number] for number in needs]
        rests_on = [worths[each.number] for each in unit.least_needs if each.number < unit.number]
        if Worth.NOTHING in (worths[unit.number], *rests_on) and not unit.concludes:
            unit.chance *= _NO_NEWS
    if symptoms := [unit for unit in units if unit.part is Field.SYMPTOM and unit.chance and unit.window == 0]:
        stated = (unit for unit in symptoms if unit.states_fault)
        next(stated, max(symptoms, key=lambda unit: unit.chance)).is_symptom = True


def _weigh_prose(units: list[Unit], passage: Passage, most_chars: int) -> None:
    """Prose is quoted in whole sentences, or from the start of one that is too long."""
    least = find_needs(passage, [False] * len(units))
    for unit, needs, sentence in zip(units, least, whole_sentences(passage), strict=True):
        if _size(units, sentence) > most_chars:
            sentence = {number for number in sentence if number < unit.number}
            unit.chance *= _PARTIAL if binds(passage, passage.clauses[max({unit.number, *needs})]) else _FRAGMENT
        unit.least_needs, unit.needs = ([units[number] for number in each] for each in (needs, needs | sentence))


def _size(units: list[Unit], numbers: set[int]) -> int:
    return sum(len(units[number].text) + 1 for number in numbers)


def _stop_within(passage: Passage, joints: Joints, first: int, stop: int, most_chars: int) -> int:
    """Where to end a clause that is longer than the whole summary: at a mark or space if possible."""
    if len(passage.quote(first, stop)) <= most_chars:
        return stop
    words = passage.words
    stops = [
        index + 1
        for index in range(first, stop - 1)
        if words[index].end - words[first].start <= most_chars
        and joints.closes[index]
        and words[index].text not in fluency_words("never_last") | {"、", "：", ":"}
        and brackets_match(passage.quote(first, index + 1))
    ]
    pauses = [each for each in stops if words[each].tag == "x" or words[each].start > words[each - 1].end]
    return max([each for each in pauses if 2 * (each - first) > stops[-1] - first] or stops, default=first)
