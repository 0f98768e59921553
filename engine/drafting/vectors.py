"""Word vectors: the shipped starter set, trained further with word2vec on the library's own technical text."""

import hashlib
import io
import math
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from engine.drafting.names import content_words, plain
from engine.errors import FanbenError
from engine.library.cache import cached, content_stamp
from engine.library.database import Library
from engine.library.documents import all_documents
from engine.progress import Progress, no_progress
from engine.resources import MODELS

STARTER_FILE = MODELS / "word_vectors" / "starter.npz"
TRAINING_CHARACTERS = 300_000  # The first draft after an import waits for the training.
_EPOCHS = 3
_FEWEST_WORDS = 2000  # of recurring words; less teaches nothing
_CLAUSES_A_DOCUMENT = 400


class WordVectors:
    """Unit vectors, kept as bytes. An unknown word is the mean of its characters, or a direction of its own."""

    def __init__(self, words: Sequence[str], matrix: np.ndarray) -> None:
        self.words, self.matrix = words, matrix
        self._index = {word: row for row, word in enumerate(words)}

    @classmethod
    def from_floats(cls, words: Sequence[str], matrix: np.ndarray) -> "WordVectors":
        return cls(words, np.round(127 * matrix / np.abs(matrix).max(axis=1, keepdims=True)).astype(np.int8))

    @classmethod
    def load(cls, source: Path | io.BytesIO) -> "WordVectors":
        with np.load(source) as stored:
            return cls(stored["words"].tobytes().decode().split("\n")[: len(matrix := stored["matrix"])], matrix)

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, words=np.frombuffer("\n".join(self.words).encode(), np.uint8), matrix=self.matrix)
        return file.getvalue()

    def overlaid_with(self, other: "WordVectors") -> "WordVectors":
        return WordVectors([*self.words, *other.words], np.vstack([self.matrix, other.matrix]))

    def of(self, words: Iterable[str]) -> np.ndarray:
        rows = [self._vector(word) for word in words]
        return unit_rows(np.array(rows, np.float32).reshape(len(rows), self.matrix.shape[1]))

    def rarity(self, word: str) -> float:
        """0 for the commonest word, 1 from the two thousandth on. Words are stored commonest first."""
        return min(1.0, math.log(1 + self._index.get(word, 2000) / 20, 101))

    def _vector(self, word: str) -> np.ndarray:
        if word in self._index:
            return self.matrix[self._index[word]]
        known = [] if word.isascii() else [self._index[character] for character in word if character in self._index]
        if known:
            return self.matrix[known].mean(axis=0)
        return np.frombuffer(hashlib.shake_128(word.encode()).digest(self.matrix.shape[1]), np.int8)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


@cache
def starter_vectors() -> WordVectors:
    try:
        return WordVectors.load(STARTER_FILE)
    except OSError as error:
        raise FanbenError(f"词向量文件 {STARTER_FILE} 缺失或已损坏，请重新安装") from error


def library_vectors(library: Library, progress: Progress = no_progress) -> WordVectors:
    """Trained once for each state of the library and kept in it. Call it after an import to spare the next draft."""
    starter = starter_vectors()

    def compute() -> bytes:
        return train(technical_sentences(library, TRAINING_CHARACTERS), starter, _EPOCHS, progress).to_bytes()

    stamp = f"{content_stamp(library)} {zlib.crc32(starter.matrix.data)}"
    return starter.overlaid_with(WordVectors.load(io.BytesIO(cached(library, "word_vectors", stamp, compute))))


def technical_sentences(library: Library, most_characters: int) -> list[list[str]]:
    """Distinct clauses as words. Documents are taken by content hash, so the order of their import cannot matter."""
    sql = """SELECT DISTINCT text FROM items JOIN clauses ON item_id = items.id WHERE document_id = ? ORDER BY text"""
    texts: set[str] = set()
    size = 0
    for document in sorted(all_documents(library), key=lambda document: document.hash):
        if size >= most_characters:
            break
        found = [text for (text,) in library.read(sql, [document.id])] if document.is_source else []
        new = set(found[:: 1 + len(found) // _CLAUSES_A_DOCUMENT]) - texts
        texts |= new
        size += sum(map(len, new))
    return [content_words(plain(text)) for text in sorted(texts, key=lambda text: (zlib.crc32(text.encode()), text))]


def train(sentences: list[list[str]], start: WordVectors, epochs: int, progress: Progress = no_progress) -> WordVectors:
    """Skip-gram word2vec from the given vectors, for the sentences' recurring words. One thread keeps it repeatable."""
    width = start.matrix.shape[1]
    if sum(count for count in Counter(chain(*sentences)).values() if count >= 3) < _FEWEST_WORDS:
        return WordVectors([], np.zeros((0, width), np.int8))
    progress(0, epochs, "正在学习资料库的用词")
    from gensim.models import Word2Vec

    model = Word2Vec(vector_size=width, sg=1, window=3, negative=3, min_count=3, sample=0, workers=1, seed=1)
    model.build_vocab(sentences)
    words = model.wv.index_to_key
    # Long starting vectors move little, so a small library adjusts them and cannot wash them out.
    model.wv.vectors[:] = 3 * start.of(words)
    for epoch in range(epochs):
        rates = [0.02 * (1 - done / (epochs + 1)) for done in (epoch, epoch + 1)]
        model.train(sentences, total_examples=len(sentences), epochs=1, start_alpha=rates[0], end_alpha=rates[1])
        progress(epoch + 1, epochs, "正在学习资料库的用词")
    # Training pushes all frequent words the same way, which would make any two of them look alike.
    drift = model.wv.vectors - 3 * start.of(words)
    return WordVectors.from_floats(words, model.wv.vectors - drift.mean(axis=0))
