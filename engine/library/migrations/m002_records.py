"""Quality records with their titles and summaries, and the user's edits to those."""

from sqlite_utils import Database

SCHEMA = """
CREATE TABLE record_sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash TEXT NOT NULL UNIQUE,  -- of its cells and the chosen column
    name TEXT NOT NULL,
    columns TEXT NOT NULL,  -- JSON
    text_column INTEGER NOT NULL,
    saved_at TEXT NOT NULL
);
CREATE TABLE records (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet_id INTEGER NOT NULL REFERENCES record_sheets (id) ON DELETE CASCADE,
    row INTEGER NOT NULL,  -- its number in the sheet
    cells TEXT NOT NULL,  -- JSON
    text_hash TEXT NOT NULL,
    digest TEXT,  -- JSON of what the model wrote
    stamp TEXT,  -- the model and length that it was written with
    UNIQUE (sheet_id, row)
);
CREATE INDEX records_text ON records (text_hash);
CREATE VIRTUAL TABLE record_search USING fts5(tokens, tokenize='ascii', prefix='1', columnsize=0);

-- The user's work. It is anchored by the record's text, so it also applies to a later copy of the sheet.
CREATE TABLE record_edits (
    text_hash TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    title TEXT,
    summary TEXT,
    problem TEXT
);
"""


def migrate(db: Database) -> None:
    db.executescript(SCHEMA)
