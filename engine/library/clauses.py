"""Reading the library's items and clauses."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from engine.extraction.model import Clause
from engine.library.database import Library
from engine.library.rows import CLAUSE_COLUMNS, decode_clause, to_json
from engine.library.search import match_expression

_BATCH = 2000
_COLUMNS = f"clauses.id, item_id, document_id, items.name, correction_id, {CLAUSE_COLUMNS}"
_IN_LIST = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class StoredItem:
    id: int
    document_id: int
    name: str
    aliases: list[str]
    component_names: list[str]  # every component that one of its clauses sits under
    quantity: str
    unit: str
    clause_count: int


@dataclass(frozen=True, slots=True)
class StoredClause:
    """Its ids last only until the document is extracted again: never save them in the user's work."""

    id: int
    item_id: int
    document_id: int
    item: str
    correction_id: int | None
    clause: Clause


def item_names(library: Library) -> list[tuple[str, int]]:
    """Each distinct item name with its number of documents, commonest first."""
    sql = "SELECT name, count(DISTINCT document_id) AS n FROM items GROUP BY name ORDER BY n DESC, name"
    return [(name, count) for name, count in library.read(sql)]


def name_parts(library: Library) -> list[tuple[str, list[str], list[str]]]:
    """Each distinct (name, aliases, component names): far fewer than the items, so match against these first."""
    sql = "SELECT DISTINCT name, aliases, component_names FROM items ORDER BY 1, 2, 3"
    return [(name, _from_json(aliases), _from_json(parts)) for name, aliases, parts in library.read(sql)]


def items(library: Library, *, names: Iterable[str] | None = None, document_id: int | None = None) -> list[StoredItem]:
    """In an order that depends on the documents' content, not on the order of their import."""
    where, values = _where({f"items.name {_IN_LIST}": _json_list(names), "document_id = ?": document_id})
    sql = f"""SELECT items.id, document_id, items.name, aliases, component_names, quantity, unit, items.clause_count
        FROM items JOIN documents ON documents.id = document_id WHERE {where} ORDER BY hash, items.id"""
    return [
        StoredItem(item_id, document, name, _from_json(aliases), _from_json(parts), *rest)
        for item_id, document, name, aliases, parts, *rest in library.read(sql, values)
    ]


def clauses_of_items(library: Library, item_ids: Iterable[int]) -> list[StoredClause]:
    """Item by item in the order given, each in reading order."""
    sql = f"""SELECT {_COLUMNS} FROM json_each(?) AS wanted
        CROSS JOIN items ON items.id = wanted.value CROSS JOIN clauses ON item_id = items.id
        ORDER BY wanted.key, paragraph, clauses.id"""
    return [_stored(*row) for row in library.read(sql, [_json_list(item_ids)])]


def clauses_of_document(library: Library, document_id: int) -> list[StoredClause]:
    return clauses_of_items(library, [item.id for item in items(library, document_id=document_id)])


def search_clauses(
    library: Library,
    query: str = "",
    *,
    names: Iterable[str] | None = None,
    document_id: int | None = None,
    after: int = 0,
    limit: int = _BATCH,
) -> list[StoredClause]:
    """A page of the clauses that hold every term, under items of these names. `after` is the last page's last id."""
    expression = match_expression(query)
    conditions: dict[str, Any] = {f"items.name {_IN_LIST}": _json_list(names), "document_id = ?": document_id}
    symbols = [term for term in query.split() if not match_expression(term)]
    if symbols:  # ★ or %, which the index leaves out
        conditions["NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(marker || text, value))"] = to_json(symbols)
    tables, key = "clauses JOIN items ON items.id = item_id", "clauses.id"
    if expression:
        key = "clause_search.rowid"
        tables = f"clause_search CROSS JOIN clauses ON clauses.id = {key} CROSS JOIN items ON items.id = item_id"
        conditions["clause_search MATCH ?"] = expression
        if names is not None or document_id is not None:
            # Tests each hit against a set in memory, instead of fetching its row.
            narrow, narrow_values = _where(dict(list(conditions.items())[:2]))
            ids = library.read(
                f"SELECT json_group_array(clauses.id) FROM items JOIN clauses ON item_id = items.id WHERE {narrow}",
                narrow_values,
            )
            conditions[f"+{key} {_IN_LIST}"] = ids[0][0]
    where, values = _where({**conditions, f"{key} > ?": after})
    sql = f"SELECT {_COLUMNS} FROM {tables} WHERE {where} ORDER BY {key} LIMIT ?"
    return [_stored(*row) for row in library.read(sql, [*values, limit])]


def each_clause(library: Library, query: str = "", *, names: list[str] | None = None) -> Iterator[StoredClause]:
    after = 0
    while page := search_clauses(library, query, names=names, after=after):
        yield from page
        after = page[-1].id


def _where(conditions: dict[str, Any]) -> tuple[str, list[Any]]:
    given = {sql: value for sql, value in conditions.items() if value is not None}
    return " AND ".join(given) or "1", list(given.values())


def _json_list(values: Iterable[Any] | None) -> str | None:
    return None if values is None else to_json(list(values))


def _from_json(text: str) -> list[str]:
    return [] if text == "[]" else json.loads(text)


def _stored(clause_id: int, item_id: int, document_id: int, item: str, correction: int, *values: Any) -> StoredClause:
    return StoredClause(clause_id, item_id, document_id, item, correction, decode_clause(*values))
