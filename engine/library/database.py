"""Opening the library, and the one path for every read and write."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from sqlite_utils import Database

from engine.errors import FanbenError
from engine.files import replacing
from engine.library.migrations import MIGRATIONS, NAMES
from engine.progress import Progress, no_progress
from engine.resources import user_folder

BUSY_SECONDS = 15

_CAUSES = {
    sqlite3.SQLITE_FULL: "磁盘已满，这一步没有保存，之前的内容完好。请腾出空间后重试",
    sqlite3.SQLITE_IOERR: "磁盘读写失败（磁盘已满或已拔出），这一步没有保存，之前的内容完好",
    sqlite3.SQLITE_READONLY: "资料库是只读的，只能查看，不能保存。请把它复制到可写的位置",
    sqlite3.SQLITE_BUSY: "资料库正被另一个范本程序写入，请等它完成后重试",
    sqlite3.SQLITE_CANTOPEN: "无法打开资料库，请检查路径和权限",
}


class LibraryError(FanbenError):
    """The library itself cannot be used, as opposed to one input being bad."""


class DamagedLibraryError(LibraryError):
    pass


class _Connection(sqlite3.Connection):
    """Unlike its base, this can be weakly referenced."""


def default_library_path() -> Path:
    return Path(os.environ.get("FANBEN_LIBRARY") or user_folder() / "library.db")


def now() -> str:
    return datetime.now().isoformat(sep=" ", timespec="seconds")


def safety_copy_path(path: Path, occasion: str) -> Path:
    return path.with_name(f"{path.stem}-{occasion}-{datetime.now():%Y%m%d-%H%M%S-%f}.db")


def connect(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    target = str(path)
    if read_only:
        # Without a log beside it, a WAL file in a read-only folder opens only as immutable.
        mode = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
        target = f"file:{quote(os.fsencode(path.absolute()), safe='')}?{mode}"
    connection = sqlite3.connect(target, BUSY_SECONDS, uri=read_only, check_same_thread=False, factory=_Connection)
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's complaints about the file into messages for the user."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedLibraryError(
                f"资料库已损坏，或不是资料库文件。请在窗口中用“文件 → 检查并修复资料库”：{path}"
            ) from error
        if code in _CAUSES:
            raise LibraryError(f"{_CAUSES[code]}：{path}") from error
        raise


def check_format(db: Database, path: Path) -> list[str]:
    """The migrations that the file has had. Refuses another program's file, and a newer release's."""
    applied = [migration.name for migration in MIGRATIONS.applied(db)]
    if set(applied) - set(NAMES):
        raise LibraryError(f"这个资料库来自更新版本的范本，请升级程序后再打开（文件未改动）：{path}")
    if not applied and set(db.table_names()) - {MIGRATIONS.migrations_table}:
        raise LibraryError(f"这不是范本的资料库（文件未改动）：{path}")
    return applied


class Library:
    """Usable from any thread: each gets a connection of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.listeners: list[Callable[[str], None]] = []  # told the topic of each committed write
        self.read_only = path.exists() and not (os.access(path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        self._local = threading.local()
        self._connections: weakref.WeakSet[sqlite3.Connection] = weakref.WeakSet()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryError(f"{_CAUSES[sqlite3.SQLITE_CANTOPEN]}：{path}") from error
        try:
            self.migrate()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for connection in list(self._connections):
            connection.close()

    @property
    def db(self) -> Database:
        if not hasattr(self._local, "db"):
            with explained(self.path):
                connection = connect(self.path, read_only=self.read_only)
                self._connections.add(connection)
                self._local.db = Database(connection, execute_plugins=False)
        return self._local.db

    def read(self, sql: str, parameters: Sequence[Any] = ()) -> list[sqlite3.Row]:
        with explained(self.path):
            cursor = self.db.conn.cursor()
            cursor.row_factory = sqlite3.Row
            return cursor.execute(sql, parameters).fetchall()

    @contextmanager
    def write(self, topic: str) -> Iterator[Database]:
        """One transaction, then a notice of its topic: "documents", "records", "cache" or a kind of saved work."""
        db = self.db
        if db.conn.in_transaction:
            yield db
            return
        with explained(self.path):
            # IMMEDIATE waits for another writer. A deferred transaction would fail at its first write.
            db.conn.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.commit()
            except BaseException:
                db.rollback()
                raise
        self.notify(topic)

    def notify(self, topic: str) -> None:
        for listener in self.listeners:
            listener(topic)

    def migrate(self) -> None:
        with explained(self.path):
            applied = check_format(self.db, self.path)
            if applied != NAMES:
                if applied:
                    self.back_up(safety_copy_path(self.path, "升级前"))
                with self.write("documents") as db:
                    MIGRATIONS.apply(db)
            if not self.read_only:
                self.db.enable_wal()

    def is_sound(self) -> bool:
        try:
            return self.read("PRAGMA quick_check(1)")[0][0] == "ok"
        except DamagedLibraryError:
            return False

    def back_up(self, target: Path, progress: Progress = no_progress) -> None:
        """A consistent copy in one file, which replaces `target` only when it is whole."""
        if target.exists() and target.samefile(self.path):
            raise FanbenError("不能把备份存到正在使用的资料库上，请换一个文件名")
        with replacing(target) as partial, explained(target):
            copy = sqlite3.connect(partial)
            try:
                self.db.conn.backup(copy, pages=2000, progress=lambda _, left, n: progress(n - left, n, "正在备份"))
                copy.execute("PRAGMA journal_mode = DELETE")
            finally:
                copy.close()
