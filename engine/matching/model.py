"""Scores pairs of texts with a trained model folder."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from engine.errors import FanbenError
from engine.inference.session import Model
from engine.matching.features import graph_features, stack
from engine.matching.graph import ConceptGraph, build_graph
from engine.matching.profile import Profile, make_profile
from engine.matching.vocabulary import Vocabulary
from engine.resources import MODELS

SHIPPED = MODELS / "matcher"
NETWORK_FILE, SETTINGS_FILE = "matcher.onnx", "matcher.json"
_BATCH = 64


@dataclass(slots=True, frozen=True)
class Verdict:
    score: float  # from 0 to 1

    @property
    def same(self) -> bool:
        return self.score >= 0.5

    @property
    def name(self) -> str:
        return "同类货物" if self.same else "不是同类货物"


class Matcher:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or SHIPPED
        try:
            self.vocabulary = Vocabulary.load(folder)
            self._communities = bool(json.loads((folder / SETTINGS_FILE).read_bytes())["communities"])
        except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
            raise FanbenError(f"{folder} 不是比对模型的文件夹，或其中的文件已损坏。") from error
        self._network = Model(folder / NETWORK_FILE, threads=1)  # too small to gain from more

    def profile(self, lines: list[str], name: str = "文本") -> Profile:
        return make_profile(lines, self.vocabulary, name)

    def graph(self, first: Profile, second: Profile) -> ConceptGraph:
        return build_graph(first, second, self._communities)

    def judge(self, graphs: Iterable[ConceptGraph]) -> Iterator[Verdict]:
        """A verdict for each graph. Only its features are kept, so a long run takes no more memory than a short one."""
        described = ((graph_features(_in_fixed_order(graph)), _is_one_text(graph)) for graph in graphs)
        while batch := list(islice(described, _BATCH)):
            (logits,) = self._network.run(stack([features for features, _ in batch])._asdict())
            scores = (1 + np.tanh(logits.astype(np.float64) / 2)) / 2
            for score, (_, identical) in zip(scores.tolist(), batch, strict=True):
                yield Verdict(1.0 if identical else min(round(score, 4), 0.9999))


def _is_one_text(graph: ConceptGraph) -> bool:
    return graph.first.profile.fingerprint == graph.second.profile.fingerprint


def _in_fixed_order(graph: ConceptGraph) -> ConceptGraph:
    """The features are symmetric, but their rounding errors are not."""
    if graph.first.profile.fingerprint <= graph.second.profile.fingerprint:
        return graph
    return ConceptGraph(graph.concepts, graph.edges, graph.idf, graph.second, graph.first)
