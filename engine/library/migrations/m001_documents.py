"""Originals, projects, the rows derived from them, and the user's work."""

from sqlite_utils import Database

SCHEMA = """
-- Originals

CREATE TABLE originals (
    hash TEXT NOT NULL UNIQUE,  -- SHA-256
    content BLOB NOT NULL
);
CREATE TABLE paths (
    path TEXT PRIMARY KEY,
    hash TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE folders (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE failures (path TEXT PRIMARY KEY, message TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE removed (hash TEXT PRIMARY KEY) WITHOUT ROWID;  -- so that a rescan does not bring them back

-- Projects

CREATE TABLE projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    governing_hash TEXT  -- the user's choice, else the latest document governs
);
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash TEXT NOT NULL UNIQUE REFERENCES originals (hash),
    file TEXT NOT NULL,  -- where it was first imported from
    name TEXT NOT NULL,
    imported_at TEXT NOT NULL,
    is_sample INTEGER NOT NULL DEFAULT 0,
    project_id INTEGER NOT NULL REFERENCES projects (id),
    -- the user's choices
    project_pinned INTEGER NOT NULL DEFAULT 0,
    user_date TEXT,
    user_is_offer INTEGER,
    -- derived
    extractor_version INTEGER NOT NULL DEFAULT 0,
    format TEXT NOT NULL DEFAULT '',
    page_count INTEGER,
    unread_pages TEXT NOT NULL DEFAULT '[]',
    ocr_done INTEGER NOT NULL DEFAULT 0,
    date TEXT,
    date_source TEXT,
    facts TEXT NOT NULL DEFAULT '{}',
    number_key TEXT NOT NULL DEFAULT '',
    name_key TEXT NOT NULL DEFAULT '',
    is_offer INTEGER NOT NULL DEFAULT 0,
    item_count INTEGER NOT NULL DEFAULT 0,
    clause_count INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX documents_project ON documents (project_id);
CREATE INDEX documents_number ON documents (number_key);

-- Derived: rebuilt from the originals at any time

CREATE TABLE passages (
    document_id INTEGER PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE,
    content BLOB NOT NULL  -- zlib of JSON [[text, page], ...]
);
CREATE TABLE sketches (
    value INTEGER NOT NULL,
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    PRIMARY KEY (value, document_id)
) WITHOUT ROWID;
CREATE INDEX sketches_document ON sketches (document_id);
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    aliases TEXT NOT NULL DEFAULT '[]',
    component_names TEXT NOT NULL DEFAULT '[]',
    quantity TEXT NOT NULL DEFAULT '',
    unit TEXT NOT NULL DEFAULT '',
    clause_count INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX items_document ON items (document_id);
CREATE INDEX items_name ON items (name);
CREATE TABLE clauses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER NOT NULL REFERENCES items (id) ON DELETE CASCADE,
    text TEXT NOT NULL,
    marker TEXT NOT NULL,
    category TEXT NOT NULL,
    components TEXT NOT NULL,
    parameters TEXT NOT NULL,
    page INTEGER,
    boxes TEXT NOT NULL,
    paragraph INTEGER NOT NULL,
    paragraph_count INTEGER NOT NULL,
    from_ocr INTEGER NOT NULL,
    correction_id INTEGER
);
CREATE INDEX clauses_item ON clauses (item_id);
CREATE VIRTUAL TABLE clause_search USING fts5(tokens, content='', tokenize='ascii', prefix='1', columnsize=0);
CREATE TABLE cache (key TEXT PRIMARY KEY, stamp TEXT NOT NULL, content BLOB NOT NULL);

-- The user's work

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_hash TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('edit', 'add', 'remove')),
    -- the anchor: where the clause was, and what the extractor had made of it
    page INTEGER,
    paragraph INTEGER NOT NULL,
    quote TEXT NOT NULL,
    quoted_item TEXT NOT NULL,
    -- what the user made of it
    item TEXT NOT NULL,
    text TEXT NOT NULL,
    marker TEXT NOT NULL,
    anchored INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX corrections_document ON corrections (document_hash);
CREATE TABLE saved_work (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    content TEXT NOT NULL,  -- JSON
    saved_at TEXT NOT NULL,
    PRIMARY KEY (kind, name)
);
"""


def migrate(db: Database) -> None:
    db.executescript(SCHEMA)
