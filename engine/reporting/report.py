"""Table to report: plan, write, and verify."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from engine.export.printable import Block, Chart, Heading, Printable, Prose, Span
from engine.progress import Progress, no_progress
from engine.reading.sheets import Sheet
from engine.reporting.building import Table
from engine.reporting.charts import choose_charts
from engine.reporting.dataset import Dataset
from engine.reporting.evidence import addresses, cell_mask
from engine.reporting.fields import NothingToReport
from engine.reporting.findings import SCOPE, Sentence, findings, readings
from engine.reporting.grammar import describe
from engine.reporting.planner import load_planner
from engine.reporting.records import Record, lay_out
from engine.reporting.roles import Column
from engine.reporting.verification import Reading, Verifier

_MOST_READINGS = 8

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Point:
    topic: str
    text: str
    reading: Reading
    is_own: bool = False
    """The user wrote, changed or added it."""

    @property
    def status(self) -> str:
        if not self.reading.is_sound:
            return "不符" if self.reading.problems else "未核对"
        return "已核对" if self.reading.claims else "无数字"


@dataclass
class Report:
    title: str
    table: Table
    choices: dict[str, Column]
    """The user's changes to the inferred columns."""
    dataset: Dataset
    verifier: Verifier
    points: list[Point] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    """All that the planner could choose from."""
    rejected: list[Point] = field(default_factory=list)
    """Sentences of the grammar that failed verification, and so were left out."""
    dropped: frozenset[str] = frozenset()
    """Sentences that the user took out or reworded, which a rewrite must not bring back."""

    def checked(self, topic: str, text: str, *, is_own: bool = False) -> Point:
        return Point(topic, text, self.verifier.read(text), is_own)

    def spare_points(self, progress: Progress = no_progress) -> list[Point]:
        """Every other verified sentence that could be added."""
        sentences = [*findings(self.dataset), *readings(self.dataset)]
        for done, record in enumerate(sorted(self.records, key=lambda r: self.dataset.measures.index(r.measure))):
            progress(done, len(self.records), "正在列出其他要点")
            sentences.append((record.measure.name, describe(self.dataset, record)))
        used = {point.text for point in self.points}
        return [p for p in self.check_all(sentences, progress) if p.text not in used and p.reading.is_sound]

    def check_all(self, sentences: list[Sentence], progress: Progress) -> list[Point]:
        points: dict[str, Point] = {}
        for done, (topic, text) in enumerate(sentences):
            progress(done, len(sentences), "正在核对")
            if text not in points:
                points[text] = self.checked(topic, text)
        return list(points.values())

    def cells(self, point: Point) -> list[str]:
        return addresses(cell_mask(self.dataset, point.reading.stated))

    def highlights(self, point: Point) -> np.ndarray:
        """For each cell of the sheet: 2 if the sentence states it, 1 if it is compared with it, else 0."""
        stated, background = (
            cell_mask(self.dataset, each) for each in (point.reading.stated, point.reading.background)
        )
        return np.maximum(2 * stated.astype(np.int8), background)

    def printable(self) -> Printable:
        """A sentence that the table does not bear out is printed highlighted, and says so."""
        blocks: list[Block] = []
        for topic, points in groupby(self.points, lambda point: point.topic):
            spans = [
                Span(f"{p.text}（与表格核对不符）", "warn") if p.reading.problems else Span(p.text) for p in points
            ]
            blocks += [Prose(spans)] if topic == SCOPE else [Heading(topic), Prose(spans)]
        blocks += [Heading("图表"), *self.charts] if self.charts else []
        blocks += [Prose(f"说明：{note}", note=True) for note in self.dataset.notes]
        return Printable(self.title, blocks, subtitle=f"数据来源：{self.table.sheet.name}")


def write_report(
    table: Table,
    choices: Mapping[str, Column] | None = None,
    model: Path | None = None,
    progress: Progress = no_progress,
) -> Report:
    """`model` is the folder of a fine-tuned planner."""
    progress(0, 0, "正在识别各列")
    dataset = table.dataset(choices or {})
    report = Report(_title(dataset), table, dict(choices or {}), dataset, Verifier(dataset))
    sentences = findings(dataset)
    progress(0, 0, "正在选择要点")
    plan: list[Record] = []
    if dataset.measures:
        grid = lay_out(dataset)
        report.records = list(grid.records.values())
        plan = [grid.records[number] for number in load_planner(model).plan(grid.inputs)]
    # The planner's order holds within a measure, and between measures; a measure's sentences stay together.
    measures = list(dict.fromkeys(record.measure for record in plan))
    plan.sort(key=lambda record: measures.index(record.measure))
    sentences += [(record.measure.name, describe(dataset, record)) for record in plan]
    is_scorecard = dataset.rows.is_unique and not dataset.flags and any(m.targets for m in dataset.measures)
    if len(plan) < 2 and is_scorecard:
        sentences += list(readings(dataset))[:_MOST_READINGS]
    for point in report.check_all(sentences, progress):
        (report.points if point.reading.is_sound else report.rejected).append(point)
    for point in report.rejected:
        _log.warning("A sentence failed verification: %s", point.reading.problems + point.reading.unchecked)
    if all(point.topic == SCOPE for point in report.points):
        raise NothingToReport(_why_nothing(dataset))
    report.charts = choose_charts(dataset, plan)
    return report


def report_on_first(sheets: list[Sheet], model: Path | None = None, progress: Progress = no_progress) -> Report:
    """On the first sheet that has something to report, since a workbook may open with a cover or instructions."""
    reasons = []
    for sheet in sheets:
        try:
            return write_report(Table(sheet), None, model, progress)
        except NothingToReport as reason:
            reasons.append(f"{sheet.name}：{reason}")
    raise NothingToReport("\n".join(reasons[:5]))


def sheet_of(title: str, rows: list[list[Any]]) -> Sheet:
    """For a table that another page hands over, its header first."""
    width = max(map(len, rows), default=1)
    texts = [["" if cell is None else str(cell).strip() for cell in row] for row in [[title], *rows]]
    return Sheet(title, [row + [""] * (width - len(row)) for row in texts])


def _title(dataset: Dataset) -> str:
    title = dataset.title or dataset.sheet.name
    if title.lower().startswith(("sheet", "工作表")):
        title = dataset.measures[0].name if dataset.measures else "数据"
    for ending in ("统计表", "汇总表", "明细表", "一览表", "记录表", "分析表", "表"):
        title = title.removesuffix(ending) if len(title) > len(ending) + 1 and not title.endswith("报表") else title
    return title if title.endswith(("报告", "报", "报表")) else title.removesuffix("分析") + "分析报告"


def _why_nothing(dataset: Dataset) -> str:
    if any(measure.units for measure in dataset.measures):
        return "各行是不同的指标或单位，不能相互比较，表中也没有可对照的目标、标准或判定列，因此没有可写的内容"
    return "表中的数据太少，没有可以比较或汇总的内容"
