"""The hybrid beside TextRank, TF-IDF and extraction alone, and with each part of the writer turned off.

python -m tests.benchmarks.summaries_accuracy DATA [SET...]
"""

import math
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

from engine.summarizing.keywords import tf_idf
from engine.summarizing.model import SummaryModel
from engine.summarizing.options import SUMMARY_CHARS, Options
from engine.summarizing.passage import read_passage
from engine.summarizing.summarizer import Summarizer
from onnx_models.training.common import read_jsonl
from onnx_models.training.summarizer.rouge import mean_rouge

BASELINE_TITLE_CHARS = 26
VARIANTS = {
    "extraction alone": {"rewriting": False},
    "hybrid": {},
    "hybrid without copying": {"copying": False},
    "hybrid without coverage": {"coverage": False},
    "hybrid without core words": {"core_attention": False},
}


def text_rank(passage):
    sets = [set(passage.spellings[clause.first : clause.stop]) for clause in passage.clauses]
    links = np.array([[len(a & b) / math.log((len(a) + 1) * (len(b) + 1)) for b in sets] for a in sets])
    np.fill_diagonal(links, 0)
    steps = links / np.maximum(links.sum(0), 1e-9)
    return np.linalg.solve(np.eye(len(sets)) - 0.85 * steps, np.full(len(sets), 0.15))


def tf_idf_rank(passage):
    weights = tf_idf(passage.words)
    sets = [set(passage.spellings[clause.first : clause.stop]) for clause in passage.clauses]
    return np.array([sum(weights.get(word, 0) for word in words) / math.sqrt(len(words)) for words in sets])


def best_clauses(text, rank, room):
    passage = read_passage(text)
    clauses = [passage.quote(clause.first, clause.stop)[:room] for clause in passage.clauses]
    chosen = []
    for index in np.argsort(-rank(passage), kind="stable") if clauses else ():
        if len(clauses[index]) <= room:
            chosen.append(index)
            room -= len(clauses[index]) + 1
    return "，".join(clauses[index] for index in sorted(chosen))


class RememberingEncoder:
    """No variant changes the encoder, which is most of the work."""

    def __init__(self, encoder):
        self._encoder, self._known = encoder, {}

    def encode(self, texts):
        new = [tuple(words) for words in texts if tuple(words) not in self._known]
        self._known.update(zip(new, self._encoder.encode(new), strict=True))
        return [self._known[tuple(words)] for words in texts]


def figure(rows, written):
    if "faults" in rows[0]:
        pairs = [{(part, fault) for part, fault, _ in row["faults"]} for row in rows]
        kept = [mean(a in text and b in text for a, b in each) for text, each in zip(written, pairs, strict=True)]
        return f"faults kept {100 * mean(kept):.1f}"
    scores = mean_rouge(written, [row.get("title") or row["summary"] for row in rows])
    return "ROUGE " + " / ".join(f"{score:.1f}" for score in scores)


def main(data, names):
    model = SummaryModel()
    model.encoder = RememberingEncoder(model.encoder)
    for name in names or ("csl", "news", "faults", "automaster"):
        rows = read_jsonl(data / "text" / name / "test.jsonl.gz")
        rows = [row for row in rows if "faults" not in row or (row["faults"] and len(row["text"]) >= 120)]
        texts, titles = [row["text"] for row in rows], "title" in rows[0]
        room = BASELINE_TITLE_CHARS if titles else SUMMARY_CHARS
        for method, rank in (("TextRank", text_rank), ("TF-IDF", tf_idf_rank)):
            print(name, method, figure(rows, [best_clauses(text, rank, room) for text in texts]), sep="\t")
        for method, changes in VARIANTS.items():
            digests = Summarizer(model).digest_all(texts, replace(Options(titles, not titles), **changes))
            written = [digest.title if titles else digest.summary for digest in digests]
            print(name, method, figure(rows, written), sep="\t", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
