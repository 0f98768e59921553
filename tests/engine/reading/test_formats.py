import io
import zipfile
from pathlib import Path

import docx
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.errors import FanbenError
from engine.reading import is_office_lock_file, limits, read_document
from tests.documents import outline_of, zipped
from tests.pdfs import pdf, prose

CLAUSES = ["离心泵技术要求", "1、流量：≥120m³/h", "2、扬程：32m"]
ROWS = [["名称", "单位", "数值"], ["流量", "m³/h", "120"], ["扬程", "m", "32"]]


def word_file():
    document, saved = docx.Document(), io.BytesIO()
    for clause in CLAUSES:
        document.add_paragraph(clause)
    document.save(saved)
    return saved.getvalue()


def workbook(fill):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        fill(book.add_worksheet())
    return saved.getvalue()


def delimited(separator):
    return "\r\n".join(separator.join(row) for row in ROWS)


PDF = pdf([prose(100, ["离心泵技术要求"])] * 2)
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<01><01>]"


@pytest.mark.parametrize(
    ("data", "name", "format"),
    [
        (PDF, "a.docx", "pdf"),
        (word_file(), "a.doc", "docx"),
        (word_file(), "a.pdf", "docx"),
        (workbook(lambda sheet: sheet.write_row(0, 0, ROWS[0])), "a.zip", "sheet"),
        (delimited(",").encode(), "a.txt", "sheet"),
        ("\n".join(CLAUSES).encode(), "a.doc", "txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_content_decides_the_format(read, data, name, format):
    assert read(data, name).format == format


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.pdf", "空的"),
        (b" \r\n", "a.txt", "空的"),
        (PDF[: len(PDF) * 3 // 4], "a.pdf", "不完整"),
        (b"%PDF-1.7\n%%EOF", "a.pdf", "损坏"),
        (word_file()[:9000], "a.docx", "不完整"),
        (b"{\\rtf1 abc", "a.rtf", "不完整"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000), "a.doc", "损坏"),
        (pdf([""], trailer=PASSWORD), "a.pdf", "密码"),
        (b"\x89PNG\r\n\x1a\n", "a.pdf", "图片"),
        (b"Rar!\x1a\x07", "a.zip", "RAR"),
        (zipped({"OFD.xml": b""}), "a.pdf", "OFD"),
        (zipped({"[Content_Types].xml": b"", "ppt/presentation.xml": b""}), "a.docx", "不支持"),
        (zipped({"a.pdf": PDF}), "a.zip", "压缩包"),
        (bytes(range(256)) * 8, "a.txt", "不支持"),
        (b"<!DOCTYPE html><html>404</html>", "a.pdf", "网页"),
        (b"403 Forbidden", "a.pdf", "扩展名不符"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(read, data, name, cause):
    with pytest.raises(FanbenError, match=cause):
        read(data, name)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(FanbenError, match="找不到"):
        read_document(tmp_path / "a.pdf")
    with pytest.raises(FanbenError, match="不是普通文件"):
        read_document(tmp_path)


@pytest.mark.parametrize(
    ("limit", "data", "name"),
    [
        ("MAX_FILE_BYTES", PDF, "a.pdf"),
        ("MAX_PAGES", PDF, "a.pdf"),
        ("MAX_UNPACKED_BYTES", word_file(), "a.docx"),
        ("MAX_MEMBERS", word_file(), "a.docx"),
        ("MAX_TEXT_BYTES", b"abc", "a.txt"),
        ("MAX_SHEET_CELLS", delimited(",").encode(), "a.csv"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(read, monkeypatch, limit, data, name):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(FanbenError, match="上限"):
        read(data, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_text_in_the_encodings_of_windows(read, encoding):
    assert outline_of(read("\r\n\r\n".join(CLAUSES).encode(encoding), "a.txt")) == CLAUSES


def test_tabs_in_text_make_a_table_unless_they_follow_numbers(read):
    written = "参数表\n" + delimited("\t") + "\n其他\n1.\t防腐\n2.\t防爆"
    assert outline_of(read(written.encode(), "a.txt")) == ["参数表", ROWS, "其他", "1. 防腐", "2. 防爆"]


def test_a_sheet_gives_its_title_and_a_table_without_empty_rows(read):
    def fill(sheet):
        sheet.merge_range(0, 1, 0, 2, "设备清单")
        sheet.write_row(1, 1, ["项目：泵房", "版本：A"])
        sheet.write_row(2, 1, ["名称", "参数"])
        sheet.merge_range(3, 1, 5, 1, "离心泵")
        sheet.write(3, 2, "流量120\n扬程32")
        sheet.write(5, 2, "功率22")

    document = read(workbook(fill), "a.xlsx")
    assert outline_of(document) == [
        "设备清单",
        "项目：泵房",
        "版本：A",
        [["名称", "参数"], ["离心泵", "流量120\n扬程32"], ["功率22"]],
    ]
    assert [(cell.column, cell.row_span) for row in document.blocks[-1].rows[1:] for cell in row] == [
        (0, 2),
        (1, 1),
        (1, 1),
    ]


def test_a_web_page_saved_as_a_word_file(read):
    page = """<html><head><title>公告</title></head><body><h1>技术<b>要求</b></h1>寿命10<sup>6</sup>次<script>x</script>
    <table><tbody><tr><td rowspan=2>离心泵<td>流量&lt;120<br>扬程32<tr><td><p>功率22</table>完</body></html>"""
    document = read(page.encode("gbk"), "a.doc")
    assert outline_of(document) == ["技术要求", "寿命10⁶次", [["离心泵", "流量<120\n扬程32"], ["功率22"]], "完"]
    assert document.blocks[2].rows[1][0].column == 1
    with pytest.raises(FanbenError, match="嵌套"):
        read(b"<html>" + b"<div>" * 5000, "a.doc")


def test_lock_files():
    names = ["~$招标.docx", ".~招标.docx", "招标~$.docx"]
    assert [is_office_lock_file(Path(name)) for name in names] == [True, True, False]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([PDF, zipped({"word/document.xml": b"<a/>"}, zipfile.ZIP_STORED), delimited(",").encode()]),
    st.data(),
)
def test_a_damaged_file_is_read_or_refused_and_nothing_else(read, original, data):
    damaged = bytearray(original)
    for place, value in data.draw(st.lists(st.tuples(st.integers(0, len(original) - 1), st.integers(0, 255)))):
        damaged[place] = value
    try:
        assert read(bytes(damaged), "a.txt").format in ("pdf", "txt", "sheet")
    except FanbenError as error:
        assert not str(error).isascii()
