"""What past tenders said: a source in its document, a chart of one row, and a table of a whole equipment type."""

from collections import Counter, defaultdict
from pathlib import PureWindowsPath

from engine.drafting.model import Row, Source
from engine.drafting.template.model import Equipment
from engine.errors import FanbenError
from engine.export.printable import Chart
from engine.extraction.model import Clause
from engine.library.clauses import clauses_of_document
from engine.library.database import Library
from engine.library.documents import all_documents, document_by_hash, passages


def file_name(file: str) -> str:
    """Of a path saved on any system."""
    return PureWindowsPath(file).name


def said(source: Source) -> str:
    """The part of its clause that a source stands for."""
    return f"{source.name}：{source.value}" if source.value and source.value != source.name else source.name


def locate(library: Library, source: Source) -> tuple[int, Clause]:
    """The id of a source's document, and its clause there today."""
    document = document_by_hash(library, source.document_hash)
    if not document:
        raise FanbenError(f"“{file_name(source.file)}”已从资料库中移除。保存的原文是：{source.text}")
    same = [stored for stored in clauses_of_document(library, document.id) if stored.clause.text == source.text]
    same.sort(
        key=lambda stored: (
            source.item not in (stored.item, *stored.clause.components),
            stored.clause.page != source.page,
        )
    )
    # Once corrected or extracted differently, the clause is looked for in the document's own text.
    texts = (index for index, passage in enumerate(passages(library, document.id)) if source.text[:12] in passage.text)
    return document.id, same[0].clause if same else Clause(source.text, page=source.page, paragraph=next(texts, 0))


def history_chart(row: Row) -> Chart | None:
    """Suspect values are left out: one would flatten all the others."""
    values = [value for value in row.advice.history if not value.suspect]
    if not values:
        return None
    shapes = Counter((value.op == "range", len(value.numbers)) for value in values)
    is_range, count = shapes.most_common(1)[0][0]
    values = [value for value in values if (value.op == "range", len(value.numbers)) == (is_range, count)]
    names = ["下限", "上限"] if is_range else [f"第 {place + 1} 个数" for place in range(count)]
    return Chart(
        "points",
        "历史取值",
        [(value.date or "无日期")[:7] for value in values],
        {name: [value.numbers[place] for value in values] for place, name in enumerate(names)},
        row.advice.unit,
    )


def history_table(library: Library, equipment: Equipment) -> tuple[str, list[list[str]]]:
    """A title, and a table with its header: a row for each project, a column for each number that two of them state.

    A project that bought several sizes is shown by the one that it described best, so that sizes are never mixed.
    """
    stated: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    headers: list[str] = []
    for line in equipment.lines:
        row = line.evidence
        if not row or line.dropped:
            continue
        values = [
            (row.sources[v.source], v.numbers[0]) for v in row.advice.history if len(v.numbers) == 1 and not v.suspect
        ]
        header = row.component + line.name + (row.advice.unit and f"({row.advice.unit})")
        if len({source.project for source, _ in values}) > 1 and header not in headers:
            headers.append(header)
            for source, number in values:
                stated[source.project, source.document_hash, source.item][header] = f"{number:.10g}"
    if not headers:
        raise FanbenError(f"“{equipment.name}”没有两个以上项目都给出数值的参数，无法列出历史数据")
    documents = {document.hash: document for document in all_documents(library)}
    items = {item.document_hash: item for item in equipment.items}
    best = {key[0]: (key[1], values) for key, values in sorted(stated.items(), key=lambda pair: len(pair[1]))}
    rows = []
    for content_hash, numbers in best.values():
        fact = documents[content_hash].facts.get("project_name") if content_hash in documents else None
        item = items.get(content_hash)
        project = fact.value if fact else file_name(item.file) if item else "已移除的文档"
        rows.append([project, (item and item.date) or "", *(numbers.get(header, "") for header in headers)])
    return f"{equipment.name}历年招标参数", [["项目", "日期", *headers], *sorted(rows, key=lambda row: row[1])]
