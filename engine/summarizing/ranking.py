"""Ranks a text's titles by their content, their agreement with each other, and the doubt about each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.summarizing.beam import Pull
from engine.summarizing.faithfulness import Joints, is_faithful
from engine.summarizing.features import IN_TITLE
from engine.summarizing.model import Reading
from engine.summarizing.passage import Passage
from engine.text import fold

_COPIED_SHARE = 0.85  # of a reference title's characters, on average
_FREE_CHANCE = 0.35  # that a reference has a character that the source lacks, if the writer proposes it
_PULL, _GOING_ON = 1.5, 0.5
_TEMPERATURE = 2.5
_AGREEMENT = 0.4
_DOUBT = 0.02
# A title with more doubt comes last. But where the writer mostly proposes names, such as 油泵的密封方法, a name
# stays: it asserts too little to be false.
_UNSURE = 3.0
_TOO_ALIKE = 0.9


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    content: float  # the overlap with a good title that the reader expects
    doubt: float
    cost: float  # minus its log probability; infinite for a phrase that the writer did not propose
    is_name: bool  # a noun phrase, and no statement


def rank(candidates: list[Candidate], passage: Passage, joints: Joints) -> Iterator[str]:
    """The faithful ones that differ, best first. Agreeing with the likely beams counts: minimum Bayes risk."""
    if not candidates:
        return
    folded = [fold(candidate.text) for candidate in candidates]
    alphabet = sorted(set("".join(folded)))
    counts = np.array([[text.count(character) for character in alphabet] for text in folded])
    sizes = counts.sum(1)
    overlap = 2 * np.minimum(counts[:, None], counts).sum(2) / np.maximum(sizes[:, None] + sizes, 1)
    content, doubt, cost = np.array([(each.content, each.doubt, each.cost) for each in candidates]).T
    belief = np.exp(-cost / _TEMPERATURE)
    agreement = overlap @ belief / max(belief.sum(), 1e-30)
    chosen: list[int] = []
    merit = _AGREEMENT * agreement + (1 - _AGREEMENT) * content - _DOUBT * doubt
    names = np.array([each.is_name for each in candidates])
    unsure = (doubt > _UNSURE) & ~(names & (belief @ names > belief @ ~names))
    for index in np.lexsort((-merit, unsure)):
        text = candidates[index].text
        differs = all(overlap[index, other] < _TOO_ALIKE and text != candidates[other].text for other in chosen)
        if differs and is_faithful(text, passage, joints):
            chosen.append(index)
            yield text


class Content:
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
