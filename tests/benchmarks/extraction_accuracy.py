"""Extraction against the labelled tenders, through the command line."""

import argparse
import json
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.extraction_scoring import fold, percent, rows_of_item, score_item
from tests.benchmarks.harness import command


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    folder = options.data / "tenders"
    labels = list(map(json.loads, (folder / "labels/extraction.jsonl").read_text(encoding="utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library.db")
        _, imported = command(library, "import", *(folder / "documents" / label["file"] for label in labels))
        _, clauses = command(library, "clauses")
    dates = {Path(row["file"]).name: row["date"] for row in imported}
    tally = defaultdict(list)
    for label in labels:
        rows = [row for row in clauses if row["name"] == label["file"]]
        for item in label["items"]:
            score_item(rows_of_item(rows, item), item, tally, print if options.misses else lambda *_: None)
        texts = {fold(row["text"]) for row in rows}
        for alike in map(fold, label["not_requirements"]):
            shortest = max(8, len(alike) // 3)
            tally["look_alikes_let_in"].append(any(alike in t or (t in alike and len(t) >= shortest) for t in texts))
        if label["date"]:
            tally["dates_right"].append(dates[label["file"]] == label["date"])
    print(json.dumps({name: percent(marks) for name, marks in tally.items()}))


if __name__ == "__main__":
    main()
