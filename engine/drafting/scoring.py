"""Scoring rows by how many independent projects ask for them, and how lately."""

import math
from collections import Counter
from datetime import date

from engine.drafting.model import Row, RowWarning, Scoring, Source
from engine.drafting.topics import is_essential, is_statutory
from engine.errors import FanbenError

HALF_LIFE_DAYS = 3 * 365  # counted back from the type's newest tender, so a draft does not change with the calendar
RECENT_DAYS = 180
REPORT_VOTE = 0.35


def check(scoring: Scoring) -> None:
    weights = scoring.frequency_weight, scoring.recency_weight
    if not (min(weights) >= 0 and 0 < sum(weights) < math.inf):
        raise FanbenError("频次权重和时间权重不能为负数，也不能都为 0")
    if not 0 <= scoring.threshold <= 1:
        raise FanbenError("阈值应在 0 到 1 之间")


def score_of(row: Row, scoring: Scoring) -> float:
    weighted = scoring.frequency_weight * row.frequency + scoring.recency_weight * row.recency
    return round(weighted / (scoring.frequency_weight + scoring.recency_weight), 3)


def is_selected(row: Row, scoring: Scoring) -> bool:
    return not row.held_back and score_of(row, scoring) >= scoring.threshold


def rescore(rows: list[Row], scoring: Scoring) -> None:
    """Set each row's score and selection. Nothing is merged again, so this keeps up with a slider."""
    check(scoring)
    for row in rows:
        row.score, row.selected = score_of(row, scoring), is_selected(row, scoring)


def measure(rows: list[Row], projects: int) -> None:
    """Set each row's frequency and recency, and point out the rows that only recent tenders have."""
    dated = {source.project: date.fromisoformat(source.date) for row in rows for source in row.sources if source.date}
    newest = max(dated.values(), default=date.min)
    recent = {project for project, day in dated.items() if (newest - day).days <= RECENT_DAYS}
    items = Counter(project for project, _, _ in {_item(source) for row in rows for source in row.sources})
    for row in rows:
        votes = _votes(row.sources)
        if row.projects == 1:  # What one of a tender's ten cameras has says little about cameras.
            votes = 0.7 + 0.3 * len(set(map(_item, row.sources))) / items[row.sources[0].project]
        if any(is_essential(source.topic) for source in row.sources):
            votes = max(votes, min(2, projects))
        # On a log scale the second project counts for more than the tenth, so one threshold suits any library.
        row.frequency = math.log(1.5 * votes) / math.log(1.5 * projects)
        days = [(newest - dated[source.project]).days for source in row.sources if source.project in dated]
        row.recency = 0.5 ** (min(days) / HALF_LIFE_DAYS) if days else 0.5
        if len(recent) < len(dated) - 1 and all(source.project in recent for source in row.sources):
            row.warnings.append(RowWarning("recent_only", "只有最近的招标文件提出，可能是新的要求"))


def _item(source: Source) -> tuple[str, str, str]:
    return source.project, source.document_hash, source.item


def _votes(sources: list[Source]) -> float:
    """A project has one vote. A demand for a report that no rule calls for is often written round one supplier's."""
    votes: dict[str, float] = {}
    for source in sources:
        tailored = (source.form == "test" or source.proof) and not is_statutory(source.topic)
        votes[source.project] = max(votes.get(source.project, 0), REPORT_VOTE if tailored else 1)
    return max(1, sum(votes.values()))
