import zipfile
from datetime import date

import pytest

from engine.errors import FanbenError
from engine.reading.word import read_docx, reader
from engine.reading.word.lists import format_count

NAMES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'


@pytest.fixture
def read(tmp_path):
    def read(body, numbering="", styles=""):
        def links(**targets):
            return LINKS.format(
                "".join(
                    f'<Relationship Type="x/{kind.replace("_", "-")}" Target="{to}"/>' for kind, to in targets.items()
                )
            )

        with zipfile.ZipFile(tmp_path / "招标.docx", "w") as package:
            package.writestr("_rels/.rels", links(officeDocument="/word/main.xml", core_properties="core.xml"))
            package.writestr("word/_rels/main.xml.rels", links(numbering="n.xml", styles="s.xml"))
            package.writestr("word/main.xml", f"<w:document {NAMES}><w:body>{body}</w:body></w:document>")
            package.writestr("word/n.xml", f"<w:numbering {NAMES}>{numbering}</w:numbering>")
            package.writestr("word/s.xml", f"<w:styles {NAMES}>{styles}</w:styles>")
            package.writestr("core.xml", "<core><modified>2024-05-06T01:02:03Z</modified></core>")
        return read_docx(tmp_path / "招标.docx")

    return read


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if '<' in content else paragraph(content)}</w:tc>"


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"


def listed(text, list_id, depth=0):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')


def level(depth, style, text):
    return f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'


NUMBERING = (
    f'<w:abstractNum w:abstractNumId="7">{level(0, "chineseCounting", "%1、")}'
    f"{level(1, 'decimal', '★(%2)')}</w:abstractNum>"
    '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="7"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="11"/></w:lvlOverride></w:num>'
)


def test_automatic_numbers_count_and_restart(read):
    body = listed("甲", 1) + listed("乙", 1, 1) + listed("丙", 1, 1) + listed("丁", 1) + listed("戊", 1, 1)
    document = read(body + listed("己", 2) + listed("庚", 2) + listed("辛", 0), NUMBERING)
    assert document.text.split("\n") == [
        "一、 甲",
        "★(1) 乙",
        "★(2) 丙",
        "二、 丁",
        "★(1) 戊",
        "十一、 己",
        "十二、 庚",
        "辛",
    ]
    assert document.metadata_date == date(2024, 5, 6)


@pytest.mark.parametrize(
    ("count", "style", "text"),
    [
        (105, "chineseCountingThousand", "一百零五"),
        (12, "chineseLegalSimplified", "壹拾贰"),
        (3, "ideographTraditional", "丙"),
        (3, "decimalEnclosedCircleChinese", "③"),
        (28, "lowerLetter", "bb"),
        (14, "upperRoman", "XIV"),
    ],
)
def test_counters(count, style, text):
    assert format_count(count, style) == text


def test_a_paragraph_takes_its_number_and_level_from_its_style(read):
    styles = (
        '<w:style w:styleId="a"><w:basedOn w:val="b"/><w:rPr><w:b/></w:rPr></w:style>'
        '<w:style w:styleId="b"><w:basedOn w:val="a"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr>'
        '<w:jc w:val="center"/><w:outlineLvl w:val="0"/></w:pPr></w:style>'
    )
    heading, plain = read(paragraph("总则", '<w:pStyle w:val="a"/>') + paragraph("正文"), NUMBERING, styles).paragraphs
    assert (heading.text, heading.outline_level, heading.bold, heading.centered) == ("一、 总则", 0, True, True)
    assert (plain.outline_level, plain.bold, plain.centered) == (None, False, False)


def test_tracked_changes_are_accepted(read):
    edited = run("功率") + "<w:del><w:r><w:delText>2</w:delText></w:r></w:del>" + f"<w:ins>{run('3')}</w:ins>"
    former = '<w:pPrChange><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:pPrChange>'
    rows = table("<w:trPr><w:del/></w:trPr>" + cell("删去的行"), cell("留下的行"))
    document = read(paragraph(edited, "<w:rPr><w:del/></w:rPr>") + paragraph("kW", former) + rows, NUMBERING)
    assert document.text == "功率3kW\n留下的行"


def test_raised_digits_symbols_and_struck_text(read):
    raised = '<w:vertAlign w:val="superscript"/>'
    content = run("10") + run("6", raised) + run("m") + run("3", raised) + run("作废", "<w:strike/>")
    content += '<w:r><w:sym w:font="Symbol" w:char="F0B3"/><w:t>5</w:t><w:br/><w:t>下一行</w:t></w:r>'
    assert read(paragraph(content, '<w:tabs><w:tab w:val="left"/></w:tabs>')).text == "10⁶m³≥5\n下一行"


def test_merged_and_nested_cells_stand_once(read):
    first = cell("水泵", '<w:vMerge w:val="restart"/>') + cell("宽", '<w:gridSpan w:val="2"/>')
    second = cell("", "<w:vMerge/>") + cell("左") + cell(table(cell("内表")))
    (block,) = read(table(first, second)).blocks
    assert [[(one.text, one.column, one.column_span, one.row_span) for one in row] for row in block.rows] == [
        [("水泵", 0, 1, 2), ("宽", 1, 2, 1)],
        [("左", 1, 1, 1), ("内表", 2, 1, 1)],
    ]


def test_content_controls_and_text_boxes(read):
    box = f"<w:txbxContent>{paragraph('框内')}</w:txbxContent>"
    choices = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    drawn = f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"
    control = f"<w:sdt><w:sdtContent>{paragraph('控件')}</w:sdtContent></w:sdt>"
    assert read(control + paragraph(run("前") + drawn + run("后"))).text == "控件\n前后\n框内"


def test_damaged_and_oversized_files_are_refused(read, tmp_path, monkeypatch):
    with pytest.raises(FanbenError, match="损坏"):
        read("<w:p>")
    (tmp_path / "空.docx").write_bytes(b"PK")
    with pytest.raises(FanbenError, match="损坏"):
        read_docx(tmp_path / "空.docx")
    monkeypatch.setattr(reader, "MAX_PART_MB", 0)
    with pytest.raises(FanbenError, match="超过"):
        read(paragraph("正文"))
