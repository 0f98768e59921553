"""A production log of three sizes, from the file to a verified report with its cells."""

import csv
import datetime
import random

import xlsxwriter

from engine.reading.sheets import read_sheets
from engine.reporting.report import report_on_first
from tests.benchmarks.harness import Timing, command, in_window, open_window, timed

SIZES = {"small": 100, "usual": 10_000, "ten times": 100_000}


def write_log(path, count):
    rng, start = random.Random(0), datetime.date(2024, 1, 1)
    rows = [["批号", "日期", "产线", "班组", "产量(件)", "不良数", "不良率", "停机时长(分钟)"]]
    for number in range(count):
        line, made = rng.randrange(8), rng.randint(800, 1200)
        faults = rng.randint(0, 10 + 3 * line)
        day = start + datetime.timedelta(number * 366 // count)
        names = [f"B{number:06}", day, f"{line + 1}号线", rng.choice("甲乙丙") + "班"]
        rows.append([*names, made, faults, faults / made, round(rng.expovariate(0.1), 1)])
    if path.suffix == ".csv":
        with path.open("w", encoding="gbk", newline="") as file:
            csv.writer(file).writerows([rows[0], *([*row[:6], f"{row[6]:.2%}", row[7]] for row in rows[1:])])
        return
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet("生产记录")
        sheet.set_column(6, 6, None, book.add_format({"num_format": "0.00%"}))
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def report_with_cells(path):
    report = report_on_first(read_sheets(path))
    return [report.cells(point) for point in report.points]


def run(data, scratch):
    library = scratch / "reports.db"
    for name, count in SIZES.items():
        for suffix in (".csv", ".xlsx"):
            path, size = scratch / f"log{count}{suffix}", f"{name}: {count:,} rows by 8, {suffix[1:].upper()}"
            write_log(path, count)
            if count == SIZES["small"]:
                report_with_cells(path)  # Loads the libraries and the model.
            yield Timing("report", size, "engine", timed(lambda path=path: report_with_cells(path))[0])
            yield Timing("report", size, "command", command(library, "report", path)[0])
    with open_window(library) as window:
        page = window.show_page("reports")
        for name, count in SIZES.items():
            path, size = scratch / f"log{count}.xlsx", f"{name}: {count:,} rows by 8, XLSX"
            yield Timing("report", size, "window", *in_window(window, lambda path=path: page.open_file(path)))
        yield Timing(
            "show a sentence's cells", size, "window", *in_window(window, lambda: page.editor.sentences.selectRow(1))
        )
