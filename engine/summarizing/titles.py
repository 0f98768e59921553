"""Titles: the writer's beams and phrases of the source, checked and priced for ranking."""

import math
from itertools import islice

import numpy as np

from engine.summarizing.beam import Search, Written
from engine.summarizing.faithfulness import Joints, find_joints, meaning_words
from engine.summarizing.features import START_TITLE
from engine.summarizing.findings import without_lead
from engine.summarizing.fluency import (
    fluency_words,
    is_noun_phrase,
    is_whole_phrase,
    repeats_itself,
    sets_the_scene,
    stands_alone,
)
from engine.summarizing.fragments import is_broken, mentions_a_list
from engine.summarizing.headings import usual_heading
from engine.summarizing.lists import ruled_items
from engine.summarizing.model import Reading, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.passage import Passage
from engine.summarizing.ranking import Candidate, Content, rank
from engine.summarizing.record_titles import HANDLING, hangs, is_one_finding, names_a_case, stale_clauses
from engine.summarizing.splices import doubt_of, with_pauses
from engine.summarizing.tender_titles import is_a_detail, keep_sound

BEAM = 10
CANDIDATES = 3
_SURE = 1.0  # A title of less cost goes before the usual heading, so that fine-tuning can teach another.
_PHRASES = 4
_SHORT_TEXT = 10  # characters; there is nothing to leave out
_PHRASE_DOUBT = 0.5
_SHORTEST = 4
_EMPTY = 3  # the doubt of a title that is too short or broken
_DETAIL = 2  # and of one that is a detail of a tender's section
_RECORD_SPLICES = 4  # times their usual price: a splice can change what is broken
_UNLIKELY = 8  # The writer learnt which part of a record is its title, so its cost counts as doubt, up to this.


def write_titles(model: SummaryModel, reading: Reading, options: Options) -> list[str]:
    joints = find_joints(reading.passage, for_title=True)
    candidates = find_candidates(model, reading, joints, options)
    titles = list(islice(rank(candidates, reading.passage, joints), CANDIDATES))
    heading = usual_heading(reading.passage.text) if reading.passage.genre.is_tender else ""
    if 0 < len(heading) <= options.title_chars:
        is_sure = any(each.cost < _SURE and each.text in titles[:1] for each in candidates)
        titles.insert(is_sure, heading)
    return list(dict.fromkeys(titles))[:CANDIDATES]


def find_candidates(model: SummaryModel, reading: Reading, joints: Joints, options: Options) -> list[Candidate]:
    passage, most_chars = reading.passage, options.title_chars
    content, is_record = Content(reading), passage.genre.is_about_a_fault
    usable = passage.is_content | np.isin(passage.spellings, ("，", ","))
    unfit = [number for number, clause in enumerate(passage.clauses) if clause.is_fused]
    unfit += [*ruled_items(passage, ("negations",)), *(stale_clauses(passage) if is_record else ())]
    usable &= ~np.isin(passage.clause_of, unfit)
    outputs = []
    if options.rewriting and len(passage.text.strip()) > _SHORT_TEXT:
        pull = None if is_record else content.pull()
        beams = Search(model, reading, joints, usable, options).run(START_TITLE, BEAM, most_chars, pull)
        outputs = [with_pauses(each, passage) for each in beams if _reads_well(each, passage)]
    phrases = [each for each in _phrases(passage, joints, most_chars) if usable[each.copied].all()]
    if passage.genre.is_tender:
        outputs, phrases = keep_sound(outputs, phrases, passage)
    elif is_record:
        outputs = [each for each in outputs if is_one_finding(each, passage) and not hangs(each, passage)]
        phrases = [each for each in phrases if not hangs(each, passage)]
    phrases = sorted(phrases, key=lambda each: content.of(each.text(passage)), reverse=True)[:_PHRASES]

    def candidate(written: Written, doubt: float, cost: float) -> Candidate:
        text = written.text(passage) + HANDLING * (is_record and names_a_case(written, passage))
        doubt += doubt_of(written, passage, _RECORD_SPLICES if is_record else 1)
        doubt += _EMPTY * (len(text) < _SHORTEST or is_broken(text) or mentions_a_list(text))
        doubt += _DETAIL * (passage.genre.is_tender and is_a_detail(written, passage))
        doubt += min(cost, _UNLIKELY) * is_record
        return Candidate(text, content.of(text), doubt, cost, is_noun_phrase(written.tagged(passage)))

    candidates = [candidate(each, 0, sum(each.costs)) for each in outputs]
    candidates += [candidate(each, _PHRASE_DOUBT, math.inf) for each in phrases]
    links = tuple(fluency_words("links"))
    return [each for each in candidates if len(each.text) <= most_chars and not each.text.startswith(links)]


def _reads_well(written: Written, passage: Passage) -> bool:
    text, copied = written.text(passage), written.copied
    if len(text) < 2 or not copied or {"；", "。"} & set(written.pieces):
        return False
    if repeats_itself(text) and text not in passage.text:
        return False
    return stands_alone(written.words(passage)) and is_whole_phrase(passage, copied)


def _phrases(passage: Passage, joints: Joints, most_chars: int) -> list[Written]:
    """Whole clauses, alone or with the next one."""
    spans = []
    for number, clause in enumerate(passage.clauses):
        first = without_lead(passage, clause)
        first += first + 1 < clause.stop and passage.spellings[first] in meaning_words("conditions")
        first = joints.first_needed(first)  # It steps back to the condition, unless the title may name a case.
        for last in passage.clauses[number : number + 2]:
            if last.sentence == clause.sentence and not sets_the_scene(passage, last):
                spans.append((first, last.stop))
    return [
        Written(tuple(range(first, stop)), (0,) * (stop - first + 1))
        for first, stop in spans
        if len(passage.quote(first, stop)) <= most_chars and stands_alone(passage.spellings[first:stop])
    ]
