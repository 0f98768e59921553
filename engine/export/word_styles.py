"""The document that a DOCX export starts from: our own styles, or a company's with its letterhead."""

from pathlib import Path
from zipfile import BadZipFile

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import PackageNotFoundError
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt, RGBColor

from engine.errors import FanbenError

W = nsdecls("w")
TABLE_TEXT, NOTE = "表格文字", "附注"
_BODY_PARTS = ("image", "comments", "oleObject", "hyperlink", "chart", "package", "people")

# Style: (Chinese font, points, bold, points before, points after)
_STYLES = {
    "Normal": ("宋体", 10.5, False, 0, 4),
    "Title": ("黑体", 18, True, 0, 6),
    "Subtitle": ("宋体", 10.5, False, 0, 10),
    "Heading 1": ("黑体", 13, True, 14, 6),
    "Heading 2": ("黑体", 11, True, 10, 4),
    TABLE_TEXT: ("宋体", 9.5, False, 2, 2),
    NOTE: ("宋体", 9, False, 2, 2),
}


def base_document(letterhead: Path | None) -> Document:
    """An empty body that has every style of ours. A company's own definitions are left as they are."""
    document = _emptied(letterhead) if letterhead else docx.Document()
    for name, (face, size, bold, before, after) in _STYLES.items():
        if name in document.styles:
            if letterhead:
                continue
            style = document.styles[name]
            for stock in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:numPr"):
                stock.getparent().remove(stock)
        else:
            style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name.isascii())
            style.base_style = document.styles.default(WD_STYLE_TYPE.PARAGRAPH)
        style.font.name, style.font.size, style.font.bold = "Times New Roman", Pt(size), bold
        style.font.color.rgb = RGBColor(0, 0, 0)
        style.element.rPr.rFonts.set(qn("w:eastAsia"), face)
        style.element.rPr.append(parse_xml(f'<w:lang {W} w:eastAsia="zh-CN"/>'))
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.first_line_indent = Pt(before), Pt(after), Pt(0)
        layout.line_spacing = Pt(size * 1.5) if name == TABLE_TEXT else 1.15
        layout.keep_with_next = name.startswith("Heading")
        if name in ("Title", "Subtitle"):
            layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
    return document


def add_heading_numbering(document: Document) -> int:
    """Define 一、 and （一） as an automatic list, so that Word renumbers after an edit. Gives its id."""
    try:
        part = document.part.numbering_part
    except NotImplementedError:  # python-docx cannot make this part, but its own blank document has one to lend.
        part = docx.Document().part.numbering_part
        document.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
    numbering = part.element
    abstract_id = 1 + max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0)
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="chineseCounting"/>'
        f'<w:suff w:val="nothing"/><w:lvlText w:val="{pattern}"/></w:lvl>'
        for level, pattern in enumerate(("%1、", "（%2）"))
    )
    definition = parse_xml(f'<w:abstractNum {W} w:abstractNumId="{abstract_id}">{levels}</w:abstractNum>')
    numbering.insert_element_before(definition, "w:num", "w:numIdMacAtCleanup")
    return numbering.add_num(abstract_id).numId


def _emptied(letterhead: Path) -> Document:
    try:
        document = docx.Document(str(letterhead))
    except (PackageNotFoundError, BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise FanbenError(f"无法读取公司样式文件，它应当是一个 DOCX 文档：{letterhead}") from error
    document.element.body.clear_content()
    # The old body's pictures and comments would otherwise go out, unseen, in the new file.
    for key, relation in list(document.part.rels.items()):
        if relation.reltype.rpartition("/")[2].startswith(_BODY_PARTS):
            del document.part.rels[key]
    return document
