"""A row's score under other weights than it was drafted with."""

from copy import copy

from engine.drafting.model import Row, Scoring
from engine.drafting.scoring import rescore


def score_of(row: Row, scoring: Scoring) -> float:
    rescore([row := copy(row)], scoring)
    return row.score


def is_selected(row: Row, scoring: Scoring) -> bool:
    rescore([row := copy(row)], scoring)
    return row.selected
