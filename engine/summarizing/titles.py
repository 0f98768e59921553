"""Titles: the writer's beams and phrases of the source, checked and priced for ranking."""

import math
from itertools import islice

import numpy as np

from engine.summarizing.beam import Search, Written
from engine.summarizing.dependence import find_needs
from engine.summarizing.faithfulness import Joints, find_joints, meaning_words
from engine.summarizing.features import FAULT, START_TITLE
from engine.summarizing.findings import Worth, is_consequence, parts_of, without_lead, worth_of
from engine.summarizing.fluency import fluency_words, is_whole_phrase, repeats_itself, sets_the_scene, stands_alone
from engine.summarizing.fragments import binds, is_broken, mentions_a_list
from engine.summarizing.genre import is_about_faults, is_from_a_tender
from engine.summarizing.lead_ins import Field
from engine.summarizing.lists import ruled_items
from engine.summarizing.model import Reading, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.passage import Passage
from engine.summarizing.ranking import Candidate, Content, rank
from engine.summarizing.splices import doubt_of, with_pauses

BEAM = 10
CANDIDATES = 3
_PHRASES = 4
_SHORT_TEXT = 10  # characters; there is nothing to leave out
_PHRASE_DOUBT = 0.5
_SURE_FAULT, _SHORTEST = 0.5, 4
_EMPTY = 3  # the doubt of a title that is too short or broken, or leaves out its record's fault
_NOT_THE_SYMPTOM = 3  # A record that names its symptom is filed under that.
_RECORD_CAUTION = 4, 2.5  # of splices and late starts: either can change what is broken


def write_titles(model: SummaryModel, reading: Reading, options: Options) -> list[str]:
    joints = find_joints(reading.passage, for_title=True)
    candidates = find_candidates(model, reading, joints, options)
    return list(islice(rank(candidates, reading.passage, joints), CANDIDATES))


def find_candidates(model: SummaryModel, reading: Reading, joints: Joints, options: Options) -> list[Candidate]:
    passage, most_chars = reading.passage, options.title_chars
    content, is_record = Content(reading), is_about_faults(passage.text)
    stale, symptom_clauses = _record_clauses(passage) if is_record else (set(), set())
    usable = passage.is_content | np.isin(passage.spellings, ("，", ","))
    usable &= ~np.isin(passage.clause_of, [*stale, *ruled_items(passage, ("negations",))])
    outputs = []
    if options.rewriting and len(passage.text.strip()) > _SHORT_TEXT:
        beams = Search(model, reading, joints, usable, options).run(START_TITLE, BEAM, most_chars, content.pull())
        outputs = [with_pauses(each, passage) for each in beams if _reads_well(each, passage, is_record)]
    phrases = [each for each in _phrases(passage, joints, most_chars) if usable[each.copied].all()]
    if is_from_a_tender(passage.text):
        needs = find_needs(passage, [False] * len(passage.clauses))
        kept = [[each for each in group if _keeps_terms(each, passage, needs)] for group in (outputs, phrases)]
        outputs, phrases = kept if any(kept) else ([], phrases)
    phrases = sorted(phrases, key=lambda each: content.of(each.text(passage)), reverse=True)[:_PHRASES]
    faults = reading.chances[:, FAULT] * usable * is_record
    symptoms = np.isin(passage.clause_of, list(symptom_clauses)) & usable
    caution = _RECORD_CAUTION if is_record else (1, 0)

    def candidate(written: Written, doubt: float, cost: float) -> Candidate:
        text = written.text(passage)
        misses_the_fault = faults.max() > _SURE_FAULT and faults[written.copied].max() < _SURE_FAULT / 2
        is_empty = misses_the_fault or len(text) < _SHORTEST or is_broken(text) or mentions_a_list(text)
        doubt += doubt_of(written, passage, *caution) + _EMPTY * is_empty
        doubt += _NOT_THE_SYMPTOM * (symptoms.any() and not symptoms[written.copied].any())
        return Candidate(text, content.of(text), doubt, cost)

    candidates = [candidate(each, 0, sum(each.costs)) for each in outputs]
    candidates += [candidate(each, _PHRASE_DOUBT, math.inf) for each in phrases]
    return [each for each in candidates if len(each.text) <= most_chars]


def _record_clauses(passage: Passage) -> tuple[set[int], set[int]]:
    """Those that give no title (a consequence, an all-clear, an old suspicion), and those of the symptom."""
    worths = worth_of(passage)
    stale = {number for number, worth in enumerate(worths) if worth is not Worth.NEWS and Worth.NEWS in worths}
    stale |= {number for number, clause in enumerate(passage.clauses) if is_consequence(passage, clause)}
    return stale, {number for number, part in enumerate(parts_of(passage, worths)) if part is Field.SYMPTOM}


def _reads_well(written: Written, passage: Passage, is_record: bool) -> bool:
    text, copied = written.text(passage), written.copied
    if len(text) < 2 or not copied or {"；", "。"} & set(written.pieces):
        return False
    if repeats_itself(text) and text not in passage.text:
        return False
    if is_record and not meaning_words("questions").isdisjoint(written.words(passage)):
        return False
    return stands_alone(written.words(passage)) and is_whole_phrase(passage, copied)


def _keeps_terms(written: Written, passage: Passage, needs: list[set[int]]) -> bool:
    """A title from a tender is one stretch of it: a mere name, or the start of a sentence with its conditions."""
    first, last = written.copied[0], written.copied[-1]
    if written.pieces != tuple(range(first, last + 1)):
        return False
    clauses = set(passage.clause_of[first : last + 1].tolist())
    opening, closing = passage.clauses[min(clauses)], passage.clauses[max(clauses)]
    if first <= without_lead(passage, opening) and last + 1 == closing.stop:
        opens_sentence = not passage.goes_on(min(clauses))
        is_whole = binds(passage, closing) and fluency_words("coverbs").isdisjoint(written.words(passage))
        ends_well = is_whole or passage.mark_after(closing) not in ("，", ",")
        return opens_sentence and ends_well and all(needs[clause] <= clauses for clause in clauses)
    is_name = all(word.tag.startswith(("n", "vn", "eng", "uj", "b")) for word in passage.words[first : last + 1])
    goes_on = last + 1 < closing.stop and passage.words[last + 1].tag.startswith(("n", "vn"))
    has_a_half_before = first > opening.first and passage.words[first - 1].tag in ("n", "b", "a")
    return is_name and not (goes_on or has_a_half_before)


def _phrases(passage: Passage, joints: Joints, most_chars: int) -> list[Written]:
    """Whole clauses, alone or with the next one."""
    spans = []
    for number, clause in enumerate(passage.clauses):
        first = joints.first_needed(without_lead(passage, clause))
        for last in passage.clauses[number : number + 2]:
            if last.sentence == clause.sentence and not sets_the_scene(passage, last):
                spans.append((first, last.stop))
    return [
        Written(tuple(range(first, stop)), (0,) * (stop - first + 1))
        for first, stop in spans
        if len(passage.quote(first, stop)) <= most_chars and stands_alone(passage.spellings[first:stop])
    ]
