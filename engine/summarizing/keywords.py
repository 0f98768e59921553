"""Core words by TF-IDF, with the document frequencies that jieba ships."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cache

from engine.resources import package_file
from engine.summarizing.words import Word

CORE_WORDS = 10
_UNLISTED_IDF = 11.95  # the median of jieba's table
_CONTENT_TAGS = ("n", "v", "a", "eng", "l", "i", "j", "b", "x")


def rarity(word: str) -> float:
    return _idf().get(word, _UNLISTED_IDF)


def tf_idf(words: Iterable[Word]) -> dict[str, float]:
    counts = Counter(word.text for word in words if _is_content(word))
    return {word: (1 + math.log(count)) * rarity(word) for word, count in counts.items()}


def core_words(words: Iterable[Word]) -> dict[str, float]:
    """The weightiest words, best first, with the best at 1."""
    best = sorted(tf_idf(words).items(), key=lambda entry: -entry[1])[:CORE_WORDS]
    return {word: weight / best[0][1] for word, weight in best}


def _is_content(word: Word) -> bool:
    return len(word.text) > 1 and word.text[0].isalpha() and word.tag.startswith(_CONTENT_TAGS)


@cache
def _idf() -> dict[str, float]:
    # Importing jieba.analyse would take seconds to load a tagger that is not needed.
    # A line at a time, since one long call would hold Python's lock and stall the window.
    with package_file("jieba", "analyse/idf.txt").open(encoding="utf-8") as lines:
        return {word: float(idf) for word, idf in map(str.split, lines)}
