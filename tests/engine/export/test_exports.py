import zipfile

import docx
import pytest
from python_calamine import CalamineWorkbook

from engine.errors import FanbenError
from engine.export.printable import Chart, Grid, Heading, Printable, Prose, Span
from engine.reading import read_document
from tests.support import pdf_pages
from widgets.common.printing import save_printable

AWKWARD = ["=1+1", "<b>粗</b>&", "<r>甲</r>", "响\x07铃"]
ROWS = [[n, f"示例参数{n}", [Span("≥"), Span("____", "blank")]] for n in range(1, 81)]
PRINTABLE = Printable(
    "水泵技术范本",
    [
        Heading("技术要求"),
        Heading("性能", 2),
        Grid(["序号", "参数", "要求"], [*ROWS, *([0, text, ""] for text in AWKWARD)], [1, 4, 4]),
        Heading("说明"),
        Prose("IP55，≥2.2kW", note=True),
        Chart("pareto", "分布", ["甲", "乙"], {"件数": [3, 1]}),
    ],
)
pytestmark = pytest.mark.usefixtures("qapp")


def test_pdf_repeats_the_header_and_numbers_pages_and_headings(tmp_path):
    save_printable(PRINTABLE, tmp_path / "范本.PDF")
    pages = pdf_pages(tmp_path / "范本.PDF")
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert f"第{number}页共{len(pages)}页" in page
        assert "序号参数要求" in page or "示例参数" not in page
    assert "一、技术要求（一）性能" in pages[0]
    assert all(f"{n}示例参数{n}≥" in "".join(pages) for n in range(1, 81))
    assert "IP55，≥2.2kW" in "".join(pages)
    assert "<b>粗</b>&" in "".join(pages)


def test_a_heading_is_never_last_on_a_page_and_a_tall_row_loses_nothing(tmp_path):
    blocks = [block for n in range(40) for block in (Heading(f"节{n}"), Grid(["列"], [["甲" * (n * 97 % 150)]]))]
    save_printable(Printable("题", [*blocks, Grid(["列"], [["乙" * 6000]])]), tmp_path / "长.pdf")
    pages = pdf_pages(tmp_path / "长.pdf")
    assert all(any(f"节{n}列" in page for page in pages) for n in range(40))
    assert "".join(pages).count("乙") == 6000


def test_docx_has_real_styles_automatic_numbers_and_a_repeating_header(tmp_path):
    save_printable(PRINTABLE, tmp_path / "范本.docx")
    document = docx.Document(tmp_path / "范本.docx")
    assert [p.style.name for p in document.paragraphs[:3]] == ["Title", "Heading 1", "Heading 2"]
    assert "tblHeader" in document.tables[0].rows[0]._tr.xml
    assert [row.cells[1].text for row in document.tables[0].rows[-4:]] == [*AWKWARD[:3], "响铃"]
    text = read_document(tmp_path / "范本.docx").text
    assert all(heading in text for heading in ("一、技术要求", "（一）性能", "二、说明"))


def test_a_letterhead_lends_its_header_but_not_its_body(tmp_path):
    save_printable(PRINTABLE, tmp_path / "公司.docx")
    own = docx.Document(tmp_path / "公司.docx")
    own.sections[0].header.paragraphs[0].text = "示例机械厂"
    own.styles["Title"].font.italic = True
    own.save(tmp_path / "公司.docx")
    save_printable(Printable("新范本", [Heading("节")]), tmp_path / "新.docx", letterhead=tmp_path / "公司.docx")
    made = docx.Document(tmp_path / "新.docx")
    assert made.sections[0].header.paragraphs[0].text == "示例机械厂"
    assert made.styles["Title"].font.italic
    assert ([p.text for p in made.paragraphs], made.tables) == (["新范本", "节"], [])
    assert not [name for name in zipfile.ZipFile(tmp_path / "新.docx").namelist() if "media" in name]


def test_xlsx_keeps_text_as_text(tmp_path):
    save_printable(PRINTABLE, tmp_path / "范本.xlsx")
    rows = CalamineWorkbook.from_path(tmp_path / "范本.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[1] for row in rows if row[0] == 0] == [*AWKWARD[:3], "响铃"]
    assert [1, "示例参数1", "≥____"] in rows
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "范本.xlsx").read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("name", ["没有/范本.docx", "没有/范本.xlsx", "没有/范本.pdf", "范本.txt"])
def test_an_impossible_target_is_named(tmp_path, name):
    with pytest.raises(FanbenError, match="范本"):
        save_printable(PRINTABLE, tmp_path / name)


def test_a_failed_export_leaves_the_old_file(tmp_path):
    (tmp_path / "范本.xlsx").write_bytes(b"old")
    with pytest.raises(FanbenError, match="上限"):
        save_printable(Printable("题", [Grid(["列"], [["长" * 40000]])]), tmp_path / "范本.xlsx")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("范本.xlsx", b"old")]


def test_xlsx_gives_each_shape_of_table_a_sheet(tmp_path):
    goods, needs = Grid(["货物"], [["泵"]]), Grid(["参数", "要求"], [["扬程", "32m"]])
    blocks = [Heading("清单[1]"), goods, Prose("注"), Heading("甲"), needs, Heading("乙"), needs, Heading("说明")]
    save_printable(Printable("题", blocks), tmp_path / "范本.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "范本.xlsx")
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    firsts = {name: [row[0] for row in sheet.to_python() if row[0]] for name, sheet in sheets.items()}
    assert firsts == {
        "1 清单1": ["题", "一、清单[1]", "货物", "泵", "注"],
        "2 甲": ["题", "二、甲", "参数", "扬程", "三、乙", "参数", "扬程", "四、说明"],
    }
