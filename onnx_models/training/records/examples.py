"""The labelled records: those of the public fault set, by their offsets alone, and made-up ones from other trades."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.summarizing.faithfulness import find_joints
from engine.summarizing.passage import Passage, read_passage
from engine.summarizing.record_model import MOST_WORDS, Role, statement_features
from onnx_models.training.common import read_jsonl
from onnx_models.training.summarizer.corpora import key_of, split_rows

UNLABELLED = -100
_MOST_TEXT_WORDS = 320
_HELD_OUT_EVERY = 13  # of the made-up records

Label = tuple[int, int, int]  # start, end and role


@dataclass
class Example:
    passage: Passage
    features: dict[str, np.ndarray]
    marked: np.ndarray  # (words, MOST_WORDS): the role of each stretch that is a statement's shortest wording
    judged: np.ndarray  # the same for any stretch that was judged as a quotation, with NONE for one that misleads
    word_roles: np.ndarray


def made_up_texts(kind: str) -> list[str]:
    return [row["text"] for row in read_jsonl(Path(__file__).with_name(f"made_up_{kind}.jsonl"))]


def split_records(data: Path) -> tuple[list[str], list[str]]:
    """The texts to train on and the texts held out, which the summary model's reader never saw either."""
    made_up = made_up_texts("records")
    held_out = [row["text"] for row in split_rows(data, "faults")[1]] + made_up[5::_HELD_OUT_EVERY]
    public = [row["text"] for row in read_jsonl(data / "text/faults/train.jsonl.gz")]
    return [text for text in public + made_up if text not in held_out], held_out


def to_examples(texts: list[str]) -> list[Example]:
    labels = json.loads(Path(__file__).with_name("statement_labels.json").read_bytes())
    return [make_example(text, *labels[key_of(text)]) for text in texts if key_of(text) in labels]


def make_example(text: str, statements: list[Label], verdicts: list[Label]) -> Example:
    passage = read_passage(text, _MOST_TEXT_WORDS)
    count = len(passage.words)
    lasts = np.pad(passage.is_content, (0, MOST_WORDS))[np.arange(count)[:, None] + np.arange(MOST_WORDS)]
    marked = np.where(passage.is_content[:, None] & lasts, Role.NONE, UNLABELLED)
    judged, word_roles = np.full_like(marked, UNLABELLED), np.zeros(count, np.int64)
    for first, stop, role in _in_words(passage, statements):
        marked[first, stop - first - 1] = word_roles[first:stop] = role
    for first, stop, role in _in_words(passage, [*statements, *verdicts]):
        judged[first, stop - first - 1] = role
    return Example(passage, statement_features(passage, find_joints(passage)), marked, judged, word_roles)


def _in_words(passage: Passage, labels: list[Label]) -> list[Label]:
    found = [(*passage.words_in(start, end), role) for start, end, role in labels if end <= passage.words[-1].end]
    return [(first, stop, role) for first, stop, role in found if 0 < stop - first <= MOST_WORDS]
