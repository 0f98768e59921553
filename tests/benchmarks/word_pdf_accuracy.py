"""How far a Word tender and the PDF that LibreOffice makes from it give the same clauses and items.

    python -m tests.benchmarks.word_pdf_accuracy DATA [--cache FOLDER] [--only REGEX] [--misses]

Agreement is the F1 of the two multisets, compared as folded text. The PDFs are kept in the cache folder.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

from engine.extraction import extract_file
from engine.reading.converter import find_converter
from engine.text import fold


def convert_missing(files, cache):
    missing = [file for file in files if not (cache / f"{file.stem}.pdf").exists()]
    if missing:
        profile = f"-env:UserInstallation={(cache / 'profile').resolve().as_uri()}"
        command = [find_converter().program, profile, "--headless", "--convert-to", "pdf", "--outdir", cache, *missing]
        subprocess.run(command, check=True, capture_output=True)


def contents(path):
    _, extraction = extract_file(path, ocr=False)
    filed = [(fold(item.name), fold(clause.text)) for item in extraction.items for clause in item.clauses]
    return {
        "clauses": Counter(text for _, text in filed),
        "items": Counter(fold(item.name) for item in extraction.items),
        "clauses_under_same_item": Counter(filed),
    }


def agreement(shared, total):
    return round(200 * shared / total, 1) if total else 100.0


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "fanben-word-pdfs"))
    parser.add_argument("--only", default="")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    documents = sorted((options.data / "tenders/documents").glob("*.doc*"))
    files = [file for file in documents if re.search(options.only, file.name)]
    convert_missing(files, options.cache)
    shared, total, by_file = Counter(), Counter(), []
    for file in files:
        word, pdf = contents(file), contents(options.cache / f"{file.stem}.pdf")
        figures = {}
        for kind in word:
            both, either = (word[kind] & pdf[kind]).total(), word[kind].total() + pdf[kind].total()
            shared[kind] += both
            total[kind] += either
            figures[kind] = agreement(both, either)
        by_file.append(figures)
        if options.misses:
            print("##", file.name, word["clauses"].total(), *figures.values(), file=sys.stderr)
            for kind in ("items", "clauses"):
                for side, only in (("word", word[kind] - pdf[kind]), ("pdf", pdf[kind] - word[kind])):
                    for text in only:
                        print(kind, side, text, sep="\t", file=sys.stderr)
    pooled = {kind: agreement(shared[kind], total[kind]) for kind in total}
    means = {f"{kind}_mean_of_files": round(mean(figures[kind] for figures in by_file), 1) for kind in total}
    print(json.dumps({"files": len(files), **pooled, **means}))


if __name__ == "__main__":
    main()
