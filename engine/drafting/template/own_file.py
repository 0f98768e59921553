"""A user's own template or specification as a Template, word for word, beside what past tenders say."""

import hashlib
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from engine.drafting.catalogue import equipment_types
from engine.drafting.goods_names import bare_name
from engine.drafting.items import find_items
from engine.drafting.review import review_wording
from engine.drafting.row_names import opening_of
from engine.drafting.template.linking import statements_in
from engine.drafting.template.model import Equipment, Line, Template, grouped
from engine.drafting.template.rereading import reread
from engine.drafting.template.updating import compare, redraft
from engine.errors import FanbenError
from engine.extraction import extract_file
from engine.extraction.model import Clause, Extraction, Item
from engine.extraction.parameters import split_proof
from engine.files import cause_of
from engine.library.database import Library
from engine.library.documents import all_documents, document_by_hash
from engine.progress import Progress, no_progress
from engine.reading.document import Document

_PIECE = re.compile(r"(?:[（(][^（()）]*[)）]|[^，；;。])+")
_LABELLED = re.compile(r"([^：:，,；;。≥≤<>]{1,20}?)\s*(?:：|(?<!\d):)\s*(.+)", re.DOTALL)
_SHORT_DOCUMENT = 300  # paragraphs: a specification, not a whole tender with its boilerplate
_LEAD_IN = 30  # paragraphs before the first clause, where a goods list names its brands


def read_own_template(library: Library, path: Path, type_name: str = "", progress: Progress = no_progress) -> Template:
    """Parameters that past tenders have and the file lacks come as unticked lines. The file is not imported."""
    return _compared(library, path, _template(path, *_read(path, progress), type_name), type_name, progress)


def read_for_review(library: Library, path: Path, type_name: str = "", progress: Progress = no_progress) -> Template:
    """As `read_own_template`, with any text among the requirements that is no requirement but has a finding."""
    document, extraction = _read(path, progress)
    template = _template(path, document, extraction, type_name)
    places = [clause.paragraph for item in extraction.items for clause in item.clauses]
    paragraphs = document.paragraphs
    if places and len(paragraphs) > _SHORT_DOCUMENT:
        paragraphs = paragraphs[max(0, min(places) - _LEAD_IN) : max(places) + 1]
    texts = (text for each in template.equipment for line in each.lines for text in (line.text, line.proof))
    quoted = {finding.quote for text in texts for finding in review_wording(text)}
    others = dict.fromkeys(
        paragraph.text.strip()
        for paragraph in paragraphs
        if any(finding.quote not in quoted for finding in review_wording(paragraph.text))
    )
    rest = Equipment("其他文字", "", tuple(Line("", text, own=True) for text in others))
    template = _compared(library, path, template, type_name, progress)
    return replace(template, equipment=(*template.equipment, rest)) if others else template


def _read(path: Path, progress: Progress) -> tuple[Document, Extraction]:
    try:
        return extract_file(path, progress=progress)
    except (FanbenError, OSError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        raise FanbenError(f"无法读取“{path.name}”：{cause}") from error


def _template(path: Path, document: Document, extraction: Extraction, type_name: str) -> Template:
    if exported := reread(document, path.stem):
        return exported
    items = [item for item in extraction.items if item.clauses]
    if not items:  # No technical part was recognised, so all of it is taken for one.
        items = [Item("", [Clause(text) for paragraph in document.paragraphs if (text := paragraph.text.strip())])]
    if not items[0].clauses:
        raise FanbenError(f"“{path.name}”中没有文字")
    equipment = []
    for item in items:
        name, lines = item.name or type_name or path.stem, (line for clause in item.clauses for line in _lines(clause))
        equipment.append(Equipment(name, name, grouped(lines), item.quantity, item.unit or "台"))
    project = extraction.project_name.value if extraction.project_name else ""
    return Template(path.stem, tuple(equipment), project, edited=True)


def _compared(library: Library, path: Path, template: Template, type_name: str, progress: Progress) -> Template:
    types = {bare_name(found.name): (-place, found.name) for place, found in enumerate(equipment_types(library))}
    imported = document_by_hash(library, hashlib.sha256(path.read_bytes()).hexdigest())
    itself = {each.hash for each in all_documents(library) if imported and each.project_id == imported.project_id}

    @cache
    def history(name: str) -> Equipment:
        # A file that is in the library would otherwise be its own evidence.
        own_items = [item.key for item in find_items(library, name) if item.document_hash in itself] if itself else []
        return redraft(library, Equipment(name, name, item_ticks=dict.fromkeys(own_items, False)))

    compared = []
    for done, each in enumerate(template.equipment):
        progress(done, len(template.equipment), f"正在对照历史招标：{each.name}")
        # 商用长龙式洗碗机 is best compared with every 洗碗机, but a 控制系统 not with every 系统.
        bare = bare_name(each.name)
        known = [types[bare[start:]] for start in range(max(1, len(bare) - 2)) if bare[start:] in types]
        fresh = history(type_name or (max(known)[1] if known else each.name))
        linked = compare(replace(each, type_name=fresh.type_name, item_ticks=fresh.item_ticks), fresh).equipment
        compared.append(replace(linked, notices=()))
    return replace(template, equipment=tuple(compared))


def _lines(clause: Clause) -> list[Line]:
    """A clause that only lists named values gives a line for each; any other stays whole."""
    requirement, proof = split_proof(clause.text)
    if not requirement:
        requirement, proof = clause.text, ""
    pieces = [_named(piece.strip()) for piece in _PIECE.findall(requirement) if piece.strip()]
    if not pieces or not all(pieces):
        pieces = [(pieces[0] and _named(requirement) if pieces else None) or (_name_of(requirement), requirement)]
    category = " / ".join(clause.components) or clause.category
    return [Line(*piece, category, clause.marker, proof, pinned=True, own=True) for piece in pieces if piece]


def _named(text: str) -> tuple[str, str] | None:
    """(name, the rest), if the text opens with a label or a parameter's name."""
    if labelled := _LABELLED.fullmatch(text):
        return labelled[1], labelled[2]
    first = next((statement.parameter for statement in statements_in(text)), None)
    rest = text.removeprefix(first.name).lstrip("：: ") if first and first.value and text.startswith(first.name) else ""
    return (first.name, rest) if first and rest else None


def _name_of(sentence: str) -> str:
    return next((statement.topic for statement in statements_in(sentence) if statement.topic), "") or opening_of(
        sentence
    )
