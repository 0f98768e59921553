"""Titles: the writer's beams and phrases of the source, checked, then ranked together."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from engine.summarizing.beam import Pull, Search, Written
from engine.summarizing.dependence import find_needs
from engine.summarizing.faithfulness import Joints, find_joints, is_faithful, meaning_words
from engine.summarizing.features import IN_TITLE, START_TITLE
from engine.summarizing.findings import Worth, without_lead, worth_of
from engine.summarizing.fluency import is_whole_phrase, repeats_itself, sets_the_scene, stands_alone
from engine.summarizing.genre import is_about_faults, is_contract
from engine.summarizing.lists import ruled_items
from engine.summarizing.model import Reading, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.passage import Passage
from engine.summarizing.splices import doubt_of, with_pauses
from engine.text import fold

BEAM = 10
CANDIDATES = 3
_PHRASES = 4
_SHORT_TEXT = 10  # characters; there is nothing to leave out
_COPIED_SHARE = 0.85  # of a reference title's characters, on average
_FREE_CHANCE = 0.35  # that a reference has a character that the source lacks, if the writer proposes it
_PULL, _GOING_ON = 1.5, 0.5
_TEMPERATURE = 2.5
_AGREEMENT = 0.2
_DOUBT = 0.02
_PHRASE_DOUBT = 0.5
_CAUTION = 3  # A spliced title of a fault record can change what is broken, and the writer is just as sure there.
_TOO_ALIKE = 0.9


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    content: float  # the overlap with a good title that the reader expects
    doubt: float
    cost: float  # minus its log probability; infinite for a phrase that the writer did not propose


def write_titles(model: SummaryModel, reading: Reading, options: Options) -> list[str]:
    joints = find_joints(reading.passage, for_title=True)
    candidates = find_candidates(model, reading, joints, options)
    return list(islice(rank(candidates, reading.passage, joints), CANDIDATES))


def find_candidates(model: SummaryModel, reading: Reading, joints: Joints, options: Options) -> list[Candidate]:
    passage, most_chars = reading.passage, options.title_chars
    content, is_record = _Content(reading), is_about_faults(passage.text)
    usable = _usable_words(passage, is_record)
    outputs = []
    if options.rewriting and len(passage.text.strip()) > _SHORT_TEXT:
        beams = Search(model, reading, joints, usable, options).run(START_TITLE, BEAM, most_chars, content.pull())
        outputs = [with_pauses(each, passage) for each in beams if _reads_well(each, passage, is_record)]
    phrases = [each for each in _phrases(passage, joints, most_chars) if usable[each.copied].all()]
    if is_contract(passage.text):
        needs = find_needs(passage, [False] * len(passage.clauses))
        kept = [[each for each in group if _keeps_terms(each, passage, needs)] for group in (outputs, phrases)]
        outputs, phrases = kept if any(kept) else (outputs, phrases)
    phrases = sorted(phrases, key=lambda each: content.of(each.text(passage)), reverse=True)[:_PHRASES]
    caution = _CAUTION if is_record else 1
    scored = [(each, 0.0, sum(each.costs)) for each in outputs] + [(each, _PHRASE_DOUBT, math.inf) for each in phrases]
    return [
        Candidate(text, content.of(text), doubt + doubt_of(each, passage, caution), cost)
        for each, doubt, cost in scored
        if len(text := each.text(passage)) <= most_chars
    ]


def rank(candidates: list[Candidate], passage: Passage, joints: Joints) -> Iterator[str]:
    """The faithful ones that differ, best first. Agreeing with the likely beams counts: minimum Bayes risk."""
    if not candidates:
        return
    bags = [Counter(fold(candidate.text)) for candidate in candidates]
    alphabet = sorted(set().union(*bags))
    counts = np.array([[bag[character] for character in alphabet] for bag in bags])
    sizes = counts.sum(1)
    overlap = 2 * np.minimum(counts[:, None], counts).sum(2) / np.maximum(sizes[:, None] + sizes, 1)
    content, doubt, cost = np.array([(each.content, each.doubt, each.cost) for each in candidates]).T
    belief = np.exp(-cost / _TEMPERATURE)
    agreement = overlap @ belief / max(belief.sum(), 1e-30)
    chosen: list[int] = []
    for index in np.argsort(_DOUBT * doubt - _AGREEMENT * agreement - (1 - _AGREEMENT) * content, kind="stable"):
        text = candidates[index].text
        differs = all(overlap[index, other] < _TOO_ALIKE and text != candidates[other].text for other in chosen)
        if differs and is_faithful(text, passage, joints):
            chosen.append(index)
            yield text


class _Content:
    """The F1 that a title can expect, given each character's chance of being in the reference."""

    def __init__(self, reading: Reading) -> None:
        self._words = [fold(word) for word in reading.passage.spellings]
        self._chances: dict[str, float] = {}
        for word, chance in zip(self._words, reading.chances[:, IN_TITLE].tolist(), strict=True):
            for character in word:
                self._chances[character] = max(chance, self._chances.get(character, 0))
        self._expected = sum(self._chances.values()) / _COPIED_SHARE

    def of(self, title: str) -> float:
        folded = fold(title)
        hits = sum(self._chances.get(character, _FREE_CHANCE) for character in set(folded))
        return 2 * hits / max(len(folded) + self._expected, 1)

    def pull(self) -> Pull:
        """A character raises F1 if its chance is over half of it."""
        best = np.sort([*self._chances.values(), 0])[::-1]
        reach = (2 * best.cumsum() / (np.arange(len(best)) + 1 + self._expected)).max()
        gains = [sum(self._chances[character] - reach / 2 for character in word) for word in self._words]
        return Pull(_PULL * np.array(gains), _GOING_ON)


def _usable_words(passage: Passage, is_record: bool) -> np.ndarray:
    """No title comes from a forbidden list, nor, in a record that has news, from an all-clear or an old suspicion."""
    barred = set(ruled_items(passage, ("negations",)))
    if is_record:
        worths = worth_of(passage)
        stale = {number for number, worth in enumerate(worths) if worth is not Worth.NEWS}
        barred |= stale if len(stale) < len(worths) else set()
    return (passage.is_content | np.isin(passage.spellings, ("，", ","))) & ~np.isin(passage.clause_of, list(barred))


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
    """A title from a contract is one stretch of it: a mere name, or whole clauses with its conditions."""
    first, last = written.copied[0], written.copied[-1]
    if written.pieces != tuple(range(first, last + 1)):
        return False
    clauses = set(passage.clause_of[first : last + 1].tolist())
    opening, closing = passage.clauses[min(clauses)], passage.clauses[max(clauses)]
    if first <= without_lead(passage, opening) and last + 1 == closing.stop:
        return all(needs[clause] <= clauses for clause in clauses)
    is_name = all(word.tag.startswith(("n", "vn", "eng", "uj", "b")) for word in passage.words[first : last + 1])
    return is_name and (last + 1 == closing.stop or not passage.words[last + 1].tag.startswith(("n", "vn")))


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
