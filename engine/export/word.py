"""A Printable as DOCX."""

from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.shared import Emu, Mm

from engine.export.printable import (
    HEADER_COLOR,
    MARGIN_MM,
    TONE_COLORS,
    Chart,
    DrawChart,
    Grid,
    Heading,
    Printable,
    Prose,
    Span,
    Text,
    plain,
    spans,
)
from engine.export.word_styles import NOTE, TABLE_TEXT, W, add_heading_numbering, base_document
from engine.files import replacing
from engine.progress import Progress, no_progress

_BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:color="666666"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)


def write_docx(
    printable: Printable,
    path: Path,
    draw_chart: DrawChart,
    letterhead: Path | None = None,
    progress: Progress = no_progress,
) -> None:
    document = base_document(letterhead)
    width = _set_up_page(document, printable, own_margins=letterhead is None)
    list_id = add_heading_numbering(document)
    document.add_paragraph(plain(printable.title), "Title")
    if printable.subtitle:
        document.add_paragraph(plain(printable.subtitle), "Subtitle")
    for block in printable.blocks:
        if isinstance(block, Heading):
            _add_heading(document, block, list_id)
        elif isinstance(block, Prose):
            paragraph = document.add_paragraph(style=NOTE if block.note else None)
            paragraph._p.extend(parse_xml(f"<w:p {W}>{_runs(block.text)}</w:p>"))
        elif isinstance(block, Grid):
            _add_table(document, block, width, progress)
        else:
            png = draw_chart(block) if isinstance(block, Chart) else block.png
            document.add_picture(BytesIO(png), width=min(width, Mm(160)))
            document.paragraphs[-1].alignment = WD_ALIGN_PARAGRAPH.CENTER
    properties = document.core_properties
    properties.title = plain(printable.title)[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    with replacing(path) as partial:
        document.save(str(partial))


def _set_up_page(document: Document, printable: Printable, *, own_margins: bool) -> Emu:
    """Gives the width of the text."""
    section = document.sections[-1]
    section.orientation = WD_ORIENT.LANDSCAPE if printable.landscape else WD_ORIENT.PORTRAIT
    section.page_width, section.page_height = map(Mm, printable.page_mm)
    if own_margins:
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(MARGIN_MM)
    if "PAGE" not in section.footer._element.xml:
        last = section.footer.paragraphs[-1:]
        footer = last[0] if last and not last[0].runs else section.footer.add_paragraph()
        footer.style, footer.alignment = NOTE, WD_ALIGN_PARAGRAPH.CENTER
        for words, code in (("第 ", "PAGE"), (" 页  共 ", "NUMPAGES")):
            footer.add_run(words)
            footer._p.append(parse_xml(f'<w:fldSimple {W} w:instr="{code}"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
        footer.add_run(" 页")
    return Emu(Mm(printable.page_mm[0]) - (section.left_margin or 0) - (section.right_margin or 0))


def _add_heading(document: Document, heading: Heading, list_id: int) -> None:
    properties = document.add_paragraph(plain(heading.text), f"Heading {heading.level}")._p.get_or_add_pPr()
    number = properties.get_or_add_numPr()
    number.get_or_add_ilvl().val = heading.level - 1
    number.get_or_add_numId().val = list_id
    properties.append(properties.makeelement(qn("w:outlineLvl"), {qn("w:val"): str(heading.level - 1)}))


def _add_table(document: Document, grid: Grid, width: Emu, progress: Progress) -> None:
    """Written as XML: python-docx's cell access takes quadratic time."""
    twips = [round(share * width.twips) for share in grid.shares]
    style = quoteattr(document.styles[TABLE_TEXT].style_id)

    def cell(column: int, text: Text, header: bool) -> str:
        shading = f'<w:shd w:val="clear" w:fill="{HEADER_COLOR}"/>' if header else ""
        layout = "<w:keepNext/>" * header + '<w:jc w:val="center"/>' * (header or column in grid.centered)
        return (
            f'<w:tc><w:tcPr><w:tcW w:w="{twips[column]}" w:type="dxa"/>{shading}<w:vAlign w:val="center"/></w:tcPr>'
            f"<w:p><w:pPr><w:pStyle w:val={style}/>{layout}</w:pPr>{_runs(text)}</w:p></w:tc>"
        )

    columns = "".join(f'<w:gridCol w:w="{column}"/>' for column in twips)
    header = "".join(cell(column, Span(text, bold=True), True) for column, text in enumerate(grid.headers))
    table = parse_xml(
        f'<w:tbl {W}><w:tblPr><w:tblW w:w="{sum(twips)}" w:type="dxa"/><w:jc w:val="center"/>'
        f'<w:tblBorders>{_BORDERS}</w:tblBorders><w:tblLayout w:type="fixed"/>'
        '<w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid><w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>{header}</w:tr></w:tbl>"
    )
    document.add_paragraph(style=NOTE)._p.addprevious(table)  # The paragraph keeps two tables from fusing.
    for done, row in enumerate(grid.rows):
        progress(done, len(grid.rows), "正在写入表格")
        cells = "".join(cell(column, text, False) for column, text in enumerate(row))
        whole = "<w:trPr><w:cantSplit/></w:trPr>" if all(len(plain(text)) < 200 for text in row) else ""
        table.append(parse_xml(f"<w:tr {W}>{whole}{cells}</w:tr>"))


def _runs(text: Text) -> str:
    runs = []
    for span in spans(text):
        look = "<w:b/>" * span.bold
        if span.tone == "blank":
            look += '<w:highlight w:val="yellow"/>'  # Unlike shading, clerks know how to clear this.
        elif span.tone:
            look += f'<w:shd w:val="clear" w:fill="{TONE_COLORS[span.tone]}"/>'
        lines = "<w:br/>".join(f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in span.text.split("\n"))
        runs.append(f"<w:r><w:rPr>{look}</w:rPr>{lines}</w:r>")
    return "".join(runs)
