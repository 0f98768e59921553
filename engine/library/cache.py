"""Results that are costly to derive from the whole library, such as word vectors."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from engine.library.database import Library, LibraryError
from engine.library.derived import last_clause_id


def content_stamp(library: Library) -> str:
    """Changes whenever a document, clause, date, role or grouping does."""
    sql = """SELECT group_concat(
        hash || project_id || clause_count || ifnull(user_date, '') || ifnull(user_is_offer, '')
        || ifnull((SELECT governing_hash FROM projects WHERE id = project_id), '')) FROM documents"""
    return hashlib.sha256(f"{library.read(sql)[0][0]}{last_clause_id(library.db)}".encode()).hexdigest()


def cached(library: Library, key: str, stamp: str, compute: Callable[[], bytes]) -> bytes:
    """What `compute` gave for this stamp, kept in the library until the stamp changes."""
    if rows := library.read("SELECT content FROM cache WHERE key = ? AND stamp = ?", [key, stamp]):
        return rows[0][0]
    content = compute()
    with suppress(LibraryError), library.write("cache") as db:  # A read-only library still drafts.
        db.conn.execute("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", [key, stamp, content])
    return content
