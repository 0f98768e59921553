"""A BERT vector for each word. Long texts go through in windows."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from engine.inference.batching import batches_by_length, pad
from engine.inference.session import Model, batch_size
from engine.inference.tokenizer import WordPieces

ENCODER_FILE, VOCABULARY_FILE = "encoder.onnx", "vocabulary.txt"
WINDOW_PIECES = 126
_BATCH_PIECES = 128  # On a CPU, a larger batch loses more to padding than it gains.
_PAUSES = frozenset("。！？；，!?;,\n")


class WordEncoder:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        self.model = Model(folder / ENCODER_FILE, threads)
        self._pieces = WordPieces(folder / VOCABULARY_FILE)

    def encode(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """For each text, given as one or more words, an array with the mean of each word's pieces."""
        windows = [(index, window) for index, words in enumerate(texts) for window in self._windows(words)]
        rows = [
            np.array([self._pieces.start, *(piece for word in window for piece in word), self._pieces.end], np.int64)
            for _, window in windows
        ]
        vectors = {}
        for batch in batches_by_length([len(row) for row in rows], batch_size(_BATCH_PIECES)):
            (states,) = self.model.run({"pieces": pad([rows[index] for index in batch])})
            for index, state in zip(batch, states, strict=True):
                sizes = np.array([len(word) for word in windows[index][1]])
                vectors[index] = _means(state[1:], sizes)
        parts: list[list[np.ndarray]] = [[] for _ in texts]
        for index, (text, _) in enumerate(windows):
            parts[text].append(vectors[index])
        return [np.concatenate(part) for part in parts]

    def _windows(self, words: Sequence[str]) -> Iterator[list[list[int]]]:
        """The pieces of each word, in windows that end at a pause where there is one."""
        pieces = [self._pieces.of(word) for word in words]
        start = pause = size = 0
        for index, word in enumerate(words):
            while size + len(pieces[index]) > WINDOW_PIECES:
                end = pause if pause > start else index
                yield pieces[start:end]
                start, size = end, sum(map(len, pieces[end:index]))
            size += len(pieces[index])
            if word in _PAUSES:
                pause = index + 1
        yield pieces[start:]


def _means(states: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Not by a matrix product: that wakes BLAS's threads, which then spin on the cores that the models need."""
    starts = sizes.cumsum() - sizes
    sums = states[starts]
    for piece in range(1, sizes.max()):
        sums[sizes > piece] += states[starts[sizes > piece] + piece]
    return sums / sizes[:, None].astype(np.float32)
