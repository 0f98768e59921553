"""What the network is told besides BERT's vectors. Training and inference both get it from here."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.summarizing.keywords import rarity
from engine.summarizing.passage import Passage

_TAGS = "n nr ns nt nz v vn a ad d m q p c u uj ul r t f x eng b l i j s".split()  # noqa: SIM905
_TAG_IDS = {tag: index for index, tag in enumerate(_TAGS, 1)}
_STEPS = (1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 27, 36, 48, 64, 90, 130, 200)
_TRAITS, _TRAIT_VALUES = 11, 32
TRAIT_IDS = _TRAITS * _TRAIT_VALUES

# The decoder's tokens; a model's free words follow these.
END, OTHER, START_TITLE, START_SUMMARY, FIRST_FREE_WORD = range(5)
# The columns of the reader's scores for each word.
IN_TITLE, IN_SUMMARY, PICKED, PART, FAULT = range(5)


def word_features(passage: Passage) -> dict[str, np.ndarray]:
    """`traits` are ids of embeddings; `groups` name each word's spelling, clause and sentence; `core` is TF-IDF."""
    counts = Counter(passage.spellings)
    seen: Counter[str] = Counter()
    spelling_ids: dict[str, int] = {}
    traits, groups = [], []
    for index, (word, number) in enumerate(zip(passage.words, passage.clause_of.tolist(), strict=True)):
        clause = passage.clauses[number]
        amounts = (
            index,
            len(passage.words) - index,
            number,
            clause.sentence,
            index - clause.first + 1,
            clause.stop - index,
            len(word.text),
            counts[word.text],
            seen[word.text],
        )
        tag = _TAG_IDS.get(word.tag) or _TAG_IDS.get(word.tag[:1], 0)
        traits.append([tag, int(rarity(word.text)), *(bisect_right(_STEPS, amount) for amount in amounts)])
        groups.append([spelling_ids.setdefault(word.text, index), number, clause.sentence])
        seen[word.text] += 1
    return {
        "traits": np.array(traits, np.int64) + np.arange(_TRAITS) * _TRAIT_VALUES,
        "groups": np.array(groups, np.int64),
        "core": np.array([passage.core.get(word, 0) for word in passage.spellings], np.float32),
    }


@dataclass(frozen=True, slots=True)
class Trail:
    """Where in the source some outputs have been. Each array is (outputs, source words)."""

    run: np.ndarray  # how many of the latest words match the source, ending at this word
    place: np.ndarray  # 1 where the latest copied word is best matched
    coverage: np.ndarray  # how often this word has been written

    @staticmethod
    def start(words: int) -> "Trail":
        return Trail(*np.zeros((3, 1, words), np.float32))

    def after(self, parents: np.ndarray, matches: np.ndarray) -> "Trail":
        """Extend the outputs `parents` by a word each; `matches` is 1 where the source has that word."""
        run = matches.astype(np.float32)
        run[:, 1:] *= 1 + self.run[parents, :-1]
        longest = run.max(1, keepdims=True)
        place = np.where(longest > 0, run == longest, self.place[parents])
        return Trail(run, place, self.coverage[parents] + matches)

    def stacked(self) -> np.ndarray:
        return np.stack([self.run, self.place, self.coverage], axis=1)
