"""What a model knows of words: how rare each is, what its characters mean, and what is boilerplate."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from engine.text import fold

FILE_NAME = "vocabulary.npz"


def codes_of(texts: Collection[str]) -> np.ndarray:
    """Hashes that are the same in every process, so that a model stores no text of its training documents."""
    return np.fromiter((zlib.crc32(text.encode(errors="replace")) for text in texts), np.uint32, len(texts))


def sentence_codes(sentences: Collection[str]) -> np.ndarray:
    """Hashes that ignore a sentence's leading number, which differs from one tender to the next."""
    return codes_of([fold(sentence).lstrip("0123456789") for sentence in sentences])


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", errors="replace"), np.uint32)


def look_up(keys: np.ndarray, values: np.ndarray, wanted: np.ndarray, default: float) -> np.ndarray:
    """The value of each wanted key. `keys` ascend."""
    if not len(keys):
        return np.full(len(wanted), default)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], default)


@dataclass(frozen=True)
class Vocabulary:
    characters: np.ndarray  # code points, ascending
    character_vectors: np.ndarray
    term_codes: np.ndarray  # ascending
    term_rarities: np.ndarray  # inverse document frequency, where 1 is a term that training never met
    procedure_codes: np.ndarray  # ascending
    procedure_odds: np.ndarray  # log-odds that a term stands outside a tender's technical part
    stock_sentences: np.ndarray  # codes of sentences that tenders for unlike goods share, ascending

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        with np.load(folder / FILE_NAME) as arrays:
            return cls(**arrays)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / FILE_NAME, **{name: getattr(self, name) for name in self.__dataclass_fields__})

    def idf(self, codes: np.ndarray) -> np.ndarray:
        return look_up(self.term_codes, self.term_rarities, codes, 1).astype(np.float32)

    def odds_of_procedure(self, terms: list[str], codes: np.ndarray) -> np.ndarray:
        """A word that tenders seldom use leans towards the goods. A number or a stray character leans neither way."""
        odds = look_up(self.procedure_codes, self.procedure_odds, codes, np.nan)
        return np.where(np.isnan(odds), [-(len(term) > 1 and term.isalpha()) for term in terms], odds)

    def is_stock(self, sentences: Collection[str]) -> np.ndarray:
        return look_up(self.stock_sentences, np.ones(len(self.stock_sentences)), sentence_codes(sentences), 0) > 0

    def term_vectors(self, terms: list[str]) -> np.ndarray:
        """The unit-length sum of each term's character vectors, so that 冷柜 lies near 冰柜 though neither was met."""
        rows = look_up(self.characters, np.arange(len(self.characters)), code_points("".join(terms)), -1)
        starts = np.cumsum([0, *map(len, terms[:-1])])
        return unit_rows(np.add.reduceat(self._vectors_then_zero[rows], starts))

    @cached_property
    def _vectors_then_zero(self) -> np.ndarray:
        return np.pad(self.character_vectors.astype(np.float32), ((0, 1), (0, 0)))


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.sqrt(np.einsum("ij,ij->i", matrix, matrix)).clip(min=1e-9)[:, None]
