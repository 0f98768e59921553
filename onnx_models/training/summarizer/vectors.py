"""The encoder is frozen, so each text's word vectors are computed once and kept on disk."""

import hashlib
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engine.summarizing.encoder import WordEncoder

_CHUNK = 64


class VectorCache:
    def __init__(self, path: Path, encoder: WordEncoder) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._encoder = encoder
        self._store = sqlite3.connect(path, timeout=120)
        self._store.executescript(
            "pragma page_size = 32768; pragma journal_mode = wal; pragma synchronous = off;"
            "create table if not exists vectors (key blob primary key, value blob)"
        )

    def fill(self, texts: Sequence[Sequence[str]]) -> None:
        present = {key for (key,) in self._store.execute("select key from vectors")}
        missing = [words for words in texts if _key(words) not in present]
        for start in range(0, len(missing), _CHUNK):
            self.encode(missing[start : start + _CHUNK])
            print(f"\rencoded {min(start + _CHUNK, len(missing))} of {len(missing)} texts", end="", file=sys.stderr)

    def encode(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        query = "select value from vectors where key = ?"
        found = [self._store.execute(query, [_key(words)]).fetchone() for words in texts]
        if missing := [words for words, row in zip(texts, found, strict=True) if not row]:
            values = [vectors.astype(np.float16).tobytes() for vectors in self._encoder.encode(missing)]
            with self._store:
                rows = zip(map(_key, missing), values, strict=True)
                self._store.executemany("insert or replace into vectors values (?, ?)", rows)
            return self.encode(texts)
        return [
            np.frombuffer(row[0], np.float16).reshape(len(words), -1) for words, row in zip(texts, found, strict=True)
        ]

    def close(self) -> None:
        self._store.close()


def _key(words: Sequence[str]) -> bytes:
    return hashlib.blake2b("\0".join(words).encode(), digest_size=16).digest()
