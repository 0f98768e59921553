"""A model folder: the frozen BERT encoder, the reader that scores words and clauses, and the writer."""

import filecmp
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from engine.errors import FanbenError
from engine.inference.session import Model
from engine.resources import MODELS
from engine.summarizing.encoder import ENCODER_FILE, WordEncoder
from engine.summarizing.faithfulness import find_joints
from engine.summarizing.features import Trail, word_features
from engine.summarizing.genre import settle_genre
from engine.summarizing.passage import Passage
from engine.summarizing.record_model import RecordModel, Scores

SHIPPED_MODEL = MODELS / "summarizer"
READER_FILE, WRITER_FILE, SETTINGS_FILE = "reader.onnx", "writer.onnx", "model.json"


@dataclass(frozen=True)
class Reading:
    """What the reader made of a passage. The writer attends to `arrays` at each step, and never recomputes them."""

    passage: Passage
    chances: np.ndarray  # (words, scores), with the columns named in `features`
    arrays: dict[str, np.ndarray]
    vectors: np.ndarray  # the shipped encoder's, for the record model
    statements: Callable[[], Scores]  # scored when first asked for: a title needs none


class SummaryModel:
    def __init__(self, folder: Path = SHIPPED_MODEL) -> None:
        settings = read_settings(folder)
        self.free_words, self.width = settings.free_words, settings.width
        # These networks are too small to gain from several threads each, so texts run side by side instead.
        self.encoder = WordEncoder(folder, threads=1)
        self.reader, self.writer = Model(folder / READER_FILE, threads=1), Model(folder / WRITER_FILE, threads=1)
        self.stamp = hashlib.sha256((folder / WRITER_FILE).read_bytes()).hexdigest()[:16]  # tells models apart
        # Every folder uses the shipped record model, which knows only the shipped encoder's vectors.
        self.records = RecordModel()
        is_shipped = filecmp.cmp(folder / ENCODER_FILE, SHIPPED_MODEL / ENCODER_FILE)
        self._shipped_encoder = None if is_shipped else WordEncoder(SHIPPED_MODEL, threads=1)

    def read(self, passages: Sequence[Passage]) -> list[Reading]:
        texts = [passage.spellings for passage in passages]
        vectors = self.encoder.encode(texts)
        shipped = self._shipped_encoder.encode(texts) if self._shipped_encoder else vectors
        return [self._read(*each) for each in zip(passages, vectors, shipped, strict=True)]

    def _read(self, passage: Passage, vectors: np.ndarray, shipped_vectors: np.ndarray) -> Reading:
        genre = settle_genre(passage.genre, self.records.kinds(shipped_vectors), has_fields=passage.has_fields)
        passage = replace(passage, genre=genre)
        traits, groups, core = (array[None] for array in word_features(passage).values())
        states, keys, scores = self.reader.run({"vectors": vectors[None], "traits": traits, "groups": groups})
        arrays = {"states": states, "keys": keys, "scores": scores, "groups": groups, "core": core}
        statements = cache(lambda: self.records.score(passage, find_joints(passage), shipped_vectors))
        return Reading(passage, 1 / (1 + np.exp(-scores[0].clip(-30, 30))), arrays, shipped_vectors, statements)

    def step(
        self, reading: Reading, allowed: np.ndarray, tokens: np.ndarray, trail: Trail, memory: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each beam: the chances of each token and of each source word coming next, and its new memory."""
        beams = {"tokens": tokens[:, None], "trail": trail.stacked()[:, None], "memory": memory[None]}
        generated, copied, memory = self.writer.run({**reading.arrays, "allowed": allowed[None], **beams})
        return generated[:, 0], copied[:, 0], memory[0]


@dataclass(frozen=True, slots=True)
class Settings:
    free_words: list[str]
    bert_width: int
    width: int


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    try:
        return Settings(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise FanbenError(f"模型文件 {path} 缺失或已损坏，请重新安装或检查模型文件夹") from error
