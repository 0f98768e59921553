"""Whether the grammar's sentences verify, and whether verification catches planted errors.

python -m tests.benchmarks.reports_accuracy [--read]

Needs no outside data. `--read` prints the reports on the tables in tests/engine/reporting/tables. The planner's
architecture is measured by `python -m onnx_models.training.planner.rotowire`.
"""

import argparse
import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

from engine.reading.sheets import read_sheets
from engine.reporting.building import Table
from engine.reporting.fields import NothingToReport
from engine.reporting.report import write_report
from engine.reporting.tokens import Kind, Tokenizer
from onnx_models.training.planner.factory_tables import random_table

TABLES = sorted((Path(__file__).parents[1] / "engine" / "reporting" / "tables").glob("*.csv"))
_PAIRS = "高/低 多/少 长/短 最高/最低 最多/最少 最长/最短 高于/低于 "
_PAIRS += "上升/下降 增长/下降 增加/减少 升至/降至 增至/降至 有所改善/有所变差"
OPPOSITES = {word: other for pair in _PAIRS.split() for word, other in (pair.split("/"), pair.split("/")[::-1])}


def planted_errors(report, text):
    """(kind, the sentence with one thing changed): a number's last digit, a comparison reversed, another name."""
    place = 0
    for token in Tokenizer(report.dataset).tokens(text):
        place = text.index(token.text, place)
        before, after = text[:place], text[place + len(token.text) :]
        place += len(token.text)
        if token.kind is Kind.NUMBER:
            digits = token.text.removesuffix(token.value.unit)
            yield "number", f"{before}{digits[:-1]}{(int(digits[-1]) + 2) % 10}{token.value.unit}{after}"
        elif token.text in OPPOSITES:
            yield "comparison", before + OPPOSITES[token.text] + after
        elif token.kind is Kind.LABEL:
            others = [label for label in token.value[0].labels if label not in text]
            yield from (("name", before + label + after) for label in others[:1])


def measure(name, sheets):
    written, rejected, planted, caught = 0, 0, Counter(), Counter()
    for sheet in sheets:
        with suppress(NothingToReport):
            report = write_report(Table(sheet))
            written, rejected = written + len(report.points) + len(report.rejected), rejected + len(report.rejected)
            for point in report.points:
                for kind, text in planted_errors(report, point.text):
                    planted[kind] += 1
                    caught[kind] += not report.verifier.read(text).is_sound
    print(f"{name}: {written - rejected} of {written} sentences verified")
    for kind, count in planted.items():
        print(f"  changed {kind}: {caught[kind]} of {count} flagged")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--read", action="store_true")
    sheets = [read_sheets(path)[0] for path in TABLES]
    if parser.parse_args().read:
        for report in (write_report(Table(sheet)) for sheet in sheets):
            print(f"\n{report.title}", *(point.text for point in report.points), *report.dataset.notes, sep="\n  ")
    measure(f"{len(sheets)} written tables", sheets)
    rng = random.Random(99)
    measure("300 generated tables", [random_table(rng) for _ in range(300)])


if __name__ == "__main__":
    main()
