"""The public sets that the shipped model learns from, each with a development part split off its training file."""

import random
from pathlib import Path
from typing import Any

from onnx_models.training.common import read_jsonl
from onnx_models.training.summarizer.examples import Example, fault_example, summary_example, title_example

HELD_OUT = {"csl": 250, "news": 250, "automaster": 100, "faults": 120}
REPEATS = {"csl": 1, "news": 1, "automaster": 2, "faults": 4}  # in an epoch: the records are few, and matter most
_MOST_WORDS = {"csl": 160, "news": 120, "automaster": 320, "faults": 320}

Row = dict[str, Any]


def split_rows(folder: Path, name: str) -> tuple[list[Row], list[Row]]:
    """The rows to train on and the rows held out."""
    rows = [row for row in read_jsonl(folder / name / "train.jsonl.gz") if row.get("faults", True)]
    random.Random(0).shuffle(rows)
    return rows[HELD_OUT[name] :], rows[: HELD_OUT[name]]


def to_examples(rows: list[Row], name: str) -> list[Example]:
    examples = (_example(row, _MOST_WORDS[name]) for row in rows)
    return [example for example in examples if example.passage.clauses]


def _example(row: Row, most_words: int) -> Example:
    if "faults" in row:
        pairs = [(part, fault) for part, fault, kind in row["faults"] if kind.endswith("故障")]
        return fault_example(row["text"], pairs, most_words)
    if "summary" in row:
        return summary_example(row["text"], row["summary"], most_words)
    return title_example(row["text"], row["title"], most_words)
