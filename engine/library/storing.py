"""Putting documents into the library and taking them out, one transaction each."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from sqlite_utils import Database

from engine.errors import FanbenError
from engine.library import derived, projects
from engine.library.corrections import apply_corrections
from engine.library.database import Library, now
from engine.library.rows import DocumentRows
from engine.library.similarity import store_sketch

_CHUNK = 1 << 20


def store_document(
    library: Library, content_hash: str, path: Path, file: str, rows: DocumentRows, *, is_sample: bool = False
) -> None:
    """Add a document, or replace what was derived from it. The user's corrections are applied again."""
    with library.write("documents") as db:
        known = db.conn.execute("SELECT id FROM documents WHERE hash = ?", [content_hash]).fetchone()
        if known:
            document_id = known[0]
            derived.delete_items(db, document_id)
        else:
            _copy_original(db, content_hash, path)
            document_id = add_document_row(db, content_hash, file, Path(file).name, is_sample)
        columns = ", ".join(f"{column} = :{column}" for column in rows.values)
        db.conn.execute(f"UPDATE documents SET {columns} WHERE id = :id", {**rows.values, "id": document_id})
        db.conn.execute("INSERT OR REPLACE INTO passages VALUES (?, ?)", [document_id, rows.passages])
        derived.insert_items(db, document_id, rows.items)
        apply_corrections(library, document_id)
        projects.place_document(db, document_id, rows.sketch)
        store_sketch(library, document_id, rows.bigram_sketch)


def add_document_row(db: Database, content_hash: str, file: str, name: str, is_sample: bool) -> int:
    db.conn.execute("DELETE FROM removed WHERE hash = ?", [content_hash])
    sql = """INSERT INTO documents (hash, file, name, imported_at, is_sample, project_id)
        VALUES (?, ?, ?, ?, ?, ?) RETURNING id"""
    return db.conn.execute(sql, [content_hash, file, name, now(), is_sample, projects.new_project(db)]).fetchone()[0]


def remove_documents(library: Library, document_ids: Iterable[int]) -> None:
    """Corrections stay, anchored by hash, and apply again if the file comes back."""
    for document_id in document_ids:
        with library.write("documents") as db:
            derived.delete_items(db, document_id)
            for (content_hash,) in library.read("SELECT hash FROM documents WHERE id = ?", [document_id]):
                db.conn.execute("DELETE FROM documents WHERE id = ?", [document_id])
                db.conn.execute("DELETE FROM originals WHERE hash = ?", [content_hash])
                db.conn.execute("INSERT OR IGNORE INTO removed VALUES (?)", [content_hash])
            projects.drop_empty_projects(db)


def _copy_original(db: Database, content_hash: str, path: Path) -> None:
    size = path.stat().st_size
    db.conn.execute("INSERT INTO originals VALUES (?, zeroblob(?))", [content_hash, size])
    (row,) = db.conn.execute("SELECT last_insert_rowid()").fetchone()
    digest = hashlib.sha256()
    with path.open("rb") as file, db.conn.blobopen("originals", "content", row) as blob:
        while chunk := file.read(min(_CHUNK, size - blob.tell())):
            digest.update(chunk)
            blob.write(chunk)
    if digest.hexdigest() != content_hash:
        raise FanbenError("文件在导入过程中被改动，请保存后重新导入")
