"""A DOCX package into a Document."""

import posixpath
import zipfile
import zlib
from datetime import date
from pathlib import Path

from lxml import etree

from engine.errors import FanbenError
from engine.reading.document import Document
from engine.reading.word.blocks import BlockReader
from engine.reading.word.lists import Lists
from engine.reading.word.markup import Element, W
from engine.reading.word.paragraphs import read_paragraphs
from engine.reading.word.revisions import flatten
from engine.reading.word.styles import read_styles

MAX_PART_MB = 200
_DAMAGED = "Word 文件已损坏或不完整，无法读取。请用 Word 或 WPS 打开后另存为 DOCX。"


def read_docx(path: Path | str) -> Document:
    try:
        with zipfile.ZipFile(path) as package:
            return _read(package)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, etree.XMLSyntaxError) as error:
        raise FanbenError(_DAMAGED) from error


def _read(package: zipfile.ZipFile) -> Document:
    top = _related(package, "")
    main = top.get("officeDocument", "word/document.xml")
    parts = _related(package, main)
    root = _parse(package, main)
    if root is None or (body := root.find(W + "body")) is None:
        raise FanbenError(_DAMAGED)
    flatten(body)
    styles = read_styles(_parse(package, parts.get("styles")))
    lines = read_paragraphs(body, styles, Lists(_parse(package, parts.get("numbering"))))
    blocks = BlockReader(body, lines).blocks(body)
    return Document("docx", blocks, metadata_date=_saved_on(_parse(package, top.get("core-properties"))))


def _related(package: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The parts that a part points to, by the last word of their type."""
    folder, name = posixpath.split(part)
    links = _parse(package, posixpath.join(folder, "_rels", name + ".rels"))
    return {
        posixpath.basename(link.get("Type", "")): posixpath.join(folder, link.get("Target", "")).lstrip("/")
        for link in (() if links is None else links.iterchildren("{*}Relationship"))
    }


def _parse(package: zipfile.ZipFile, part: str | None) -> Element | None:
    if part is None or part not in package.namelist():
        return None
    if package.getinfo(part).file_size > MAX_PART_MB * 2**20:
        raise FanbenError(f"Word 文件的正文解压后超过 {MAX_PART_MB} MB，请拆分后再导入。")
    parser = etree.XMLParser(resolve_entities=False, collect_ids=False)
    return etree.fromstring(package.read(part), parser)


def _saved_on(properties: Element | None) -> date | None:
    """Tenders are made from older ones, so the last change says more than the creation."""
    if properties is None:
        return None
    try:
        return date.fromisoformat((properties.findtext("{*}modified") or properties.findtext("{*}created") or "")[:10])
    except ValueError:
        return None
