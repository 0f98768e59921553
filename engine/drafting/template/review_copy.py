"""The review copy, which holds the sources and warnings that must not go out, and the list of findings."""

from collections import defaultdict

from engine.drafting.model import Row
from engine.drafting.scoring import score_of
from engine.drafting.template.findings import Findings, is_lacking, remarks, review_equipment
from engine.drafting.template.history import file_name, said
from engine.drafting.template.model import Equipment, Line, Template
from engine.drafting.template.printables import with_blanks
from engine.export.printable import Block, Grid, Heading, Printable, Prose, Span, Text

CAVEAT = "审查意见是提示，不是法律结论。"
_SOURCES_QUOTED = 6


def review_printable(template: Template) -> Printable:
    blocks: list[Block] = []
    for equipment in template.equipment:
        findings = review_equipment(equipment)
        files = {item.document_hash: item for item in equipment.items if item.used}
        numbers = {key: number for number, key in enumerate(files, 1)}
        scoring = equipment.scoring
        summary = (
            f"依据 {equipment.projects} 个独立项目。频次权重 {scoring.frequency_weight:g}，"
            f"时间权重 {scoring.recency_weight:g}，阈值 {scoring.threshold:g}。"
        )
        blocks += [Heading(equipment.name), Prose([Span(summary), *(Span(text, "warn") for text in equipment.notices)])]
        rows = [[number, *_cells(equipment, line, findings, numbers)] for number, line in equipment.numbered()]
        blocks += [Heading("选入的要求", 2), _lines_grid(rows)]
        if findings:
            blocks += [Heading("审查意见", 2), _findings_grid(equipment, findings), Prose(CAVEAT, note=True)]
        candidates = [line for line in equipment.lines if not line.included and not line.dropped]
        notable = [line for line in candidates if _is_notable(equipment, line)]
        if notable:
            rows = [["—", *_cells(equipment, line, findings, numbers)] for line in notable]
            blocks += [Heading("未选入、值得一看的候选", 2), _lines_grid(rows)]
        if len(candidates) > len(notable):
            blocks.append(Prose(f"另有 {len(candidates) - len(notable)} 条候选只在一个项目中出现，未列出。", note=True))
        if files:
            blocks += [Heading("来源", 2), _files_grid(equipment, numbers)]
    return Printable(f"{template.title}技术规格书（审查稿）", blocks, "含其他项目的信息，仅供内部使用，请勿外发", True)


def findings_printable(template: Template, findings: Findings) -> Printable:
    blocks: list[Block] = []
    for equipment in template.equipment:
        if any(line.id in findings for line in equipment.lines):
            blocks += [Heading(equipment.name), _findings_grid(equipment, findings)]
    return Printable(f"{template.name}审查意见", blocks or [Prose("没有发现问题。")], CAVEAT, landscape=True)


def basis(equipment: Equipment, row: Row) -> list[str]:
    """Why the row is there and why its value is, a sentence each."""
    marked = "，".join(f"{count} 个项目标过 {marker}" for marker, count in row.markers.items())
    sentences = [
        f"{row.projects} 个项目提出，得分 {score_of(row, equipment.scoring):.2f}",
        row.advice.reason,
        row.advice.past_range and f"历史范围：{row.advice.past_range}",
        marked and f"{marked}（不会自动沿用）",
    ]
    return [sentence for sentence in sentences if sentence]


def _is_notable(equipment: Equipment, line: Line) -> bool:
    row = line.evidence
    return not row or row.projects > 1 or bool(row.warnings) or is_lacking(equipment, line)


def _lines_grid(rows: list[list[Text]]) -> Grid:
    return Grid(["序号", "参数", "要求", "依据", "提示", "来源原文"], rows, (4, 10, 21, 19, 16, 30), (0,))


def _cells(equipment: Equipment, line: Line, findings: Findings, numbers: dict[str, int]) -> list[Text]:
    row = line.evidence
    origin = ["自行编写" if line.own else "要求已由您修改"] if line.is_edited("requirement") else []
    quotes: dict[str, dict[str, None]] = defaultdict(dict)
    for source in row.sources if row else []:
        page = f" 第{source.page}页" if source.page else ""
        quotes[said(source)][f"[{numbers.get(source.document_hash, '?')}{page}]"] = None
    sources = [
        f"{''.join(list(places)[:_SOURCES_QUOTED])} {quote[:80]}{'…' * (len(quote) > 80)}"
        for quote, places in quotes.items()
    ]
    more = [f"另有 {len(sources) - _SOURCES_QUOTED} 种写法"] if len(sources) > _SOURCES_QUOTED else []
    return [
        line.marker + line.name,
        with_blanks(line.requirement),
        "\n".join(origin + (basis(equipment, row) if row else [])),
        "\n".join(remarks(line, findings.get(line.id, []))),
        "\n".join(sources[:_SOURCES_QUOTED] + more),
    ]


def _findings_grid(equipment: Equipment, findings: Findings) -> Grid:
    rows: list[list[Text]] = [
        [number, line.text, Span(found.title, "warn"), found.reason, found.rule, with_blanks(found.rewording)]
        for number, line in equipment.numbered()
        for found in findings.get(line.id, [])
    ]
    return Grid(["序号", "原文", "问题", "原因", "依据", "建议改为"], rows, (4, 26, 7, 19, 22, 22), (0, 2))


def _files_grid(equipment: Equipment, numbers: dict[str, int]) -> Grid:
    rows: dict[str, list[str]] = {}
    for item in equipment.items:
        if item.used:
            number = f"[{numbers[item.document_hash]}]"
            row = rows.setdefault(item.document_hash, [number, file_name(item.file), item.date or "", ""])
            row[3] += "、" * bool(row[3]) + item.name
    return Grid(["编号", "文件", "日期", "货物"], list(rows.values()), (5, 55, 10, 30), (0, 2))
