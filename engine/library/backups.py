"""Restoring a backup, merging in another library, and recovering a damaged one."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engine.errors import FanbenError
from engine.files import cause_of
from engine.library import corrections, projects, saved
from engine.library.database import DamagedLibraryError, Library, connect, explained, safety_copy_path
from engine.library.records import merge_records
from engine.library.storing import add_document_row
from engine.progress import Progress, no_progress


@dataclass(slots=True)
class Merged:
    """The documents taken in have only their originals: extract the library's outdated documents next."""

    documents: int = 0
    corrections: int = 0
    saved_work: int = 0
    losses: int = 0  # rows, or ends of tables, that a damaged library could not give


def restore(library: Library, backup: Path, progress: Progress = no_progress) -> Path:
    """Replace the library's content with a backup's. Gives the copy kept of what was replaced."""
    with _checked_copy(library, backup, progress) as source:
        kept = safety_copy_path(library.path, "恢复前")
        library.back_up(kept, progress)
        with explained(library.path):
            source.db.conn.backup(library.db.conn)
    library.notify("documents")
    return kept


def merge(library: Library, other: Path, progress: Progress = no_progress) -> Merged:
    """Take in the documents and work that the library lacks. Where both have a choice, the library's stands."""
    with _checked_copy(library, other, progress) as source:
        return _Merger(library, source.db.conn, progress).run()


def recover(path: Path, progress: Progress = no_progress) -> tuple[Merged, Path]:
    """Set a damaged library aside, untouched, and build a new one from what can be read. Gives where it was put."""
    aside = safety_copy_path(path, "已损坏")
    try:
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    except OSError as error:
        raise FanbenError(f"无法移开损坏的资料库：{cause_of(error)}") from error
    with Library(path) as library, closing(connect(aside, read_only=True)) as source:
        source.execute("PRAGMA writable_schema = ON")  # Without it, SQLite reads nothing of a truncated file.
        return _Merger(library, source, progress).run(), aside


@contextmanager
def _checked_copy(library: Library, path: Path, progress: Progress) -> Iterator[Library]:
    """A sound copy in today's format: the file itself is never migrated or written."""
    if not path.is_file() or not path.stat().st_size:
        raise FanbenError(f"找不到这个资料库，或它是空文件：{path}")
    if path.samefile(library.path):
        raise FanbenError("这就是正在使用的资料库")
    with TemporaryDirectory(prefix="fanben-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder, path.name)
        with explained(path), closing(connect(path, read_only=True)) as source, closing(connect(copy)) as target:
            source.backup(target, pages=2000, progress=lambda _, left, n: progress(n - left, n, "正在检查资料库"))
            if target.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise DamagedLibraryError(f"这个资料库已损坏，不能使用：{path}")
        with Library(copy) as opened:
            yield opened


class _Merger:
    def __init__(self, library: Library, source: sqlite3.Connection, progress: Progress) -> None:
        self._library, self._source, self._progress = library, source, progress
        self._merged = Merged()

    def run(self) -> Merged:
        self._take_documents()
        self._take_corrections()
        self._take_saved_work()
        try:
            merge_records(self._library, self._source)
        except (sqlite3.DatabaseError, DamagedLibraryError):
            self._merged.losses += 1
        return self._merged

    def _rows(self, table: str, where: str = "1", *values: object) -> list[dict[str, Any]]:
        """As many as can be read, coming at any damage from both ends."""
        found = {}
        for order in ("ASC", "DESC"):
            try:
                cursor = self._source.execute(f"SELECT rowid, * FROM {table} WHERE {where} ORDER BY 1 {order}", values)
                for rowid, *row in cursor:
                    found[rowid] = dict(zip((column[0] for column in cursor.description[1:]), row, strict=True))
                break
            except sqlite3.DatabaseError:
                self._merged.losses += order == "DESC"
        return [found[rowid] for rowid in sorted(found)]

    def _take_documents(self) -> None:
        documents = self._rows("documents")
        governing = {project["governing_hash"] for project in self._rows("projects")}
        groups: dict[int, int] = {}
        for done, document in enumerate(documents):
            self._progress(done, len(documents), "正在复制文档")
            content_hash = document["hash"]
            with self._library.write("documents") as db:
                if not self._library.read("SELECT 1 FROM documents WHERE hash = ?", [content_hash]):
                    if not self._copy_document(document):
                        continue
                    ((new_id, project),) = self._library.read(
                        "SELECT id, project_id FROM documents WHERE hash = ?", [content_hash]
                    )
                    if document["project_pinned"]:
                        project = groups.setdefault(document["project_id"], project)
                        projects.regroup(self._library, [new_id], project)
                    if content_hash in governing:
                        db.conn.execute("UPDATE projects SET governing_hash = ? WHERE id = ?", [content_hash, project])
                db.conn.execute(
                    """UPDATE documents SET user_date = coalesce(user_date, :user_date),
                    user_is_offer = coalesce(user_is_offer, :user_is_offer) WHERE hash = :hash""",
                    document,
                )

    def _copy_document(self, document: dict[str, Any]) -> bool:
        for row in self._rows("originals", "hash = ?", document["hash"]):
            if hashlib.sha256(row["content"]).hexdigest() == document["hash"]:
                db = self._library.db
                db.conn.execute("INSERT INTO originals VALUES (:hash, :content)", row)
                add_document_row(db, document["hash"], document["file"], document["name"], document["is_sample"])
                self._merged.documents += 1
                return True
        self._merged.losses += 1
        return False

    def _take_corrections(self) -> None:
        anchor = "document_hash, paragraph, quote, quoted_item"
        named = ", ".join(f":{column}" for column in corrections.COLUMNS.split(", "))
        ours = {tuple(row) for row in self._library.read(f"SELECT {anchor} FROM corrections")}
        with self._library.write("documents") as db:
            for row in self._rows("corrections"):
                if tuple(row[column] for column in anchor.split(", ")) not in ours:
                    db.conn.execute(f"INSERT INTO corrections ({corrections.COLUMNS}) VALUES ({named})", row)
                    db.conn.execute("UPDATE documents SET extractor_version = 0 WHERE hash = :document_hash", row)
                    self._merged.corrections += 1

    def _take_saved_work(self) -> None:
        ours = {tuple(row) for row in self._library.read("SELECT kind, content FROM saved_work")}
        for row in self._rows("saved_work"):
            if (row["kind"], row["content"]) not in ours:
                name = saved.unused_name(self._library, row["kind"], row["name"])
                try:
                    saved.save_work(self._library, row["kind"], name, json.loads(row["content"]))
                    self._merged.saved_work += 1
                except ValueError:
                    self._merged.losses += 1
