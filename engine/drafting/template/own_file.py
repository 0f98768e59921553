"""A user's own template or specification as a Template, word for word, beside what past tenders say."""

import re
from dataclasses import replace
from pathlib import Path

from engine.drafting.goods_names import bare_name
from engine.drafting.items import equipment_types
from engine.drafting.names import trimmed_name
from engine.drafting.template.linking import statements_in
from engine.drafting.template.model import Equipment, Line, Template, grouped
from engine.drafting.template.updating import plan_update
from engine.errors import FanbenError
from engine.extraction import extract_file
from engine.extraction.model import Clause, Item
from engine.extraction.parameters import split_proof
from engine.library.database import Library
from engine.progress import Progress, no_progress

_PIECE = re.compile(r"(?:[（(][^（()）]*[)）]|[^，；;。])+")
_LONGEST_NAME = 14


def read_own_template(library: Library, path: Path, type_name: str = "", progress: Progress = no_progress) -> Template:
    """Parameters that past tenders have and the file lacks come as unticked lines. The file is not imported."""
    document, extraction = extract_file(path, ocr=True, progress=progress, name=path.name)
    items = [item for item in extraction.items if item.clauses]
    if not items:  # No technical part was recognised, so all of it is taken for one.
        items = [Item("", [Clause(text) for paragraph in document.paragraphs if (text := paragraph.text.strip())])]
    if not items[0].clauses:
        raise FanbenError(f"“{path.name}”中没有文字")
    types = [found.name for found in equipment_types(library)]
    equipment = []
    for done, item in enumerate(items):
        name = item.name or type_name or path.stem
        progress(done, len(items), f"正在对照历史招标：{name}")
        lines = grouped(line for clause in item.clauses for line in _lines(clause))
        each = Equipment(name, type_name or _type_of(name, types), lines, item.quantity, item.unit or "台")
        equipment.append(replace(plan_update(library, each).equipment, notices=()))
    project = extraction.project_name.value if extraction.project_name else ""
    return Template(path.stem, tuple(equipment), project, edited=True)


def _type_of(name: str, types: list[str]) -> str:
    """商用长龙式洗碗机 is best compared with every 洗碗机. `types` come commonest first."""
    bare = bare_name(name)
    endings = (each for each in types if bare.endswith(known := bare_name(each)) and (len(known) > 2 or known == bare))
    return next(endings, name)


def _lines(clause: Clause) -> list[Line]:
    """A clause that only lists named values gives a line for each; any other stays whole."""
    requirement, proof = split_proof(clause.text)
    pieces = [_named(piece.strip()) for piece in _PIECE.findall(requirement) if piece.strip()]
    if not pieces or not all(pieces):
        text = requirement or clause.text
        whole = _named(text) if len(statements_in(text)) == 1 else None
        pieces = [whole or (_name_of(text), text)]
    category = " / ".join(clause.components) or clause.category
    proof = proof if requirement else ""
    return [Line(*piece, category, clause.marker, proof, pinned=True, own=True) for piece in pieces if piece]


def _named(text: str) -> tuple[str, str] | None:
    """(name, the rest), if the text opens with a parameter's name."""
    first = next(iter(statements_in(text)), None)
    if not first or not first.parameter.value or not text.startswith(first.parameter.name):
        return None
    name, colon, rest = text.partition("：" if "：" in text else ":")
    if not colon or len(name) > len(first.parameter.name) + 10 or first.parameter.value in name:
        name, rest = first.parameter.name, text[len(first.parameter.name) :]
    return name.strip(), rest.strip()


def _name_of(sentence: str) -> str:
    topic = next((statement.topic for statement in statements_in(sentence) if statement.topic), "")
    return topic or trimmed_name(re.split("[，,；;。：:]", sentence)[0][:_LONGEST_NAME] or sentence[:_LONGEST_NAME])
