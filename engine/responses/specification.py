"""A specification from a saved template, a tender, or a bare list of clauses."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.drafting.model import BLANK
from engine.drafting.template.storage import list_templates, load_template
from engine.errors import FanbenError
from engine.extraction import extract
from engine.extraction.parameters import parse_parameters
from engine.extraction.titles import names_goods
from engine.library.database import Library
from engine.progress import Progress, no_progress
from engine.reading import read_document
from engine.reading.document import Document, Paragraph
from engine.responses.entries import Entry, Heading, read_entries, with_label
from engine.responses.lines import subject_of
from engine.responses.model import Requirement, Specification

_TENDER_PARTS = re.compile(
    "投标人须知|供应商须知|评标办法|评分标准|评审办法|投标邀请|招标公告|合同条款|投标文件格式|投标保证金|资格要求"
)
_NOTE = re.compile(
    r"(?:注|备注|说明|图例)\s*[：:]|[★▲].{0,6}(?:表示|为)|(?:项目|采购|招标)(?:名称|编号|人|单位)\s*[：:]|(?:编制|日期)\S{0,2}[：:]"
)


def read_specification(path: Path, progress: Progress = no_progress) -> Specification:
    try:
        document = read_document(path, progress=progress)
    except FanbenError as error:
        raise FanbenError(f"无法读取规格书 {path.name}：{error}") from error
    requirements = _extracted(document, path.name) if _is_tender(document) else []
    requirements = requirements or list(_listed(list(read_entries(document.blocks))))
    if not requirements:
        raise FanbenError(f"{path.name} 中没有找到技术要求")
    return Specification(path.stem, requirements)


def saved_specification(library: Library, name: str) -> Specification:
    template = load_template(library, name)
    if template is None:
        saved = "、".join(saved_name for saved_name, _ in list_templates(library)[:10]) or "无"
        raise FanbenError(f"没有这个文件，也没有名为“{name}”的范本。已保存的范本：{saved}")
    requirements = [
        requirement
        for equipment, item in zip(template.equipment, _distinct(each.name for each in template.equipment), strict=True)
        for _, line in equipment.numbered()
        for requirement in requirements_of(
            with_label(line.name, line.requirement or BLANK),
            item,
            line.evidence.component if line.evidence else "",
            line.marker,
        )
    ]
    if not requirements:
        raise FanbenError(f"范本“{name}”中没有选中的要求")
    return Specification(name, requirements)


def requirements_of(clause: str, item: str = "", component: str = "", marker: str = "") -> list[Requirement]:
    return [Requirement(parameter, clause, item, component, marker) for parameter in parse_parameters(clause)]


def _is_tender(document: Document) -> bool:
    """Whether the requirements must first be found among other matter. In a bare list, every line is one."""
    if len(set(_TENDER_PARTS.findall(document.text))) >= 2:
        return True
    texts = [paragraph.text for paragraph in document.blocks if isinstance(paragraph, Paragraph)]
    commercial = sum(bool(re.search("投标人|供应商|卖方|买方|供方|需方|付款|交货|验收", text)) for text in texts)
    return commercial >= max(3, len(texts) / 25)


def _extracted(document: Document, name: str) -> list[Requirement]:
    items = extract(document, name).items
    return [
        Requirement(parameter, clause.text, item_name, (clause.components or [""])[-1], clause.marker)
        for item, item_name in zip(items, _distinct(item.name for item in items), strict=True)
        for clause in item.clauses
        for parameter in clause.parameters
    ]


def _distinct(names: Iterable[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield _numbered(name, seen[name])


def _numbered(name: str, occurrence: int) -> str:
    return name if occurrence == 1 else f"{name}（{occurrence}）"


def _listed(entries: list[Heading | Entry]) -> Iterator[Requirement]:
    tabled = any(isinstance(entry, Entry) and entry.quoted and entry.label for entry in entries)
    listed_goods = {entry.text for entry in entries if isinstance(entry, Heading) and entry.names_item}
    subject = item = component = style = ""
    seen: Counter[str] = Counter()
    for entry in entries:
        if isinstance(entry, Heading):
            named = entry.text if entry.names_item else subject_of(entry.text)
            if not (named in listed_goods or names_goods(named)):
                component = ""
            elif named in listed_goods or entry.style == style or not subject or (not item and style in ("", "item")):
                subject, item, component, style = named, "", "", entry.style
            else:
                component = named
            continue
        for line in entry.quoted or entry.stated:
            beside_tables = tabled and not (entry.quoted or entry.label or line.style or line.marker)
            if _NOTE.match(line.text) or (beside_tables and not re.search("[≥≤]|不[小大低高少]于", line.text)):
                continue
            if subject and not item:
                seen[subject] += 1
                item = _numbered(subject, seen[subject])
            yield from requirements_of(entry.labelled(line), item, component, line.marker or entry.marker)
