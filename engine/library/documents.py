"""Reading the library's documents: their facts, text and original bytes."""

import json
import sqlite3
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import FanbenError
from engine.extraction.model import DateSource, Fact
from engine.library.database import Library

DATE_SOURCE_NAMES: dict[DateSource | None, str] = {
    "deadline": "投标截止",
    "cover": "封面",
    "project_number": "项目编号",
    "metadata": "文件属性",
    "user": "手动填写",
    None: "",
}

_SELECT = """
SELECT *, coalesce(user_is_offer, is_offer) AS offer,
    (SELECT governing_hash FROM projects WHERE id = project_id) IS hash AS chosen_to_govern,
    EXISTS (SELECT 1 FROM documents WHERE NOT is_sample AND clause_count AND NOT coalesce(user_is_offer, is_offer))
        AS has_real_tenders
FROM documents"""


@dataclass(frozen=True, slots=True)
class StoredDocument:
    id: int
    hash: str
    file: str  # where it was first imported from
    name: str
    imported_at: str
    format: str
    page_count: int | None
    unread_pages: list[int]
    ocr_done: bool
    date: str | None  # YYYY-MM-DD, with the user's correction
    date_source: DateSource | None
    facts: dict[str, Fact]  # by the names in rows.FACT_NAMES
    project_id: int
    chosen_to_govern: bool
    is_offer: bool
    is_sample: bool
    is_source: bool  # may feed a draft: never an offer, and a sample only while there are no real tenders
    item_count: int
    clause_count: int
    extractor_version: int

    @property
    def precedence(self) -> tuple[bool, str, str, str, str]:
        """Of a project's documents, the greatest by this governs: the user's choice, else the latest."""
        return self.chosen_to_govern, self.date or "", self.imported_at, self.name, self.hash

    @property
    def message(self) -> str:
        notes = []
        if self.unread_pages:
            pages = "、".join(map(str, self.unread_pages[:8])) + ("等" if len(self.unread_pages) > 8 else "")
            notes.append(f"第 {pages} 页是扫描页或乱码页，{'未能' if self.ocr_done else '尚未'}识别")
        if self.is_offer:
            notes.append("这是投标或报价文件，不作为范本的来源")
        found = f"{self.item_count} 种货物，{self.clause_count} 条要求"
        return "；".join([found if self.clause_count else "没有找到技术要求部分", *notes])


class Passage(NamedTuple):
    text: str
    page: int | None


def all_documents(library: Library) -> list[StoredDocument]:
    return [_stored(row) for row in library.read(f"{_SELECT} ORDER BY name, hash")]


def document_by_id(library: Library, document_id: int) -> StoredDocument:
    return _stored(_only(library.read(f"{_SELECT} WHERE id = ?", [document_id])))


def document_by_hash(library: Library, content_hash: str) -> StoredDocument | None:
    rows = library.read(f"{_SELECT} WHERE hash = ?", [content_hash])
    return _stored(rows[0]) if rows else None


def passages(library: Library, document_id: int) -> list[Passage]:
    """Every paragraph in reading order. A clause's or a fact's `paragraph` indexes this list."""
    row = _only(library.read("SELECT content FROM passages WHERE document_id = ?", [document_id]))
    return [Passage(*passage) for passage in json.loads(zlib.decompress(row[0]))]


def original(library: Library, content_hash: str) -> bytes:
    return _only(library.read("SELECT content FROM originals WHERE hash = ?", [content_hash]))[0]


def _only(rows: list[sqlite3.Row]) -> sqlite3.Row:
    if not rows:
        raise FanbenError("这份文档已从资料库中移除，或尚未提取")
    return rows[0]


def _stored(row: sqlite3.Row) -> StoredDocument:
    return StoredDocument(
        id=row["id"],
        hash=row["hash"],
        file=row["file"],
        name=row["name"],
        imported_at=row["imported_at"],
        format=row["format"],
        page_count=row["page_count"],
        unread_pages=json.loads(row["unread_pages"]),
        ocr_done=bool(row["ocr_done"]),
        date=row["user_date"] or row["date"],
        date_source="user" if row["user_date"] else row["date_source"],
        facts={name: Fact(**fact) for name, fact in json.loads(row["facts"]).items()},
        project_id=row["project_id"],
        chosen_to_govern=bool(row["chosen_to_govern"]),
        is_offer=bool(row["offer"]),
        is_sample=bool(row["is_sample"]),
        is_source=not row["offer"] and not (row["is_sample"] and row["has_real_tenders"]),
        item_count=row["item_count"],
        clause_count=row["clause_count"],
        extractor_version=row["extractor_version"],
    )
