"""The concept interaction graph of two texts (Liu et al., ACL 2019)."""

from dataclasses import dataclass

import numpy as np

from engine.matching.profile import Profile
from engine.matching.vocabulary import unit_rows


@dataclass(slots=True, frozen=True)
class Side:
    """One of the two texts, in the graph's terms."""

    profile: Profile
    columns: np.ndarray  # for each of the profile's terms, its place among the terms of both texts
    sentence_concepts: np.ndarray
    counts: np.ndarray  # concept by term


@dataclass(slots=True, frozen=True)
class ConceptGraph:
    concepts: list[list[str]]  # each one's keywords; the last has none, and takes the sentences that fit nowhere
    edges: np.ndarray  # TF-IDF cosine between the sentences of two concepts; zero on the diagonal
    idf: np.ndarray  # of the terms of both texts
    first: Side
    second: Side


def build_graph(first: Profile, second: Profile, communities: bool = False) -> ConceptGraph:
    """With `communities`, keywords that share sentences form one concept; without, each keyword is its own."""
    codes = np.union1d(first.codes, second.codes)
    texts = [(profile, np.searchsorted(codes, profile.codes)) for profile in (first, second)]
    idf = np.zeros(len(codes), np.float32)
    spellings: dict[int, str] = {}
    for profile, columns in texts:
        idf[columns] = profile.idf
        spellings |= {int(columns[keyword]): profile.terms[keyword] for keyword in profile.keywords}
    keywords = np.array(sorted(spellings), dtype=np.int64)

    mentions = [_keyword_mentions(profile, columns, keywords, len(codes)) for profile, columns in texts]
    groups = _communities(np.concatenate(mentions)) if communities else np.eye(len(keywords), dtype=np.float32)
    closest = [_closest_concepts(mention * idf[keywords], groups) for mention in mentions]
    # A concept that is no sentence's closest has nothing to compare.
    used = np.unique(np.concatenate([*closest, [len(groups)]]))
    sides = [
        _side(profile, columns, np.searchsorted(used, concepts), (len(used), len(codes)))
        for (profile, columns), concepts in zip(texts, closest, strict=True)
    ]
    directions = unit_rows((sides[0].counts + sides[1].counts) * idf)
    edges = directions @ directions.T
    np.fill_diagonal(edges, 0)
    names = [[spellings[keyword] for keyword in keywords[groups[concept] > 0]] for concept in used[:-1]]
    return ConceptGraph([*names, []], edges, idf, *sides)


def _keyword_mentions(profile: Profile, columns: np.ndarray, keywords: np.ndarray, term_count: int) -> np.ndarray:
    """Sentence by keyword."""
    places = np.full(term_count, -1)
    places[keywords] = np.arange(len(keywords))
    token_places = places[columns][profile.token_terms]
    mentioned = token_places >= 0
    return _tally(profile.token_sentences[mentioned], token_places[mentioned], (len(profile.sentences), len(keywords)))


def _communities(mentions: np.ndarray) -> np.ndarray:
    """Concept by keyword, from Louvain communities of the keywords that share a sentence."""
    import networkx

    present = np.sign(mentions)
    links = present.T @ present
    np.fill_diagonal(links, 0)
    found = networkx.community.louvain_communities(networkx.from_numpy_array(links), resolution=1.5, seed=0)
    groups = np.zeros((len(found), len(links)), np.float32)
    for row, members in zip(groups, found, strict=True):
        row[list(members)] = 1
    return groups


def _closest_concepts(weighted_mentions: np.ndarray, groups: np.ndarray) -> np.ndarray:
    closeness = weighted_mentions @ unit_rows(groups).T
    nowhere = np.full((len(closeness), 1), 1e-6, np.float32)
    return np.hstack([closeness, nowhere]).argmax(axis=1)


def _side(profile: Profile, columns: np.ndarray, sentence_concepts: np.ndarray, shape: tuple[int, int]) -> Side:
    counts = _tally(sentence_concepts[profile.token_sentences], columns[profile.token_terms], shape)
    return Side(profile, columns, sentence_concepts, counts)


def _tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    cells, counts = np.unique(rows * shape[1] + columns, return_counts=True)
    table = np.zeros(shape, np.float32)
    table.flat[cells] = counts
    return table
