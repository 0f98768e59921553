"""The network's inputs for a concept graph. None of them depends on which text is first."""

import re
from typing import NamedTuple

import numpy as np

from engine.matching.graph import ConceptGraph, Side
from engine.matching.profile import Profile
from engine.matching.vocabulary import unit_rows
from engine.text import bigrams, fold

_OPENING_TOKENS = (40, 120)
_BM25_K, _BM25_B = 1.2, 0.75
_QUANTITY = re.compile(r"\d+(?:\.\d+)?(?:月\d+日|[a-z]+|[^\W\d])?")
_SAMPLED_SENTENCES = 60


class Features(NamedTuple):
    """The field names are the ONNX model's input names."""

    vertices: np.ndarray  # concept by term similarity
    first_meanings: np.ndarray  # concept by dimension: the Siamese encoder's input for one text
    second_meanings: np.ndarray
    edges: np.ndarray
    weights: np.ndarray  # each concept's part in the mean; they sum to one, and padding has none
    whole: np.ndarray  # similarities of the whole texts


def graph_features(graph: ConceptGraph) -> Features:
    first, second = graph.first, graph.second
    sizes = np.stack([first.counts.sum(axis=1), second.counts.sum(axis=1)])
    shares = sizes / sizes.sum(axis=1, keepdims=True)
    meanings = [_meanings(side, side.counts) for side in (first, second)]
    openings = np.zeros_like(shares)
    for row, side in zip(openings, (first, second), strict=True):
        row[side.sentence_concepts[0]] = 1
    vertices = np.column_stack(
        [
            term_similarities(first.counts, second.counts, graph.idf),
            np.einsum("ij,ij->i", *meanings),
            np.sqrt(np.sort(shares, axis=0)).T,
            sizes.min(axis=0) > 0,
            np.sort(openings, axis=0).T,
            [not keywords for keywords in graph.concepts],
        ]
    )
    weights = np.sqrt(shares.sum(axis=0))
    arrays = vertices, meanings[0], meanings[1], graph.edges, weights / weights.sum(), _whole_similarities(graph)
    return Features(*(array.astype(np.float32) for array in arrays))


def term_similarities(first: np.ndarray, second: np.ndarray, idf: np.ndarray) -> np.ndarray:
    """For each pair of rows of term counts: TF-IDF cosine, TF cosine, BM25, Jaccard and Ochiai."""
    both = np.flatnonzero(first.any(axis=0) & second.any(axis=0))
    a, b, rarity = first[:, both], second[:, both], idf[both]
    has_a, has_b = np.sign(first), np.sign(second)
    shared = has_a[:, both] * has_b[:, both]
    distinct_a, distinct_b, distinct_shared = has_a.sum(axis=1), has_b.sum(axis=1), shared.sum(axis=1)
    length_a, length_b = first.sum(axis=1), second.sum(axis=1)

    def cosine(weights: np.ndarray) -> np.ndarray:
        return _ratio((a * b) @ weights[both], np.sqrt((first**2 @ weights) * (second**2 @ weights)))

    def bm25(query_weight: np.ndarray, counts: np.ndarray, length: np.ndarray) -> np.ndarray:
        saturation = _BM25_K * (1 - _BM25_B + _BM25_B * _ratio(2 * length, length_a + length_b))
        return _ratio((shared * counts / (counts + saturation[:, None])) @ rarity, query_weight)

    return np.column_stack(
        [
            cosine(idf**2),
            cosine(np.ones_like(idf)),
            bm25(has_a @ idf, b, length_b) + bm25(has_b @ idf, a, length_a),
            _ratio(distinct_shared, distinct_a + distinct_b - distinct_shared),
            _ratio(distinct_shared, np.sqrt(distinct_a * distinct_b)),
        ]
    )


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / whole.clip(min=1e-9)


def _meanings(side: Side, counts: np.ndarray) -> np.ndarray:
    """For each row of term counts, the direction of its terms' vectors, rare terms weighing most."""
    return unit_rows((np.sqrt(counts[:, side.columns]) * side.profile.idf**2) @ side.profile.vectors)


def _whole_similarities(graph: ConceptGraph) -> np.ndarray:
    first, second = (_parts(side, len(graph.idf)) for side in (graph.first, graph.second))
    # Does each text treat what the other's first sentence and keywords announce?
    announced = [
        _ratio((np.sign(one[-2:]) * np.sign(other[0])) @ graph.idf, np.sign(one[-2:]) @ graph.idf)
        for one, other in ((first, second), (second, first))
    ]
    a, b = graph.first.profile, graph.second.profile
    return np.concatenate(
        [
            np.sqrt(term_similarities(first, second, graph.idf)).ravel(),
            np.einsum("ij,ij->i", _meanings(graph.first, first), _meanings(graph.second, second)),
            np.sort(announced, axis=0).ravel(),
            _overlaps(bigrams(a.heading), bigrams(b.heading)),
            _overlaps(set(fold(a.heading)), set(fold(b.heading))),
            _overlaps(_quantities(a), _quantities(b)),
            np.sort(np.log1p([len(a.token_terms), len(b.token_terms)])).clip(max=8) / 8,
        ]
    )


def _parts(side: Side, term_count: int) -> np.ndarray:
    """Term counts of the whole text, plain and damped, and of its openings, first sentence and keywords."""
    profile = side.profile
    tokens = side.columns[profile.token_terms]
    parts = [
        tokens,
        *(tokens[:length] for length in _OPENING_TOKENS),
        tokens[profile.token_sentences == profile.token_sentences[0]],
        side.columns[profile.keywords],
    ]
    counts = np.array([np.bincount(part, minlength=term_count) for part in parts], np.float32)
    return np.insert(counts, 1, np.log1p(counts[0]), axis=0)


def _quantities(profile: Profile) -> set[str]:
    return set(_QUANTITY.findall(" ".join(profile.sentences[:_SAMPLED_SENTENCES]).lower()))


def _overlaps(first: set[str], second: set[str]) -> list[float]:
    """What two sets share: as a part of the smaller, of the larger and of both, and as a damped count."""
    shared = len(first & second)
    wholes = [*sorted([len(first), len(second)]), len(first | second)]
    return [*(shared / max(1, whole) for whole in wholes), min(shared, 25) ** 0.5]


def stack(batch: list[Features]) -> Features:
    """Graphs of unlike sizes as one batch, padded with concepts of no weight."""

    def padded(arrays: tuple[np.ndarray, ...]) -> np.ndarray:
        stacked = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), np.float32)
        for row, array in zip(stacked, arrays, strict=True):
            row[tuple(map(slice, array.shape))] = array
        return stacked

    return Features(*map(padded, zip(*batch, strict=True)))
