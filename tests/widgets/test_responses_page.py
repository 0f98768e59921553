import pytest

from engine.responses.saved import load_check
from tests.support import drop, pdf_pages, settle
from widgets.common import output


@pytest.fixture
def page(window, tmp_path):
    files = {
        "和面机.txt": "1.重量≤80kg\n2.★功率≥2.2kW\n3.料桶容积≥30L",
        "甲.txt": "重量：70kg\n功率：2000W <b>无偏离</b>\n料桶容积：30L",
        "乙.txt": "重量：80kg\n功率：3kW\n料桶容积：35L",
        "坏.docx": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    page = window.show_page("responses")
    for names in (["和面机.txt"], ["甲.txt", "坏.docx", "乙.txt"]):
        drop(page, *(tmp_path / name for name in names))
        settle(window)
    return page


def texts(page):
    model = page.table.rows_model
    return [[model.text(row, column).split("\n")[0] for column in (1, 3, 4)] for row in range(model.rowCount())]


def test_dropped_offers_fill_the_matrix_with_the_failed_starred_row_first(page):
    assert texts(page) == [["功率", "不满足", "优于"], ["重量", "优于", "满足"], ["料桶容积", "满足", "优于"]]
    assert "坏.docx" in page.tasks.banner.text.text()
    assert "功率：2000W <b>无偏离</b>" in page.evidence.text.toPlainText()
    page.table.select_cell(2, page.check.offers[1])
    assert "35L优于要求" in page.evidence.text.toPlainText()
    page.filter.setCurrentText("有不满足的")
    assert len(texts(page)) == 1


def test_an_overruling_is_saved_reopened_and_exported(page, window, library, qtbot, tmp_path, monkeypatch):
    page.evidence.verdict.setCurrentIndex(page.evidence.verdict.findData("review"))
    page.evidence.verdict.activated.emit(page.evidence.verdict.currentIndex())
    qtbot.keyClicks(page.evidence.note, "typo")
    settle(window)
    finding = load_check(library, "和面机").offers[0].findings[1]
    assert (finding.judged, finding.verdict, finding.note) == ("fails", "review", "typo")
    page.open_saved("和面机")
    settle(window)
    assert ["功率", "待复核（改判）", "优于"] in texts(page)
    monkeypatch.setattr(output, "pick_target", lambda *_: tmp_path / "核对.pdf")
    next(each for each in page.output.export_button.menu().actions() if ".pdf" in each.text()).trigger()
    settle(window)
    assert "typo（原为不满足" in "".join(pdf_pages(tmp_path / "核对.pdf"))


def test_the_matrix_is_handed_to_the_reports_page(page, qtbot):
    page.workspace.handed_over.disconnect()
    with qtbot.waitSignal(page.workspace.handed_over) as handed:
        page.report_button.click()
    target, (_, rows) = handed.args
    assert target == "reports" and rows[2] == ["2", "功率", "≥2.2kW", "★", "不满足", "优于"]
