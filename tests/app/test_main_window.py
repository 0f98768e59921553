import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

from app import launcher
from app.help import show_guide
from app.settings import SettingsDialog
from app.window import PAGES
from engine.library.documents import all_documents
from tests.support import add_tender, settle
from widgets.common.theme import apply_theme, color


@pytest.mark.parametrize("key", PAGES)
def test_every_page_fits_a_small_screen(qapp, window, key):
    apply_theme(qapp, "light")
    page = window.show_page(key)
    settle(window)
    assert page.isVisible()
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 680


def test_backup_and_restore_from_the_menu(window, library, tmp_path, monkeypatch):
    for picker in ("pick_target", "pick_file"):
        monkeypatch.setattr(f"app.menus.{picker}", lambda *_: tmp_path / "备份.db")
    monkeypatch.setattr("app.menus.choose", lambda *_: "恢复")
    add_tender(library, "甲", {"泵": ["扬程：32m"]})
    window.menus.back_up()
    settle(window)
    add_tender(library, "乙", {"泵": ["扬程：40m"]})
    window.menus.restore()
    settle(window)
    assert [document.name for document in all_documents(library)] == ["甲"]
    assert window.next_library == library.path


def test_an_unexpected_error_saves_edits_and_shows_a_dialog(window, monkeypatch):
    events = []
    monkeypatch.setattr(window.pages["documents"], "save_pending", lambda: events.append("saved"))
    monkeypatch.setattr("app.window.choose", lambda _, text: events.append(text))
    launcher.report_error(KeyError, KeyError("机密"), None)
    assert events[0] == "saved" and "意外错误" in events[1] and "机密" not in events[1]


def test_a_second_window_on_one_library_is_refused(qapp, tmp_path, monkeypatch):
    told = []
    monkeypatch.setattr(launcher, "choose", lambda _, text, *answers: told.append(text))
    first, lock = launcher.open_for_window(tmp_path / "库.db")
    assert launcher.open_for_window(tmp_path / "库.db") is None
    assert "另一个范本窗口" in told[0]
    first.close()
    lock.unlock()


def test_a_damaged_library_is_recovered_at_launch(qapp, tmp_path, monkeypatch):
    (tmp_path / "库.db").write_bytes(b"noise" * 2000)
    monkeypatch.setattr("app.recovery.choose", lambda *_: "修复")
    library, lock = launcher.open_for_window(tmp_path / "库.db")
    assert library.is_sound()
    assert [path.read_bytes()[:5] for path in tmp_path.glob("库-已损坏-*.db")] == [b"noise"]
    library.close()
    lock.unlock()


def test_settings_change_the_theme_and_the_letterhead(qapp, window, tmp_path):
    dialog = SettingsDialog(window, window.workspace)
    dialog.theme.setCurrentText("深色")
    dialog.paths["letterhead"].setText(str(tmp_path / "公司,甲.docx"))
    dialog.accept()
    assert color("window").lightness() < 100
    assert window.workspace.chosen_path("letterhead") == tmp_path / "公司,甲.docx"
    apply_theme(qapp, "light")


def test_the_guide_covers_every_page(window):
    guide = show_guide(window).findChild(QTextBrowser).document()
    for key, title in PAGES.items():
        assert title in guide.toPlainText()
        assert guide.resource(guide.ResourceType.ImageResource, QUrl(f"{key}.png")).width() > 700
