import pytest
from PySide6.QtCore import Qt

from engine.library import records
from tests.quality_records import PRESS, records_csv
from tests.support import add_tender, drop, settle


@pytest.fixture
def page(window):
    page = window.show_page("summaries")
    settle(page)
    return page


@pytest.fixture
def filled(page, tmp_path):
    drop(page, records_csv(tmp_path))
    settle(page)
    dialog = page.records_tab.dialog
    assert dialog.columns.currentText() == "故障描述"
    dialog.accept()
    settle(page)
    return page.records_tab


def highlighted(text):
    return [mark.cursor.selectedText() for mark in text.extraSelections()]


def test_pasted_text_gets_results_with_its_sources_highlighted(page, qtbot):
    tab, text = page.text_tab, "😀😀" + PRESS
    tab.text.setPlainText(text)
    qtbot.mouseClick(tab.write_button, Qt.LeftButton)
    settle(page)
    assert "漏油" in tab.editor.summary.toPlainText()
    assert tab.editor.candidates.count() == 3
    assert highlighted(tab.text) == [text[start:end] for start, end in tab.current.record.digest.spans] != []
    page.length.setValue(20)
    settle(page)
    assert 0 < len(tab.editor.summary.toPlainText()) <= 20


def test_an_edit_is_saved_and_survives_writing_again(page, library):
    tab = page.text_tab
    tab.text.setPlainText(PRESS)
    tab.write()
    settle(page)
    tab.editor.title.setText("<b>液压机</b>返修")
    tab.write()
    settle(page)
    assert tab.editor.title.text() == "<b>液压机</b>返修"
    assert records.edited_pairs(library, "title") == [(PRESS, "<b>液压机</b>返修")]
    tab.editor.restore_button.click()
    assert tab.editor.title.text() == tab.current.record.digest.title


def test_a_sheet_is_filled_counted_searched_and_exported(filled):
    assert [bool(record.shown("title")) for record in filled.table.rows] == [True, False, True, True]
    assert (filled.chart.chart.labels[0], filled.chart.chart.series["记录数"][0]) == ("泄漏", 2)
    filled.groups.select_where(lambda group: group.name == "泄漏")
    assert [record.row for record in filled.table.rows] == [4, 5]
    filled.search.setText("截止阀")
    settle(filled)
    assert [record.row for record in filled.table.rows] == [5]
    assert highlighted(filled.text)
    assert len(filled.sheet_copy().blocks[0].rows) == 4


def test_correcting_a_problem_changes_the_counts(filled, page, library):
    filled.table.select_where(lambda record: record.row == 2)
    filled.editor.problem.setText("泄漏")
    page.save_pending()
    assert filled.chart.chart.series["记录数"] == [3]
    assert records.records_of(library, None)[0].shown("problem") == "泄漏"


def test_a_tenders_card_leads_to_its_source(page, library):
    page.receive(add_tender(library, "泵.txt", {"离心泵": ["扬程≥32m", "★流量≥50m³/h"]}, project="泵站改造"))
    settle(page)
    page.text_tab.card.select_where(lambda entry: entry.label == "★条款")
    assert highlighted(page.text_tab.text) == ["★流量≥50m³/h"]


def test_a_bad_file_is_named_and_the_next_is_still_read(page, tmp_path):
    (tmp_path / "坏.docx").write_bytes(b"PK\x03\x04 cut short")
    (tmp_path / "好.txt").write_text(PRESS, "utf-8")
    drop(page, tmp_path / "坏.docx", tmp_path / "好.txt")
    settle(page)
    assert "坏.docx" in page.text_tab.tasks.banner.text.text()
    assert page.text_tab.editor.title.text()


def test_an_unreadable_sheet_does_not_hold_up_the_next(page, tmp_path):
    (tmp_path / "空.csv").touch()
    drop(page, tmp_path / "空.csv", records_csv(tmp_path))
    settle(page)
    assert "空.csv" in page.tasks.banner.text.text()
    assert "三月记录" in page.records_tab.dialog.windowTitle()
    page.records_tab.dialog.reject()


def test_a_missing_model_is_named_and_other_pages_work(page, window, tmp_path):
    page.workspace.settings.setValue("paths/summarizer", str(tmp_path / "没有"))
    page.text_tab.text.setPlainText(PRESS)
    page.text_tab.write()
    settle(page)
    assert "model.json" in page.text_tab.tasks.banner.text.text()
    assert window.show_page("library").isVisible()
