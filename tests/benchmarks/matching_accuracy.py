"""Accuracy of the matcher.

`python -m tests.benchmarks.matching_accuracy DATA` scores the shipped model on the projects kept out of training.
With `--events`, it fine-tunes copies on event_pairs, whole and with parts left out, and scores each on the test split.
"""

import argparse
import contextlib
import io
import random
import re
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from engine.errors import FanbenError
from engine.extraction.parameters import parse_parameters
from engine.importing.importer import import_paths
from engine.library.database import Library
from engine.library.documents import all_documents
from engine.matching.comparison import compare_items
from engine.matching.features import term_similarities
from engine.matching.loading import from_library
from engine.matching.model import Matcher
from engine.matching.nearest import NEAREST, nearest_documents
from engine.progress import no_progress
from onnx_models.training.matcher.__main__ import main as fine_tune
from onnx_models.training.matcher.examples import read_pairs
from onnx_models.training.matcher.tenders import make_pairs, read_tenders, same_goods, split_by_project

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
    outcomes = answers == like, answers[like], ~answers[~like]
    shares = [
        *(f"{right.mean():.1%}" if len(right) else "" for right in outcomes),
        f"{baseline:.1%}" * bool(like.any()),
    ]
    print(f"| {name} | {len(pairs)} | {like.sum()} | " + " | ".join(shares) + " |", flush=True)


def tenders(matcher, everything, split):
    pairs = make_pairs(split_by_project(everything)[split])
    for group in (
        "tenders",
        "whole texts",
        "items",
        "items without names",
        "items as typed",
        "a line or two",
        "an item and a tender",
        "unlike items in one boilerplate",
    ):
        measure(matcher, [pair for pair in pairs if pair.group == group], group)


def neighbours(library, subjects, everything, split):
    """Each held-out tender is searched for among all the others. Doubtful neighbours are not counted."""
    by_file, matcher = {tender.file: tender for tender in everything}, Matcher()
    queries = firsts = wanted = found = 0
    for tender in split_by_project(everything)[split]:
        if like := sum(same_goods(tender, other) is True for other in everything):
            nearest = nearest_documents(library, matcher, subjects[tender.file])
            labels = [same for n in nearest if (same := same_goods(tender, by_file[n.document.name])) is not None]
            queries, firsts = queries + 1, firsts + labels[0]
            wanted, found = wanted + min(like, NEAREST - 1), found + sum(labels)
    print(f"\nNearest is like goods: {firsts} of {queries}. Like tenders among the nearest ten: {found} of {wanted}.")


def planted_edits(subjects):
    """Revise each tender (items reordered, a twentieth of its numbers changed, a thirtieth of its clauses dropped)."""
    chance, counts = random.Random(0), Counter()
    for subject in subjects:
        items, planted = [], {}
        for item in sorted(subject.items, key=lambda item: item.name):
            clauses = []
            for clause in item.clauses:
                value = next((p.value for p in clause.parameters if p.numbers and p.value in clause.text), "")
                if re.search(r"\d", value) and chance.random() < 1 / 20:
                    text = clause.text.replace(value, re.sub(r"\d+", lambda n: str(int(n[0]) + 7), value, count=1), 1)
                    planted[id(clause)] = "changed"
                    clauses.append(replace(clause, text=text, parameters=parse_parameters(text)))
                elif clauses and chance.random() < 1 / 30:
                    planted[id(clause)] = "removed"
                else:
                    clauses.append(clause)
            items.append(replace(item, clauses=clauses))
        changes = compare_items(subject, replace(subject, items=items), no_progress)[1]
        listed = {(id(change.before.clause), change.kind) for change in changes if change.before}
        counts.update(planted=len(planted), found=len(listed & set(planted.items())), listed=len(changes))
        counts.update(stray=sum(not change.before or id(change.before.clause) not in planted for change in changes))
    print("Planted edits found: {found} of {planted}. Stray changes listed: {stray} of {listed}.".format_map(counts))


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
        everything = read_tenders(options.data / "tenders")
        tenders(Matcher(), everything, options.split)
        with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
            list(import_paths(library, [options.data / "tenders" / "documents"], ocr=False, jobs=1))
            subjects = {document.name: from_library(library, document.id) for document in all_documents(library)}
            neighbours(library, subjects, everything, options.split)
        planted_edits([subject for subject in subjects.values() if subject.is_technical])


if __name__ == "__main__":
    main()
