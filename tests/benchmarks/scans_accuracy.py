"""How much of the clause recall on the labelled PDFs is kept when their pages are scans.

    python -m tests.benchmarks.scans_accuracy DATA [--cache FOLDER] [--misses]

Each page that holds a labelled clause, and the page on either side, is replaced by a 200 dpi scan of it, skewed by
0.5 to 1.5 degrees; the other pages keep their text.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2

from engine.extraction import extract_file
from tests.benchmarks.extraction_scoring import percent, rows_of_clause, rows_of_item
from tests.scans import pdf_of, scan_of


def write_scanned(original, pages, target):
    data, chance = original.read_bytes(), random.Random(0)
    source, mixed = pypdfium2.PdfDocument(data), pypdfium2.PdfDocument.new()
    mixed.import_pages(source)
    for page in sorted(page for page in pages if 1 <= page <= len(source)):
        degrees = chance.choice([-1, 1]) * chance.uniform(0.5, 1.5)
        mixed.del_page(page - 1)
        mixed.import_pages(pypdfium2.PdfDocument(pdf_of([scan_of(data, page, degrees, page)])), index=page - 1)
    mixed.save(target)


def found_clauses(path, label):
    """Whether each labelled clause was found under its item, and the number of pages read by OCR."""
    read = []
    _, extraction = extract_file(path, progress=lambda _done, total, _activity: read.append(total))
    rows = [
        {"item": item.name, "components": clause.components, "text": clause.text}
        for item in extraction.items
        for clause in item.clauses
    ]
    return {
        (item["name"], index, clause["text"]): bool(rows_of_clause(rows_of_item(rows, item), clause["text"]))
        for item in label["items"]
        for index, clause in enumerate(item["clauses"])
    }, max(read, default=0)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "fanben-scans"))
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    as_text, as_scan, scanned_pages, seconds = [], [], 0, 0.0
    for label in map(json.loads, (options.data / "tenders/labels/extraction.jsonl").read_text("utf-8").splitlines()):
        original, scanned = options.data / "tenders/documents" / label["file"], options.cache / label["file"]
        if original.suffix != ".pdf":
            continue
        if not scanned.exists():
            labelled = {clause["page"] for item in label["items"] for clause in item["clauses"]}
            write_scanned(original, {page + step for page in labelled for step in (-1, 0, 1)}, scanned)
        before, _ = found_clauses(original, label)
        start = time.process_time()
        after, pages = found_clauses(scanned, label)
        seconds += time.process_time() - start
        scanned_pages += pages
        as_text += before.values()
        as_scan += after.values()
        for clause in (clause for clause in before if options.misses and before[clause] and not after[clause]):
            print("lost", label["file"], *clause, sep="\t", file=sys.stderr)
    figures = {
        "clauses": len(as_text),
        "text_recall": percent(as_text),
        "scan_recall": percent(as_scan),
    }
    figures |= {"recall_kept": round(100 * sum(as_scan) / sum(as_text), 1), "scanned_pages": scanned_pages}
    print(json.dumps(figures | {"cpu_seconds_a_page": round(seconds / scanned_pages, 1)}))


if __name__ == "__main__":
    main()
