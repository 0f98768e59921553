import csv
import datetime
import io

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import FanbenError
from engine.reading.sheet_table import find_table, read_table
from engine.reading.sheets import Merge, Sheet, column_letters, read_sheets

ROWS = [["产线", "产量", "不良率"], ["一号线", "1200", "1.2%"], ["二号线", "1,350", "0.8%"]]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def table_of(text, merges=()):
    rows = [line.split("|") for line in text.split("\n")]
    width = max(map(len, rows))
    return find_table(Sheet("表", [row + [""] * (width - len(row)) for row in rows], list(merges)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_encodings_and_separators_give_one_grid(tmp_path, encoding, separator):
    path = tmp_path / "其实是文本.xls"
    path.write_bytes(as_csv(ROWS, separator).encode(encoding))
    assert read_sheets(path)[0].rows == ROWS


def test_a_single_column_keeps_its_commas_long_cells_and_empty_rows(tmp_path):
    path = tmp_path / "记录.csv"
    long = "轴承异响。\n" * 40_000 + "完"
    path.write_text(f'故障描述\n电机过热,停机,已更换\n\n"{long}"\n皮带打滑\n', encoding="utf-8", newline="")
    table = read_table(path)
    assert table.columns == ["故障描述"]
    assert table.rows == [["电机过热,停机,已更换"], [""], [long], ["皮带打滑"]]
    assert [number for number, _ in table.numbered_rows()] == [2, 4, 5]


def test_a_workbook_reads_as_excel_shows_it(tmp_path):
    path = tmp_path / "月报.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("空")
        sheet = book.add_worksheet("一月")
        sheet.merge_range("B2:E2", "质量月报")
        sheet.write_row("B3", ["日期", "产量", "不良率", "偏差"])
        sheet.write("B4", datetime.date(2025, 1, 5), book.add_format({"num_format": "yyyy/m/d"}))
        sheet.write("C4", 1200)
        sheet.write("D4", 0.07, book.add_format({"num_format": "0.0%"}))
        sheet.write("E4", 0.00002)
        hidden = book.add_worksheet("底稿")
        hidden.write("A1", "不应读到")
        hidden.hide()
    (sheet,) = read_sheets(path)
    assert sheet.merges == [Merge(1, 1, 1, 4)]
    table = find_table(sheet)
    assert (table.title, table.first_row) == ("质量月报", 4)
    assert table.rows == [["", "2025-01-05", "1200", "7%", "0.00002"]]


def test_a_stray_far_cell_is_refused_before_the_grid_is_built(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    with pytest.raises(FanbenError, match="万个单元格"):
        read_sheets(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "空的"),
        (b"PK\x03\x04broken", "损坏"),
        (b"\xd0\xcf\x11\xe0broken", "损坏"),
        (b"<html><table></table></html>", "网页"),
        (bytes(range(256)), "编码"),
        (b'a,b\n1,"x\n2,y\n3,z\n', "引号"),
    ],
)
def test_bad_files_name_their_cause(tmp_path, content, cause):
    (tmp_path / "a.xlsx").write_bytes(content)
    with pytest.raises(FanbenError, match=cause):
        read_sheets(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("text", "columns", "first_row"),
    [
        ("月报\n部门：质检部||单位：件\n\n产线|产 量|不良数\n甲|1|2", ["产线", "产量", "不良数"], 5),
        (
            "产线|一月||二月\n|产量|不良|产量|不良\n甲|1|2|3|4",
            ["产线", "一月 产量", "一月 不良", "二月 产量", "二月 不良"],
            3,
        ),
        ("产线|产量|金额\n|件|万元\n甲|1|2", ["产线", "产量 件", "金额 万元"], 3),
        ("产线|2023|2024\n甲|1|2", ["产线", "2023", "2024"], 2),
        ("产线|产量\n甲|2024\n乙|1850\n丙|1700", ["产线", "产量"], 2),
        ("序号|参数|要求\n一|基本参数\n1|功率|≥2kW\n2|电压|220V", ["序号", "参数", "要求"], 2),
        ("a|b\n电机过热|电机发烫\n皮带断|漏油", ["a", "b"], 2),
        ("甲|1|2\n乙|3|4", ["A列", "B列", "C列"], 1),
        ("电机过热，已停机。\n皮带打滑，已张紧。", ["A列"], 1),
        ("三月份设备故障记录\n\n故障描述\n电机过热，已停机。", ["故障描述"], 4),
    ],
)
def test_the_header_is_found(text, columns, first_row):
    table = table_of(text)
    assert (table.columns, table.first_row) == (columns, first_row)


def test_merged_headers_of_a_table_of_words():
    table = table_of("参数|响应\n|数值|偏离\n功率|2kW|无", [Merge(0, 0, 1, 0), Merge(0, 1, 0, 2)])
    assert table.columns == ["参数", "响应 数值", "响应 偏离"]
    assert table.column("偏离") == 2


def test_columns_are_looked_up_loosely():
    table = table_of("Fault Text|编号\n过热|1")
    assert table.column(" fault  TEXT") == 0
    with pytest.raises(FanbenError, match="Fault Text、编号"):
        table.column("内容")


def test_column_letters():
    assert [column_letters(index) for index in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]


CELLS = st.text('产量线一二12.%,;"\n：', max_size=6).map(str.strip)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_cells_survive_and_the_table_is_a_slice_of_the_sheet(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(as_csv([ROWS[0], *rows], separator).encode())
    (sheet,) = read_sheets(path)
    assert sheet.rows == [ROWS[0], *rows]
    table = find_table(Sheet("表", rows))
    assert all(rows[number - 1] == row for number, row in table.numbered_rows())


def test_empty_cells_at_either_end_of_one_column_keep_their_rows(tmp_path):
    path = tmp_path / "记录.csv"
    path.write_text('描述\n""\n油泵漏油，已更换密封。\n""\n\n', encoding="utf-8")
    assert read_table(path).rows == [[""], ["油泵漏油，已更换密封。"], [""]]
