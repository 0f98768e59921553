import shutil

from PySide6.QtWidgets import QDateEdit

from engine.importing.importer import SAMPLES
from engine.library.documents import all_documents
from tests.support import add_tender, drop, settle
from widgets.common.controls import FormDialog


def test_a_dropped_folder_lists_each_file_with_its_result(window, tmp_path):
    folder = shutil.copytree(SAMPLES, tmp_path / "招标")
    (folder / "空.docx").touch()
    (folder / "通知.txt").write_text("明天上午九点开会。", encoding="utf-8")
    drop(window.show_page("library"), folder)
    settle(window)
    page = window.pages["documents"]
    assert page.isVisible()
    shown = {entry.name: (entry.status, entry.message) for entry in page.table.rows}
    assert shown.pop("空.docx")[0] == "失败"
    assert shown.pop("通知.txt") == ("无技术要求", "没有找到技术要求部分")
    assert [status for status, _ in shown.values()] == ["已导入"] * 4
    assert "失败 1 个" in page.tasks.banner.text.text()


def test_the_first_screen_offers_samples(window):
    page = window.pages["documents"]
    assert page.samples_button.isVisible()
    page.samples_button.click()
    settle(window)
    assert [entry.status for entry in page.table.rows] == ["示例"] * 4


def test_a_date_is_corrected_and_a_document_removed(window, library, monkeypatch):
    def type_date(dialog):
        day = dialog.findChild(QDateEdit)
        day.setDate(day.date().addYears(-1))
        return True

    add_tender(library, "甲.txt", {"泵": ["扬程：32m"]}, date="2025-03-04")
    settle(window)
    page = window.pages["documents"]
    page.table.selectRow(0)
    monkeypatch.setattr(FormDialog, "exec", type_date)
    page.table.menu_actions()["修正日期…"]()
    assert all_documents(library)[0].date == "2024-03-04"
    monkeypatch.setattr("widgets.documents.page.choose", lambda *_: "移除")
    page.table.menu_actions()["从资料库移除…"]()
    settle(window)
    assert (all_documents(library), page.table.rows) == ([], [])
