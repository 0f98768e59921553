"""Scoring pairs, comparing two tenders, finding the nearest documents, and comparing bids."""

import csv
import difflib
import gzip
import json
from dataclasses import replace

from engine.importing.importer import import_paths
from engine.library.database import Library
from engine.library.rows import CLAUSE_COLUMNS
from engine.matching.alignment import align
from engine.matching.comparison import compare
from engine.matching.copying import compare_bids
from engine.matching.loading import load_subjects
from engine.matching.model import Matcher
from engine.matching.nearest import nearest_documents
from tests.benchmarks.harness import Timing, command, in_window, open_window, timed
from tests.support import drop


def run(data, scratch):
    documents = sorted((data / "tenders" / "documents").iterdir())
    kitchens = [path for path in documents if "厨房" in path.name]
    yield from pairs(data, scratch)
    yield from two_documents(documents, kitchens, scratch)
    yield from nearest(kitchens, scratch)
    yield from bids(kitchens)


def pairs(data, scratch):
    with gzip.open(data / "text" / "event_pairs" / "train.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    for size, count in (("small", 15), ("usual", 150), ("ten times", 1500)):
        with (scratch / "pairs.csv").open("w", encoding="utf-8", newline="") as file:
            # Numbered, so that no text is met twice and none comes from the cache.
            numbered = [(f"{row['a']}{n}", f"{row['b']}{n}") for n, row in enumerate(rows[:count])]
            csv.writer(file).writerows([("a", "b"), *numbered])
        seconds, _ = command(scratch / "empty.db", "match", "--pairs", scratch / "pairs.csv")
        yield Timing(
            "match --pairs", f"{size}: {count:,} news pairs", "command", seconds, f"{count / seconds:.0f} a second"
        )


def two_documents(documents, kitchens, scratch):
    import pypdfium2

    def pages(path):
        with pypdfium2.PdfDocument(path) as pdf:
            return len(pdf)

    pdfs = sorted((path for path in documents if path.suffix == ".pdf"), key=lambda path: abs(pages(path) - 105))[:2]
    cases = {
        f"PDFs of {pages(pdfs[0])} and {pages(pdfs[1])} pages": pdfs,
        "two Word tenders for kitchens": kitchens[:2],
    }
    with open_window(scratch / "empty.db") as window:
        page = window.show_page("compare")
        for size, files in cases.items():
            yield Timing("match", size, "command", command(scratch / "empty.db", "match", *files)[0], "with reading")
            yield Timing("side by side", size, "window", *in_window(window, lambda files=files: drop(page, *files)))
    matcher, subjects = Matcher(), load_subjects(None, kitchens[:2])
    for size, times in (("small", 0.1), ("usual", 1), ("ten times", 10)):
        first, second = (scaled(subject, times) for subject in subjects)
        texts = [[line.text for line in subject.paragraphs] for subject in (first, second)]
        size = f"{size}: {sum(map(len, texts[0])):,} characters"
        yield Timing("side by side", size, "engine", timed(lambda a=first, b=second: compare(matcher, a, b))[0])
        if times == 1:
            yield Timing("aligning paragraphs", size, "engine", timed(lambda texts=texts: align(*texts))[0])
            yield Timing(
                "aligning paragraphs", size, "difflib.ndiff", timed(lambda t=texts: list(difflib.ndiff(*t)))[0]
            )


def scaled(subject, times):
    """Each further copy has its characters exchanged for others, so that it adds new sentences and new words."""
    if times <= 1:
        parts = {name: getattr(subject, name) for name in ("paragraphs", "items")}
        return replace(subject, **{name: part[: round(len(part) * times)] for name, part in parts.items()})
    paragraphs, items = list(subject.paragraphs), list(subject.items)
    for copy in range(1, times):
        table = {code: 0x4E00 + (code + 97 * copy) % 20_000 for code in range(0x4E00 + copy, 0x9FA5, 5)}
        paragraphs += [line._replace(text=line.text.translate(table)) for line in subject.paragraphs]
        items += [
            replace(
                item,
                name=f"{item.name}{copy}",
                clauses=[replace(c, text=c.text.translate(table)) for c in item.clauses],
            )
            for item in subject.items
        ]
    return replace(subject, paragraphs=paragraphs, items=items)


def nearest(kitchens, scratch):
    """The library is copies of three long tenders, so every candidate is costly to rank."""
    path, wanted = scratch / "nearest.db", kitchens[0]
    with Library(path) as library:
        list(import_paths(library, kitchens[1:4], jobs=1))
        for size, count in (("small", 50), ("usual", 500), ("ten times", 5000)):
            grow(library, count)
            size, subject = f"{size}: {count:,} documents", load_subjects(None, [wanted])[0]
            yield Timing(
                "similar", size, "engine", timed(lambda s=subject: nearest_documents(library, Matcher(), s))[0]
            )
            yield Timing("similar", size, "command", command(path, "similar", wanted)[0], "with reading")
    with open_window(path) as window:
        page = window.show_page("compare")
        yield Timing("similar", size, "window", *in_window(window, lambda: drop(page, wanted)))
        yield Timing(
            "project timeline", size, "window", *in_window(window, lambda: page.tabs.setCurrentWidget(page.timeline))
        )


def grow(library, count):
    """Copies only what the search reads. The first 100 copies get clauses: ties go to the earliest documents."""
    with library.write("documents") as db:
        for new in range(db["documents"].count + 1, count + 1):
            ids = {"new": new, "old": 1 + new % 3}
            for sql in [
                "INSERT INTO originals VALUES (:new, '')",
                "INSERT INTO projects (id) VALUES (:new)",
                "INSERT INTO documents (id, hash, file, name, imported_at, project_id)"
                " VALUES (:new, :new, :new, :new, '', :new)",
                "INSERT INTO similarity_index"
                " SELECT :new, bigrams, counts FROM similarity_index WHERE document_id = :old",
                *_COPY_CLAUSES * (new <= 100),
            ]:
                db.conn.execute(sql, ids)


_COPY_CLAUSES = [
    "INSERT INTO items (id, document_id, name)"
    " SELECT id + 10000 * :new, :new, name FROM items WHERE document_id = :old",
    f"""INSERT INTO clauses (item_id, {CLAUSE_COLUMNS}) SELECT item_id + 10000 * :new, {CLAUSE_COLUMNS}
        FROM clauses WHERE item_id IN (SELECT id FROM items WHERE document_id = :old)""",
]


def bids(kitchens):
    """Tenders stand in for bids: they are as long, and share much text."""
    tender, *others = load_subjects(None, kitchens[:4])
    for size, count in (("small", 2), ("usual", 5), ("ten times the pairs", 15)):
        seconds, _ = timed(lambda count=count: compare_bids((others * 5)[:count], tender, []))
        yield Timing("bids, all pairs", f"{size}: {count} bids", "engine", seconds, "without reading")
