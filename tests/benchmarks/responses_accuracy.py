"""Verdicts on offers generated from real tenders' clauses.

python -m tests.benchmarks.responses_accuracy DATA [--held-out] [--misses]
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from engine.errors import FanbenError
from engine.responses.checking import check_files
from engine.responses.model import Specification
from engine.responses.specification import read_specification, requirements_of
from engine.text import fold
from tests.benchmarks.generated_offers import HELD_OUT, SECOND_TUNING, TUNING, plan_answers, write_offer

ITEMS_A_DOCUMENT = 8


def real_items(data):
    """Each item's requirements, a list for each document. A component counts as an item."""
    for path in sorted((data / "tenders/documents").iterdir()):
        try:
            requirements = read_specification(path).requirements
        except FanbenError:
            continue
        items = {}
        for each in requirements:
            items.setdefault(each.component or each.item, {}).setdefault(fold(each.clause), each.clause)
        yield [
            [requirement for clause in list(clauses.values())[:60] for requirement in requirements_of(clause, item)]
            for item, clauses in items.items()
            if item
        ]


def specifications(documents, chance):
    """Of one to four items with quantities."""
    for items in documents:
        measured = [item for item in items if any(each.parameter.numbers for each in item)]
        chosen = chance.sample(measured, min(ITEMS_A_DOCUMENT, len(measured)))
        while chosen:
            count = chance.randint(1, 4)
            yield Specification("规格书", [requirement for item in chosen[:count] for requirement in item])
            del chosen[:count]


def measure(documents, style, seed, report):
    chance, outcomes = random.Random(seed), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for specification in specifications(documents, chance):
            for layout in style.layouts:
                answers = plan_answers(specification.requirements, chance)
                path = write_offer(Path(scratch, "offer"), layout, answers, style, chance)
                (offer,) = check_files(specification, [path])
                findings = [] if isinstance(offer, FanbenError) else offer.findings
                for place, answer in enumerate(answers):
                    verdict = findings[place].verdict if findings else "missing"
                    outcomes[layout, answer.expected or "prose", verdict] += 1
                    if findings and verdict != (answer.expected or "meets"):
                        report(layout, answer, findings[place])
    return outcomes


def figures(outcomes):
    def share(wanted, among):
        total = sum(count for key, count in outcomes.items() if among(*key))
        return round(100 * sum(n for key, n in outcomes.items() if among(*key) and wanted(*key)) / max(1, total), 1)

    def is_right(_, expected, verdict):
        return expected == verdict

    def is_quantity(_, expected, __):
        return expected != "prose"

    planted = {key: count for key, count in outcomes.items() if key[1] == "fails"}
    return {
        "quantities": sum(count for key, count in outcomes.items() if is_quantity(*key)),
        "verdicts_right": share(is_right, is_quantity),
        "wrongly_sent_to_review": share(lambda _, expected, verdict: verdict == "review" != expected, is_quantity),
        "planted_failures": sum(planted.values()),
        "planted_failures_met": sum(count for key, count in planted.items() if key[2] in ("meets", "exceeds")),
        "repeated_prose_met": share(lambda *key: key[2] == "meets", lambda *key: not is_quantity(*key)),
        "by_layout": {
            layout: share(is_right, lambda *key, layout=layout: key[0] == layout and is_quantity(*key))
            for layout in dict.fromkeys(key[0] for key in outcomes)
        },
    }


def print_miss(layout, answer, finding):
    requirement = answer.requirement
    asked = f"{requirement.name}«{requirement.demand}»"
    print(layout, answer.expected, finding.verdict, asked, answer.numbers, finding.reason, finding.quote, sep="\t")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true", help="rewordings, headers and a seed that were not tuned on")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    documents, report = list(real_items(options.data)), print_miss if options.misses else lambda *_: None
    runs = [(HELD_OUT, 31415)] if options.held_out else [(TUNING, 1), (SECOND_TUNING, 2)]
    print(json.dumps(figures(sum((measure(documents, style, seed, report) for style, seed in runs), Counter()))))


if __name__ == "__main__":
    main()
