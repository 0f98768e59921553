"""Writing and deleting items and clauses, with their search index kept in step. Call inside a write."""

from sqlite_utils import Database

from engine.library.rows import CLAUSE_COLUMNS, ClauseRow, ItemRow
from engine.library.search import search_tokens

_INSERT_CLAUSE = f"""INSERT INTO clauses (id, item_id, correction_id, {CLAUSE_COLUMNS})
    VALUES (?, ?, ?{", ?" * len(CLAUSE_COLUMNS.split(","))})"""
_INSERT_ITEM = """INSERT INTO items (document_id, name, aliases, component_names, quantity, unit, clause_count)
    VALUES (:document_id, :name, :aliases, :component_names, :quantity, :unit, :clause_count) RETURNING id"""


def insert_items(db: Database, document_id: int, items: list[ItemRow]) -> None:
    placed = []
    for item in items:
        item_id = db.conn.execute(_INSERT_ITEM, {**item.values, "document_id": document_id}).fetchone()[0]
        placed += [(item_id, clause) for clause in item.clauses]
    insert_clauses(db, placed)


def insert_clauses(db: Database, placed: list[tuple[int, ClauseRow]], correction_id: int | None = None) -> None:
    numbered = list(enumerate(placed, last_clause_id(db) + 1))
    db.conn.executemany(_INSERT_CLAUSE, [(n, item, correction_id, *row.values) for n, (item, row) in numbered])
    db.conn.executemany(
        "INSERT INTO clause_search (rowid, tokens) VALUES (?, ?)", [(n, row.tokens) for n, (_, row) in numbered]
    )


def last_clause_id(db: Database) -> int:
    return db.conn.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'clauses'").fetchone()[0]


def delete_clauses(db: Database, clauses: list[tuple[int, str]]) -> None:
    """Takes (id, text): the index keeps no text, and must be told what it is losing."""
    db.conn.executemany(
        "INSERT INTO clause_search (clause_search, rowid, tokens) VALUES ('delete', ?, ?)",
        [(clause_id, search_tokens(text)) for clause_id, text in clauses],
    )
    db.conn.executemany("DELETE FROM clauses WHERE id = ?", [(clause_id,) for clause_id, _ in clauses])


def delete_items(db: Database, document_id: int) -> None:
    sql = "SELECT clauses.id, text FROM items JOIN clauses ON item_id = items.id WHERE document_id = ? ORDER BY 1"
    delete_clauses(db, db.conn.execute(sql, [document_id]).fetchall())
    db.conn.execute("DELETE FROM items WHERE document_id = ?", [document_id])


def recount(db: Database, document_id: int) -> None:
    for sql in (
        "UPDATE items SET clause_count = (SELECT count(*) FROM clauses WHERE item_id = items.id) WHERE document_id = ?",
        "DELETE FROM items WHERE document_id = ? AND NOT clause_count",
        """UPDATE documents SET (item_count, clause_count) =
            (SELECT count(*), coalesce(sum(items.clause_count), 0) FROM items WHERE document_id = documents.id)
            WHERE id = ?""",
    ):
        db.conn.execute(sql, [document_id])
