"""Which wordings may be one parameter, and how sure that is. Time grows with their number, not with its square."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from engine.drafting.names import is_subsequence
from engine.drafting.topics import is_vague
from engine.drafting.vectors import WordVectors, unit_rows
from engine.drafting.wordings import Wording

MERGE_AT = 0.6
_PARTNERS_A_FEATURE = 24  # A wording is compared with the commonest holders of each of its features only.
_PARTNERS = 16
_COMMON_DIMENSIONS = ("count", "size", "[length]", "[time]", "[temperature]", "[mass]")


def bag_matrix(bags: Sequence[Sequence[str]]) -> tuple[sparse.csr_array, list[str]]:
    """A row for each bag and a column for each feature, holding 1 where the bag has it."""
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(feature, len(columns)) for feature in dict.fromkeys(bag)] for bag in bags]
    starts = np.cumsum([0, *map(len, rows)])
    entries = (np.ones(starts[-1], np.float32), np.fromiter(chain(*rows), np.int32), starts)
    return sparse.csr_array(entries, shape=(len(rows), len(columns))), list(columns)


def tf_idf(bags: sparse.csr_array) -> sparse.csr_array:
    weighted = bags.multiply(np.log1p((bags.shape[0] + 8) / bags.sum(axis=0)).astype(np.float32)).tocsr()
    return weighted.multiply(1 / np.maximum(np.sqrt(weighted.power(2).sum(axis=1)), 1e-9)[:, None]).tocsr()


def averaged(bags: Sequence[Sequence[str]], vectors: WordVectors) -> np.ndarray:
    """Each bag's word vectors, averaged with rare words weighing more."""
    matrix, words = bag_matrix(bags)
    return unit_rows(tf_idf(matrix) @ vectors.of(words))


def spelled(words: Sequence[str]) -> list[str]:
    """Words and their characters, since the same text is not always cut at the same places."""
    return [*words, *(character for word in words if not word.isascii() for character in word)]


class Similarity:
    def __init__(self, wordings: list[Wording], vectors: WordVectors) -> None:
        self._wordings = wordings
        self._cores = [wording.core for wording in wordings]
        texts = [wording.words + wording.value_words for wording in wordings]
        self._bags = tf_idf(bag_matrix([spelled(text) for text in texts])[0])
        self._vectors = averaged(texts, vectors)

    def likely_pairs(self) -> list[tuple[float, int, int]]:
        """(confidence, first, second) at or above MERGE_AT, surest first."""
        first, second = self._candidates()
        lexical = self._bags[first].multiply(self._bags[second]).sum(axis=1) if len(first) else np.zeros(0)
        cosines = (lexical + np.einsum("ij,ij->i", self._vectors[first], self._vectors[second])) / 2
        pairs = zip(first.tolist(), second.tolist(), cosines.tolist(), strict=True)
        scored = [(round(self._confidence(i, j, cosine), 4), i, j) for i, j, cosine in pairs]
        return sorted((pair for pair in scored if pair[0] >= MERGE_AT), key=lambda pair: (-pair[0], pair[1:]))

    def _candidates(self) -> tuple[np.ndarray, np.ndarray]:
        tags = [
            [
                f"{kind}{wording.component}|{tag}"
                for kind, tag in enumerate((core, wording.topic, wording.dimension))
                if tag
            ]
            for core, wording in zip(self._cores, self._wordings, strict=True)
        ]
        features = sparse.hstack([self._bags, bag_matrix(tags)[0] / 2], format="csr")
        holders = features.T.tocsr()
        holders.sort_indices()
        holders.data[_rank_in_row(holders.indptr) >= _PARTNERS_A_FEATURE] = 0
        holders.eliminate_zeros()
        pairs = set()
        for start in range(0, features.shape[0], 1024):
            shared = features[start : start + 1024] @ holders
            for row, (begin, end) in enumerate(zip(shared.indptr, shared.indptr[1:], strict=False), start):
                best = np.argsort(-shared.data[begin:end], kind="stable")[:_PARTNERS]
                best = best[shared.data[begin:end][best] > 0.2]
                pairs.update((min(row, other), max(row, other)) for other in shared.indices[begin:end][best].tolist())
        array = np.array(sorted(pair for pair in pairs if pair[0] != pair[1]), np.int64).reshape(-1, 2)
        return array[:, 0], array[:, 1]

    def _confidence(self, i: int, j: int, cosine: float) -> float:
        a, b = self._wordings[i], self._wordings[j]
        if a.component != b.component:
            return 0.0
        short, long = sorted((self._cores[i], self._cores[j]), key=len)
        named = [wording.form in ("quantity", "named") for wording in (a, b)]
        if all(named) and short == long and not is_vague(short):
            return 2.0
        if a.dimension and b.dimension and a.dimension != b.dimension:
            return 0.0
        if a.topic and b.topic:
            if a.topic == b.topic:
                return 0.8 + 0.2 * cosine
            return cosine - 0.25
        contained = len(short) > 1 and is_subsequence(short, long)
        if a.dimension and b.dimension:
            evidence = cosine + 0.25 * contained + 0.15 * _overlap(a.magnitudes, b.magnitudes)
            if a.dimension not in _COMMON_DIMENSIONS:
                evidence += 0.2
            if any(is_vague(core) for core in (short, long)):
                evidence = max(evidence, 0.45 + 0.15 * _overlap(a.magnitudes, b.magnitudes) + 0.2 * cosine)
            return evidence
        if (a.form == "quantity") != (b.form == "quantity"):
            return cosine - 0.1
        if all(named):
            return cosine + 0.2 * contained
        return cosine + 0.1 * contained


def _rank_in_row(starts: np.ndarray) -> np.ndarray:
    return np.arange(starts[-1]) - np.repeat(starts[:-1], np.diff(starts))


def _overlap(first: list[float], second: list[float]) -> bool:
    """Whether two sets of values are of one size."""
    return bool(first and second) and min(first) <= 2 * max(second) and min(second) <= 2 * max(first)
