"""Teaches the kind of problem that a clause reports, from labelled statements and made-up cells of a sheet."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.summarizing.passage import Passage, read_passage
from engine.summarizing.record_model import Role
from onnx_models.training.common import read_jsonl
from onnx_models.training.records.examples import Example
from onnx_models.training.summarizer.corpora import key_of
from onnx_models.training.summarizer.fitting import padded
from onnx_models.training.summarizer.vectors import VectorCache

_WIDTH = 256
_NEVER = -1e4
_CELLS_REPEATED = 2
_FAULTS = (Role.SYMPTOM, Role.FINDING, Role.SUSPECT, Role.CAUSE)


class ProblemNetwork(nn.Module):
    """Attends to a clause's words, and scores each kind. The first kind is that of no problem."""

    def __init__(self, kinds: list[str], bert_width: int = 768) -> None:
        super().__init__()
        self.kinds, self.drop = kinds, nn.Dropout(0.3)
        self.narrow, self.attend = nn.Linear(bert_width, _WIDTH), nn.Linear(_WIDTH, 1)
        self.score = nn.Linear(_WIDTH, len(kinds))

    def logits(self, vectors: Tensor, members: Tensor) -> Tensor:
        """`members` is (texts, clauses, words), with 1 for each word of a clause."""
        states = self.narrow(self.drop(vectors)).relu()
        attention = (self.attend(states).transpose(1, 2) + (1 - members) * _NEVER).softmax(-1)
        return self.score(self.drop(attention @ states))

    def forward(self, vectors: Tensor, members: Tensor) -> Tensor:
        return self.logits(vectors, members).softmax(-1)


@dataclass
class Stretch:
    passage: Passage
    first: int
    stop: int
    kind: int


class ProblemLoss:
    def __init__(self, network: ProblemNetwork, cache: VectorCache) -> None:
        self._network, self._cache = network, cache

    def __call__(self, batch: Sequence[Stretch]) -> list[Tensor]:
        texts = self._cache.encode([each.passage.spellings for each in batch])
        vectors = [text[each.first : each.stop] for text, each in zip(texts, batch, strict=True)]
        members = padded([np.ones(len(each), np.float32) for each in vectors])[:, None]
        logits = self._network.logits(padded(vectors).float(), members)[:, 0]
        return [functional.cross_entropy(logits, torch.tensor([each.kind for each in batch], device=logits.device))]


def read_stretches(records: list[Example], others: list[Passage]) -> tuple[list[str], list[Stretch]]:
    """The kinds, and the stretches that teach them. A clause of each of `others` teaches that there is no problem."""
    labels = json.loads(Path(__file__).with_name("problem_labels.json").read_bytes())
    kinds: list[str] = labels["kinds"]
    stretches = [
        stretch
        for example in records
        for stretch in _of_record(example, labels["records"].get(key_of(example.passage.text), []))
    ]
    for row in read_jsonl(Path(__file__).with_name("made_up_cells.jsonl")):
        passage = read_passage(row["text"])
        stretches += [Stretch(passage, 0, len(passage.words), kinds.index(row["problem"]))] * _CELLS_REPEATED
    clauses = [(passage, random.choice(passage.clauses)) for passage in others]
    return kinds, stretches + [Stretch(passage, clause.first, clause.stop, 0) for passage, clause in clauses]


def _of_record(example: Example, labels: list[tuple[int, int, int]]) -> Iterator[Stretch]:
    """The clauses of each labelled statement, and one clause that states no fault."""
    passage = example.passage
    for start, end, kind in labels:
        if end <= passage.words[-1].end:
            first, stop = passage.words_in(start, end)
            yield Stretch(
                passage, min(first, passage.clause_at(first).first), max(stop, passage.clause_at(stop - 1).stop), kind
            )
    sound = [each for each in passage.clauses if not np.isin(example.word_roles[each.first : each.stop], _FAULTS).any()]
    for clause in random.sample(sound, min(1, len(sound))):
        yield Stretch(passage, clause.first, clause.stop, 0)
