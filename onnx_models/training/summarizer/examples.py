"""Labels for the reader and word sequences for the writer, made from reference texts or (part, fault) pairs."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from engine.summarizing.features import FAULT, IN_SUMMARY, IN_TITLE, PART, PICKED, START_SUMMARY, START_TITLE
from engine.summarizing.passage import Passage, read_passage
from engine.summarizing.words import split_words
from engine.text import fold
from onnx_models.training.summarizer.network import SCORES

UNLABELLED = -1.0
_MOST_TARGET_WORDS = 40

Span = tuple[int, int]


@dataclass(frozen=True)
class Target:
    words: list[str]
    allowed: np.ndarray  # 1 for the source words that the writer may see


@dataclass
class Example:
    passage: Passage
    labels: np.ndarray  # (words, scores)
    targets: dict[int, Target] = field(default_factory=dict)  # by start token


def _blank(text: str, most_words: int) -> Example:
    passage = read_passage(text, most_words)
    return Example(passage, np.full((len(passage.words), SCORES), UNLABELLED, np.float32))


def title_example(text: str, title: str, most_words: int) -> Example:
    example = _blank(text, most_words)
    _add_title(example, title)
    example.labels[:, PICKED] = _in_clauses(example.passage, _best_clauses(example.passage, title))
    return example


def summary_example(text: str, summary: str, most_words: int) -> Example:
    example = _blank(text, most_words)
    passage = example.passage
    picked = _in_clauses(passage, _best_clauses(passage, summary))
    example.labels[:, IN_SUMMARY], example.labels[:, PICKED] = _overlap(passage, summary), picked
    if picked.any():
        example.targets[START_SUMMARY] = Target(_in_source_words(passage, summary, picked), picked)
    return example


def fault_example(text: str, pairs: list[tuple[str, str]] | None, title: str, most_words: int) -> Example:
    """A record may lack its title, or the labels of its (part, fault) pairs."""
    example = _blank(text, most_words)
    if title:
        _add_title(example, title)
    if pairs is not None:
        _add_faults(example, pairs)
    return example


def _add_faults(example: Example, pairs: list[tuple[str, str]]) -> None:
    """Its summary is the stretch of each clause that states a pair."""
    passage, labels = example.passage, example.labels
    labels[:, IN_SUMMARY:] = 0
    stretches: dict[int, Span] = {}
    for part, fault in dict.fromkeys(pairs):
        for part_at, fault_at in _mentions(passage, part, fault):
            labels[slice(*part_at), [IN_SUMMARY, PART]] = labels[slice(*fault_at), [IN_SUMMARY, FAULT]] = 1
            for first, stop in (part_at, fault_at):
                for number in set(passage.clause_of[first:stop].tolist()):
                    clause = passage.clauses[number]
                    before = stretches.get(number, (first, stop))
                    stretches[number] = max(clause.first, min(before[0], first)), min(clause.stop, max(before[1], stop))
    stretches = {number: span for number, span in sorted(stretches.items()) if span[0] < span[1]}
    labels[:, PICKED] = _in_clauses(passage, list(stretches))
    words: list[str] = []
    shown = []
    for number, (first, stop) in stretches.items():
        if len(words) + stop - first < _MOST_TARGET_WORDS:
            words += [*passage.spellings[first:stop], "；"]
            shown.append(number)
    if shown:
        example.targets[START_SUMMARY] = Target(words[:-1], _in_clauses(passage, shown))


def _add_title(example: Example, title: str) -> None:
    everything = np.ones(len(example.labels), np.float32)
    example.labels[:, IN_TITLE] = _overlap(example.passage, title)
    example.targets[START_TITLE] = Target(_in_source_words(example.passage, title, everything), everything)


def _mentions(passage: Passage, part: str, fault: str) -> list[tuple[Span, Span]]:
    """The places where a part is nearest its fault, as spans of words."""
    end = passage.words[-1].end
    parts, faults = (
        [passage.words_in(*found.span()) for found in re.finditer(re.escape(phrase), passage.text[:end])]
        for phrase in (part.strip(), fault.strip())
    )
    gaps = {(p, f): max(f[0] - p[1], 2 * (p[0] - f[1]), 0) for p in parts for f in faults}
    return [places for places, gap in gaps.items() if gap <= min(gaps.values()) + 1]


def _overlap(passage: Passage, reference: str) -> np.ndarray:
    """The share of each word's characters that the reference has."""
    folded = fold(reference)
    return np.array([sum(c in folded for c in word) / max(len(word), 1) for word in map(fold, passage.spellings)])


def _in_clauses(passage: Passage, numbers: list[int]) -> np.ndarray:
    marks = np.zeros(len(passage.words), np.float32)
    for number in numbers:
        marks[passage.clauses[number].first : passage.clauses[number].stop] = 1
    return marks


def _best_clauses(passage: Passage, reference: str) -> list[int]:
    """BERTSUM's oracle: add the clause that most raises the overlap with the reference, until none does."""

    def grams(text: str) -> Counter[str]:
        folded = fold(text)
        return Counter([*folded, *(folded[i : i + 2] for i in range(len(folded) - 1))])

    wanted = grams(reference)
    clauses = [grams(passage.quote(clause.first, clause.stop)) for clause in passage.clauses]
    chosen: list[int] = []
    missing, hits, size, best = wanted, 0, wanted.total() + 1.0, 0.0
    while options := [
        ((hits + (missing & clause).total()) / (size + 0.7 * clause.total()), -number)
        for number, clause in enumerate(clauses)
        if number not in chosen
    ]:
        score, number = max(options)
        if score <= best:
            break
        clause = clauses[-number]
        chosen.append(-number)
        hits, size, best = hits + (missing & clause).total(), size + 0.7 * clause.total(), score
        missing = missing - clause
    return chosen


def _in_source_words(passage: Passage, reference: str, allowed: np.ndarray) -> list[str]:
    """The reference, cut as the source cuts it wherever the two share a run of whole words."""
    reference = re.sub(r"(?<![\u4e00-\u9fff])\s+(?![\u4e00-\u9fff])", "", " ".join(reference.split()))
    starts: dict[str, list[int]] = {}
    for index in np.flatnonzero(allowed).tolist():
        starts.setdefault(passage.spellings[index][0], []).append(index)
    own_ends = sorted({edge for word in split_words(reference) for edge in (word.start, word.end)} | {len(reference)})
    words: list[str] = []
    at = 0
    while at < len(reference):
        best, best_end = [], at
        for first in starts.get(reference[at], []):
            stop, end = first, at
            while stop < len(allowed) and allowed[stop] and reference.startswith(passage.spellings[stop], end):
                stop, end = stop + 1, end + len(passage.spellings[stop])
            if end > best_end:
                best, best_end = passage.spellings[first:stop], end
        own_end = next(end for end in own_ends if end > at)
        if best_end - at < 2 and best_end != own_end:
            best, best_end = [reference[at:own_end]], own_end
        words += best
        at = best_end
    return words[:_MOST_TARGET_WORDS]
