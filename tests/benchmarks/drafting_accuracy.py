"""Drafts against reference templates, for the published method's three ways of merging and for the full method.

    python -m tests.benchmarks.drafting_accuracy DATA [--library FILE] [--misses]

Only the merging differs between the lines. Each baseline is shown at the threshold that suits it best on these labels.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import numpy as np

from engine.drafting import pipeline
from engine.drafting.names import without_brackets
from engine.drafting.similarity import averaged, bag_matrix, tf_idf
from engine.drafting.vectors import library_vectors, starter_vectors
from engine.library.database import Library
from engine.text import fold
from tests.benchmarks.harness import command

FIGURES = ["overlap", "coverage", "redundancy", "reference recall", "merge precision", "merge recall"]
ITEM_FIGURES = ["items found", "wrong items used"]


def tf_idf_cosine(bags, vectors):
    weighted = tf_idf(bag_matrix(bags)[0])
    return (weighted @ weighted.T).toarray()


def bag_jaccard(bags, vectors):
    matrix = bag_matrix(bags)[0]
    shared, sizes = (matrix @ matrix.T).toarray(), matrix.sum(axis=1)
    return shared / np.maximum(sizes[:, None] + sizes - shared, 1)


def word2vec_cosine(bags, vectors):
    points = averaged(bags, vectors)
    return points @ points.T


def baseline(similarity, threshold, vectors):
    """Each wording joins the most similar commoner one that leads a row, with no guards."""

    def merge(wordings, pairs, rules):
        scores, groups = similarity([wording.words for wording in wordings], vectors), {}
        for index, wording in enumerate(wordings):
            leader = max(groups, key=lambda other: scores[index, other], default=None)
            near = leader is not None and scores[index, leader] >= threshold
            groups.setdefault(leader if near else index, []).append(wording)
        return list(groups.values())

    return patch.object(pipeline, "merge", merge)


def labelled_wording(source, known):
    """The label that a source uses: its name, or else the longest label that it overlaps."""
    name, whole = fold(source.name), fold(source.name + source.value)
    exact = [form for form in (name, fold(without_brackets(source.name))) if form in known]
    partial = [
        label
        for label in known
        if (len(label) > 4 and label in whole)
        or (len(name) > 5 and name in label)
        or (label in name and len(name) <= 2 * len(label))
    ]
    return exact[0] if exact else max(partial, key=len, default=None)


def judge(rows, reference, marks, report):
    concepts = reference["concepts"]
    known = {fold(wording): index for index, concept in enumerate(concepts) for wording in concept["wordings"]}
    in_rows = [[label for source in row.sources if (label := labelled_wording(source, known))] for row in rows]
    covered = set()
    for row, labels in zip(rows, in_rows, strict=True):
        if row.selected:
            concept = Counter(known[label] for label in labels).most_common(1)[0][0] if labels else None
            fresh = concept is not None and concept not in covered
            verdict = ("overlap" if concepts[concept]["in_template"] else "coverage") if fresh else "redundancy"
            covered.add(concept)
            for figure in FIGURES[:3]:
                marks[figure].append(figure == verdict)
            if verdict != "overlap":
                report(verdict, reference["item"], row.name)
    for index, concept in enumerate(concepts):
        if concept["in_template"]:
            marks["reference recall"].append(index in covered)
            if index not in covered:
                report("left out", reference["item"], concept["name"])
    counts = [Counter(known[label] for label in set(labels)) for labels in in_rows]  # B-cubed over distinct wordings
    totals = sum(counts, Counter())
    for row, count in zip(rows, counts, strict=True):
        if len(count) > 1:
            report("mixed", reference["item"], row.name, [concepts[concept]["name"] for concept in count])
        for concept in count.elements():
            marks["merge precision"].append(count[concept] / count.total())
            marks["merge recall"].append(count[concept] / totals[concept])
    used = {fold(source.item) for row in rows for source in row.sources}
    marks["items found"] += [fold(name) in used for name in reference["item_names"]]
    marks["wrong items used"] += [fold(name) in used for name in reference["not_this_item"]]


def figures(library, references, report=lambda *words: None):
    marks = defaultdict(list)
    for reference in references:
        judge(pipeline.draft(library, reference["item"]).rows, reference, marks, report)
    return {name: round(100 * mean(marks[name] or [0]), 1) for name in FIGURES + ITEM_FIGURES}


def compare(library, references, report):
    vectors = library_vectors(library)
    for name, similarity in (
        ("TF-IDF + cosine", tf_idf_cosine),
        ("bag of words + Jaccard", bag_jaccard),
        ("word2vec + cosine", word2vec_cosine),
    ):
        runs = {}
        for threshold in (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9):
            with baseline(similarity, threshold, vectors):
                runs[threshold] = figures(library, references)
        best = max(runs, key=lambda at: 1 / (1 / runs[at]["merge precision"] + 1 / runs[at]["merge recall"]))
        yield f"{name}, at {best}", runs[best]
    with patch.object(pipeline, "library_vectors", lambda *_: starter_vectors()):
        yield "full method, starter vectors only", figures(library, references)
    yield "full method", figures(library, references, report)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--library", type=Path, help="one that already holds the tenders")
    parser.add_argument("--labels", type=Path, help="in place of DATA/tenders/labels/templates.jsonl")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    labels = options.labels or options.data / "tenders/labels/templates.jsonl"
    references = [json.loads(line) for line in labels.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        path = options.library or Path(scratch) / "library.db"
        if not options.library:
            command(path, "import", "--no-ocr", options.data / "tenders/documents")
        with Library(path) as library:
            lines = list(compare(library, references, print if options.misses else lambda *words: None))
    print("| Method |", " | ".join(FIGURES + ITEM_FIGURES), "|\n" + "|---" * 9 + "|")
    for name, line in lines:
        print(f"| {name} |", " | ".join(map(str, line.values())), "|")


if __name__ == "__main__":
    main()
