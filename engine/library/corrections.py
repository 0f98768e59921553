"""The user's corrections. They are anchored by document hash, place and quoted text, so they outlive derived rows."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from sqlite_utils import Database

from engine.errors import FanbenError
from engine.extraction.model import Clause
from engine.library import derived
from engine.library.clauses import StoredClause, clauses_of_document
from engine.library.database import Library
from engine.library.documents import document_by_id
from engine.library.rows import encode_clause
from engine.text import fold

NEARBY_PARAGRAPHS = 3
COLUMNS = "document_hash, kind, page, paragraph, quote, quoted_item, item, text, marker"


@dataclass(frozen=True, slots=True)
class Correction:
    id: int
    document_hash: str
    kind: Literal["edit", "add", "remove"]
    page: int | None
    paragraph: int
    quote: str
    quoted_item: str
    item: str
    text: str
    marker: str
    anchored: bool  # False once the quoted clause is no longer extracted


def all_corrections(library: Library) -> list[Correction]:
    """Those of the library's present documents, the ones that lost their anchor first."""
    sql = "SELECT corrections.* FROM corrections JOIN documents ON hash = document_hash ORDER BY anchored, 1"
    return [Correction(*row) for row in library.read(sql)]


def edit_clause(library: Library, stored: StoredClause, *, item: str, text: str, marker: str) -> None:
    _correct(library, stored, "edit", *_checked(item, text), marker)


def remove_clause(library: Library, stored: StoredClause) -> None:
    _correct(library, stored, "remove", stored.item, stored.clause.text, stored.clause.marker)


def add_clause(
    library: Library, document_id: int, *, page: int | None, paragraph: int, item: str, text: str, marker: str
) -> None:
    item, text = _checked(item, text)
    with library.write("documents") as db:
        content_hash = document_by_id(library, document_id).hash
        correction = _insert(library, [content_hash, "add", page, paragraph, text, item, item, text, marker])
        _apply(db, document_id, correction, None)
        derived.recount(db, document_id)


def withdraw(library: Library, correction: Correction) -> None:
    """Forget a correction, and mark its document to be extracted again."""
    with library.write("documents") as db:
        db.conn.execute("DELETE FROM corrections WHERE id = ?", [correction.id])
        db.conn.execute("UPDATE documents SET extractor_version = 0 WHERE hash = ?", [correction.document_hash])


def set_date(library: Library, document_id: int, day: date | None) -> None:
    """None goes back to the date that was read."""
    with library.write("documents") as db:
        db.conn.execute("UPDATE documents SET user_date = ? WHERE id = ?", [day and day.isoformat(), document_id])


def set_is_offer(library: Library, document_id: int, is_offer: bool) -> None:
    with library.write("documents") as db:
        db.conn.execute("UPDATE documents SET user_is_offer = ? WHERE id = ?", [is_offer, document_id])


def apply_corrections(library: Library, document_id: int) -> None:
    """Apply a document's corrections to its newly extracted clauses. Call inside a write."""
    db = library.db
    sql = "SELECT * FROM corrections WHERE document_hash = (SELECT hash FROM documents WHERE id = ?) ORDER BY id"
    corrections = [Correction(*row) for row in library.read(sql, [document_id])]
    by_text: dict[str, list[StoredClause]] = {}
    for stored in clauses_of_document(library, document_id) if corrections else []:
        by_text.setdefault(fold(stored.clause.text), []).append(stored)
    for correction in corrections:
        # A better extractor may now give the very text that the user typed.
        target = _take_anchor(by_text.get(fold(correction.quote), []), correction) or _take_anchor(
            by_text.get(fold(correction.text), []), correction
        )
        anchored = target is not None or correction.kind == "add"
        db.conn.execute("UPDATE corrections SET anchored = ? WHERE id = ?", [anchored, correction.id])
        if anchored:
            _apply(db, document_id, correction, target)
    derived.recount(db, document_id)


def _take_anchor(candidates: list[StoredClause], correction: Correction) -> StoredClause | None:
    def remoteness(stored: StoredClause) -> tuple[bool, int]:
        return stored.item != correction.quoted_item, abs(stored.clause.paragraph - correction.paragraph)

    nearest = min(candidates, key=remoteness, default=None)
    if nearest is None:
        return None
    other_item, distance = remoteness(nearest)
    if other_item and distance > NEARBY_PARAGRAPHS:
        return None
    candidates.remove(nearest)
    return nearest


def _checked(item: str, text: str) -> tuple[str, str]:
    if not item.strip() or not text.strip():
        raise FanbenError("货物名称和要求内容都不能为空")
    return item.strip(), text.strip()


def _correct(library: Library, stored: StoredClause, kind: str, item: str, text: str, marker: str) -> None:
    with library.write("documents") as db:
        if not library.read("SELECT 1 FROM clauses WHERE id = ?", [stored.id]):
            raise FanbenError("这份文档刚刚重新提取过，请重新选择这条要求后再修改")
        place = [stored.clause.page, stored.clause.paragraph, stored.clause.text, stored.item]
        for row in library.read("SELECT * FROM corrections WHERE id = ?", [stored.correction_id]):
            earlier = Correction(*row)
            place = [earlier.page, earlier.paragraph, earlier.quote, earlier.quoted_item]
            kind = "add" if (earlier.kind, kind) == ("add", "edit") else kind
            db.conn.execute("DELETE FROM corrections WHERE id = ?", [earlier.id])
            if (earlier.kind, kind) == ("add", "remove"):
                derived.delete_clauses(db, [(stored.id, stored.clause.text)])
                derived.recount(db, stored.document_id)
                return
        content_hash = document_by_id(library, stored.document_id).hash
        correction = _insert(library, [content_hash, kind, *place, item, text, marker])
        _apply(db, stored.document_id, correction, stored)
        derived.recount(db, stored.document_id)


def _insert(library: Library, values: list[object]) -> Correction:
    cursor = library.db.conn.execute(f"INSERT INTO corrections ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    return Correction(*library.read("SELECT * FROM corrections WHERE id = ?", [cursor.lastrowid])[0])


def _apply(db: Database, document_id: int, correction: Correction, target: StoredClause | None) -> None:
    from engine.extraction.parameters import parse_parameters

    if target:
        derived.delete_clauses(db, [(target.id, target.clause.text)])
    if correction.kind == "remove":
        return
    clause = target.clause if target else Clause("", page=correction.page, paragraph=correction.paragraph)
    stays = target is not None and correction.item == target.item
    clause = replace(
        clause,
        text=correction.text,
        marker=correction.marker,
        parameters=parse_parameters(correction.text),
        components=clause.components if stays else [],
        from_ocr=False,
    )
    item_id = target.item_id if target and stays else _item_id(db, document_id, correction)
    derived.insert_clauses(db, [(item_id, encode_clause(clause))], correction.id)


def _item_id(db: Database, document_id: int, correction: Correction) -> int:
    """Of the document's items of that name, the one nearest to the clause; else a new one."""
    sql = """SELECT items.id FROM items LEFT JOIN clauses ON item_id = items.id
        WHERE document_id = ? AND name = ? ORDER BY abs(paragraph - ?) LIMIT 1"""
    if found := db.conn.execute(sql, [document_id, correction.item, correction.paragraph]).fetchone():
        return found[0]
    sql = "INSERT INTO items (document_id, name) VALUES (?, ?) RETURNING id"
    return db.conn.execute(sql, [document_id, correction.item]).fetchone()[0]
