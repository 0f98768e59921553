"""The main fault that a record reports, as a kind that records can be counted under, and the part that has it."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from engine.resources import lexicon
from engine.summarizing.faithfulness import find_joints
from engine.summarizing.features import FAULT, IN_TITLE, PART
from engine.summarizing.findings import concludes, is_consequence, is_denied
from engine.summarizing.genre import Genre
from engine.summarizing.model import Reading
from engine.text import any_of

_SURE, _SURE_OF_UNLISTED = 0.4, 0.6
_LONGEST_NAME = 10


@cache
def _kinds(table: str = "problems") -> tuple[re.Pattern[str], dict[str, str]]:
    kind_of = {word: kind for kind, words in lexicon("summaries")[table].items() for word in words}
    return re.compile(any_of(kind_of)), kind_of


def main_problem(reading: Reading) -> tuple[str, str]:
    """(problem, part). A fault that the lexicon does not list keeps the record's own words."""
    passage, chances = reading.passage, reading.chances
    joints = find_joints(passage)

    def is_stated(first: int) -> bool:
        clause = passage.clause_at(first)
        return joints.governor[first] < 0 and not (is_denied(passage, clause) or is_consequence(passage, clause))

    def weight(first: int, stop: int) -> float:
        return float(chances[first:stop, [FAULT, IN_TITLE]].max(0).sum())

    pattern, kind_of = _kinds()
    found = []
    for match in pattern.finditer(passage.text):
        first, stop = passage.words_in(*match.span())
        denied_within = passage.text[passage.words[first].start : match.start()].endswith(tuple("不未无没防"))
        if is_stated(first) and not denied_within:
            found.append((weight(first, stop), -first, kind_of[match[0]]))
    if not found and passage.genre is Genre.RECORD:
        is_report = passage.has_fields or any(concludes(passage, clause) for clause in passage.clauses)
        for first, stop in _runs(chances[:, FAULT] > _SURE_OF_UNLISTED):
            if joints.governor[first] == first - 1 >= 0:  # 不 + 工作
                first -= 1
            phrase = passage.quote(first, stop)
            if is_stated(first) and not _denies_a_fault(phrase) and (name := _name_of(phrase, is_report)):
                found.append((weight(first, stop), -first, name))
    if not found:
        return "", ""
    _, negated_first, problem = max(found)
    first = -negated_first
    start = passage.clause_at(first).first
    parts = [passage.quote(start + a, start + b) for a, b in _runs(chances[start:first, PART] > _SURE)]
    return problem, next((part for part in reversed(parts) if len(part) > 1), "")


def _name_of(phrase: str, is_report: bool) -> str:
    """The reader alone is trusted only in a report of a fault. In a round of checks it marks such words as 紧固."""
    pattern, kind_of = _kinds("general_problems")
    if match := max(pattern.finditer(phrase), key=lambda each: len(each[0]), default=None):
        return kind_of[match[0]]
    return phrase if is_report and 1 < len(phrase) <= _LONGEST_NAME else ""


def _denies_a_fault(phrase: str) -> bool:
    """Such as 未发现漏油. A listed fault that stood without a negation would have been found already."""
    return bool(_kinds()[0].search(phrase))


def _runs(marks: np.ndarray) -> Iterator[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).tolist()
    return zip(edges[::2], edges[1::2], strict=True)
