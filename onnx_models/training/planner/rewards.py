"""How a plan is compared with its reference: the five rewards, and the scores that are reported."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import DamerauLevenshtein

from engine.reporting.planner import Records

# Entity importance, entity recall, record importance, record recall, order.
REWARD_WEIGHTS = (0.1, 0.1, 0.5, 1.0, 1.0)


@dataclass
class Example:
    records: Records
    reference: list[int]
    """Record numbers in order. A negative one is a mention that matches no record, which no plan can recall."""


def five_rewards(plan: Sequence[int], example: Example) -> tuple[float, ...]:
    width = example.records.values.shape[1]
    rows = {record // width for record in example.reference if record >= 0}
    return (
        *_importance_and_recall({record // width for record in plan}, rows),
        *_importance_and_recall(set(plan), set(example.reference)),
        DamerauLevenshtein.normalized_similarity(plan, example.reference),
    )


def _importance_and_recall(chosen: set[int], wanted: set[int]) -> tuple[float, float]:
    """Importance is +1 for each choice that the reference makes too, and -1 for each other."""
    right = len(chosen & wanted)
    return (2 * right - len(chosen)) / max(len(chosen), len(wanted), 1), right / max(len(wanted), 1)


@dataclass
class Scores:
    """Percentages. Precision, recall and ordering are means over tables; F1 is that of the two means."""

    precision: float
    recall: float
    ordering: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / max(self.precision + self.recall, 1e-9)

    def __str__(self) -> str:
        return f"P {self.precision:.1f}  R {self.recall:.1f}  F1 {self.f1:.1f}  ordering {self.ordering:.1f}"


def score_plans(plans: Sequence[Sequence[int]], examples: Sequence[Example]) -> Scores:
    each = []
    for plan, example in zip(plans, examples, strict=True):
        right = len(set(plan) & set(example.reference))
        order = DamerauLevenshtein.normalized_similarity(plan, example.reference)
        each.append((right / max(len(plan), 1), right / len(example.reference), order))
    return Scores(*(100 * np.mean(each, axis=0)).tolist())
