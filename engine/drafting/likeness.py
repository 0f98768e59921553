"""How like the other items of its type an item's requirements are."""

import re
from collections import Counter, defaultdict
from statistics import median

from engine.drafting.names import content_words, plain
from engine.drafting.vectors import starter_vectors

_TELLING = re.compile(r"[a-z]{3,}|[\u4e00-\u9fff]{2,}")
_CHARACTERS_READ = 500
FEWEST_PROJECTS = 3
_TELLING_WORDS = 25
_BENEFIT_OF_DOUBT = 0.1


def likeness(texts: list[str], projects: list[str], sure: list[bool]) -> list[float | None]:
    """For each text, its share of the words typical of the sure texts, where 1 is usual among those.

    Its own project has no say in what is typical. None where too few projects are left to say.
    """
    bags = [set(_TELLING.findall(" ".join(content_words(plain(text[:_CHARACTERS_READ]))))) for text in texts]
    by_project: dict[str, set[str]] = defaultdict(set)
    for bag, project, is_sure in zip(bags, projects, sure, strict=True):
        if is_sure:
            by_project[project] |= bag
    if len(by_project) < FEWEST_PROJECTS:
        return [None] * len(texts)
    counts = Counter(word for bag in by_project.values() for word in bag)
    rarity = starter_vectors().rarity
    scores = []
    for bag, project in zip(bags, projects, strict=True):
        own = by_project.get(project, set())
        others = len(by_project) - bool(own)
        scores.append(sum(rarity(word) * ((counts[word] - (word in own)) / others) ** 2 for word in sorted(bag)))
    usual = median(score for score, is_sure in zip(scores, sure, strict=True) if is_sure)
    # A short list says little either way, so a low score counts against a long one only.
    return [
        max(score / usual, _BENEFIT_OF_DOUBT * (len(bag) < _TELLING_WORDS)) if usual else None
        for score, bag in zip(scores, bags, strict=True)
    ]
