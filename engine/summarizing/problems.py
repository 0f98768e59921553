"""The main fault that a record reports, as a kind that records can be counted under, and the part that has it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from engine.resources import lexicon
from engine.summarizing.dependence import has_any
from engine.summarizing.faithfulness import find_joints, meaning_words, opens_condition
from engine.summarizing.features import FAULT, IN_TITLE, PART
from engine.summarizing.findings import has_a_problem_word, is_consequence, is_denied
from engine.summarizing.model import Reading
from engine.summarizing.passage import Clause, Passage
from engine.summarizing.record_model import RecordModel
from engine.text import any_of

_SURE_OF_PART = 0.4
_SURE_OF_KIND, _SURE_IN_A_CELL, _SURE_OF_A_LACK = 0.4, 0.6, 0.8
_CELL_CHARS = 40  # Too few words to tell a record from other text.
_NOT_FOUND = re.compile("(?:未|没有?|无)再?(?:发现|出现|发生|检出|见)")
_ABSENT = re.compile("[无没未](?![法力线缝纺菌])")

Found = tuple[float, int, str]  # its weight, minus its first word, and its kind


@cache
def _kinds() -> tuple[re.Pattern[str], dict[str, str]]:
    kind_of = {word: kind for kind, words in lexicon("summaries")["problems"].items() for word in words}
    return re.compile(any_of(kind_of)), kind_of


def main_problem(readings: Sequence[Reading], model: RecordModel) -> tuple[str, str]:
    """(problem, part), from the first window that has one. The lexicon goes before the model, so that users rule."""
    for reading in readings:
        if found := max(_listed(reading), default=None) or max(_learnt(reading, model), default=None):
            _, negated_first, problem = found
            return problem, _part_before(reading, -negated_first)
    return "", ""


def _listed(reading: Reading) -> Iterator[Found]:
    passage, (pattern, kind_of) = reading.passage, _kinds()
    joints = find_joints(passage)
    for match in pattern.finditer(passage.text):
        first, stop = passage.words_in(*match.span())
        denied_within = passage.text[passage.words[first].start : match.start()].endswith(tuple("不未无没防"))
        if joints.governor[first] < 0 and _is_stated(passage, passage.clause_at(first)) and not denied_within:
            yield _weight(reading, first, stop), -first, kind_of[match[0]]


def _learnt(reading: Reading, model: RecordModel) -> Iterator[Found]:
    passage = reading.passage
    if not (clauses := _reporting_clauses(reading)):
        return
    least = _SURE_OF_KIND if passage.genre.is_about_a_fault else _SURE_IN_A_CELL
    for clause, (kind, chance) in zip(clauses, model.likeliest_problems(clauses, reading.vectors), strict=True):
        is_a_lack = chance > _SURE_OF_A_LACK and kind in lexicon("summaries")["findings"]["lacks"]
        if is_a_lack if _ABSENT.search(passage.quote(clause.first, clause.stop)) else chance > least:
            fault = clause.first + int(reading.chances[clause.first : clause.stop, FAULT].argmax())
            yield chance * _weight(reading, clause.first, clause.stop), -fault, kind


def _reporting_clauses(reading: Reading) -> list[Clause]:
    """In a round of checks, a clause such as 螺栓紧固 sounds like a fault. Only its context tells that it is none."""
    passage = reading.passage
    if len(passage.text) <= _CELL_CHARS:
        clauses = passage.clauses
    elif passage.genre.is_about_a_fault:
        clauses = [each for each in passage.clauses if reading.statements().states_a_fault(each) > _SURE_OF_KIND]
    else:
        return []
    return [each for each in clauses if _is_stated(passage, each) and _is_plain(passage, each)]


def _is_stated(passage: Passage, clause: Clause) -> bool:
    return not (is_denied(passage, clause) or is_consequence(passage, clause))


def _is_plain(passage: Passage, clause: Clause) -> bool:
    """It has no doubt, condition or question, and no listed fault, which would have been found if it were stated."""
    words, text = passage.spellings[clause.first : clause.stop], passage.quote(clause.first, clause.stop)
    hedges = meaning_words("doubts") | meaning_words("questions")
    is_hedged = any(map(opens_condition, words)) or has_any(passage, clause, hedges)
    return not (is_hedged or _NOT_FOUND.search(text) or has_a_problem_word(text))


def _weight(reading: Reading, first: int, stop: int) -> float:
    return float(reading.chances[first:stop, [FAULT, IN_TITLE]].max(0).sum())


def _part_before(reading: Reading, fault: int) -> str:
    start = reading.passage.clause_at(fault).first
    marks = reading.chances[start:fault, PART] > _SURE_OF_PART
    edges = (start + np.flatnonzero(np.diff(marks, prepend=False, append=False))).tolist()
    parts = [reading.passage.quote(first, stop) for first, stop in zip(edges[::2], edges[1::2], strict=True)]
    return next((part for part in reversed(parts) if len(part) > 1), "")
