from dataclasses import replace
from zipfile import ZipFile

import docx
import pytest

from app.commands import save_output
from engine.drafting.template import edits, storage
from engine.drafting.template.model import Line, Template
from engine.drafting.template.own_file import read_own_template
from engine.drafting.template.printables import template_printable
from engine.reading.sheets import read_sheets
from tests.pump_tenders import add_pump_tenders, drafted, line
from tests.support import add_tender, pdf_pages


@pytest.fixture(autouse=True)
def pumps(qapp, library):
    add_pump_tenders(library)


def table_rows(path, first_header):
    tables = [[[cell.text for cell in row.cells] for row in table.rows] for table in docx.Document(path).tables]
    return [row for table in tables if table[0][1] == first_header for row in table[1:]]


def word_file(path, *paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(path)
    return path


def test_prints_the_contract_fields_and_follows_the_threshold(fanben):
    status, rows, _ = fanben("draft", "离心泵")
    power = next(row for row in rows if "功率" in row["name"])
    assert (status, power["requirement"], power["selected"]) == (0, "≥15kW", True)
    assert power["sources"][0] | {"page": 0} == {
        "file": "丁.docx",
        "item": "离心泵",
        "name": "电机功率",
        "value": "≥15kW",
        "page": 0,
    }
    assert any("西门子" in warning for row in rows if not row["selected"] for warning in row["warnings"])
    strict = fanben("draft", "离心泵", "--threshold", "0.95")[1]
    assert 0 < sum(row["selected"] for row in strict) < sum(row["selected"] for row in rows)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["离心蹦"], "离心泵"),
        ([], "请输入设备类型"),
        (["离心泵", "--threshold", "nan"], "阈值"),
        (["离心泵", "--frequency-weight", "0", "--recency-weight", "0"], "权重"),
        (["离心泵", "--save", " "], "名称"),
        (["离心泵", "-o", "同名.docx", "--review", "同名.docx"], "同名"),
        (["--from", "没有这个文件.docx"], "没有这个文件.docx"),
    ],
)
def test_bad_input_says_why(fanben, words, cause):
    status, rows, error = fanben("draft", *words)
    assert (status, rows) == (1, []) and cause in error


def test_a_single_source_is_said_on_the_draft(fanben, tmp_path):
    _, rows, error = fanben("draft", "冷却塔", "-o", tmp_path / "塔.pdf")
    assert all(
        "1个来源" in text.replace(" ", "")
        for text in (error, rows[0]["warnings"][-1], pdf_pages(tmp_path / "塔.pdf")[0])
    )


def test_the_three_documents_agree_and_only_the_review_copy_names_sources(fanben, tmp_path):
    template, review, response = (tmp_path / f"{name}.docx" for name in ("范本", "审查稿", "偏离表"))
    fanben(
        "draft", "离心泵", "冷却塔", "--project", "泵房改造", "-o", template, "--review", review, "--response", response
    )
    asked = table_rows(template, "参数")
    assert len(asked) > 6 and [row[:4] for row in table_rows(response, "参数")] == [row[:4] for row in asked]
    assert not any(row[3] for row in asked)
    assert [row[1] for row in table_rows(template, "货物名称")] == ["离心泵", "冷却塔"]
    for path in (template, response, review):
        with ZipFile(path) as parts:
            everything = b"".join(
                map(parts.read, (name for name in parts.namelist() if name.endswith(".xml")))
            ).decode()
        assert [word in everything for word in ("甲.docx", "西门子", "20～32")] == [path == review] * 3


def test_no_other_buyer_goes_out(fanben, library, tmp_path):
    source = tmp_path / "招标.txt"
    source.write_text(
        "招标人：青岚县红旗机械厂\n第二章 技术要求\n一、门禁机\n1.须接入青岚县红旗机械厂的考勤平台（★）\n"
        "2.外壳印红旗机械厂标志\n3.数据上报深圳市某某监管局\n4.颜色由我校确认\n5.具有东西安全通道联动功能\n",
        encoding="utf-8",
    )
    fanben("import", source)
    fanben("draft", "门禁机", "--threshold", "0", "-o", tmp_path / "门禁.docx")
    printed = str(table_rows(tmp_path / "门禁.docx", "参数"))
    assert "采购人的考勤平台" in printed and "东西安全通道" in printed
    assert not any(word in printed for word in ("青岚", "红旗", "深圳", "我校", "★"))


def test_saving_never_replaces_edited_work(fanben, library):
    assert fanben("draft", "离心泵", "--save", "泵")[0] == fanben("draft", "离心泵", "--save", "泵")[0] == 0
    storage.save_template(library, replace(storage.load_template(library, "泵"), project="我的", edited=True))
    assert fanben("draft", "冷却塔", "--save", "泵")[0] == 1
    assert storage.load_template(library, "泵").project == "我的"


def test_a_formula_stays_text_in_excel(fanben, library, tmp_path):
    add_tender(library, "戊.docx", {"搅拌器": ["=SUM(甲,乙)是控制面板上显示的算式"]})
    fanben("draft", "搅拌器", "-o", tmp_path / "表.xlsx")
    assert any(
        cell.startswith("=SUM") for sheet in read_sheets(tmp_path / "表.xlsx") for row in sheet.rows for cell in row
    )


def test_an_own_template_keeps_its_words_and_learns_what_it_lacks(fanben, tmp_path):
    clauses = ["1.★流量：≥70m³/h，扬程不低于120m", "2.泵体涂蓝色漆，漆膜平整", "3.叶轮材质：铸铁"]
    own = word_file(tmp_path / "我的.docx", "技术要求", "一、卧式离心泵", *clauses)
    _, rows, _ = fanben("draft", "--from", own)
    kept = [(row["marker"], row["requirement"]) for row in rows if row["selected"]]
    assert kept == [("★", "≥70m³/h"), ("★", "不低于120m"), ("", "泵体涂蓝色漆，漆膜平整"), ("", "铸铁")]
    assert [(row["name"], row["findings"][0]["kind"]) for row in rows if row["findings"]] == [("扬程", "range")]
    lacking = "".join(row["name"] for row in rows if not row["selected"])
    assert "功率" in lacking and "流量" not in lacking and "叶轮" not in lacking


def test_an_exported_template_reads_back_cell_for_cell(library, tmp_path):
    pump = drafted(library)
    pump = edits.change(pump, {line(pump, "流量").id}, marker="★", proof="样本", requirement="≥90m³/h\n连续运行")
    towers = edits.add(replace(drafted(library, "冷却塔"), quantity="2", notices=()), Line("颜色", "灰色", "外观"))
    template = Template("泵", (pump, towers), "泵房改造", "★必须满足")
    save_output(template_printable(template), tmp_path / "泵.docx")
    assert template_printable(read_own_template(library, tmp_path / "泵.docx")) == template_printable(template)


def test_a_file_in_the_library_is_not_its_own_evidence(fanben, tmp_path):
    own = word_file(
        tmp_path / "我的.docx", "技术要求", "一、离心泵", "1.流量：≥70m³/h", "2.扬程：≥120m", "3.电机功率：≥15kW"
    )
    before = fanben("draft", "--audit", own)[1]
    fanben("import", own)
    assert before and fanben("draft", "--audit", own)[1] == before


def test_any_specification_can_be_audited(fanben, tmp_path):
    lines = ["推荐品牌：格兰富", "技术要求", "一、离心泵", "1.流量：≥70m³/h", "2.采用进口轴承", "3.泵进口直径：DN80"]
    _, rows, _ = fanben("draft", "--audit", word_file(tmp_path / "规格.docx", *lines), "-o", tmp_path / "意见.pdf")
    assert sorted(finding["kind"] for row in rows for finding in row["findings"]) == ["brand", "origin"]
    assert "第三十二条" in pdf_pages(tmp_path / "意见.pdf")[0]
