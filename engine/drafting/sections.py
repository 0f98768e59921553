"""A row's section: the heading that its tenders share, found by k-means, or else its kind."""

import re
from functools import cache

import numpy as np

from engine.drafting.advice import commonest
from engine.drafting.model import Row
from engine.drafting.names import contrasting, name_words, plain
from engine.drafting.topics import TESTS, expression, section_of
from engine.drafting.vectors import WordVectors, unit_rows
from engine.resources import lexicon
from engine.units import spelling_of

SAME_SECTION = 0.75  # the cosine within which a heading needs no centre of its own
_ROUNDS = 10
_MOST_HEADINGS = 400


def cluster_headings(headings: list[str], vectors: WordVectors) -> dict[str, str]:
    """Each heading's section, named after the first heading in it. Give the commonest first.

    Spherical k-means. Its centres start farthest first, until every heading is near one, which also settles k.
    """
    if not headings:
        return {}
    points = unit_rows(np.array([vectors.of(name_words(heading)).sum(axis=0) for heading in headings]))
    seeds, nearness = [0], points @ points[0]
    while nearness.min() < SAME_SECTION:
        seeds.append(int(nearness.argmin()))
        nearness = np.maximum(nearness, points @ points[seeds[-1]])
        nearness[seeds] = 1
    centres = points[seeds]
    for _ in range(_ROUNDS):
        labels = (points @ centres.T).argmax(axis=1)
        centres = unit_rows(np.eye(len(seeds), dtype=np.float32)[labels].T @ points)
    first: dict[int, str] = {}
    names = {
        heading: first.setdefault(label, heading) for heading, label in zip(headings, labels.tolist(), strict=True)
    }
    return {heading: heading if contrasting(heading, name) else name for heading, name in names.items()}


def arrange(rows: list[Row], vectors: WordVectors) -> list[Row]:
    """Give each row its section, and put the rows in printing order."""
    used = commonest((source.heading, source.project) for row in rows for source in row.sources if source.heading)
    sections = cluster_headings([heading for heading, _ in used if _is_useful(heading)][:_MOST_HEADINGS], vectors)
    for row in rows:
        filed = commonest((sections[s.heading], s.project) for s in row.sources if s.heading in sections)
        if row.component:
            row.category = row.component
        elif filed and 2 * filed[0][1] > row.projects:
            row.category = _standard_section(filed[0][0])
        else:
            row.category = kind_of(row)
    kinds = list(lexicon("topics")["sections"])
    others = [row.category for row in sorted(rows, key=lambda row: bool(row.component)) if row.category not in kinds]
    order = {section: place for place, section in enumerate(dict.fromkeys([*kinds[:-2], *others, *kinds[-2:]]))}
    return sorted(rows, key=lambda row: (order[row.category], -row.frequency))


def kind_of(row: Row) -> str:
    topics = commonest((source.topic, source.project) for source in row.sources if source.topic)
    if topics:
        return section_of(topics[0][0])
    if all(source.form == "test" for source in row.sources):
        return TESTS
    name = plain(row.name).split("/")[0]
    hits = [
        (found.end(), len(found[0]), kind) for kind, words in _kind_words().items() for found in words.finditer(name)
    ]
    if hits:
        return max(hits)[2]  # The head word comes last.
    spelling = spelling_of(row.advice.unit)
    sections = lexicon("topics")["sections"]
    by_unit = (kind for kind, section in sections.items() if spelling and spelling.kind in section["units"])
    return next(by_unit, "性能" if row.advice.history else "功能与配置")


@cache
def _kind_words() -> dict[str, re.Pattern[str]]:
    return {kind: expression(section["words"]) for kind, section in lexicon("topics")["sections"].items()}


def _is_useful(heading: str) -> bool:
    """技术参数 and 主要技术指标 stand over everything, so they sort nothing."""
    return len(_subject(heading)) > 1 and len(heading) <= 20 and "提供" not in heading


def _subject(heading: str) -> str:
    return expression(lexicon("topics")["heading_fillers"]).sub("", "".join(name_words(heading)))


def _standard_section(heading: str) -> str:
    """电气参数 joins the rows that are electrical by kind."""
    subject = _subject(heading)
    return next((kind for kind in _kind_words() if subject in kind), heading)
