"""Extraction alone, on documents that are already read. import_speed times the whole import."""

from engine.extraction import extract
from engine.reading import read_document
from engine.reading.document import Cell, Document, Paragraph, Table
from tests.benchmarks.harness import Timing, timed


def list_of_goods(count):
    def row(*texts):
        return [Cell([Paragraph(line) for line in text.split("\n")], column) for column, text in enumerate(texts)]

    rows = [row("序号", "货物名称", "技术要求", "数量")]
    for n in range(1, count + 1):
        clauses = f"1.流量≥{n}m³/h；\n▲2.扬程：{n + 20}m（±5%）；\n3.泵体采用{n}号铸件，配机械密封。\n4.{n}kW/380V"
        rows.append(row(str(n), f"{n}号离心泵", clauses, "2台"))
    return Document("docx", [Paragraph("技术要求"), Table(rows)])


def clause_count(extractions):
    return f"{sum(len(item.clauses) for extraction in extractions for item in extraction.items)} clauses"


def run(data, scratch):
    extract(list_of_goods(1))  # Loads the lexicons.
    for size, count in (("small", 10), ("usual", 300), ("ten times usual", 3000)):
        document = list_of_goods(count)
        seconds, extraction = timed(lambda document=document: extract(document))
        yield Timing("extraction", f"{size}: {count} items", "engine", seconds, clause_count([extraction]))
    documents = [read_document(file, ocr=False) for file in sorted((data / "tenders/documents").glob("*.pdf"))]
    seconds, extractions = timed(lambda: [extract(document) for document in documents])
    yield Timing("extraction", f"the {len(documents)} PDF tenders", "engine", seconds, clause_count(extractions))
