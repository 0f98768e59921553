"""Builds a model's vocabulary."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.matching.profile import comparable
from engine.matching.vocabulary import Vocabulary, codes_of, sentence_codes, unit_rows
from engine.text import words

_BERT = "google-bert/bert-base-chinese"
_DIMENSIONS = 96
_LEAST_COUNT = 4


class Boilerplate(NamedTuple):
    procedural_texts: list[str]  # each tender without its technical part
    technical_texts: list[str]
    stock_sentences: list[str]  # that tenders for unlike goods share


def vocabulary_from_bert() -> Vocabulary:
    """BERT's embeddings of Chinese characters, reduced to their principal components. Downloads BERT once."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    tokens = Path(hf_hub_download(_BERT, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    rows = {ord(token): row for row, token in enumerate(tokens) if len(token) == 1 and "\u4e00" <= token <= "\u9fff"}
    characters = sorted(rows)
    with safe_open(hf_hub_download(_BERT, "model.safetensors"), "np") as weights:
        table = weights.get_tensor("bert.embeddings.word_embeddings.weight")[[rows[code] for code in characters]]
    table = unit_rows(table - table.mean(axis=0))
    _, axes = np.linalg.eigh(table.T @ table)
    vectors = unit_rows(table @ axes[:, -_DIMENSIONS:])
    nothing = np.zeros(0, np.uint32)
    quantised = np.round(vectors * 127 / np.abs(vectors).max()).astype(np.int8)
    return Vocabulary(np.array(characters, np.uint32), quantised, *[nothing] * 5)


def with_boilerplate(vocabulary: Vocabulary, boilerplate: Boilerplate) -> Vocabulary:
    """The vocabulary with naive Bayes' weights for telling procedure from goods, and with the stock sentences."""
    cut = [Counter(_term_codes(text)) for text in boilerplate.procedural_texts]
    holders = Counter(code for counts in cut for code in counts)
    procedural, technical = sum(cut, Counter[int]()), Counter(_term_codes("\n".join(boilerplate.technical_texts)))
    # A word outside one tender's technical part may well name its goods, so several tenders must have it.
    codes = sorted(code for code in procedural | technical if max(holders[code], technical[code]) >= _LEAST_COUNT)
    ratios = np.array([(procedural[code] + 1) / (technical[code] + 1) for code in codes])
    odds = np.log(ratios * (technical.total() + 1) / (procedural.total() + 1)).clip(-3, 3)
    return replace(
        vocabulary,
        procedure_codes=np.array(codes, np.uint32),
        procedure_odds=odds.astype(np.float16),
        stock_sentences=np.union1d(vocabulary.stock_sentences, sentence_codes(boilerplate.stock_sentences)),
    )


def _term_codes(text: str) -> list[int]:
    return codes_of([word for word in words(comparable(text)) if word.isalpha()]).tolist()


def with_rarities(vocabulary: Vocabulary, texts: Iterable[str]) -> Vocabulary:
    """The vocabulary with inverse document frequencies counted in `texts`."""
    term_sets = [set(codes_of(set(words(comparable(text)))).tolist()) for text in texts]
    frequencies = Counter(code for terms in term_sets for code in terms)
    # Leaving each document out of its own count makes a training text's terms look as rare as a new text's.
    codes = sorted(code for code, count in frequencies.items() if count > 1)
    counts = np.array([frequencies[code] for code in codes])
    rarities = np.log((len(term_sets) + 1) / counts) / np.log(len(term_sets) + 1)
    return replace(vocabulary, term_codes=np.array(codes, np.uint32), term_rarities=rarities.astype(np.float16))
