"""Which items two documents both buy, and which of their parameters were changed, added or removed."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from engine import units
from engine.extraction.model import Clause, Item, Parameter
from engine.matching.alignment import Kind, Link, wording
from engine.matching.subject import Line
from engine.matching.vocabulary import code_points, unit_rows
from engine.text import fold

_BUCKETS = 2039
_RENAMED, _RELATED_NAME, _RELATED_CONTENT = 0.8, 0.6, 0.45


class Stated(NamedTuple):
    """A parameter with the clause that states it."""

    parameter: Parameter
    clause: Clause
    link: int = 0  # which of its item's aligned rows the clause is in

    @property
    def name(self) -> str:
        return "·".join([*self.clause.components, self.parameter.name if self.parameter.value else "文字条款"])

    @property
    def shown(self) -> str:
        parameter = self.parameter
        value = parameter.value or parameter.name
        unit = "" if parameter.unit in value else parameter.unit
        notes = "".join(
            f"（{note}）" for note in (parameter.tolerance, parameter.condition) if note and note not in value
        )
        return f"{self.clause.marker}{value}{unit}{notes}"

    @property
    def line(self) -> Line:
        return Line.of(self.clause)


@dataclass(frozen=True, slots=True)
class Change:
    item: str
    before: Stated | None
    after: Stated | None

    @property
    def kind(self) -> Kind:
        return "changed" if self.before and self.after else "removed" if self.before else "added"

    @property
    def name(self) -> str:
        return " → ".join(dict.fromkeys(side.name for side in (self.before, self.after) if side))


def pair_items(first: list[Item], second: list[Item]) -> list[tuple[Item | None, Item | None]]:
    """By name and content, whatever their order. Items that only the second document has come last."""
    if len(first) == len(second) == 1:
        return [(first[0], second[0])]
    first_names, second_names = ([fold(item.name) for item in items] for items in (first, second))
    names = cdist(first_names, second_names, scorer=Indel.normalized_similarity)
    contents = _content_vectors(first) @ _content_vectors(second).T
    rows, columns = np.nonzero(
        (names == 1) | (contents >= _RENAMED) | (names >= _RELATED_NAME) & (contents >= _RELATED_CONTENT)
    )
    partners: dict[int, int] = {}
    unpaired = dict(enumerate(second))
    for offer in np.argsort(-np.round(names + contents, 4)[rows, columns], kind="stable"):
        i, j = int(rows[offer]), int(columns[offer])
        if i not in partners and unpaired.pop(j, None):
            partners[i] = j
    paired = [(item, second[partners[i]] if i in partners else None) for i, item in enumerate(first)]
    return [*paired, *((None, item) for item in unpaired.values())]


def _content_vectors(items: list[Item]) -> np.ndarray:
    vectors = np.zeros((len(items), _BUCKETS), np.float32)
    for vector, item in zip(vectors, items, strict=True):
        codes = code_points("".join(clause.text for clause in item.clauses)).astype(np.int64)
        vector[:] = np.sqrt(np.bincount((codes[:-1] * 65_599 + codes[1:]) % _BUCKETS, minlength=_BUCKETS))
    return unit_rows(vectors - vectors.mean(axis=1, keepdims=True))  # Centred, or all long items would look alike.


def parameter_changes(item: str, first: list[Clause], second: list[Clause], links: list[Link]) -> Iterator[Change]:
    """The changes within one item, given how its clauses line up."""
    before: list[Stated] = []
    after: list[Stated] = []
    for row, link in enumerate(links):
        if link.kind in ("same", "moved"):
            continue
        for stated, clauses, index in ((before, first, link.first), (after, second, link.second)):
            if index is not None:
                clause = clauses[index]
                stated += [Stated(found, clause, row) for found in clause.parameters or [Parameter(clause.text)]]
    partners = _pair_parameters(before, after)
    changes = [
        (old.link, Change(item, old, after[partners[i]] if i in partners else None)) for i, old in enumerate(before)
    ]
    taken = set(partners.values())
    changes += [(new.link, Change(item, None, new)) for j, new in enumerate(after) if j not in taken]
    for _, change in sorted(changes, key=lambda placed: placed[0]):
        if not (change.before and change.after and _same_requirement(change.before, change.after)):
            yield change


def _pair_parameters(before: list[Stated], after: list[Stated]) -> dict[int, int]:
    """Surest first: one name in one row, one name under one component, then whatever is left in a changed row."""
    keys: list[Callable[[Stated], Hashable]] = [
        lambda stated: (stated.link, fold(stated.parameter.name)),
        lambda stated: (*stated.clause.components, fold(stated.parameter.name) or stated.link),
        lambda stated: (stated.link, fold(stated.parameter.unit), bool(stated.parameter.value)),
    ]
    partners: dict[int, int] = {}
    for key in keys:
        taken = set(partners.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for j, stated in enumerate(after):
            if j not in taken:
                waiting[key(stated)].append(j)
        for i, stated in enumerate(before):
            if i not in partners and (queue := waiting[key(stated)]):
                partners[i] = queue.popleft()
    return partners


def _same_requirement(before: Stated, after: Stated) -> bool:
    """≥2.2kW and 不小于2200W are one requirement. A ★ that comes or goes is a change."""
    old, new = before.parameter, after.parameter

    def terms(stated: Stated) -> tuple[object, ...]:
        parameter = stated.parameter
        return (
            stated.clause.marker,
            parameter.op,
            *map(wording, (parameter.name, parameter.tolerance, parameter.condition)),
        )

    if terms(before) != terms(after) or len(old.numbers) != len(new.numbers):
        return False
    if not old.numbers:
        return wording(old.value) == wording(new.value)
    if old.unit == new.unit:
        return old.numbers == new.numbers
    readings = units.comparable(old.unit, new.unit)
    return readings is not None and all(
        math.isclose(readings[0].to_common(one), readings[1].to_common(other))
        for one, other in zip(old.numbers, new.numbers, strict=True)
    )
