"""Titles: the writer's beams and phrases of the source, checked, then ranked together."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.summarizing.beam import Search, Written
from engine.summarizing.dependence import find_needs, ruled_items
from engine.summarizing.faithfulness import Joints, find_joints, is_faithful, meaning_words
from engine.summarizing.features import IN_TITLE, START_TITLE
from engine.summarizing.fluency import is_whole_phrase, repeats_itself, sets_the_scene, stands_alone, without_opener
from engine.summarizing.genre import is_about_faults, is_contract
from engine.summarizing.model import Reading, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.passage import Passage
from engine.text import fold

BEAM = 8
CANDIDATES = 3
_PHRASES = 4
_COPIED_SHARE = 0.85  # of a reference title's characters, on average
_TEMPERATURE = 2.5
_AGREEMENT = 0.6
_DOUBT = 0.022
_PHRASE_DOUBT = 1.0
_BARE_SPLICE = 2.5  # a jump to another clause, or backwards
_JOINED_SPLICE = 1.5  # the same, with a word such as 的 between
_LEAST_SURPRISE = 0.4
_OTHER_SENTENCE = 2.5  # besides, for a bare jump into another sentence: that is how a subject gets another's verb
_DELETION = 1.3  # skipping words inside a clause
_CUT = 0.6  # beginning or ending inside a clause
_CAUTION = 3  # The writer never saw a contract, nor a spliced title of a fault record, yet is just as sure there.
_TOO_ALIKE = 0.9


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    content: float  # the overlap with a good title that the reader expects
    doubt: float  # how unsure the writer was wherever it left the source's order
    cost: float  # minus its log probability; infinite for a phrase that the writer did not propose


def write_titles(model: SummaryModel, reading: Reading, options: Options) -> list[str]:
    return rank(find_candidates(model, reading, options))


def find_candidates(model: SummaryModel, reading: Reading, options: Options) -> list[Candidate]:
    passage, most_chars = reading.passage, options.title_chars
    joints = find_joints(passage, for_title=True)
    worth = _Worth(reading)
    denied = np.isin(passage.clause_of, list(ruled_items(passage, ("negations",))))
    search = Search(
        model, reading, joints, (passage.is_content | np.isin(passage.spellings, ("，", ","))) & ~denied, options
    )
    in_contract = is_contract(passage.text)
    cautions = (_CAUTION if in_contract else 1, _CAUTION if in_contract or is_about_faults(passage.text) else 1)
    beams = search.run(START_TITLE, BEAM, most_chars) if options.rewriting else []
    outputs = [each for each in beams if _reads_well(each, passage)]
    phrases = [each for each in _phrases(passage, joints, most_chars) if not denied[each.copied].any()]
    if in_contract:
        needs = find_needs(passage, [False] * len(passage.clauses))
        kept = [[each for each in group if _keeps_terms(each, passage, needs)] for group in (outputs, phrases)]
        outputs, phrases = kept if any(kept) else (outputs, phrases)
    candidates = [
        Candidate(each.text(passage), worth.of(each), _doubt(each, passage, *cautions), sum(each.costs))
        for each in outputs
    ]
    phrases = sorted(phrases, key=worth.of, reverse=True)[:_PHRASES]
    candidates += [Candidate(each.text(passage), worth.of(each), _PHRASE_DOUBT, math.inf) for each in phrases]
    return [each for each in candidates if len(each.text) <= most_chars and is_faithful(each.text, passage, joints)]


def rank(candidates: list[Candidate]) -> list[str]:
    """The best few that differ. A title gains by sharing characters with the likely beams: minimum Bayes risk."""
    if not candidates:
        return []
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
        if all(
            overlap[index, other] < _TOO_ALIKE and candidates[index].text != candidates[other].text for other in chosen
        ):
            chosen.append(index)
    return [candidates[index].text for index in chosen[:CANDIDATES]]


class _Worth:
    """The F1 that a title can expect, given each word's chance of being in the reference."""

    def __init__(self, reading: Reading) -> None:
        self._passage = reading.passage
        self._chances: dict[str, float] = {}
        for word, chance in zip(reading.passage.spellings, reading.chances[:, IN_TITLE].tolist(), strict=True):
            self._chances[word] = max(chance, self._chances.get(word, 0))
        self._expected = sum(len(word) * chance for word, chance in self._chances.items()) / _COPIED_SHARE

    def of(self, written: Written) -> float:
        words = written.words(self._passage)
        hits = sum(len(word) * self._chances.get(word, 0.4) for word in set(words))
        return 2 * hits / (sum(map(len, words)) + self._expected)


def _doubt(written: Written, passage: Passage, of_cuts: float, of_splices: float) -> float:
    """The writer's surprise at each step, weighed by how easily that kind of step spoils a sentence."""
    doubt, cuts, last, joined = 0.0, 0.0, None, False
    for piece, cost in zip(written.pieces, written.costs, strict=False):
        if isinstance(piece, str):
            doubt, joined = doubt + cost, piece not in (" ", "，", "：")
            continue
        clause = passage.clauses[passage.clause_of[piece]]
        if last is None:
            cuts += cost * (piece > without_opener(passage, clause))
        elif clause.first <= last < piece:
            doubt += _DELETION * cost * (piece > last + 1)
        elif piece != last + 1:
            doubt += (_JOINED_SPLICE if joined else _BARE_SPLICE) * (cost + _LEAST_SURPRISE)
            doubt += _OTHER_SENTENCE * (
                not joined and clause.sentence != passage.clauses[passage.clause_of[last]].sentence
            )
        last, joined = piece, False
    assert last is not None
    ends_clause = written.pieces[-1] == last and last + 1 == passage.clauses[passage.clause_of[last]].stop
    return of_splices * doubt + of_cuts * _CUT * (cuts + written.costs[-1] * (not ends_clause))


def _reads_well(written: Written, passage: Passage) -> bool:
    text, copied = written.text(passage), written.copied
    if len(written.pieces) < 2 or not copied or {"；", "。"} & set(written.pieces):
        return False
    if repeats_itself(text) and text not in passage.text:
        return False
    if is_about_faults(passage.text) and not meaning_words("questions").isdisjoint(written.words(passage)):
        return False
    return stands_alone(written.words(passage)) and is_whole_phrase(passage, copied)


def _keeps_terms(written: Written, passage: Passage, needs: list[set[int]]) -> bool:
    """A title from a contract is one stretch of it: a mere name, or whole clauses with its conditions."""
    first, last = written.copied[0], written.copied[-1]
    if written.pieces != tuple(range(first, last + 1)):
        return False
    clauses = set(passage.clause_of[first : last + 1].tolist())
    opening, closing = passage.clauses[min(clauses)], passage.clauses[max(clauses)]
    if first <= without_opener(passage, opening) and last + 1 == closing.stop:
        return all(needs[clause] <= clauses for clause in clauses)
    is_name = all(word.tag.startswith(("n", "vn", "eng", "uj", "b")) for word in passage.words[first : last + 1])
    return is_name and (last + 1 == closing.stop or not passage.words[last + 1].tag.startswith(("n", "vn")))


def _phrases(passage: Passage, joints: Joints, most_chars: int) -> list[Written]:
    """Whole clauses, alone or with the next one."""
    spans = []
    for number, clause in enumerate(passage.clauses):
        first = joints.first_needed(without_opener(passage, clause))
        for last in passage.clauses[number : number + 2]:
            if last.sentence == clause.sentence and not sets_the_scene(passage, last):
                spans.append((first, last.stop))
    return [
        Written(tuple(range(first, stop)), ())
        for first, stop in spans
        if len(passage.quote(first, stop)) <= most_chars and stands_alone(passage.spellings[first:stop])
    ]
