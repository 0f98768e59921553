"""How far a Word tender and the PDF that LibreOffice makes from it give the same clauses and items.

    python -m tests.benchmarks.word_pdf_accuracy DATA [--cache FOLDER] [--only REGEX] [--misses]

Agreement is the F1 of the two multisets, compared as folded text. The PDFs are kept in the cache folder. LibreOffice
sometimes runs a table off the page and loses the rest, so the files that it printed whole are also totalled alone.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from engine.extraction import extract_file
from engine.reading.converter import find_converter
from engine.text import fold
from tests.support import pdf_pages

WHOLE = 0.98


def convert_missing(files, cache):
    missing = [file for file in files if not (cache / f"{file.stem}.pdf").exists()]
    if missing:
        profile = f"-env:UserInstallation={(cache / 'profile').resolve().as_uri()}"
        command = [find_converter().program, profile, "--headless", "--convert-to", "pdf", "--outdir", cache, *missing]
        subprocess.run(command, check=True, capture_output=True)


def contents(path):
    document, extraction = extract_file(path, ocr=False)
    filed = [(fold(item.name), fold(clause.text)) for item in extraction.items for clause in item.clauses]
    return document.text, {
        "clauses": Counter(text for _, text in filed),
        "items": Counter(fold(item.name) for item in extraction.items),
        "clauses_under_same_item": Counter(filed),
    }


def share_printed(text, pdf):
    """The share of the Word file's ideographs that are in the PDF at all, by PDFium's bare text."""
    written, printed = (Counter(re.findall("[\u4e00-\u9fff]", whole)) for whole in (text, "".join(pdf_pages(pdf))))
    return (written & printed).total() / written.total()


def summary(tallies):
    figures = {"files": len(tallies)}
    for kind in tallies[0] if tallies else ():
        shared, total = map(sum, zip(*(tally[kind] for tally in tallies), strict=True))
        figures[kind] = round(200 * shared / total, 1) if total else 100.0
    return figures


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
    tallies, whole = [], []
    for file in files:
        converted = options.cache / f"{file.stem}.pdf"
        (text, word), (_, pdf) = contents(file), contents(converted)
        tallies.append(
            {kind: ((word[kind] & pdf[kind]).total(), word[kind].total() + pdf[kind].total()) for kind in word}
        )
        printed = share_printed(text, converted)
        if printed >= WHOLE:
            whole.append(tallies[-1])
        if options.misses:
            print("##", file.name, f"{printed:.1%} printed", *summary(tallies[-1:]).values(), file=sys.stderr)
            for kind in ("items", "clauses"):
                for side, only in (("word", word[kind] - pdf[kind]), ("pdf", pdf[kind] - word[kind])):
                    for missed in only:
                        print(kind, side, missed, sep="\t", file=sys.stderr)
    print(json.dumps({"all": summary(tallies), "printed_whole": summary(whole)}))


if __name__ == "__main__":
    main()
