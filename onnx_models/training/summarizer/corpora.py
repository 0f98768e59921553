"""The public sets that the shipped model learns from, each with a development part split off."""

import json
import random
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from onnx_models.training.common import read_jsonl
from onnx_models.training.summarizer.examples import Example, fault_example, summary_example, title_example
from onnx_models.training.summarizer.sections import read_sections

HELD_OUT = {"csl": 250, "news": 250, "automaster": 100, "faults": 120}
# In an epoch. The records and tenders are few, and matter most.
REPEATS = {"csl": 1, "news": 1, "automaster": 1, "faults": 2, "tenders": 2}
_MOST_WORDS = {"csl": 160, "news": 120, "automaster": 320, "faults": 320, "tenders": 200}

Row = dict[str, Any]


def split_rows(folder: Path, name: str) -> tuple[list[Row], list[Row]]:
    """The rows to train on and the rows held out."""
    if name == "tenders":
        return read_sections(folder / "tenders/documents")
    every_row = read_jsonl(folder / "text" / name / "train.jsonl.gz")
    rows = [row for row in every_row if row.get("faults", True)]
    random.Random(0).shuffle(rows)
    rows += [row for row in every_row if not row.get("faults", True) and fault_title(row["text"])]
    return rows[HELD_OUT[name] :], rows[: HELD_OUT[name]]


def key_of(text: str) -> str:
    """Labels of public texts are kept under this, without the texts."""
    return f"{zlib.crc32(text.encode()):08x}"


def fault_title(text: str) -> str:
    start, end = _title_spans().get(key_of(text), (0, 0))
    return text[start:end]


@cache
def _title_spans() -> dict[str, list[int]]:
    """Model-labelled: where each record's title is in its text."""
    return json.loads(Path(__file__).with_name("fault_titles.json").read_bytes())


def to_examples(rows: list[Row], name: str) -> list[Example]:
    examples = (_example(row, _MOST_WORDS[name]) for row in rows)
    return [example for example in examples if example.passage.clauses]


def _example(row: Row, most_words: int) -> Example:
    if "faults" in row:
        pairs = [(part, fault) for part, fault, kind in row["faults"] or () if kind.endswith("故障")]
        return fault_example(row["text"], pairs if row["faults"] else None, fault_title(row["text"]), most_words)
    if "summary" in row:
        return summary_example(row["text"], row["summary"], most_words)
    return title_example(row["text"], row["title"], most_words)
