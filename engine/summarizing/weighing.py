"""What each clause is worth to a summary, and which clauses come with it, by the kind of text."""

import re

from engine.summarizing.dependence import breaks_off, find_needs, paragraph_so_far, whole_sentences
from engine.summarizing.features import FAULT
from engine.summarizing.findings import (
    Worth,
    concludes,
    find_repair,
    has_a_problem_word,
    names_a_problem,
    parts_of,
    worth_of,
)
from engine.summarizing.fragments import (
    announces,
    binds,
    is_broken,
    is_fragment,
    mentions_a_list,
    states_a_term,
)
from engine.summarizing.genre import Genre
from engine.summarizing.lead_ins import Field
from engine.summarizing.model import Reading
from engine.summarizing.passage import Passage
from engine.summarizing.units import ASIDE, Unit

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
_NOTE_OR_POINTER = re.compile("^(?:备?注|说明)[：:]|详见|见.{0,8}前附表")
_CITATION = re.compile("(?:根据|依据|按照|依照).*(?:规定|要求)")


def weigh(units: list[Unit], reading: Reading, most_chars: int) -> None:
    """The units are those of one window."""
    passage = reading.passage
    if passage.genre.is_about_a_fault:
        _weigh_record(units, reading)
    else:
        _weigh_prose(units, passage, most_chars)
    _doubt_fragments(units, passage)
    if passage.genre.is_tender:
        _start_at_paragraphs(units, passage, most_chars)
        _weigh_terms(units, passage)
    symptoms = [unit for unit in units if unit.part is Field.SYMPTOM and unit.window == 0]
    likeliest = sorted((unit for unit in symptoms if unit.chance > _SYMPTOM), key=lambda unit: -unit.chance)
    for unit in ([unit for unit in symptoms if unit.states_fault] or likeliest)[:1]:
        unit.comes_first = True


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
        unit.is_repair, unit.concludes = unit.number == repair, concludes(passage, clause)
        unit.part = Field.REMEDY if unit.is_repair and clause.field is Field.REMEDY else part
        unit.is_outdated = worth is Worth.OUTDATED and part is not Field.SUSPECTS
        is_named = worth is Worth.NEWS and names_a_problem(passage, clause)
        unit.states_fault = worth is not Worth.NOTHING and bool(is_marked or is_named or unit.concludes)
        if unit.text and is_named:
            unit.chance = max(unit.chance, _NAMED)
    least = find_needs(passage, [unit.states_fault for unit in units])
    has_news = any(unit.states_fault for unit in units)  # If not, the all-clears are what the record has to say.
    tells_the_fault = any(unit.states_fault and unit.part is not Field.REMEDY for unit in units)
    for unit, clause, needs, sentence in zip(units, passage.clauses, least, whole_sentences(passage), strict=True):
        is_listed_remedy = unit.part is Field.REMEDY and clause.is_item
        context = sentence if is_listed_remedy else _context(unit, units, sentence, has_needs=bool(needs))
        unit.least_needs, unit.needs = ([units[number] for number in each] for each in (needs, needs | context))
        if passage.has_fields and not (clause.field or unit.states_fault or len(unit.needs) > 1):
            unit.chance *= _HEADING  # the form's own
        if is_listed_remedy and tells_the_fault:  # One remedy of several would read as what was done.
            unit.chance *= _NO_NEWS
        is_an_aside = not unit.states_fault and unit.part is not Field.SYMPTOM
        rests_on = [worths[number] for number in needs if number < unit.number or is_an_aside]
        if has_news and Worth.NOTHING in (worths[unit.number], *rests_on) and not unit.concludes:
            unit.chance *= _NO_NEWS


def _context(unit: Unit, units: list[Unit], sentence: set[int], *, has_needs: bool) -> set[int]:
    """The clauses of its sentence that a record's clause is better with, though it is true without them."""
    if unit.part is Field.SYMPTOM:
        rest = {number for number in sentence if number > unit.number and not is_broken(units[number].text)}
        rest = set() if has_a_problem_word(unit.text) else rest  # Its fault may be still to come.
        return next((each for each in (sentence, rest) if _size(units, each) <= _SHORT_SYMPTOM), set())
    if unit.part is Field.REMEDY and unit.states_fault and not has_needs:
        return sentence & {unit.number + 1}  # The fault is the case that an instruction is for.
    return set()


def _weigh_prose(units: list[Unit], passage: Passage, most_chars: int) -> None:
    """Prose is quoted in whole sentences. One that is too long loses its asides, and then its end."""
    least, sentences = find_needs(passage, [False] * len(units)), whole_sentences(passage)
    in_contract = passage.genre is Genre.CONTRACT
    for unit in [unit for unit in units if _size(units, sentences[unit.number]) > most_chars]:
        unit.text, unit.continues = ASIDE.sub("", unit.text) or unit.text, ASIDE.sub("", unit.continues)
    for unit, needs, sentence in zip(units, least, sentences, strict=True):
        if _size(units, sentence) > most_chars:
            sentence = {number for number in sentence if number < unit.number and not _cites(units[number], sentence)}
            unit.is_flawed = not binds(passage, passage.clauses[max({unit.number, *needs})])
            unit.chance *= _FRAGMENT if unit.is_flawed else _PARTIAL
        if in_contract and not any(states_a_term(units[number].text) for number in {unit.number, *sentence}):
            unit.is_flawed = True
        unit.least_needs, unit.needs = ([units[number] for number in each] for each in (needs, needs | sentence))


def _cites(unit: Unit, sentence: set[int]) -> bool:
    """A sentence that is too long does without its 根据…规定."""
    return unit.number > min(sentence) and bool(_CITATION.fullmatch(unit.text))


def _start_at_paragraphs(units: list[Unit], passage: Passage, most_chars: int) -> None:
    """Each sentence of a tender brings those before it in its paragraph, unless nothing sound would then fit."""
    earlier = paragraph_so_far(passage)
    groups = [earlier[unit.number] | {each.number for each in unit.with_needs()} for unit in units]
    if any(not unit.is_flawed and _size(units, groups[unit.number]) <= most_chars for unit in units):
        broken = {unit.number for unit in units if is_broken(unit.text)}
        for unit in units:
            unit.needs += [units[number] for number in earlier[unit.number]]
            unit.is_flawed |= bool(broken & earlier[unit.number])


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
