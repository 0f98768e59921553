"""Where files were seen: paths, remembered folders, and the files that could not be read."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from engine.files import is_text
from engine.library.database import Library


class Alias(NamedTuple):
    path: str
    hash: str
    size: int
    modified_ns: int


def known_alias(library: Library, path: str) -> Alias | None:
    rows = library.read("SELECT * FROM paths WHERE path = ?", [path])
    return Alias(*rows[0]) if rows else None


def note_success(library: Library, file: str, alias: Alias | None) -> None:
    if alias or library.read("SELECT 1 FROM failures WHERE path = ?", [file]):
        with library.write("documents") as db:
            db.conn.execute("DELETE FROM failures WHERE path = ?", [file])
            if alias:
                db.conn.execute("INSERT OR REPLACE INTO paths VALUES (?, ?, ?, ?)", alias)


def note_failure(library: Library, file: str, message: str) -> None:
    with library.write("documents") as db:
        db.conn.execute("INSERT OR REPLACE INTO failures VALUES (?, ?)", [file, message])


def failures(library: Library) -> list[tuple[str, str]]:
    return [(file, message) for file, message in library.read("SELECT path, message FROM failures ORDER BY path")]


def dismiss_failures(library: Library, files: Iterable[str]) -> None:
    with library.write("documents") as db:
        db.conn.executemany("DELETE FROM failures WHERE path = ?", [(file,) for file in files])


def folders(library: Library) -> list[Path]:
    return [Path(path) for (path,) in library.read("SELECT path FROM folders ORDER BY path")]


def remember_folder(library: Library, folder: Path) -> None:
    if folder not in folders(library) and is_text(str(folder)):
        with library.write("documents") as db:
            db.conn.execute("INSERT OR IGNORE INTO folders VALUES (?)", [str(folder)])


def forget_folder(library: Library, folder: Path) -> None:
    with library.write("documents") as db:
        db.conn.execute("DELETE FROM folders WHERE path = ?", [str(folder)])


def removed_hashes(library: Library) -> set[str]:
    return {content_hash for (content_hash,) in library.read("SELECT hash FROM removed")}
