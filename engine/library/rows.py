"""A read document as table rows. Workers do this encoding, which leaves the one writer little to do."""

import json
import re
import zlib
from dataclasses import asdict, dataclass, fields
from heapq import nsmallest
from operator import attrgetter
from typing import Any

from engine.extraction.model import Clause, Extraction, Item, Parameter
from engine.library.search import search_tokens
from engine.library.specification import Sketch, goods_of, sketch_of, specification_lines
from engine.reading.document import Document
from engine.text import fold

CLAUSE_COLUMNS = "text, marker, category, components, parameters, page, boxes, paragraph, paragraph_count, from_ocr"
FACT_NAMES = ("date", "project_name", "project_number", "buyer", "budget")
SKETCH_SIZE = 64

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_parameter_values = attrgetter(*(field.name for field in fields(Parameter)))


@dataclass(slots=True)
class ClauseRow:
    values: tuple[Any, ...]  # in the order of CLAUSE_COLUMNS
    tokens: str


@dataclass(slots=True)
class ItemRow:
    values: dict[str, Any]
    clauses: list[ClauseRow]


@dataclass(slots=True)
class DocumentRows:
    values: dict[str, Any]  # the derived columns of `documents`
    items: list[ItemRow]
    passages: bytes
    sketch: list[int]  # the smallest hashes of its clauses: two documents share them as they share clauses
    bigram_sketch: Sketch  # for finding its nearest documents


def encode_clause(clause: Clause) -> ClauseRow:
    values = (
        clause.text,
        clause.marker,
        clause.category,
        to_json(clause.components),
        to_json([_parameter_values(parameter) for parameter in clause.parameters]),
        clause.page,
        to_json([(page, [round(edge, 4) for edge in box]) for page, box in clause.boxes]),
        clause.paragraph,
        clause.paragraph_count,
        clause.from_ocr,
    )
    return ClauseRow(values, search_tokens(clause.text))


def decode_clause(
    text: str, marker: str, category: str, components: str, parameters: str, page: int | None, boxes: str, *rest: int
) -> Clause:
    paragraph, paragraph_count, from_ocr = rest
    return Clause(
        text=text,
        marker=marker,
        category=category,
        components=json.loads(components),
        parameters=[Parameter(*values) for values in json.loads(parameters)],
        page=page,
        boxes=[(box_page, tuple(box)) for box_page, box in json.loads(boxes)],
        paragraph=paragraph,
        paragraph_count=paragraph_count,
        from_ocr=bool(from_ocr),
    )


def encode_document(document: Document, extraction: Extraction, *, extractor_version: int, ocr: bool) -> DocumentRows:
    facts = {name: asdict(fact) for name in FACT_NAMES if (fact := getattr(extraction, name))}
    values = {
        "extractor_version": extractor_version,
        "format": document.format,
        "page_count": document.page_count,
        "unread_pages": to_json(document.unread_pages),
        "ocr_done": ocr,
        "date": extraction.date.value if extraction.date else None,
        "date_source": extraction.date_source,
        "facts": to_json(facts),
        "number_key": _number_key(extraction.project_number.value) if extraction.project_number else "",
        "name_key": fold(extraction.project_name.value) if extraction.project_name else "",
        "is_offer": extraction.is_offer,
    }
    passages = to_json([(paragraph.text, paragraph.page) for paragraph in document.paragraphs])
    hashes = {
        zlib.crc32(f"{item.name}{clause.text}".replace(" ", "").encode())
        for item in extraction.items
        for clause in item.clauses
    }
    return DocumentRows(
        values,
        [_encode_item(item) for item in extraction.items if item.clauses],
        zlib.compress(passages.encode(), 1),
        nsmallest(SKETCH_SIZE, hashes),
        sketch_of(specification_lines(goods_of(extraction.items), lambda: (p.text for p in document.paragraphs))),
    )


def _encode_item(item: Item) -> ItemRow:
    values = {
        "name": item.name,
        "aliases": to_json(item.aliases),
        "component_names": to_json(list(dict.fromkeys(name for c in item.clauses for name in c.components))),
        "quantity": item.quantity,
        "unit": item.unit,
        "clause_count": len(item.clauses),
    }
    return ItemRow(values, [encode_clause(clause) for clause in item.clauses])


def _number_key(project_number: str) -> str:
    """A blank form's placeholder has too few digits to tell projects apart."""
    return fold(project_number) if len(re.findall(r"\d", project_number)) >= 4 else ""
