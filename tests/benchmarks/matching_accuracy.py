"""Accuracy of the matcher.

`python -m tests.benchmarks.matching_accuracy DATA` scores the shipped model on the projects kept out of training.
With `--events`, it fine-tunes copies on event_pairs, whole and with parts left out, and scores each on the test split.
"""

import argparse
import contextlib
import io
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from engine.errors import FanbenError
from engine.matching.features import term_similarities
from engine.matching.model import Matcher
from onnx_models.training.matcher.__main__ import main as fine_tune
from onnx_models.training.matcher.examples import read_pairs
from onnx_models.training.matcher.tenders import make_pairs, read_tenders, split_by_project

VARIANTS = [[], ["--no-gcn"], ["--no-siamese"], ["--no-gcn", "--no-siamese"], ["--communities"]]
HEADER = (
    "| Pairs | Count | Like | Accuracy | Like found | Unlike refused | Best TF-IDF threshold |\n" + "|---" * 7 + "|"
)


def measure(matcher, pairs, name):
    """The baseline's threshold is fitted on these very pairs. A pair that gets a message counts as unlike."""
    profile = cache(lambda text: matcher.profile(text.splitlines()))
    answers, cosines = np.zeros(len(pairs), bool), np.zeros(len(pairs))
    for place, pair in enumerate(pairs):
        with contextlib.suppress(FanbenError):
            graph = matcher.graph(profile(pair.first), profile(pair.second))
            answers[place] = next(matcher.judge([graph])).same
            counts = (side.counts.sum(axis=0, keepdims=True) for side in (graph.first, graph.second))
            cosines[place] = term_similarities(*counts, graph.idf)[0, 0]
    like = np.array([pair.target > 0.5 for pair in pairs])
    baseline = max(((cosines >= threshold) == like).mean() for threshold in [*cosines, 2])
    shares = (answers == like).mean(), answers[like].mean(), (~answers[~like]).mean(), baseline
    print(
        f"| {name} | {len(pairs)} | {like.sum()} | " + " | ".join(f"{share:.1%}" for share in shares) + " |", flush=True
    )


def tenders(matcher, everything, split):
    pairs = make_pairs(split_by_project(everything)[split])
    for group in ("tenders", "whole texts", "items", "items without names", "items as typed", "an item and a tender"):
        measure(matcher, [pair for pair in pairs if pair.group == group], group)


def events(folder, split):
    for options in VARIANTS:
        with tempfile.TemporaryDirectory() as model:
            with contextlib.redirect_stdout(io.StringIO()):
                fine_tune([str(folder), model, *options])
            for name in dict.fromkeys(["dev", split]):
                pairs = read_pairs(folder / f"{name}.jsonl.gz")
                measure(Matcher(Path(model)), pairs, f"{name}: {' '.join(options) or 'whole model'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--events", action="store_true")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    print(HEADER)
    if options.events:
        events(options.data / "text" / "event_pairs", options.split)
    else:
        tenders(Matcher(), read_tenders(options.data / "tenders"), options.split)


if __name__ == "__main__":
    main()
