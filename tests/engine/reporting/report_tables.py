"""Tables for the tests of reports."""

from pathlib import Path

from engine.reading.sheets import Sheet, read_sheets
from engine.reporting.building import Table
from engine.reporting.report import write_report

FOLDER = Path(__file__).parent / "tables"


def stored(number):
    return Table(read_sheets(next(FOLDER.glob(f"{number:02}-*")))[0])


def typed(text):
    """Rows on lines, cells between bars."""
    rows = [line.split("|") for line in text.strip().split("\n")]
    width = max(map(len, rows))
    return Table(Sheet("表", [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]))


def text_of(table):
    return "".join(point.text for point in write_report(table).points)


def all_sentences(table):
    """Whatever the planner chooses."""
    report = write_report(table)
    assert not report.rejected
    return "".join(point.text for point in report.points + report.spare_points())
