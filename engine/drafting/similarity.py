"""Which wordings may be one parameter, and how sure that is. Time grows with their number, not with its square."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from engine.drafting.topics import is_vague
from engine.drafting.vectors import WordVectors, unit_rows
from engine.drafting.wordings import Wording

MERGE_AT = 0.6
SAME_NAME = 2.0  # a confidence that no guard overrules
_PARTNERS_A_FEATURE = 24
_PARTNERS = 16
# So many parameters have these that sharing one proves little.
_COMMON_DIMENSIONS = ("size2", "size3", "[length]", "[time]", "[temperature]", "[mass]")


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


def likely_pairs(wordings: list[Wording], vectors: WordVectors) -> list[tuple[float, int, int]]:
    """(confidence, first, second) at or above MERGE_AT, surest first. The commonest wordings must come first."""
    texts = [wording.words + wording.value_words for wording in wordings]
    bags, points = tf_idf(bag_matrix([spelled(text) for text in texts])[0]), averaged(texts, vectors)
    first, second = _candidates(wordings, bags)
    if not len(first):
        return []
    cosine = (_row_products(bags, first, second) + np.einsum("ij,ij->i", points[first], points[second])) / 2
    confidence = np.round(_confidence(wordings, first, second, cosine), 4)
    order = np.argsort(-confidence, kind="stable")[: np.count_nonzero(confidence >= MERGE_AT)]
    return list(zip(confidence[order].tolist(), first[order].tolist(), second[order].tolist(), strict=True))


def _candidates(wordings: list[Wording], bags: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """For each wording, the few that share most with it among the commonest holders of each of its features."""
    tags = [
        [f"{w.component}|{kind}{tag}" for kind, tag in enumerate((w.core, w.topic, w.dimension)) if tag]
        for w in wordings
    ]
    features = sparse.hstack([bags, bag_matrix(tags)[0] / 2], format="csr")
    holders = features.T.tocsr()
    holders.sort_indices()
    holders.data[_rank_in_row(holders.indptr) >= _PARTNERS_A_FEATURE] = 0
    holders.eliminate_zeros()
    shared = features @ holders
    shared.data[shared.data < 0.2] = 0
    shared.eliminate_zeros()
    rows = np.repeat(np.arange(len(wordings)), np.diff(shared.indptr))
    best_first = np.argsort(rows * 8.0 - shared.data, kind="stable")
    kept = _rank_in_row(shared.indptr) < _PARTNERS
    pairs = np.sort([rows[kept], shared.indices[best_first][kept]], axis=0)
    codes = np.unique((pairs[0] * len(wordings) + pairs[1])[pairs[0] != pairs[1]])
    return np.divmod(codes, len(wordings))


def _confidence(wordings: list[Wording], first: np.ndarray, second: np.ndarray, cosine: np.ndarray) -> np.ndarray:
    """The cosine, moved by what else is known of each pair. The first case that applies decides."""

    def of(attribute: Callable[[Wording], Any]) -> np.ndarray:
        return np.array([attribute(wording) for wording in wordings])[[first, second]]

    def same(attribute: Callable[[Wording], str | None]) -> tuple[np.ndarray, np.ndarray]:
        """(both have it and it is equal, both have it and it differs)"""
        numbers: dict[str | None, int] = {None: 0, "": 1}
        codes = of(lambda wording: numbers.setdefault(attribute(wording), len(numbers)))
        return (codes > 1).all(axis=0) & (codes[0] == codes[1]), (codes > 1).all(axis=0) & (codes[0] != codes[1])

    def shared_characters(part: Callable[[Wording], str]) -> tuple[np.ndarray, np.ndarray]:
        """(how many they share, how many the shorter has)"""
        characters = bag_matrix([part(wording) for wording in wordings])[0]
        return _row_products(characters, first, second), np.diff(characters.indptr)[[first, second]].min(axis=0)

    same_topic, other_topic = same(lambda w: w.topic)
    same_dimension, other_dimension = same(lambda w: w.dimension)
    named = of(lambda w: w.form in ("quantity", "named")).all(axis=0)
    vague = of(lambda w: is_vague(w.core)).any(axis=0)
    shared, shorter = shared_characters(lambda w: w.core)
    # Two characters are easily found far apart in a long name, as 水压 in 冷却水喷嘴压力.
    by_chance = (shorter == 2) & (of(lambda w: len(w.core)).max(axis=0) > 5) & ~same(lambda w: w.core[-2:])[0]
    contained = (shared == shorter) & (shorter > 1) & ~vague & ~(by_chance & named)
    shared, shorter = shared_characters(lambda w: w.core[:-2])
    rivals = same(lambda w: w.core[-2:])[0] & (shared == 0) & (shorter > 1)  # 覆盖面积 and 适用面积
    by_name = cosine + 0.25 * contained + rivals * np.where(of(lambda w: w.sole_of_its_head)[0], 0.2, -0.2)
    low, high = of(lambda w: min(w.magnitudes, default=0)), of(lambda w: abs(max(w.magnitudes, default=0)) or 1)
    gap = (low / high[::-1]).max(axis=0)  # how many times larger one's values are; 1 or less where they overlap
    counted = of(lambda w: (w.dimension or "").startswith("count"))
    common = counted[0] | of(lambda w: w.dimension in _COMMON_DIMENSIONS)[0]
    cases = [
        (~same(lambda w: f"/{w.component}")[0], 0),
        (named & same(lambda w: w.core)[0] & (~vague | counted.all(axis=0)), SAME_NAME),
        (other_dimension | other_topic, 0),
        (same_topic, 0.8 + 0.2 * cosine),
        (same_dimension & common, by_name + np.where(gap <= 2, 0.05, -0.3)),
        (same_dimension & vague, 0.5 + 0.15 * (gap <= 2) + 0.2 * cosine),
        (same_dimension, by_name + np.select([gap <= 2, gap <= 10], [0.35, 0.1], -0.3)),
        (same(lambda w: str(w.form == "quantity"))[1], cosine - 0.1),
        (named, by_name - 0.05 * contained),
        (of(lambda w: bool(w.topic)).any(axis=0), cosine - 0.1),
    ]
    conditions, values = zip(*cases, strict=True)
    return np.select(conditions, values, cosine + 0.1 * contained)


def _row_products(matrix: sparse.csr_array, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return matrix[first].multiply(matrix[second]).sum(axis=1)


def _rank_in_row(starts: np.ndarray) -> np.ndarray:
    return np.arange(starts[-1]) - np.repeat(starts[:-1], np.diff(starts))
