"""Labelled pairs of texts, and their features."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.errors import FanbenError
from engine.matching.features import Features, graph_features
from engine.matching.graph import build_graph
from engine.matching.profile import Profile, make_profile
from engine.matching.vocabulary import Vocabulary
from engine.reading.sheet_table import read_table
from onnx_models.training.common import read_jsonl
from onnx_models.training.matcher.words import Boilerplate

SAME, UNLIKE = 0.96, 0.02  # Labels are noisy, and certainty is kept for copies so that they rank first.
_LABELS = {"1": SAME, "true": SAME, "是": SAME, "0": UNLIKE, "false": UNLIKE, "否": UNLIKE}
_DEV_SHARE = 0.15


class Pair(NamedTuple):
    first: str
    second: str
    target: float
    group: str = "pairs"  # figures are reported for each group


@dataclass
class Examples:
    train: list[Pair]
    dev: list[Pair]
    corpus: list[str]  # the texts in which terms' rarity is counted
    boilerplate: Boilerplate | None = None  # None keeps the base model's


def labelled_examples(path: Path) -> Examples:
    """From a table with columns a, b and label, or a folder with train.jsonl[.gz] and perhaps dev.jsonl[.gz]."""
    if path.is_dir():
        train, dev = (
            [pair for file in path.glob(f"{name}.jsonl*") for pair in read_pairs(file)] for name in ("train", "dev")
        )
    else:
        train, dev = read_pairs(path), []
    if len({pair.target for pair in train}) < 2:
        raise FanbenError(f"{path} 中须同时有 label 为 1 和为 0 的训练数据。")
    if not dev:
        random.Random(0).shuffle(train)
        held = max(1, round(_DEV_SHARE * len(train)))
        train, dev = train[held:], train[:held]
    return Examples(train, dev, sorted({text for pair in train for text in (pair.first, pair.second)}))


def read_pairs(path: Path) -> list[Pair]:
    if ".jsonl" in path.suffixes:
        rows = [[str(record.get(key, "")) for key in ("a", "b", "label")] for record in read_jsonl(path)]
    else:
        table = read_table(path)
        columns = [table.column(name) for name in ("a", "b", "label")]
        rows = [[row[column] for column in columns] for row in table.rows if any(row)]
    if unknown := {label for _, _, label in rows if label.lower() not in _LABELS}:
        raise FanbenError(f"{path} 的 label 只能是 1 或 0，但其中有“{min(unknown)}”。")
    return [Pair(first, second, _LABELS[label.lower()]) for first, second, label in rows]


def describe(pairs: list[Pair], vocabulary: Vocabulary, communities: bool) -> list[tuple[Features, float]]:
    """The features and target of each pair that has something to compare, made exactly as the product makes them."""

    @cache
    def profile(text: str) -> Profile | None:
        try:
            return make_profile(text.splitlines(), vocabulary)
        except FanbenError:
            return None

    return [
        (graph_features(build_graph(first, second, communities)), pair.target)
        for pair in pairs
        if (first := profile(pair.first)) and (second := profile(pair.second))
    ]
