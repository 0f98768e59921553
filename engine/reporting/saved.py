"""Reports in the library, with copies of their tables."""

from dataclasses import asdict, replace
from pathlib import Path

from engine.errors import FanbenError
from engine.export.printable import Chart
from engine.library.database import Library
from engine.library.saved import delete_work, list_work, load_work, save_work
from engine.progress import Progress, no_progress
from engine.reading.sheets import Merge, Sheet
from engine.reporting.building import Table
from engine.reporting.dataset import Combine
from engine.reporting.report import Report, write_report
from engine.reporting.roles import Column, Role

KIND = "report"
_TABLE_KIND = "report_table"  # Apart and named by content, so that an edit does not write it again.
_FORMAT = 1


def save_report(library: Library, name: str, report: Report) -> None:
    sheet, key = report.table.sheet, report.table.fingerprint
    if key not in dict(list_work(library, _TABLE_KIND)):
        save_work(library, _TABLE_KIND, key, {"name": sheet.name, "rows": sheet.rows, "merges": sheet.merges})
    content = {
        "format": _FORMAT,
        "table": key,
        "title": report.title,
        "columns": [[each.name, each.role.name, each.direction, each.combine.name] for each in report.choices.values()],
        "points": [[point.topic, point.text, point.is_own] for point in report.points],
        "dropped": sorted(report.dropped),
        "charts": [asdict(chart) for chart in report.charts],
    }
    save_work(library, KIND, name, content)


def load_report(library: Library, name: str, model: Path | None = None, progress: Progress = no_progress) -> Report:
    """Its sentences are verified again as it opens."""
    content = load_work(library, KIND, name)
    table = content and load_work(library, _TABLE_KIND, content["table"])
    if content is None or table is None:
        raise FanbenError(f"找不到名为“{name}”的报告")
    if content["format"] > _FORMAT:
        raise FanbenError(f"报告“{name}”由更新的版本保存，请先升级程序")
    sheet = Sheet(table["name"], table["rows"], [Merge(*merge) for merge in table["merges"]])
    choices = {field: Column(field, Role[role], sign, Combine[way]) for field, role, sign, way in content["columns"]}
    report = write_report(Table(sheet), choices, model, progress)
    return replace(
        report,
        title=content["title"],
        points=[report.checked(topic, text, is_own=is_own) for topic, text, is_own in content["points"]],
        dropped=frozenset(content["dropped"]),
        charts=[Chart(**chart) for chart in content["charts"]],
    )


def delete_report(library: Library, name: str) -> None:
    delete_work(library, KIND, name)
    in_use = {(load_work(library, KIND, other) or {}).get("table") for other, _ in list_work(library, KIND)}
    for key in dict(list_work(library, _TABLE_KIND)).keys() - in_use:
        delete_work(library, _TABLE_KIND, key)
