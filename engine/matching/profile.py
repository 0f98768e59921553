"""One text cut into sentences and terms, with its TextRank keywords. It is made once and compared many times."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.errors import FanbenError
from engine.library.specification import boilerplate_pattern
from engine.matching.vocabulary import Vocabulary, codes_of
from engine.resources import lexicon
from engine.text import mend_radicals, sentence_spans, words

MAX_CHARACTERS = 5_000_000
_HEADING_LENGTH = 300
_PROCEDURAL = 0.8  # A sentence whose terms' mean log-odds reach this is boilerplate.
_DOUBTFUL = -0.5
_CONTEXT = 8  # sentences on each side
_WINDOW = 4  # TextRank links a word to this many that follow it
_HEADING_WEIGHT = 6  # TextRank's walk restarts this much more often at a word of the first sentence
_DAMPING = 0.85
_ROUNDS = 12
_TOPICAL_TAGS = ("n", "v", "j", "l", "i", "eng")  # nouns, verbs, abbreviations, set phrases, Latin words
_TERM = re.compile(r"[^\W_]")
_PHRASE_END = re.compile(r"[：，；。:,;]")
_KEYWORD = re.compile(r"[a-z]{4,}|[^\W\d_a-z]{2,}")  # shorter Latin words are mostly units


@dataclass(slots=True, frozen=True)
class Profile:
    sentences: list[str]  # as written
    sources: list[int]  # for each sentence, the index of the line that it came from
    terms: list[str]  # distinct, in the order of `codes`
    codes: np.ndarray  # ascending
    idf: np.ndarray
    vectors: np.ndarray  # a row for each term
    token_terms: np.ndarray  # the running text, as indexes into `terms`
    token_sentences: np.ndarray
    keywords: np.ndarray  # indexes into `terms`, best first
    heading: str  # the first line: a title, or the names of the goods; of a text of one line, its first phrase
    fingerprint: bytes  # of the whole text but for its spacing


def comparable(text: str) -> str:
    """Text in one width and case. Unlike `fold`, it keeps the signs and points that give numbers their meaning."""
    return unicodedata.normalize("NFKC", mend_radicals(text)).lower()


def distinct_sentences(lines: Iterable[str]) -> dict[str, int]:
    """Each sentence once, with the index of the line where it first stands."""
    found: dict[str, int] = {}
    for index, line in enumerate(lines):
        for start, end in sentence_spans(line):
            found.setdefault(line[start:end].strip(), index)
    return found


def make_profile(lines: list[str], vocabulary: Vocabulary, name: str = "文本") -> Profile:
    """`name` is what an error message calls the text."""
    if sum(map(len, lines)) > MAX_CHARACTERS:
        raise FanbenError(f"{name}超过 {MAX_CHARACTERS // 10_000} 万字，无法比对。请拆分后再试。")
    found = distinct_sentences(lines)
    sentences = list(found)
    known = vocabulary.is_stock(sentences) | np.array([*map(boilerplate_pattern().search, sentences)], bool)
    text = "\n".join("" if skipped else sentence for sentence, skipped in zip(sentences, known, strict=True))
    terms, codes, token_terms, token_sentences = _tokenize(comparable(text))
    odds = vocabulary.odds_of_procedure(terms, codes)[token_terms]
    about_goods = ~_procedural(known, odds, token_sentences)[token_sentences]
    if not about_goods.any():
        cause = "只有招标程序和合同的通用条款" if any(map(_TERM.search, lines)) else "没有文字"
        raise FanbenError(f"{name}{cause}，没有可以比对的内容。")
    kept_terms, token_terms = _renumber(token_terms[about_goods])
    kept_sentences, token_sentences = _renumber(token_sentences[about_goods])
    terms, sentences = [terms[i] for i in kept_terms], [sentences[i] for i in kept_sentences]
    sources = [found[sentence] for sentence in sentences]
    idf = vocabulary.idf(codes[kept_terms])
    return Profile(
        sentences=sentences,
        sources=sources,
        terms=terms,
        codes=codes[kept_terms],
        idf=idf,
        vectors=vocabulary.term_vectors(terms),
        token_terms=token_terms,
        token_sentences=token_sentences,
        keywords=_keywords(terms, idf, token_terms, token_sentences),
        heading=_heading(sentences, sources),
        fingerprint=hashlib.sha256("".join("".join(lines).split()).encode(errors="replace")).digest(),
    )


def _procedural(known: np.ndarray, token_odds: np.ndarray, token_sentences: np.ndarray) -> np.ndarray:
    """Which sentences are boilerplate. It comes in long stretches, so a doubtful sentence amid it is too."""
    odds = np.bincount(token_sentences, token_odds, len(known)) / (np.bincount(token_sentences, None, len(known)) + 1)
    plainly = known | (odds >= _PROCEDURAL)
    places = np.arange(len(known))
    totals = np.r_[0, np.cumsum(plainly)]
    before = totals[places] - totals[(places - _CONTEXT).clip(min=0)]
    after = totals[(places + _CONTEXT + 1).clip(max=len(known))] - totals[places + 1]
    amid = (np.minimum(before, after) >= 2) | (np.maximum(before, after) > _CONTEXT / 2) & (odds > 0)
    return plainly | amid & (odds > _DOUBTFUL)


def _heading(sentences: list[str], sources: list[int]) -> str:
    first_line = "".join(sentences[: sources.count(sources[0])])[:_HEADING_LENGTH]
    return first_line if sources[0] != sources[-1] else _PHRASE_END.split(first_line)[0]


def _renumber(indexes: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The indexes that occur, and each index as its place among those."""
    occurs = np.bincount(indexes) > 0
    return np.flatnonzero(occurs).tolist(), (np.cumsum(occurs) - 1)[indexes]


def _tokenize(text: str) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    """The terms, their codes, and each token's term and sentence, of a text that has a sentence a line."""
    tokens = words(text)
    spellings = list(filter(_TERM.search, dict.fromkeys(tokens)))
    codes, first, places = np.unique(codes_of(spellings), return_index=True, return_inverse=True)
    line_end, punctuation = -1, -2
    place_of = dict.fromkeys(tokens, punctuation) | dict(zip(spellings, places.tolist(), strict=True))
    place_of["\n"] = line_end
    running = np.fromiter(map(place_of.__getitem__, tokens), np.int64, len(tokens))
    is_term = running >= 0
    return [spellings[i] for i in first], codes, running[is_term], np.cumsum(running == line_end)[is_term]


def _keywords(terms: list[str], idf: np.ndarray, token_terms: np.ndarray, token_sentences: np.ndarray) -> np.ndarray:
    import rjieba

    excluded = set(lexicon("matching")["not_concepts"])
    eligible = np.array([bool(_KEYWORD.fullmatch(term)) and term not in excluded for term in terms])
    chosen = eligible[token_terms]
    ranks = _text_rank(token_terms[chosen], token_sentences[chosen], len(terms)) * idf * eligible
    wanted = int(np.clip(len(token_terms) ** 0.44, 8, 32))
    best = np.argsort(-ranks, kind="stable")[: 3 * wanted]
    topical = [i for i in best if eligible[i] and rjieba.tag(terms[i])[-1][1].startswith(_TOPICAL_TAGS)]
    return np.array(topical[:wanted], dtype=np.int64)


def _text_rank(tokens: np.ndarray, sentences: np.ndarray, term_count: int) -> np.ndarray:
    """PageRank over the words that stand near each other in a sentence."""
    near = [(gap, sentences[gap:] == sentences[:-gap]) for gap in range(1, _WINDOW + 1)]
    before = np.concatenate([tokens[:-gap][together] for gap, together in near])
    after = np.concatenate([tokens[gap:][together] for gap, together in near])
    links, weights = np.unique(np.r_[before * term_count + after, after * term_count + before], return_counts=True)
    source, target = np.divmod(links, term_count)
    shares = weights / np.bincount(source, weights, term_count)[source]
    ranks = restarts = np.ones(term_count)
    restarts[tokens[sentences == 0]] = _HEADING_WEIGHT
    for _ in range(_ROUNDS):
        ranks = (1 - _DAMPING) * restarts + _DAMPING * np.bincount(target, ranks[source] * shares, term_count)
    return ranks
