import pytest
from PySide6.QtWidgets import QGraphicsRectItem

from engine.export.printable import Grid, Heading, Printable
from engine.importing.importer import import_paths
from tests.support import add_tender, settle
from widgets.common.printing import save_printable
from widgets.library.dialogs import ClauseDialog


@pytest.fixture
def page(window):
    return window.show_page("library")


def shown(page):
    settle(page)
    return [stored.clause.text for stored in page.table.rows]


def test_typing_searches_and_the_source_shows_the_clause(page, library, qtbot):
    add_tender(library, "甲.txt", {"水泵": ["扬程：32m", "功率：<b>15kW"], "风机": ["功率：3kW"]})
    assert len(shown(page)) == 3
    page.search.setText("功率")
    assert shown(page) == ["功率：<b>15kW", "功率：3kW"]
    assert page.source.text.textCursor().block().text() == "功率：<b>15kW"
    page.type_filter.setText("风")
    assert shown(page) == ["功率：3kW"]


def test_scrolling_loads_more(page, library):
    add_tender(library, "甲.txt", {"水泵": [f"功率：{n}kW" for n in range(300)]})
    assert len(shown(page)) == 200
    page.table.scrollToBottom()
    assert len(shown(page)) == 300


def test_a_clause_is_corrected_and_one_added_from_the_source(page, library, monkeypatch):
    add_tender(library, "耐温不低于80℃", {"水泵": ["功率：75KT"]})
    settle(page)
    monkeypatch.setattr(ClauseDialog, "exec", lambda dialog: dialog.text.setPlainText("功率：75kW") or True)
    page.edit(page.table.current_row)
    assert shown(page) == ["功率：75kW"]
    page.source.text.setTextCursor(page.source.text.document().find("耐温不低于80℃"))
    monkeypatch.setattr(ClauseDialog, "exec", lambda _: True)
    page.add()
    assert shown(page) == ["功率：75kW", "耐温不低于80℃"]


def test_a_pdf_clause_is_boxed_on_its_page(page, library, tmp_path):
    table = Grid(["序号", "设备名称", "技术参数"], [[1, "离心泵", "1.流量：≥100m³/h\n2.扬程：≥32m\n3.功率：≤15kW"]])
    save_printable(Printable("招标文件", [Heading("技术要求"), table]), tmp_path / "甲.pdf")
    list(import_paths(library, [tmp_path / "甲.pdf"]))
    page.search.setText("扬程")
    assert shown(page) == ["扬程：≥32m"]
    scene = page.source.page_view.scene()
    (box,) = [item.rect() for item in scene.items() if isinstance(item, QGraphicsRectItem)]
    assert page.source.page_view.isVisible()
    assert box.left() > scene.width() / 2 and box.bottom() < scene.height() / 3
