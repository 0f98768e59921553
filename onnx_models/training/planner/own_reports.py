"""A user's own tables and reports as training examples."""

from pathlib import Path

from engine.errors import FanbenError
from engine.reading import read_document
from engine.reading.sheet_table import choose_sheet
from engine.reading.sheets import SUFFIXES, read_sheets
from engine.reporting.building import Table
from engine.reporting.dataset import Dataset
from engine.reporting.planner import MAX_PLAN_LENGTH
from engine.reporting.records import Grid, View, lay_out
from engine.reporting.verification import Verifier
from engine.text import sentence_spans
from onnx_models.training.planner.rewards import Example

_REPORT_SUFFIXES = (".docx", ".txt", ".pdf")


def read_examples(folder: Path) -> list[Example]:
    """From each table that has a report of the same name beside it. Says which pairs it cannot use."""
    examples = []
    for table in sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES):
        try:
            report = next((path for end in _REPORT_SUFFIXES if (path := table.with_suffix(end)).exists()), None)
            if report is None:
                raise FanbenError("旁边没有同名的报告")
            dataset = Table(choose_sheet(read_sheets(table))).dataset({})
            grid = lay_out(dataset) if dataset.measures else None
            plan = plan_of_text(dataset, grid, read_document(report).text) if grid else []
            if grid is None or not plan:
                raise FanbenError("报告中没有能在表里找到的数字")
            examples.append(Example(grid.inputs, plan))
        except FanbenError as error:
            print(f"跳过 {table.name}：{error}")
    return examples


def plan_of_text(dataset: Dataset, grid: Grid, text: str) -> list[int]:
    """The record that each sentence first says something true about."""
    verifier, plan = Verifier(dataset), []
    numbers = {(r.measure, frozenset(r.scope.items()), r.view): number for number, r in grid.records.items()}
    for start, end in sentence_spans(text):
        for subject in verifier.read(text[start:end]).stated:
            scope = frozenset(subject.scope.items())
            # A figure for one entity in one period that is no spike is a part of that entity's change.
            entity = frozenset(pair for pair in scope if pair[0] in (dataset.item, *dataset.entities[:1]))
            keys = [(subject.measure, scope, view) for view in View]
            keys += [
                (subject.measure, frozenset([pair]), view) for pair in entity for view in (View.SPREAD, View.CHANGE)
            ]
            if found := [numbers[key] for key in keys if key in numbers]:
                plan.append(found[0])
                break
    return list(dict.fromkeys(plan))[:MAX_PLAN_LENGTH]
