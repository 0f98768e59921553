"""Character ROUGE F1, without punctuation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq

from engine.text import fold


def mean_rouge(written: Sequence[str], references: Sequence[str]) -> list[float]:
    """ROUGE-1, -2 and -L, out of 100."""
    scores = [_rouge(fold(text), fold(reference)) for text, reference in zip(written, references, strict=True)]
    return (100 * np.mean(scores, axis=0)).tolist()


def _rouge(text: str, reference: str) -> list[float]:
    scores = []
    for size in (1, 2):
        ours, theirs = (Counter(each[i : i + size] for i in range(len(each) - size + 1)) for each in (text, reference))
        scores.append(2 * (ours & theirs).total() / max(1, ours.total() + theirs.total()))
    return [*scores, 2 * LCSseq.similarity(text, reference) / max(1, len(text) + len(reference))]
