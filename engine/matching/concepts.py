"""A concept graph as people read it: each concept with its sentences in both documents."""

import math
from dataclasses import dataclass

import numpy as np

from engine.matching.features import term_similarities
from engine.matching.graph import ConceptGraph, Side
from engine.matching.subject import Line
from engine.matching.vocabulary import codes_of

_SHOWN = 40
_EDGES_EACH = 2
_WEAKEST_EDGE = 0.05


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    similarity: float  # TF-IDF cosine between the two documents' sentences
    first: list[Line]
    second: list[Line]
    position: tuple[float, float]  # in the picture, each from 0 to 1


@dataclass(frozen=True, slots=True)
class ConceptMap:
    concepts: list[Concept]
    edges: list[tuple[int, int, float]]  # each concept's strongest


def shared_concepts(graph: ConceptGraph, limit: int = 6) -> list[str]:
    """The concepts on which both documents have most to say alike."""
    sizes = np.minimum(graph.first.counts.sum(axis=1), graph.second.counts.sum(axis=1))
    weights = (term_similarities(graph.first.counts, graph.second.counts, graph.idf)[:, 0] * np.sqrt(sizes))[:-1]
    return [_name(graph, i) for i in np.argsort(-weights, kind="stable")[:limit] if weights[i] > 0]


def concept_map(graph: ConceptGraph, first_sources: list[Line], second_sources: list[Line]) -> ConceptMap:
    """The sources are those of the lines that each profile was made from."""
    sizes = (graph.first.counts.sum(axis=1) + graph.second.counts.sum(axis=1))[:-1]
    shown = np.argsort(-sizes, kind="stable")[:_SHOWN]
    count, weights = len(shown), graph.edges[np.ix_(shown, shown)]
    positions, concepts = _positions(weights), []
    for place, concept in enumerate(shown):
        first, first_counts = _sentences(graph, graph.first, concept, first_sources)
        second, second_counts = _sentences(graph, graph.second, concept, second_sources)
        similarity = float(term_similarities(first_counts, second_counts, graph.idf)[0, 0])
        concepts.append(Concept(_name(graph, concept), similarity, first, second, positions[place]))
    strongest = {(min(i, j), max(i, j)) for i in range(count) for j in np.argsort(-weights[i])[:_EDGES_EACH].tolist()}
    edges = [(i, j, float(weights[i, j])) for i, j in sorted(strongest) if weights[i, j] >= _WEAKEST_EDGE]
    return ConceptMap(concepts, edges)


def _positions(weights: np.ndarray) -> dict[int, tuple[float, float]]:
    """A spectral layout keeps linked concepts near each other. Snapping it to a grid keeps their names apart."""
    count = len(weights)
    if count < 3:
        return {i: ((i + 0.5) / count, 0.5) for i in range(count)}
    strengths = weights**2 + 1e-4
    damping = strengths.sum(axis=1) ** -0.5
    _, axes = np.linalg.eigh(strengths * damping * damping[:, None])
    columns = np.array_split(np.argsort(axes[:, -2] * damping), round(math.sqrt(count * 0.8)))
    return {
        int(concept): ((x + 0.5) / len(columns), (y + 0.25 + x % 2 / 2) / len(members))
        for x, members in enumerate(columns)
        for y, concept in enumerate(members[np.argsort((axes[:, -3] * damping)[members])])
    }


def _name(graph: ConceptGraph, concept: int) -> str:
    return "/".join(graph.concepts[concept][:3])


def _sentences(graph: ConceptGraph, side: Side, concept: int, sources: list[Line]) -> tuple[list[Line], np.ndarray]:
    """Every sentence that mentions the concept, those attached to it first, and a row of their term counts."""
    profile = side.profile
    is_keyword = np.isin(profile.codes, codes_of(graph.concepts[concept]))
    mentions = np.bincount(profile.token_sentences, is_keyword[profile.token_terms]) > 0
    order = sorted(np.flatnonzero(mentions).tolist(), key=lambda i: side.sentence_concepts[i] != concept)
    counts = np.bincount(side.columns[profile.token_terms[mentions[profile.token_sentences]]], minlength=len(graph.idf))
    lines = [sources[profile.sources[i]]._replace(text=profile.sentences[i]) for i in order]
    lines.sort(key=lambda line: line.paragraph is None)  # The list of goods stands nowhere in the document.
    return lines, counts[None].astype(np.float32)
