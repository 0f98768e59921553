"""The index that picks candidates for the nearest documents. Derived, and rebuilt wherever a row is missing."""

from sqlite_utils import Database

SCHEMA = """
CREATE TABLE similarity_index (
    document_id INTEGER PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE,
    bigrams BLOB NOT NULL,  -- the commonest pairs of characters in its specification, as UTF-16LE
    counts BLOB NOT NULL  -- a byte for each pair
);
"""


def migrate(db: Database) -> None:
    db.executescript(SCHEMA)
