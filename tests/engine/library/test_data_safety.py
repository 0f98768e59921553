import os
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from sqlite_utils import Database

from engine.errors import FanbenError
from engine.library import backups, corrections, database, saved
from engine.library.clauses import search_clauses
from engine.library.database import DamagedLibraryError, Library, LibraryError
from engine.library.documents import all_documents, original
from engine.library.migrations import MIGRATIONS, NAMES
from tests.support import add_tender

PUMP = {"水泵": ["功率：75KT"]}


def names(library):
    return [document.name for document in all_documents(library)]


def test_a_full_disk_is_named_and_loses_nothing(library):
    add_tender(library, "甲", PUMP)
    library.db.conn.execute("PRAGMA max_page_count = 1")
    with pytest.raises(LibraryError, match="磁盘已满"):
        add_tender(library, "乙", {"阀": [f"通径：{n}mm" for n in range(3000)]})
    assert names(library) == ["甲"]
    assert library.is_sound()


def test_a_read_only_library_is_searched_but_not_written(library, monkeypatch):
    add_tender(library, "甲", PUMP)
    library.close()
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not bind root.
    with Library(library.path) as locked:
        assert len(search_clauses(locked, "功率")) == 1
        with pytest.raises(LibraryError, match="只读"):
            saved.save_work(locked, "draft", "泵", {})


def test_a_second_writer_is_told_to_wait(library, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with Library(library.path) as second:
        with library.write("draft"):
            saved.save_work(library, "draft", "甲", 1)
            with pytest.raises(LibraryError, match="另一个"):
                saved.save_work(second, "draft", "乙", 2)
        assert saved.load_work(second, "draft", "甲") == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('fanben', 'm999')", "更新版本"),
        ("DROP TABLE _sqlite_migrations", "不是范本的资料库"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_untouched(library, change, message):
    library.db.execute(change)
    library.close()
    before = library.path.read_bytes()
    with pytest.raises(LibraryError, match=message):
        Library(library.path)
    assert library.path.read_bytes() == before


def test_an_older_library_is_backed_up_then_migrated(tmp_path):
    with Database(tmp_path / "旧.db") as old:
        MIGRATIONS.apply(old, stop_before=NAMES[-1])
        old.execute("INSERT INTO saved_work VALUES ('draft', '泵', '[1]', '')")
    with Library(tmp_path / "旧.db") as library:
        assert saved.load_work(library, "draft", "泵") == [1]
        assert MIGRATIONS.pending(library.db) == []
    (copy,) = tmp_path.glob("旧-升级前-*.db")
    with Database(copy) as kept:
        assert [migration.name for migration in MIGRATIONS.pending(kept)] == NAMES[-1:]


def test_restore_goes_back_and_keeps_what_it_replaced(library, tmp_path):
    add_tender(library, "甲", PUMP)
    library.back_up(tmp_path / "备份 #1?.db")
    add_tender(library, "乙", PUMP)
    kept = backups.restore(library, tmp_path / "备份 #1?.db")
    assert names(library) == ["甲"]
    with Library(kept) as replaced:
        assert names(replaced) == ["乙", "甲"]


def test_a_bad_backup_changes_nothing(library, tmp_path):
    add_tender(library, "甲", PUMP)
    (tmp_path / "坏.db").write_bytes(b"not a database" * 100)
    for bad in (tmp_path / "坏.db", tmp_path / "没有.db", library.path):
        with pytest.raises(FanbenError):
            backups.restore(library, bad)
    with pytest.raises(FanbenError):
        library.back_up(library.path)
    assert names(library) == ["甲"]


def test_merge_takes_a_colleagues_work_once(library, tmp_path):
    add_tender(library, "甲", PUMP)
    saved.save_work(library, "draft", "泵", "我的")
    with Library(tmp_path / "同事.db") as theirs:
        shared = add_tender(theirs, "甲", PUMP)
        corrections.edit_clause(theirs, search_clauses(theirs)[0], item="水泵", text="功率：75kW", marker="")
        corrections.set_date(theirs, shared.id, date(2020, 1, 2))
        new = add_tender(theirs, "乙", {"阀": ["通径：50mm"]})
        saved.save_work(theirs, "draft", "泵", "同事的")
    assert backups.merge(library, theirs.path) == backups.Merged(documents=1, corrections=1, saved_work=1)
    assert backups.merge(library, theirs.path) == backups.Merged()
    assert [saved.load_work(library, "draft", name) for name in ("泵", "泵 (2)")] == ["我的", "同事的"]
    assert "通径" in original(library, new.hash).decode()
    assert add_tender(library, "甲", PUMP).date == "2020-01-02"
    assert [stored.clause.text for stored in search_clauses(library)] == ["功率：75kW"]


def test_recovery_saves_what_a_truncated_library_still_holds(library):
    add_tender(library, "甲", PUMP)
    saved.save_work(library, "draft", "泵", "我的")
    add_tender(library, "乙", {"阀": [f"通径：{n}mm" for n in range(3000)]})
    library.close()
    damaged = library.path.read_bytes()[:-40960]
    library.path.write_bytes(damaged)
    with pytest.raises(DamagedLibraryError):
        Library(library.path)
    _, aside = backups.recover(library.path)
    assert aside.read_bytes() == damaged
    with Library(library.path) as recovered:
        assert "甲" in names(recovered)
        assert saved.load_work(recovered, "draft", "泵") == "我的"


def test_recovery_from_noise_gives_an_empty_library_and_says_so(tmp_path):
    (tmp_path / "坏.db").write_bytes(b"noise" * 2000)
    merged, _ = backups.recover(tmp_path / "坏.db")
    assert (merged.documents, merged.losses > 0) == (0, True)
    with closing(sqlite3.connect(tmp_path / "坏.db")) as fresh:
        assert fresh.execute("SELECT count(*) FROM documents").fetchone() == (0,)
