"""A concept graph as people read it: each concept with its sentences in both documents."""

from dataclasses import dataclass

import numpy as np

from engine.matching.features import term_similarities
from engine.matching.graph import ConceptGraph, Side
from engine.matching.subject import Line

_EDGES_EACH = 2
_WEAKEST_EDGE = 0.05


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    similarity: float  # TF-IDF cosine between the two documents' sentences
    first: list[Line]
    second: list[Line]


@dataclass(frozen=True, slots=True)
class ConceptMap:
    concepts: list[Concept]
    edges: list[tuple[int, int, float]]  # each concept's strongest


def shared_concepts(graph: ConceptGraph, limit: int = 6) -> list[str]:
    """The concepts on which both documents have most to say alike."""
    sizes = np.minimum(graph.first.counts.sum(axis=1), graph.second.counts.sum(axis=1))
    weights = (_similarities(graph) * np.sqrt(sizes))[:-1]
    return [_name(graph, i) for i in np.argsort(-weights, kind="stable")[:limit] if weights[i] > 0]


def concept_map(graph: ConceptGraph, first_sources: list[Line], second_sources: list[Line]) -> ConceptMap:
    """The sources are those of the lines that each profile was made from."""
    count = len(graph.concepts) - 1
    first, second = _sentences(graph.first, first_sources), _sentences(graph.second, second_sources)
    similarities = _similarities(graph).tolist()
    concepts = [Concept(_name(graph, i), similarities[i], first[i], second[i]) for i in range(count)]
    weights = graph.edges[:count, :count]
    strongest = {(min(i, j), max(i, j)) for i in range(count) for j in np.argsort(-weights[i])[:_EDGES_EACH].tolist()}
    edges = [(i, j, float(weights[i, j])) for i, j in sorted(strongest) if weights[i, j] >= _WEAKEST_EDGE]
    return ConceptMap(concepts, edges)


def _name(graph: ConceptGraph, concept: int) -> str:
    return "/".join(graph.concepts[concept][:3])


def _similarities(graph: ConceptGraph) -> np.ndarray:
    return term_similarities(graph.first.counts, graph.second.counts, graph.idf)[:, 0]


def _sentences(side: Side, sources: list[Line]) -> list[list[Line]]:
    grouped: list[list[Line]] = [[] for _ in side.counts]
    for sentence, source, concept in zip(
        side.profile.sentences, side.profile.sources, side.sentence_concepts, strict=True
    ):
        grouped[concept].append(sources[source]._replace(text=sentence))
    return grouped
