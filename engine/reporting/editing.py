"""The user's changes to a report. Each gives a new Report, so that the old one can be gone back to."""

from dataclasses import replace
from pathlib import Path

from engine.errors import FanbenError
from engine.progress import Progress, no_progress
from engine.reporting.report import Point, Report, write_report
from engine.reporting.roles import Column

OWN_TOPIC = "补充说明"
MAX_SENTENCE_LENGTH = 2000


def without_points(report: Report, points: list[Point]) -> Report:
    kept = [point for point in report.points if point not in points]
    return replace(report, points=kept, dropped=report.dropped | {point.text for point in points})


def with_points(report: Report, points: list[Point]) -> Report:
    """Each goes after the last sentence on its topic."""
    placed = list(report.points)
    for point in points:
        last = max((place for place, other in enumerate(placed) if other.topic == point.topic), default=len(placed))
        placed.insert(last + 1, replace(point, is_own=True))
    return replace(report, points=placed)


def with_sentence(report: Report, text: str, instead_of: Point | None = None) -> Report:
    """The user's own words, verified like any others."""
    text = " ".join(text.split())
    if len(text) > MAX_SENTENCE_LENGTH:
        raise FanbenError(f"一条要点不能超过 {MAX_SENTENCE_LENGTH} 字，请分成几条")
    point = report.checked(instead_of.topic if instead_of else OWN_TOPIC, text, is_own=True)
    if instead_of is None:
        return with_points(report, [point] * bool(text))
    points = [point if other is instead_of else other for other in report.points]
    return replace(without_points(report, [instead_of]), points=[each for each in points if each.text])


def moved(report: Report, point: Point, step: int) -> Report:
    points = [other for other in report.points if other is not point]
    points.insert(max(0, report.points.index(point) + step), point)
    return replace(report, points=points)


def with_column(report: Report, column: Column, model: Path | None = None, progress: Progress = no_progress) -> Report:
    """Written again with one column understood differently. The user's sentences stay, and are verified again."""
    fresh = write_report(report.table, {**report.choices, column.name: column}, model, progress)
    own = [fresh.checked(point.topic, point.text) for point in report.points if point.is_own]
    gone = report.dropped | {point.text for point in own}
    points = [point for point in fresh.points if point.text not in gone]
    return with_points(replace(fresh, title=report.title, points=points, dropped=report.dropped), own)
