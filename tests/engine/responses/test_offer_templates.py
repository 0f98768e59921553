"""Checks that start from Fanben's own templates and come back on its own response table."""

import docx
import pytest

from engine.drafting.template.model import Equipment, Line, Template
from engine.drafting.template.printables import response_printable, template_printable
from engine.drafting.template.storage import save_template
from engine.responses.specification import read_specification, saved_specification
from widgets.common.printing import save_printable

TEMPLATE = Template(
    "食堂设备",
    (
        Equipment(
            "和面机",
            "和面机",
            (
                Line("功率", "≥2.2kW", "电气", "★", "提供检测报告"),
                Line("料桶容积", "≥30L", "性能"),
                Line("安全防护", "带安全防护罩", "性能"),
                Line("重量", "≤90kg", "性能", included=False),
            ),
            notices=("仅依据1个项目，请仔细复核",),
        ),
        Equipment("隔热手套", "隔热手套", (Line("长度", "≥40cm"), Line("功率", "≥＿＿＿＿kW"))),
    ),
)


def brief(specification):
    return [(each.item, each.name, each.demand, each.marker) for each in specification.requirements]


@pytest.mark.parametrize("suffix", [".docx", ".xlsx", ".pdf"])
def test_an_exported_template_is_the_same_specification(qapp, library, tmp_path, suffix):
    save_template(library, TEMPLATE)
    path = tmp_path / f"范本{suffix}"
    save_printable(template_printable(TEMPLATE), path)
    assert brief(read_specification(path)) == brief(saved_specification(library, "食堂设备"))
    assert brief(read_specification(path))[0] == ("和面机", "功率", "≥2.2kW", "★")


def test_the_command_checks_a_filled_response_table_against_a_saved_template(qapp, library, fanben, tmp_path):
    save_template(library, TEMPLATE)
    path = tmp_path / "甲公司.docx"
    save_printable(response_printable(TEMPLATE), path)
    document = docx.Document(path)
    rows = [row for table in document.tables for row in table.rows[1:]]
    for row, answer in zip(rows, ["2000W", "35", "满足", "", "1kW"], strict=True):
        row.cells[4].text, row.cells[5].text = answer, "无偏离" if answer else ""
    document.save(path)
    status, lines, _ = fanben("check", "食堂设备", path, "--save", "第一次", "-o", tmp_path / "核对.xlsx")
    assert status == 0 and (tmp_path / "核对.xlsx").stat().st_size
    assert [line["verdict"] for line in lines] == ["fails", "exceeds", "meets", "missing", "review"]
    assert (lines[0]["offer"], lines[0]["name"], lines[0]["evidence"]) == ("甲公司.docx", "功率", "功率：2000W")


def test_the_command_names_what_it_cannot_find(library, fanben, tmp_path):
    save_template(library, TEMPLATE)
    (tmp_path / "甲.txt").write_text("功率：3kW", encoding="utf-8")
    status, lines, errors = fanben("check", "食堂", tmp_path / "甲.txt")
    assert status == 1 and not lines and "食堂设备" in errors
    status, lines, errors = fanben("check", "食堂设备", tmp_path / "无.docx", tmp_path / "甲.txt")
    assert status == 1 and len(lines) == 5 and "无.docx" in errors
