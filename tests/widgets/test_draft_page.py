import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QDialog

from engine.drafting.model import BLANK
from engine.drafting.template import storage
from engine.errors import FanbenError
from engine.resources import RESOURCES
from tests.pump_tenders import add_later_tenders, add_pump_tenders, line
from tests.support import drop, pdf_pages, settle
from widgets.common.source import SourceView
from widgets.draft.lines import CANDIDATES, DROPPED, TO_CHECK

LEFT = Qt.MouseButton.LeftButton
REQUIREMENT = 3


@pytest.fixture
def page(window, library):
    add_pump_tenders(library)
    window.workspace.hand_over("draft", "离心泵")
    settle(window)
    return window.pages["draft"]


def cell(table, wanted, column=0):
    return table.rows_model.index(next(place for place, row in enumerate(table.rows) if wanted(row)), column)


def tick(table, wanted, checked):
    state = Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked
    table.rows_model.setData(cell(table, wanted), state, Qt.ItemDataRole.CheckStateRole)


def select(page, *words):
    page.editor.lines.select([line(page.editor.session.equipment, word).id for word in words])


def dialog(page):
    settle(page)
    (shown,) = (each for each in page.findChildren(QDialog) if each.isVisible())
    return shown


def shown(page):
    return [each.name for each in page.editor.lines.table.rows]


def test_from_a_dropped_folder_to_a_printed_template(qtbot, window, tmp_path):
    drop(window.show_page("documents"), shutil.copytree(RESOURCES / "samples" / "tenders", tmp_path / "历史招标"))
    settle(window)
    page = window.show_page("draft")
    settle(window)
    types = page.start.picker.table
    qtbot.mouseClick(types.viewport(), LEFT, pos=types.visualRect(cell(types, lambda t: t.name == "离心泵")).center())
    settle(window)
    qtbot.mouseClick(page.output.print_button, LEFT)
    settle(window)
    printer = page.output.preview.printer()
    printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
    printer.setOutputFileName(str(tmp_path / "打印.pdf"))
    page.output.preview.findChild(QPrintPreviewWidget).print_()
    page.output.preview.close()
    text = "".join(pdf_pages(tmp_path / "打印.pdf"))
    for word in ("离心泵技术规格书", "货物清单", "流量", "扬程", "304不锈钢", "证明材料", "第1页"):
        assert word in text
    assert "示例" not in text
    assert text.count("★") == text.count("★/▲") + 1  # the headers and the legend


def test_an_empty_library_and_an_unknown_type_say_what_to_do(window, library):
    page = window.show_page("draft")
    settle(window)
    assert not page.start.picker.isVisible() and not page.output.isVisible()
    add_pump_tenders(library)
    page.receive("离心蹦")
    settle(window)
    assert page.editor is None and "离心泵" in page.tasks.banner.text.text()
    assert page.start.picker.isVisible()


def test_typing_fills_the_blank_and_is_saved_even_if_the_window_closes_on_it(qtbot, page, library):
    table = page.editor.lines.table
    index = cell(table, lambda each: each.name == "扬程", REQUIREMENT)
    table.setCurrentIndex(index)
    table.edit(index)
    settle(page)
    qtbot.keyClicks(table.indexWidget(index), "30")
    page.window().close()
    assert line(storage.load_template(library, "离心泵").equipment[0], "扬程").requirement == "≥30m"


def test_tab_moves_from_blank_to_blank(qtbot, page):
    select(page, "扬程")
    page.editor.evidence.wording_chosen.emit(f"{BLANK}～{BLANK}m")
    table = page.editor.lines.table
    index = cell(table, lambda each: each.name == "扬程", REQUIREMENT)
    table.edit(index)
    settle(page)
    editor = table.indexWidget(index)
    for keys, last in (("20", Qt.Key.Key_Tab), ("30", Qt.Key.Key_Return)):
        qtbot.keyClicks(editor, keys)
        qtbot.keyClick(editor, last)
    settle(page)
    assert line(page.editor.session.equipment, "扬程").requirement == "20～30m"


def test_a_whole_slide_is_one_undo_and_ticks_outlast_it(page):
    editor, before = page.editor, shown(page)
    for value in range(40, 100, 5):
        editor.slider.setValue(value)
    assert 0 < len(shown(page)) < len(before)
    editor.undo_button.click()
    assert shown(page) == before and not editor.undo_button.isEnabled()
    editor.redo_button.click()
    assert editor.slider.value() == 95
    editor.lines.views.setCurrentIndex(CANDIDATES)
    tick(editor.lines.table, lambda each: "吊环" in each.text, True)
    editor.slider.setValue(100)
    assert line(editor.session.equipment, "吊环").included


def test_edits_are_saved_undone_and_reopened(page, library):
    editor, buttons = page.editor, page.editor.line_actions.buttons
    original = editor.session.equipment
    select(page, "汽蚀", "吸上")
    buttons["merge"].click()
    buttons["split"].click()
    splitting = dialog(page)
    tick(splitting.table, lambda option: "吸上" in option[1], True)
    splitting.accept()
    select(page, "扬程")
    editor.line_actions.mark("★")
    buttons["up"].click()
    buttons["add"].click()
    adding = dialog(page)
    adding.name.setText("<b>颜色")
    adding.requirement.setPlainText("蓝色")
    adding.accept()
    select(page, "304")
    buttons["drop"].click()
    settle(page)
    edited = editor.session.equipment
    assert editor.lines.views.tabText(DROPPED).endswith(" 1") and "已保存" in editor.save_state.text()
    assert [step.title for step in editor.session.undo_steps][:3] == ["合并", "拆分", "标记"]
    while editor.undo_button.isEnabled():
        editor.undo_button.click()
    assert editor.session.equipment is original
    while editor.redo_button.isEnabled():
        editor.redo_button.click()
    page.back_button.click()
    page.start.saved.row_activated.emit(page.start.saved.rows[0])
    settle(page)
    assert [(each.text, each.marker) for each in page.editor.lines.table.rows] == [
        (each.text, each.marker) for _, each in edited.numbered()
    ]
    page.draft("离心泵")
    settle(page)
    assert {name for name, _ in storage.list_templates(library)} == {"离心泵", "离心泵 (2)"}


def test_one_line_is_merged_with_a_candidate_through_a_list(page):
    select(page, "304")
    page.editor.line_actions.buttons["merge"].click()
    partners = dialog(page)
    tick(partners.table, lambda option: "西门子" in option[1], True)
    partners.accept()
    assert any("西门子" in source.text for source in page.editor.lines.table.current_row.evidence.sources)


def test_unticking_items_redrafts_and_can_be_undone(page):
    for file in ("丙.docx", "丁.docx"):
        tick(page.editor.items.table, lambda item, file=file: item.file == file, False)
    settle(page)
    assert page.editor.session.equipment.projects == 2 and "吸上高度" not in shown(page)
    page.editor.undo_button.click()
    assert page.editor.session.equipment.projects == 4 and "吸上高度" in shown(page)


def test_a_line_shows_its_history_and_opens_its_source(page):
    select(page, "扬程")
    pane = page.editor.evidence
    assert "20～32" in pane.basis.text() and len(pane.chart.chart.labels) == 4
    pane.sources.row_activated.emit(pane.sources.rows[0])
    assert "扬程：≥20m" in dialog(page).findChild(SourceView).text.toPlainText()


def test_new_tenders_are_accepted_row_by_row(page, library):
    before = shown(page)
    assert not page.outdated.isVisible()
    add_later_tenders(library)
    settle(page)
    assert page.outdated.isVisible() and shown(page) == before
    page.editor.template_actions.update()
    changes = dialog(page)
    for change in changes.table.rows:
        tick(changes.table, lambda each, change=change: each is change, change.kind == "add")
    changes.apply_button.click()
    assert set(shown(page)) == {*before, "泵效率"} and not page.outdated.isVisible()


def test_a_finding_is_reworded_from_the_review(page):
    editor = page.editor
    editor.lines.views.setCurrentIndex(CANDIDATES)
    tick(editor.lines.table, lambda each: "西门子" in each.text, True)
    settle(page)
    editor.lines.views.setCurrentIndex(TO_CHECK)
    assert any("西门子" in each.text for each in editor.lines.table.rows)
    editor.template_actions.review()
    dialog(page).buttons["采用所选的建议"].click()
    texts = [each.text for _, each in editor.session.equipment.numbered()]
    assert any("配变频器" in text for text in texts) and not any("西门子" in text for text in texts)


def test_several_types_share_a_project_and_a_goods_list(page, library):
    actions = page.editor.template_actions
    actions.add_equipment()
    dialog(page).picker.picked.emit("冷却塔")
    settle(page)
    assert page.editor.equipment_box.currentText() == "冷却塔" and page.editor.notice.isVisible()
    actions.edit_project()
    form = dialog(page)
    form.name.setText("泵房")
    form.project.setText("泵房改造")
    form.goods.rows_model.setData(form.goods.rows_model.index(1, 1), "2")
    form.accept()
    settle(page)
    saved = storage.load_template(library, "泵房")
    assert (saved.project, [each.quantity for each in saved.equipment]) == ("泵房改造", ["", "2"])
    assert storage.load_template(library, "离心泵") is None


def test_an_own_file_opens_on_what_needs_attention(page, tmp_path):
    path = tmp_path / "我的.txt"
    path.write_text("技术要求\n一、离心泵\n1.流量：≥900m³/h\n2.扬程：≥25m\n3.叶轮材质：铸铁\n", encoding="gb18030")
    page.start_from_file(path)
    settle(page)
    assert {"流量", "电机功率"} <= set(shown(page)) and "扬程" not in shown(page)
    page.review_file(path)
    assert [found.finding.kind for found in dialog(page).table.rows] == ["range"]


def test_a_failed_save_is_shown_and_tried_again(page, library, monkeypatch):
    def refuse(*_, **__):
        raise FanbenError("磁盘已满")

    with monkeypatch.context() as patch:
        patch.setattr("widgets.draft.session.save_template", refuse)
        select(page, "扬程")
        page.editor.line_actions.mark("▲")
        settle(page)
        assert "磁盘已满" in page.tasks.banner.text.text() and page.editor.save_state.text() == "尚未保存"
    page.save_pending()
    assert line(storage.load_template(library, "离心泵").equipment[0], "扬程").marker == "▲"


@pytest.mark.parametrize(("entry", "target"), [("用它核对供应商的响应", "responses"), ("用历年参数写报告", "reports")])
def test_hands_over_to_other_pages(page, window, entry, target):
    page.editor.template_actions.menu()[entry]()
    settle(window)
    assert window.pages[target].isVisible() and window.pages[target].tasks.banner.property("tone") != "bad"
