import pytest
from PySide6.QtCore import QRectF, Qt

from engine.errors import FanbenError
from tests.engine.matching.specimens import DISHWASHER, SWITCH, write_bids, write_specification
from tests.support import add_tender, drop, pdf_pages, settle
from widgets.common.printing import save_printable
from widgets.common.source import SourceView
from widgets.compare.choosing import LibraryDialog

REVISED = ["洗涤量：≥240筐/小时", *DISHWASHER[1:]]


@pytest.fixture
def page(window):
    return window.show_page("compare")


def printed(page, path):
    save_printable(page.current_tab.printable(), path)
    return "".join(pdf_pages(path))


def test_from_a_dropped_file_to_its_changes_and_concepts(page, library, qtbot, tmp_path):
    add_tender(library, "旧.docx", {"洗碗机": DISHWASHER})
    add_tender(library, "网络.docx", {"交换机": SWITCH})
    drop(page, write_specification(tmp_path / "新.txt", "洗碗机", REVISED))
    settle(page)
    assert [neighbour.document.name for neighbour in page.nearest.table.rows] == ["旧.docx", "网络.docx"]
    assert "网络.docx" in printed(page, tmp_path / "相似.pdf")

    page.nearest.compare_button.click()
    settle(page)
    tab = page.current_tab
    assert [(row.kind, row.second.text) for row in tab.passages.rows] == [("changed", REVISED[0])]
    assert [change.name for change in tab.changes.rows] == ["洗涤量"]
    tab.only_differences.click()
    assert len(tab.passages.rows) == len(DISHWASHER)
    assert "≥240筐/小时" in printed(page, tmp_path / "对照.pdf")

    tab.views.setCurrentIndex(2)
    settle(page)
    qtbot.mouseClick(tab.graph, Qt.LeftButton, pos=tab.graph.boxes(QRectF(tab.graph.rect()))[2].center().toPoint())
    assert tab.graph.chosen == 2
    assert tab.sentences[0].rows == tab.graph.concepts[2].first != []


def test_a_failure_leaves_no_earlier_result_on_show(page, tmp_path):
    first, second = (
        write_specification(tmp_path / f"{n}.txt", "洗碗机", c) for n, c in enumerate((DISHWASHER, REVISED))
    )
    drop(page, first, second)
    settle(page)
    assert page.current_tab.has_results
    (tmp_path / "空.txt").touch()
    drop(page, tmp_path / "空.txt")
    settle(page)
    assert "空.txt" in page.current_tab.tasks.banner.text.text() and not page.current_tab.has_results
    with pytest.raises(FanbenError):
        page.current_tab.printable()


def test_regrouping_and_choosing_the_governing_version(page, library):
    add_tender(library, "一次", {"洗碗机": DISHWASHER}, date="2025-02-01", number="CG2025001-A", project="食堂")
    add_tender(library, "二次", {"洗碗机": REVISED}, date="2025-03-01", number="CG2025001-B", project="食堂（二次）")
    tab = page.timeline
    page.tabs.setCurrentWidget(tab)
    settle(page)
    tab.join_button.click()
    settle(page)
    assert [(version.document.name, version.governs) for version in tab.versions.rows] == [
        ("一次", False),
        ("二次", True),
    ]
    assert tab.versions.rows[1].note == "参数较上一版：修改 1"
    tab.versions.select_where(lambda _: True)
    tab.govern_button.click()
    settle(page)
    assert [version.governs for version in tab.versions.rows] == [True, False]
    tab.split_button.click()
    settle(page)
    assert (len(tab.projects.rows), tab.suggestions.rows) == (2, [])


def test_a_folder_of_bids_becomes_a_heat_map(page, tmp_path):
    folder = tmp_path / "投标"
    write_bids(folder).rename(folder / "招标文件.txt")
    drop(page, folder)
    settle(page)
    tab = page.current_tab
    assert tab.heat.rowCount() == 3 and "巡捡" in tab.passages.rows[0].first.text
    unrelated = tab.heat.result.pairs[-1]
    tab.map.setCurrentIndex(tab.heat.index(unrelated.second, unrelated.first))
    assert (tab.map.currentIndex().data(), tab.passages.rows) == ("0%", [])
    text = printed(page, tmp_path / "雷同.pdf")
    assert "巡捡" in text and "须由人判断" in text


def test_documents_are_picked_from_the_library_and_traced_to_their_source(page, library, monkeypatch):
    add_tender(library, "旧<b>.docx", {"洗碗机": DISHWASHER})
    newer = add_tender(library, "新.docx", {"洗碗机": REVISED})
    tab = page.side_by_side
    page.tabs.setCurrentWidget(tab)
    for field, typed in zip(tab.fields, ("旧", "新"), strict=True):

        def type_and_accept(dialog, typed=typed):
            settle(dialog)
            dialog.search.setText(typed)
            return True

        monkeypatch.setattr(LibraryDialog, "exec", type_and_accept)
        field.pick_stored()
    settle(page)
    assert (tab.comparison.first.name, tab.comparison.second.name) == ("旧<b>.docx", "新.docx")
    tab.passages.activated.emit(tab.passages.model().index(0, 4))
    settle(page)
    place = page.findChild(SourceView).place
    assert (place.document_id, place.quote) == (newer.id, REVISED[0])
