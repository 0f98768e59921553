"""Each clause as a summary would quote it: what it is worth, and which clauses come with it."""

import re
from dataclasses import dataclass, field

from engine.summarizing.dependence import find_needs, is_pleasantry, whole_sentences
from engine.summarizing.faithfulness import Joints
from engine.summarizing.features import FAULT, IN_SUMMARY, IN_TITLE, PICKED
from engine.summarizing.findings import Worth, concludes, find_repair, names_a_problem, parts_of, worth_of
from engine.summarizing.fluency import brackets_match, fluency_words, without_opener
from engine.summarizing.fragments import (
    announces,
    binds,
    breaks_off,
    is_broken,
    is_fragment,
    mentions_a_list,
    states_a_term,
)
from engine.summarizing.genre import Genre
from engine.summarizing.lead_ins import Field
from engine.summarizing.model import Reading
from engine.summarizing.passage import Passage

_CORE_WORTH = 0.1
_NAMED = 0.3  # the least chance of a clause with a listed problem
_STATES_FAULT = 0.4
_SHORT_SYMPTOM = 26  # characters of a sentence that is kept whole
_SYMPTOM = 0.01  # the least chance of one in which the reader marks no fault
# What is left of a clause's chance if it is:
_PARTIAL = 0.4  # an item of a list, or a rule that its sentence goes on from
_NOTE = 0.1  # in a tender's note, or in a sentence that sends the reader elsewhere
_FRAGMENT = 0.08  # cut short
_NO_NEWS = 0.03  # an all-clear or a step of the search
_HEADING = 1e-4
# Brackets that limit or deny nothing, after a word that no figure could join.
_ASIDE = re.compile(r"(?<=[\u4e00-\u9fff》”])[（(][^（()）不未无非除仅限如若须或]{6,}[)）]")
_NOTE_OR_POINTER = re.compile("^(?:备?注|说明)[：:]|详见|见.{0,8}前附表")
_SPACES = re.compile(r"\s{2,}")


@dataclass(eq=False)
class Unit:
    window: int
    number: int  # among its window's clauses
    sentence: int
    first: int
    stop: int
    text: str
    chance: float
    weights: dict[str, float]  # what each of its words is worth
    continues: str  # its whole text if it goes on with a sentence, to be used after the clause before it
    closing: str  # the mark that follows it in the source; empty for a space
    part: Field = Field.NONE
    states_fault: bool = False
    comes_first: bool = False  # picked before any other: a record's symptom, or a tender's starred or opening sentence
    is_repair: bool = False
    is_flawed: bool = False  # It would read as a fragment, so it is quoted only if nothing else can be.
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
            _quote(passage, at, stop, most_chars - 1) if first < stop else "" for at in (first, clause.first)
        )
        weights = {passage.spellings[index]: float(salience[index]) for index in range(first, stop)}
        chance = float(reading.chances[clause.first, PICKED]) if text and not is_pleasantry(passage, clause) else 0
        following = passage.mark_after(clause)
        goes_on = passage.goes_on(number) or passage.spellings[clause.first] in fluency_words("contrasts")
        closing = "" if following.isalnum() else following
        units.append(
            Unit(window, number, clause.sentence, first, stop, text, chance, weights, whole * goes_on, closing)
        )
    if passage.genre is Genre.RECORD:
        _weigh_record(units, reading)
    else:
        _weigh_prose(units, passage, most_chars)
    _doubt_fragments(units, passage)
    if passage.genre.is_tender:
        _weigh_terms(units, passage)
    symptoms = [unit for unit in units if unit.part is Field.SYMPTOM and window == 0]
    likeliest = sorted((unit for unit in symptoms if unit.chance > _SYMPTOM), key=lambda unit: -unit.chance)
    for unit in ([unit for unit in symptoms if unit.states_fault] or likeliest)[:1]:
        unit.comes_first = True
    return units


def _doubt_fragments(units: list[Unit], passage: Passage) -> None:
    clauses = dict(zip(units, passage.clauses, strict=True))
    broken = {
        unit
        for unit, clause in clauses.items()
        if clause.is_fused or is_broken(passage.quote(clause.first, clause.stop))
    }
    broken |= {unit for unit in units if not unit.part and breaks_off(passage, unit.number)}
    listing = {unit for unit in units if mentions_a_list(unit.text)}
    cut = {unit for unit, clause in clauses.items() if unit.stop < clause.stop}
    announcing = {unit for unit, clause in clauses.items() if announces(passage, clause, unit.states_fault)}
    for unit in units:
        group = unit.with_needs()
        is_name = not unit.states_fault and is_fragment(passage, unit.number) and len(group) == 1
        if unit in announcing:
            unit.is_repair = unit.states_fault = False
        ends_open = max(group, key=lambda each: each.number) in announcing
        lacks_its_list = bool(group & listing) and not group & announcing
        unit.is_flawed |= is_name or ends_open or lacks_its_list or bool(group & (broken | cut))
        if is_name or ends_open:
            unit.chance *= _HEADING
        elif group & cut:
            unit.chance *= _FRAGMENT
        elif group & announcing and not unit.states_fault:
            unit.chance *= _PARTIAL


def _weigh_record(units: list[Unit], reading: Reading) -> None:
    """A clause that states a fault is quoted with as little else as keeps it true."""
    passage = reading.passage
    worths, repair = worth_of(passage), find_repair(passage)
    for unit, clause, worth, part in zip(units, passage.clauses, worths, parts_of(passage, worths), strict=True):
        is_marked = reading.chances[clause.first : clause.stop, FAULT].max() > _STATES_FAULT
        unit.part, unit.is_repair, unit.concludes = part, unit.number == repair, concludes(passage, clause)
        unit.is_outdated = worth is Worth.OUTDATED and part is not Field.SUSPECTS
        is_named = worth is Worth.NEWS and names_a_problem(passage, clause)
        unit.states_fault = worth is not Worth.NOTHING and bool(is_marked or is_named or unit.concludes)
        if unit.text and is_named:
            unit.chance = max(unit.chance, _NAMED)
    least = find_needs(passage, [unit.states_fault for unit in units])
    has_news = any(unit.states_fault for unit in units)  # If not, the all-clears are what the record has to say.
    tells_the_fault = any(unit.states_fault and unit.part is not Field.REMEDY for unit in units)
    for unit, needs, sentence in zip(units, least, whole_sentences(passage), strict=True):
        unit.least_needs = [units[number] for number in needs]
        is_listed_remedy = unit.part is Field.REMEDY and passage.clauses[unit.number].is_item
        if is_listed_remedy or (unit.part is Field.SYMPTOM and _size(units, sentence) <= _SHORT_SYMPTOM):
            needs = needs | sentence
        elif unit.part is Field.REMEDY and unit.states_fault and not needs:
            needs = sentence & {unit.number + 1}  # The fault is the case that an instruction is for.
        unit.needs = [units[number] for number in needs]
        is_an_aside = not unit.states_fault and unit.part is not Field.SYMPTOM
        rests_on = [worths[each.number] for each in unit.least_needs if each.number < unit.number or is_an_aside]
        if passage.has_fields and not (passage.clauses[unit.number].field or unit.states_fault or len(needs) > 1):
            unit.chance *= _HEADING  # The form's own heading.
        if is_listed_remedy and tells_the_fault:  # One remedy of several would read as what was done.
            unit.chance *= _NO_NEWS
        if has_news and Worth.NOTHING in (worths[unit.number], *rests_on) and not unit.concludes:
            unit.chance *= _NO_NEWS


def _weigh_prose(units: list[Unit], passage: Passage, most_chars: int) -> None:
    """Prose is quoted in whole sentences. One that is too long loses its asides, and then its end."""
    least, sentences = find_needs(passage, [False] * len(units)), whole_sentences(passage)
    in_contract = passage.genre is Genre.CONTRACT
    for unit in [unit for unit in units if _size(units, sentences[unit.number]) > most_chars]:
        unit.text, unit.continues = _ASIDE.sub("", unit.text) or unit.text, _ASIDE.sub("", unit.continues)
    for unit, needs, sentence in zip(units, least, sentences, strict=True):
        if _size(units, sentence) > most_chars:
            sentence = {number for number in sentence if number < unit.number}
            unit.is_flawed = not binds(passage, passage.clauses[max({unit.number, *needs})])
            unit.chance *= _FRAGMENT if unit.is_flawed else _PARTIAL
        if in_contract and not any(states_a_term(units[number].text) for number in {unit.number, *sentence}):
            unit.is_flawed = True
        unit.least_needs, unit.needs = ([units[number] for number in each] for each in (needs, needs | sentence))


def _weigh_terms(units: list[Unit], passage: Passage) -> None:
    """The reader knows little of what matters in a tender, so a sentence's marker and place count before it."""
    notes = {unit.sentence for unit in units if _NOTE_OR_POINTER.search(unit.text)}
    for unit in units:
        unit.chance *= _NOTE if unit.sentence in notes else 1
    sound = [unit for unit in units if unit.chance and not unit.is_flawed and unit.sentence not in notes]
    for unit in ([unit for unit in sound if _is_starred(passage, unit.number)] or sound)[:1]:
        unit.comes_first = unit.window == 0


def _is_starred(passage: Passage, number: int) -> bool:
    gap_start = passage.clauses[number - 1].stop if number else 0
    return "★" in passage.spellings[gap_start : passage.clauses[number].first + 1]


def _size(units: list[Unit], numbers: set[int]) -> int:
    return sum(len(units[number].text) + 1 for number in numbers)


def _quote(passage: Passage, first: int, stop: int, most_chars: int) -> str:
    text = _SPACES.sub(" ", passage.quote(first, stop))
    return text if len(text) <= most_chars else _ASIDE.sub("", text)


def _stop_within(passage: Passage, joints: Joints, first: int, stop: int, most_chars: int) -> int:
    """Where to end a clause that is longer than the whole summary: at a mark or space if possible."""
    if len(_quote(passage, first, stop, most_chars)) <= most_chars:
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
