"""The user's saved work (drafts, checks, reports), each a named JSON value with its own copy of its text."""

import json
from typing import Any

from engine.errors import FanbenError
from engine.library.database import Library, now


def save_work(library: Library, kind: str, name: str, content: Any) -> None:
    if not name.strip():
        raise FanbenError("名称不能为空")
    # iterencode and the hook below run in Python, which lets the window's thread in during a long template.
    text = "".join(json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(content))
    with library.write(kind) as db:
        db.conn.execute("INSERT OR REPLACE INTO saved_work VALUES (?, ?, ?, ?)", [kind, name, text, now()])


def load_work(library: Library, kind: str, name: str) -> Any | None:
    rows = library.read("SELECT content FROM saved_work WHERE kind = ? AND name = ?", [kind, name])
    return json.loads(rows[0][0], object_hook=lambda value: value) if rows else None


def list_work(library: Library, kind: str) -> list[tuple[str, str]]:
    """(name, time saved), latest first."""
    sql = "SELECT name, saved_at FROM saved_work WHERE kind = ? ORDER BY saved_at DESC, rowid DESC"
    return [(name, saved_at) for name, saved_at in library.read(sql, [kind])]


def delete_work(library: Library, kind: str, name: str) -> None:
    with library.write(kind) as db:
        db.conn.execute("DELETE FROM saved_work WHERE kind = ? AND name = ?", [kind, name])


def unused_name(library: Library, kind: str, wanted: str) -> str:
    """`wanted`, numbered if need be, so that new work never overwrites old."""
    taken = {name for name, _ in list_work(library, kind)}
    numbered = (f"{wanted} ({number})" for number in range(2, len(taken) + 3))
    return next(name for name in (wanted, *numbered) if name not in taken)
