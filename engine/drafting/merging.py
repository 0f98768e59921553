"""Joining wordings into rows, surest pairs first. A wrong merge hides a requirement, so every guard has a veto."""

from dataclasses import dataclass, field
from itertools import combinations
from statistics import median

from engine.drafting.model import Rule
from engine.drafting.names import cores_contrast
from engine.drafting.similarity import SAME_NAME
from engine.drafting.wordings import Wording

_MEMBERS_CHECKED = 12
_FAR_APART = 50  # times, between the usual values of two names


@dataclass(slots=True)
class _Group:
    members: list[Wording]
    topics: set[str]
    dimensions: set[str]
    values: dict[tuple[str, str], set[str]]  # of its named parameters, in each item
    apart_from: set[str] = field(default_factory=set)  # wording keys, by the user's rules

    @classmethod
    def of(cls, wording: Wording) -> "_Group":
        named = wording.form in ("quantity", "named")
        return cls(
            [wording], {wording.topic} - {""}, {wording.dimension or ""} - {""}, dict(wording.items) if named else {}
        )

    def absorb(self, other: "_Group") -> None:
        # One name in two kinds of unit is one row, but only its commoner kind may draw other names to it.
        if not self.dimensions or (other.dimensions and len(other.values) > len(self.values)):
            self.dimensions = other.dimensions
        self.members += other.members
        self.topics |= other.topics
        self.values.update(other.values)
        self.apart_from |= other.apart_from


def merge(wordings: list[Wording], pairs: list[tuple[float, int, int]], rules: list[Rule]) -> list[list[Wording]]:
    """Groups of wordings, in the order of their commonest members."""
    groups = {wording.key: _Group.of(wording) for wording in wordings}

    def join(first: _Group, second: _Group) -> None:
        small, large = sorted((second, first), key=lambda group: len(group.members))
        large.absorb(small)
        groups.update((member.key, large) for member in small.members)

    for rule in reversed(rules):  # The latest goes first, so that it binds the earlier ones.
        together = [key for key in rule.wordings if key in groups]
        for first_key, second_key in combinations(together, 2):
            first, second = groups[first_key], groups[second_key]
            if first is not second and not _split_by_user(first, second):
                join(first, second)
        for key in together:
            groups[key].apart_from.update(rule.apart_from)
    for confidence, i, j in pairs:
        first, second = groups[wordings[i].key], groups[wordings[j].key]
        if (
            first is not second
            and not _split_by_user(first, second)
            and not _vetoed(first, second, confidence == SAME_NAME)
        ):
            join(first, second)
    ordered: dict[int, list[Wording]] = {}
    for wording in wordings:
        ordered.setdefault(id(groups[wording.key]), []).append(wording)
    return list(ordered.values())


def _split_by_user(first: _Group, second: _Group) -> bool:
    return any(
        one.apart_from and any(member.key in one.apart_from for member in other.members)
        for one, other in ((first, second), (second, first))
    )


def _vetoed(first: _Group, second: _Group, same_name: bool) -> bool:
    if same_name:
        return False
    if first.dimensions and second.dimensions and first.dimensions.isdisjoint(second.dimensions):
        return True
    if first.topics and second.topics and first.topics.isdisjoint(second.topics):
        return True
    sizes = [median(group.members[0].magnitudes or [0]) for group in (first, second)]
    if first.members[0].dimension == second.members[0].dimension and 0 < min(sizes) * _FAR_APART < max(sizes):
        return True
    return _listed_together(first, second) or _contrast(first, second)


def _listed_together(first: _Group, second: _Group) -> bool:
    """Two names with different values in one item's list are seldom one parameter."""
    few, many = sorted((first.values, second.values), key=len)
    clashes = [item for item, values in few.items() if item in many and values.isdisjoint(many[item])]
    return len(clashes) > len(few) / 5 or len({document for document, _ in clashes}) > 1


def _contrast(first: _Group, second: _Group) -> bool:
    shared_topic = not first.topics.isdisjoint(second.topics)
    ours, theirs = (
        [
            member
            for member in group.members[:_MEMBERS_CHECKED]
            if not shared_topic or member.form in ("quantity", "named")
        ]
        for group in (first, second)
    )
    return any(cores_contrast(a.core, b.core, codes=not shared_topic) for a in ours for b in theirs)
