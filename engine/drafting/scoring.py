"""Scoring rows by how many independent projects ask for them, and how lately."""

from engine.drafting.model import Row, Scoring
from engine.errors import FanbenError


def rescore(rows: list[Row], scoring: Scoring) -> None:
    """Set each row's score and selection. Nothing is merged again, so this keeps up with a slider."""
    total = scoring.frequency_weight + scoring.recency_weight
    if not (scoring.frequency_weight >= 0 and scoring.recency_weight >= 0 and 0 < total < float("inf")):
        raise FanbenError("频次权重和时间权重不能为负数，也不能都为 0")
    if not 0 <= scoring.threshold <= 1:
        raise FanbenError("阈值应在 0 到 1 之间")
    for row in rows:
        row.score = round((scoring.frequency_weight * row.frequency + scoring.recency_weight * row.recency) / total, 3)
        row.selected = row.score >= scoring.threshold and not row.held_back
