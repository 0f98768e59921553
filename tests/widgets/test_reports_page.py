import pytest
import xlsxwriter
from PySide6.QtCore import Qt

from engine.library.saved import list_work
from tests.engine.reporting.report_tables import FOLDER
from tests.support import drop, pdf_pages, settle
from widgets.common.theme import color


@pytest.fixture
def page(window):
    shown = window.show_page("reports")
    drop(shown, FOLDER / "01-产线质量.csv")
    settle(shown)
    return shown


def texts(page):
    return [point.text for point in page.editor.sentences.rows]


def test_clicking_a_sentence_highlights_its_cells(page, qtbot):
    table, sheet = page.editor.sentences, page.editor.sheet.model()
    place = next(place for place, text in enumerate(texts(page)) if text.startswith("涂装线的不良率为"))
    qtbot.mouseClick(table.viewport(), Qt.LeftButton, pos=table.visualRect(table.model().index(place, 1)).center())
    cells = [sheet.index(row, column) for row in range(sheet.rowCount()) for column in range(sheet.columnCount())]
    assert [cell.data() for cell in cells if cell.data(Qt.BackgroundRole) == color("highlight")] == [
        "涂装线",
        "4.20%",
        "1.50%",
    ]


def test_points_are_dropped_moved_added_reworded_undone_and_saved(page, library):
    editor, first = page.editor, texts(page)
    editor.drop_button.click()
    editor.down_button.click()
    assert texts(page)[:2] == [first[2], first[1]]
    editor.add_button.click()
    settle(page)
    editor.dialog.search.setText("总装一线 产量")
    editor.dialog.table.selectRow(0)
    editor.dialog.accept()
    assert "10,200件" in editor.sentences.current_row.text
    editor.edit_button.click()
    editor.dialog.text.setPlainText("总装一线的产量为10,300件。")
    settle(page)
    assert "应为10,200件" in editor.dialog.result_label.text()
    editor.dialog.accept()
    assert editor.sentences.current_row.status == "不符"
    editor.undo_button.click()
    assert editor.sentences.current_row.status == "已核对"
    edited = texts(page)
    page.sample_button.click()
    settle(page)
    assert texts(page) != edited
    ((name, _),) = list_work(library, "report")
    page.open_saved(name)
    settle(page)
    assert texts(page) == edited


def test_a_direction_is_shown_and_changed(page):
    columns = page.editor.columns
    index = columns.model().index([column.name for column in columns.rows].index("不良率"), 2)
    assert "越低越好" in index.data()
    columns.choices(index)["不分好坏"]()
    settle(page)
    assert "不分好坏：不良率" in page.editor.directions.text()
    assert "未达目标" not in "".join(texts(page)) and "低于目标" in "".join(texts(page))


def test_a_bad_file_loses_nothing(page, tmp_path):
    before = texts(page)
    (tmp_path / "名单.csv").write_text("序号,姓名\n1,张三\n2,李四\n", encoding="utf-8")
    drop(page, tmp_path / "名单.csv")
    settle(page)
    assert "没有数值列" in page.tasks.banner.text.text() and texts(page) == before


def test_a_cover_sheet_is_passed_over_and_other_sheets_can_be_chosen(page, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "月报.xlsx") as book:
        book.add_worksheet("封面").write_column("A1", ["生产月报", "制造部"])
        for name, amount in (("一月", 100), ("二月", 700)):
            sheet = book.add_worksheet(name)
            for number, row in enumerate([["产线", "产量"], ["甲线", amount], ["乙线", 50]]):
                sheet.write_row(number, 0, row)
    drop(page, tmp_path / "月报.xlsx")
    settle(page)
    assert page.sheet_choice.currentText() == "一月" and "150" in "".join(texts(page))
    page.sheet_choice.activated.emit(2)
    settle(page)
    assert page.sheet_choice.currentText() == "二月" and "750" in "".join(texts(page))


def test_an_offer_matrix_is_reported_and_exported(page, tmp_path, monkeypatch):
    rows = [["参数", "★", "甲公司", "乙公司"], ["功率", "★", "满足", "不满足"], ["噪声", "", "优于", "满足"]]
    page.workspace.hand_over("reports", ("水泵响应核对", rows))
    settle(page)
    monkeypatch.setattr("widgets.common.output.pick_target", lambda *_: tmp_path / "报告.pdf")
    next(action for action in page.output.export_button.menu().actions() if ".pdf" in action.text()).trigger()
    settle(page)
    assert "乙公司★项未满足的有1项：功率" in pdf_pages(tmp_path / "报告.pdf")[0]
