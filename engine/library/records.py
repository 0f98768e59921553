"""Saved sheets of quality records: their cells, what the model wrote, and the user's edits."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from engine.library.database import Library, now
from engine.library.digest import Digest
from engine.library.search import match_expression, search_tokens

Field = Literal["title", "summary", "problem"]
FIELDS: tuple[Field, ...] = ("title", "summary", "problem")
_LOOSE_HASH, _LOOSE_NAME, _LOOSE_COLUMNS = "loose", "单独保存的文本", ["来源", "原文"]
_RECORDS = """SELECT records.id, sheet_id, row, cells, text_column, digest, stamp, title, summary, problem
    FROM records JOIN record_sheets ON record_sheets.id = sheet_id LEFT JOIN record_edits USING (text_hash)"""


@dataclass(frozen=True, slots=True)
class RecordSheet:
    id: int
    name: str
    columns: list[str]
    text_column: int
    saved_at: str


@dataclass(slots=True)
class Record:
    id: int
    sheet_id: int
    row: int
    cells: list[str]
    text: str
    digest: Digest | None = None  # None until it has been written
    stamp: str | None = None
    edits: dict[str, str] = field(default_factory=dict)

    def shown(self, name: Field) -> str:
        """The user's wording, else the model's."""
        return self.edits.get(name, getattr(self.digest, name, ""))


def all_sheets(library: Library) -> list[RecordSheet]:
    """The latest first."""
    rows = library.read("SELECT id, name, columns, text_column, saved_at FROM record_sheets ORDER BY id DESC")
    return [RecordSheet(sheet_id, name, json.loads(columns), *rest) for sheet_id, name, columns, *rest in rows]


def add_sheet(
    library: Library, name: str, columns: list[str], rows: Sequence[list[str]], text_column: int, first_row: int
) -> int:
    """The sheet's id. The same cells given again are the same sheet, and keep what was written for them."""
    with library.write("records"):
        sheet_id = _sheet_id(library, _hash(_json([columns, text_column, rows])), name, columns, text_column)
        for number, cells in enumerate(rows, first_row):
            _add_record(library, sheet_id, number, cells, cells[text_column])
        _index(library, "sheet_id = ?", sheet_id)
    return sheet_id


def add_text(library: Library, source: str, text: str, digest: Digest) -> Record:
    """Save a pasted text or a document, in a sheet kept for those."""
    with library.write("records"):
        sheet_id = _sheet_id(library, _LOOSE_HASH, _LOOSE_NAME, _LOOSE_COLUMNS, 1)
        _add_loose(library, sheet_id, [source, text])
        (record,) = _select(library, "sheet_id = ? AND text_hash = ?", sheet_id, _hash(text))
        record.digest = digest
        save_digests(library, [record])
    return record


def remove_sheet(library: Library, sheet_id: int) -> None:
    """Edits to texts that no other sheet holds go with it."""
    with library.write("records") as db:
        db.execute("DELETE FROM record_search WHERE rowid IN (SELECT id FROM records WHERE sheet_id = ?)", [sheet_id])
        db.execute("DELETE FROM record_sheets WHERE id = ?", [sheet_id])
        db.execute("DELETE FROM record_edits WHERE text_hash NOT IN (SELECT text_hash FROM records)")


def records_of(library: Library, sheet_id: int | None) -> list[Record]:
    """Those of every sheet if none is given."""
    return _select(library, "sheet_id = ?", sheet_id) if sheet_id else _select(library, "1")


def search_records(library: Library, query: str) -> set[int]:
    """The ids of the records with every term in their cells, title, summary or problem."""
    expression = match_expression(query)
    return {row[0] for row in library.read("SELECT rowid FROM record_search(?)", [expression])} if expression else set()


def save_digests(library: Library, records: Iterable[Record]) -> None:
    with library.write("records") as db:
        for record in records:
            digest = record.digest and _json(asdict(record.digest))
            db.execute("UPDATE records SET digest = ?, stamp = ? WHERE id = ?", [digest, record.stamp, record.id])
            _index(library, "records.id = ?", record.id)


def save_edit(library: Library, record: Record, name: Field, wording: str | None) -> None:
    """It holds for every record with this text. None goes back to the model's wording."""
    assert name in FIELDS
    text_hash = _hash(record.text)
    with library.write("records") as db:
        db.execute("INSERT OR IGNORE INTO record_edits (text_hash, text) VALUES (?, ?)", [text_hash, record.text])
        db.execute(f"UPDATE record_edits SET {name} = ? WHERE text_hash = ?", [wording, text_hash])
        _index(library, "text_hash = ?", text_hash)
    record.edits = edits_of(library, record.text)


def edits_of(library: Library, text: str) -> dict[str, str]:
    rows = library.read("SELECT * FROM record_edits WHERE text_hash = ?", [_hash(text)])
    return _edits(rows[0]) if rows else {}


def edited_pairs(library: Library, name: Field) -> list[tuple[str, str]]:
    """(text, the user's wording), for fine-tuning."""
    rows = library.read("SELECT * FROM record_edits ORDER BY text_hash")
    return [(row["text"], row[name]) for row in rows if row[name]]


def merge_records(library: Library, source: sqlite3.Connection) -> None:
    """Copy what another library has and this one lacks. Where both have edited a field, this one's edit stays."""
    with library.write("records") as db:
        db.conn.executemany(
            """INSERT INTO record_edits VALUES (?, ?, ?, ?, ?) ON CONFLICT (text_hash) DO UPDATE SET
            title = coalesce(title, ?3), summary = coalesce(summary, ?4), problem = coalesce(problem, ?5)""",
            source.execute("SELECT text_hash, text, title, summary, problem FROM record_edits"),
        )
    sheets = source.execute("SELECT id, hash, name, columns, text_column FROM record_sheets ORDER BY id").fetchall()
    for theirs, sheet_hash, name, columns, text_column in sheets:
        rows = source.execute("SELECT row, cells, digest, stamp FROM records WHERE sheet_id = ? ORDER BY row", [theirs])
        with library.write("records") as db:
            sheet_id = _sheet_id(library, sheet_hash, name, json.loads(columns), text_column)
            for number, stored, digest, stamp in rows:
                cells = json.loads(stored)
                if sheet_hash == _LOOSE_HASH:
                    number = _add_loose(library, sheet_id, cells)
                else:
                    _add_record(library, sheet_id, number, cells, cells[text_column])
                where = "sheet_id = ? AND row = ? AND digest IS NULL"
                db.execute(f"UPDATE records SET digest = ?, stamp = ? WHERE {where}", [digest, stamp, sheet_id, number])
            _index(library, "sheet_id = ?", sheet_id)


def _sheet_id(library: Library, sheet_hash: str, name: str, columns: list[str], text_column: int) -> int:
    values = [sheet_hash, name, _json(columns), text_column, now()]
    library.db.execute("INSERT OR IGNORE INTO record_sheets VALUES (NULL, ?, ?, ?, ?, ?)", values)
    return library.read("SELECT id FROM record_sheets WHERE hash = ?", [sheet_hash])[0][0]


def _add_record(library: Library, sheet_id: int, number: int, cells: list[str], text: str) -> None:
    sql = "INSERT OR IGNORE INTO records (sheet_id, row, cells, text_hash) VALUES (?, ?, ?, ?)"
    library.db.execute(sql, [sheet_id, number, _json(cells), _hash(text)])


def _add_loose(library: Library, sheet_id: int, cells: list[str]) -> int:
    """The row that already has this text, else a new last one."""
    sql = "SELECT coalesce(max(row) FILTER (WHERE text_hash = ?), max(row) + 1, 1) FROM records WHERE sheet_id = ?"
    number = library.read(sql, [_hash(cells[1]), sheet_id])[0][0]
    _add_record(library, sheet_id, number, cells, cells[1])
    return number


def _index(library: Library, where: str, *values: object) -> None:
    for record in _select(library, where, *values):
        tokens = " ".join(map(search_tokens, [*record.cells, *map(record.shown, FIELDS)]))
        library.db.execute("INSERT OR REPLACE INTO record_search (rowid, tokens) VALUES (?, ?)", [record.id, tokens])


def _select(library: Library, where: str, *values: object) -> list[Record]:
    records = []
    for row in library.read(f"{_RECORDS} WHERE {where} ORDER BY sheet_id DESC, row", values):
        cells = json.loads(row["cells"])
        digest = Digest(**json.loads(row["digest"])) if row["digest"] else None
        text = cells[row["text_column"]]
        records.append(Record(row["id"], row["sheet_id"], row["row"], cells, text, digest, row["stamp"], _edits(row)))
    return records


def _edits(row: sqlite3.Row) -> dict[str, str]:
    return {name: row[name] for name in FIELDS if row[name] is not None}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
