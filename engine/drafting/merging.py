"""Joining wordings into rows, surest pairs first. A wrong merge hides a requirement, so every guard has a veto."""

from dataclasses import dataclass, field
from itertools import combinations
from statistics import median

from engine.drafting.model import Rule
from engine.drafting.names import cores_contrast
from engine.drafting.similarity import SAME_NAME
from engine.drafting.wordings import Wording

_MEMBERS_CHECKED = 8
_FAR_APART = 50  # times, between the usual values of two names


@dataclass(slots=True)
class _Group:
    members: list[Wording]
    topics: set[str]
    dimensions: set[str]
    owners: set[frozenset[str]]
    values: dict[tuple[str, str], set[str]]  # in each item
    apart_from: set[str] = field(default_factory=set)  # wording keys, by the user's rules

    @classmethod
    def of(cls, wording: Wording) -> "_Group":
        # An item's sentences on one topic are printed together, so they may share a row.
        values = {} if wording.topic and wording.form in ("prose", "test") else dict(wording.items)
        return cls([wording], {wording.topic} - {""}, {wording.dimension or ""} - {""}, {wording.owner}, values)

    def absorb(self, other: "_Group") -> None:
        # One name in two kinds of unit is one row, but only its commoner kind may draw other names to it.
        if not self.dimensions or (other.dimensions and len(other.values) > len(self.values)):
            self.dimensions = other.dimensions
        self.members += other.members
        self.topics |= other.topics
        self.owners |= other.owners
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
        if first is second or _split_by_user(first, second):
            continue
        if confidence == SAME_NAME or not _vetoed(first, second):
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


def _vetoed(first: _Group, second: _Group) -> bool:
    ours, theirs = first.members[0], second.members[0]
    one_topic = not first.topics.isdisjoint(second.topics)
    measured = ours.dimension not in (None, "count") and theirs.dimension is not None
    return (
        _differ(first.dimensions, second.dimensions)
        or _differ(first.topics, second.topics)
        or _far_apart(ours, theirs)
        or ((measured or not one_topic) and _other_owners(first, second))
        or (not one_topic and _drifted(ours, theirs))
        or _listed_together(first, second)
        or _contrast(first, second, one_topic)
    )


def _differ(first: set[str], second: set[str]) -> bool:
    return bool(first and second) and first.isdisjoint(second)


def _far_apart(first: Wording, second: Wording) -> bool:
    sizes = median(first.magnitudes or [0]), median(second.magnitudes or [0])
    return first.dimension == second.dimension and 0 < min(sizes) * _FAR_APART < max(sizes)


def _other_owners(first: _Group, second: _Group) -> bool:
    return any(not (ours <= theirs or theirs <= ours) for ours in first.owners for theirs in second.owners)


def _drifted(first: Wording, second: Wording) -> bool:
    """A chain of like sentences can end far from where it began, so the two groups' leaders must be alike too."""
    is_prose = first.form == second.form == "prose"
    ours, theirs = sorted((set(first.core), set(second.core)), key=len)
    return is_prose and len(ours & theirs) < 0.6 * len(ours)


def _listed_together(first: _Group, second: _Group) -> bool:
    """Two names with different values in one item's list are seldom one parameter."""
    few, many = sorted((first.values, second.values), key=len)
    clashes = [item for item, values in few.items() if item in many and values.isdisjoint(many[item])]
    return len(clashes) > len(few) / 5 or len({document for document, _ in clashes}) > 1


def _contrast(first: _Group, second: _Group, one_topic: bool) -> bool:
    """Within one topic, only names can be opposites: two sentences on alarms may well speak of 高温 and 低温."""
    ours, theirs = (
        [w.core for w in group.members[:_MEMBERS_CHECKED] if not one_topic or w.form in ("quantity", "named")]
        for group in (first, second)
    )
    return any(cores_contrast(a, b, codes=not one_topic) for a in ours for b in theirs)
