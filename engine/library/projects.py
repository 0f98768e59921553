"""Grouping the copies and revisions of one tender into a project."""

from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from engine.library.database import Library
from engine.library.documents import StoredDocument, all_documents
from engine.library.rows import to_json

NEAR_IDENTICAL = 0.8  # share of clauses in common
REVISED_IN_PLACE = 0.5  # enough for a file saved over its earlier self


def all_projects(library: Library) -> list[list[StoredDocument]]:
    """Each project's documents, the governing one last."""
    grouped = defaultdict(list)
    for document in sorted(all_documents(library), key=lambda document: document.precedence):
        grouped[document.project_id].append(document)
    return list(grouped.values())


def regroup(library: Library, document_ids: Iterable[int], project_id: int | None = None) -> None:
    """Move documents into a project, or into a new one. No later import moves them again."""
    with library.write("documents") as db:
        target = project_id or new_project(db)
        for moved in document_ids:
            # Those left behind are pinned too, or their next extraction would follow.
            sql = """UPDATE documents SET project_pinned = 1
                WHERE project_id = (SELECT project_id FROM documents WHERE id = ?)"""
            db.conn.execute(sql, [moved])
            db.conn.execute("UPDATE documents SET project_id = ? WHERE id = ?", [target, moved])
        db.conn.execute("UPDATE documents SET project_pinned = 1 WHERE project_id = ?", [target])
        drop_empty_projects(db)


def set_governing(library: Library, document: StoredDocument) -> None:
    with library.write("documents") as db:
        db.conn.execute("UPDATE projects SET governing_hash = ? WHERE id = ?", [document.hash, document.project_id])


def new_project(db: Database) -> int:
    return db.conn.execute("INSERT INTO projects DEFAULT VALUES RETURNING id").fetchone()[0]


def drop_empty_projects(db: Database) -> None:
    db.conn.execute("DELETE FROM projects WHERE NOT EXISTS (SELECT 1 FROM documents WHERE project_id = projects.id)")


def place_document(db: Database, document_id: int, sketch: list[int]) -> None:
    """Join the document's project with those of its copies and revisions, leaving the user's groupings alone."""
    db.conn.execute("DELETE FROM sketches WHERE document_id = ?", [document_id])
    related = _related_documents(db, document_id, sketch)
    db.conn.executemany("INSERT INTO sketches VALUES (?, ?)", [(value, document_id) for value in sketch])
    sql = """SELECT id, EXISTS (SELECT 1 FROM documents WHERE project_id = projects.id AND project_pinned) AS pinned
        FROM projects WHERE id IN (SELECT project_id FROM documents WHERE id IN (SELECT value FROM json_each(?)))
        ORDER BY pinned DESC, governing_hash IS NULL, id"""
    (target, _), *others = db.conn.execute(sql, [to_json([document_id, *related])]).fetchall()
    for project_id, pinned in others:
        if not pinned:
            db.conn.execute("UPDATE documents SET project_id = ? WHERE project_id = ?", [target, project_id])
            db.conn.execute("DELETE FROM projects WHERE id = ?", [project_id])


def _related_documents(db: Database, document_id: int, sketch: list[int]) -> list[int]:
    """Two buyers who tender the same specification, each under a number of its own, are two projects."""
    sql = "SELECT number_key, name_key, file, project_pinned FROM documents WHERE id = ?"
    number, name, file, pinned = db.conn.execute(sql, [document_id]).fetchone()
    if pinned:
        return []
    same_number = db.conn.execute("SELECT id FROM documents WHERE number_key = ? AND number_key != ''", [number])
    related = [other for (other,) in same_number]
    sql = """SELECT id, number_key, name_key, file, shared, (SELECT count(*) FROM sketches WHERE document_id = id)
        FROM (SELECT document_id, count(*) AS shared FROM sketches
              WHERE value IN (SELECT value FROM json_each(?)) GROUP BY document_id HAVING shared >= ?)
        JOIN documents ON id = document_id"""
    candidates = db.conn.execute(sql, [to_json(sketch), REVISED_IN_PLACE * len(sketch)])
    for other, other_number, other_name, other_file, shared, size in candidates:
        told_apart = name != other_name if name and other_name else False
        if number and other_number:
            told_apart = number != other_number and (told_apart or not name)
        needed = REVISED_IN_PLACE if file == other_file else NEAR_IDENTICAL
        if not told_apart and shared >= needed * max(size, len(sketch)):
            related.append(other)
    return related
