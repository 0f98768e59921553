"""Checking offer files against a specification."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import FanbenError
from engine.importing.scan import Unreadable, shown, walk
from engine.progress import Progress, no_progress
from engine.reading import is_office_lock_file, read_document
from engine.reading.bundle import is_bundle, unpack
from engine.reading.document import Document, Paragraph, Table
from engine.responses.entries import read_entries
from engine.responses.index import RequirementIndex
from engine.responses.judging import judge_offer
from engine.responses.model import CONTEXT_PARAGRAPHS, Finding, Offer, Specification
from engine.responses.scopes import Scopes
from engine.responses.statements import read_rows

MAX_OFFERS = 100


def check_files(
    specification: Specification, paths: Iterable[Path], progress: Progress = no_progress
) -> Iterator[Offer | FanbenError]:
    """An offer for each file, in folders and ZIP files too. One that cannot be read fails alone."""
    index = RequirementIndex(specification.requirements)
    with TemporaryDirectory(prefix="fanben-") as scratch:
        found = list(_offer_files(paths, Path(scratch)))
        if len(found) > MAX_OFFERS:
            raise FanbenError(f"一次最多核对 {MAX_OFFERS} 份响应文件，这里有 {len(found)} 份")
        suppliers = supplier_names([each[0] for each in found if not isinstance(each, FanbenError)])
        for done, each in enumerate(found):
            if isinstance(each, FanbenError):
                yield each
                continue
            origin, path = each

            def step(*_: object, done: int = done, name: str = origin.name) -> None:
                progress(done, len(found), f"正在核对 {name}")

            step()
            try:
                offer = check_document(index, read_document(path, progress=step), step)
            except FanbenError as error:
                yield FanbenError(f"{shown(origin)}：{error}")
                continue
            offer.supplier, offer.file = suppliers[origin], shown(origin)
            yield offer


def check_document(index: RequirementIndex, document: Document, progress: Progress = no_progress) -> Offer:
    scopes = Scopes(index.requirements)
    rows = read_rows(read_entries(document.blocks), scopes)
    notices = []
    if scopes.found_item:
        rows = [row for row in rows if not row.scope.foreign]
    elif index.requirements[0].item and any(row.scope.foreign for row in rows):
        notices.append("文件中的货物名称与规格书都不相同，已按全部内容核对")
    if not any(row.lines or row.claim for row in rows):
        notices.append("文件中没有找到供应商填写的内容")
    if document.unread_pages:
        notices.append(f"有 {len(document.unread_pages)} 页未能识别")
    if any(paragraph.from_ocr for paragraph in document.paragraphs):
        notices.append("内容来自扫描件识别，请对照原件核实数值")
    findings = judge_offer(index, rows, progress)
    return Offer("", "", findings, _context(document, findings), "；".join(notices))


def supplier_names(files: list[Path]) -> dict[Path, str]:
    """Each file's name, with its folder where bidders' folders hold files of one name."""
    names: dict[Path, str] = {}
    for file in files:
        forms = [lambda each: each.stem, lambda each: f"{each.parent.name}/{each.stem}", lambda each: each.name, str]
        form = next(form for form in forms if form is str or sum(form(each) == form(file) for each in files) == 1)
        names[file] = shown(Path(form(file)))
    return names


def _offer_files(paths: Iterable[Path], scratch: Path) -> Iterator[tuple[Path, Path] | FanbenError]:
    """(the path that the user knows, the file to read)"""
    for number, found in enumerate(dict.fromkeys(each for path in paths for each in walk(path.absolute()))):
        if isinstance(found, Unreadable):
            yield FanbenError(f"{found.file}：{found.message}")
        elif not is_office_lock_file(found):
            try:
                inside = unpack(found, scratch / str(number)) if is_bundle(found) else None
            except FanbenError as error:
                yield FanbenError(f"{shown(found)}：{error}")
            else:
                yield from [(found, found)] if inside is None else [(found / name, file) for name, file in inside]


def _context(document: Document, findings: list[Finding]) -> dict[int, str]:
    centres = {evidence.paragraph for finding in findings for evidence in finding.evidence}
    near = {centre + step for centre in centres for step in range(-CONTEXT_PARAGRAPHS, CONTEXT_PARAGRAPHS + 1)}
    rows = [row for block in document.blocks if isinstance(block, Table) for row in block.rows]
    cell_ends = {
        block.index for row in rows for cell in row[:-1] for block in cell.blocks[-1:] if isinstance(block, Paragraph)
    }
    return {
        each.index: each.text + (" │ " if each.index in cell_ends else "\n")
        for each in document.paragraphs
        if each.index in near
    }
