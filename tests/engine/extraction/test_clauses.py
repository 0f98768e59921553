"""Traps met in real tenders."""

from engine.extraction import extract, pages_needing_layout
from engine.reading.document import Cell, Document, Paragraph, Region, Table
from tests.engine.extraction.typed import found, listing, typed

HEADER = "|序号|货物名称|技术要求|\n"


def tender(technical):
    return f"第一章 招标公告\n正文。\n第二章 采购需求\n{technical}\n第三章 评标办法\n效率＞96%得2分。"


def on_page(text, page):
    return Paragraph(text, [Region(page, (0.1, 0.2, 0.9, 0.3), 0)])


def test_rows_with_an_empty_name_continue_the_item_above():
    assert found(tender(HEADER + "|1|水泵|1.流量≥5m³/h|\n|||2.效率＞90%|")) == ["水泵 | 流量≥5m³/h", "水泵 | 效率＞90%"]


def test_a_paragraph_mark_that_is_only_a_line_wrap():
    rows = "|1|水¶泵|1.泵体采用整体铸造并经过严格的水压试¶验后出厂。¶2.配底座¶电压：380V|"
    assert found(tender(HEADER + rows)) == [
        "水泵 | 泵体采用整体铸造并经过严格的水压试验后出厂。",
        "水泵 | 配底座",
        "水泵 | 电压：380V",
    ]


def test_a_request_for_proof_stays_with_its_clause():
    rows = "|1|水泵|▲1.噪声≤70dB。¶（投标时提供：①检测报告；②截图，否则视为负偏离）|"
    assert found(tender(HEADER + rows)) == ["水泵 | ▲噪声≤70dB。（投标时提供：①检测报告；②截图，否则视为负偏离）"]


def test_notes_on_marking_above_the_table_are_no_clauses():
    notes = "一、技术要求\n说明：1、带★号条款不可负偏离。\n"
    notes += "2、涉及区间的，评分时按下例：\n（1）“H≥6m”（小于6m的均视为负偏离）\n"
    assert found(tender(notes + HEADER + "|1|水泵|扬程≥30m|")) == ["水泵 | 扬程≥30m"]


def test_commercial_terms_are_left_out_although_marked():
    assert found(tender(HEADER + "|1|水泵|扬程≥30m|\n★二、商务要求\n★1、交货期不超过30天。")) == ["水泵 | 扬程≥30m"]


def test_a_program_may_mark_and_train_without_being_contract_terms():
    rows = "|1|考试软件|一、人员管理¶1.支持按得分排序。¶2.支持导出评分表。¶二、售后服务¶1.质保三年。|"
    assert found(tender(HEADER + rows)) == ["考试软件 | 支持按得分排序。", "考试软件 | 支持导出评分表。"]


def test_goods_under_a_band_that_sounds_commercial():
    assert found(tender(HEADER + "|一、培训教室|<|<|\n|1|高拍仪|自动对焦|")) == ["高拍仪 | 自动对焦"]


def test_samples_are_not_goods():
    samples = "\n二、样品要求\n|序号|货物名称|规格|数量|\n|1|台面|200×200mm|1|"
    assert found(tender("一、技术要求\n" + HEADER + "|1|实验桌|长1200mm|" + samples)) == ["实验桌 | 长1200mm"]


def test_a_marker_on_a_heading_stands_for_its_clauses():
    rows = "|1|监护仪|★一、配置清单¶1、主机1台¶2、电池1块¶★二、性能¶▲1、通道≥8个¶2、彩屏|"
    assert found(tender(HEADER + rows)) == [
        "监护仪 | ★主机1台",
        "监护仪 | ★电池1块",
        "监护仪 | ▲通道≥8个",
        "监护仪 | 彩屏",
    ]


def test_a_gap_in_the_numbering_nests_nothing():
    rows = "|1|电刀|1.连线组件，2件¶3.说明书，1套|"
    assert found(tender(HEADER + rows)) == ["电刀 | 连线组件，2件", "电刀 | 说明书，1套"]


def test_one_cell_for_several_goods():
    goods = "一、货物清单\n|序号|货物名称|数量|单位|\n|1|短袖|20|件|\n|2|长袖|30|件|\n二、技术要求\n"
    items = extract(typed(tender(goods + HEADER + "|1|短袖、长袖|克重≥200g|"))).items
    assert [(item.name, item.quantity, item.unit, len(item.clauses)) for item in items] == [
        ("短袖", "20", "件", 1),
        ("长袖", "30", "件", 1),
    ]


def test_a_heading_worded_otherwise_than_the_list_gets_its_alias_and_quantity():
    goods = "一、货物清单\n|货物名称|数量|\n|全自动血液细胞分析仪|2台|\n|冰箱|1台|\n"
    goods += "二、血细胞分析仪技术参数\n（一）性能\n1.速度≥60个/小时"
    (item,) = extract(typed(tender(goods))).items
    assert (item.name, item.aliases, item.quantity, item.unit) == ("血细胞分析仪", ["全自动血液细胞分析仪"], "2", "台")
    assert item.clauses[0].category == "性能"


def test_a_table_goes_on_after_a_stray_line_of_the_page():
    rows = "|1|水泵|1.流量≥5m³/h|\n某某招标有限公司\n|||2.效率＞90%|\n|2|风机|风量≥100m³/h|"
    assert found(tender(HEADER + rows)) == ["水泵 | 流量≥5m³/h", "水泵 | 效率＞90%", "风机 | 风量≥100m³/h"]


def test_values_may_stand_left_of_their_names():
    rows = "|要求值|单位|参数名称|\n|100|m³/h|流量|\n|≥32|m|扬程|"
    assert found("水泵技术参数\n" + rows) == ["水泵 | 流量(m³/h)：100", "水泵 | 扬程(m)：≥32"]


def test_a_table_inside_a_cell():
    document = typed(tender(HEADER + "|1|水泵|主要参数：|"))
    (table,) = [block for block in document.blocks if isinstance(block, Table)]
    table.rows[1][2].blocks += typed("|参数|单位|数值|\n|流量|m³/h|50|").blocks
    assert listing(extract(Document("docx", document.blocks))) == ["水泵 | 流量(m³/h)：50"]


def test_a_name_split_over_two_pages():
    def row(name, clause, page):
        return [Cell([on_page(name, page)], 0), Cell([on_page(clause, page)], 1)]

    rows = [
        row("浊度仪", "1.量程：0～100NTU", 1),
        row("氨氮水质", "1.量程：0～10mg/L", 1),
        row("分析仪", "2.漂移≤1%", 2),
    ]
    _, item = extract(Document("pdf", [on_page("技术参数", 1), Table(rows)])).items
    assert (item.name, [clause.page for clause in item.clauses]) == ("氨氮水质分析仪", [1, 2])


def test_each_clause_of_a_run_on_paragraph_has_its_own_page_and_box():
    boxes = [(0.1, 0.8, 0.9, 0.85), (0.1, 0.1, 0.9, 0.15)]
    paragraph = Paragraph(
        "1、流量≥5m³/h；2、扬程≥30m", [Region(3, boxes[0], 0), Region(4, boxes[1], 11)], from_ocr=True
    )
    (item,) = extract(Document("pdf", [on_page("水泵技术要求", 3), paragraph])).items
    assert [(clause.page, clause.boxes, clause.paragraph, clause.from_ocr) for clause in item.clauses] == [
        (3, [(3, boxes[0])], 1, True),
        (4, [(4, boxes[1])], 1, True),
    ]


def test_the_file_name_names_goods_that_the_text_does_not():
    assert found("流量≥5m³/h\n扬程≥30m", "某水厂离心泵采购 (1).txt") == ["离心泵 | 流量≥5m³/h", "离心泵 | 扬程≥30m"]


def test_a_specification_attached_after_the_forms():
    text = tender("详见附件。") + "\n第四章 投标文件格式\n投标函\n附件1：冷却塔技术要求\n1.水量≥200m³/h\n2.噪声≤60dB"
    assert found(text) == ["冷却塔 | 水量≥200m³/h", "冷却塔 | 噪声≤60dB"]


def test_centred_titles_serve_as_chapters():
    document = typed(
        "招标公告\n一、资格要求\n须有执照。\n采购需求\n一、水泵\n1.扬程≥30m\n评标办法\n一、水泵\n1.扬程≥40m"
    )
    for index in (0, 3, 6):
        document.paragraphs[index].centered = True
    assert listing(extract(document)) == ["水泵 | 扬程≥30m"]


def test_layout_is_asked_for_the_technical_chapter_only():
    pages = [
        "目录\n第一章 招标公告\n第二章 采购需求\n第三章 评标办法",
        "第一章 招标公告\n详见\n第二章“采购需求”。",
        "第二章 采购需求\n1.扬程≥30m",
        "2.流量≥5m³/h",
        "第三章 评标办法\n正文",
    ]
    assert pages_needing_layout(pages) == {3, 4}


def test_layout_is_asked_for_every_page_of_a_bare_specification():
    assert pages_needing_layout(["水泵技术规范书", "", "1.扬程≥30m"]) == {1, 2, 3}
