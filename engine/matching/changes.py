"""Which items two documents both buy, and which of their parameters were changed, added or removed."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from engine import units
from engine.drafting.goods_names import Relation, TypeName
from engine.drafting.names import name_similarity
from engine.extraction.model import Clause, Item, Parameter
from engine.matching.alignment import Kind, Link, align, wording
from engine.matching.subject import Line
from engine.matching.vocabulary import code_points, unit_rows
from engine.text import fold

_BUCKETS = 2039
_TRIED_NAMES = 6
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
        return Line.of(self.clause)._replace(text=self.shown)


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
    """By name and content, whatever their order. Items that only one document has come last."""
    if len(first) == len(second) == 1:
        return [(first[0], second[0])]
    first_names, second_names = ([fold(item.name) for item in items] for items in (first, second))
    names = cdist(first_names, second_names, scorer=Indel.normalized_similarity)
    contents = _content_vectors(first) @ _content_vectors(second).T
    # A tender may list one item many times, once for each room: the second here goes with the second there.
    in_turn = (names == 1) & np.equal.outer(_turns(first_names), _turns(second_names))
    scores = np.round(names + contents + 0.02 * in_turn, 4)
    pairable = (names == 1) | (contents >= _RENAMED) | (names >= _RELATED_NAME) & (contents >= _RELATED_CONTENT)
    types = cache(TypeName)
    for i in np.flatnonzero(~pairable.any(axis=1)).tolist():
        for j in np.argsort(-scores[i])[:_TRIED_NAMES]:
            one, other = first[i].name, second[j].name
            pairable[i, j] = max(types(one).relation(other), types(other).relation(one)) >= Relation.VARIANT
    rows, columns = np.nonzero(pairable)
    partners: dict[int, int] = {}
    unpaired = dict(enumerate(second))
    for offer in np.argsort(-scores[rows, columns], kind="stable"):
        i, j = int(rows[offer]), int(columns[offer])
        if i not in partners and j in unpaired:
            del unpaired[j]
            partners[i] = j
    return [
        *((first[i], second[j]) for i, j in sorted(partners.items())),
        *((item, None) for i, item in enumerate(first) if i not in partners),
        *((None, item) for item in unpaired.values()),
    ]


def _turns(names: list[str]) -> list[int]:
    """How often each name has stood before."""
    counters: dict[str, Iterator[int]] = defaultdict(count)
    return [next(counters[name]) for name in names]


def _content_vectors(items: list[Item]) -> np.ndarray:
    vectors = np.zeros((len(items), _BUCKETS), np.float32)
    for vector, item in zip(vectors, items, strict=True):
        codes = code_points("".join(clause.text for clause in item.clauses)).astype(np.int64)
        vector[:] = np.sqrt(np.bincount((codes[:-1] * 65_599 + codes[1:]) % _BUCKETS, minlength=_BUCKETS))
    return unit_rows(vectors - vectors.mean(axis=1, keepdims=True))  # Centred, or all long items would look alike.


def whole_item(item: Item) -> Stated:
    """An item that comes or goes is one change, not one for each of its parameters."""
    summary = Parameter("整项货物", f"{item.name}（{len(item.clauses)} 条要求）")
    return Stated(summary, replace(item.clauses[0], marker="", components=[]))


def parameter_changes(item: str, first: list[Clause], second: list[Clause], links: list[Link]) -> list[Change]:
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
    changes = [(row, c) for row, c in changes if not (c.before and c.after and _same_requirement(c.before, c.after))]
    explained = {side.link for _, change in changes for side in (change.before, change.after) if side}
    for row, (i, j, _) in enumerate(links):
        if (
            i is not None
            and j is not None
            and row not in explained
            and _loose_numbers(first[i]) != _loose_numbers(second[j])
        ):
            changes.append((row, Change(item, *(Stated(Parameter(c.text), c) for c in (first[i], second[j])))))
    return [change for _, change in sorted(changes, key=lambda placed: placed[0])]


def _loose_numbers(clause: Clause) -> Counter[float]:
    """Those outside its quantities, such as a steel grade or a standard's year. Their change must not go unlisted."""
    written = Counter(map(float, re.findall(r"\d+(?:\.\d+)?", wording(clause.text))))
    return written - Counter(abs(number) for parameter in clause.parameters for number in parameter.numbers)


def _pair_parameters(before: list[Stated], after: list[Stated]) -> dict[int, int]:
    """Prose goes by its wording. Values go by name: first within a row, then under a component, then by a like name."""
    prose = [[i for i, stated in enumerate(side) if not stated.parameter.value] for side in (before, after)]
    links = align([before[i].parameter.name for i in prose[0]], [after[j].parameter.name for j in prose[1]])
    partners = {prose[0][i]: prose[1][j] for i, j, _ in links if i is not None and j is not None}
    keys: list[Callable[[Stated], Hashable]] = [
        lambda stated: (stated.link, fold(stated.parameter.name)),
        lambda stated: (*stated.clause.components, fold(stated.parameter.name) or stated.link),
        lambda stated: stated.link,
    ]
    for key in keys:
        taken = set(partners.values())
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for j, stated in enumerate(after):
            if j not in taken and stated.parameter.value:
                waiting[key(stated)].append(j)
        for i, stated in enumerate(before):
            if i not in partners and stated.parameter.value:
                queue = waiting[key(stated)]
                if (
                    match := next((j for j in queue[:_TRIED_NAMES] if _one_property(stated, after[j])), None)
                ) is not None:
                    partners[i] = match
                    queue.remove(match)
    return partners


def _one_property(before: Stated, after: Stated) -> bool:
    """主洗温度 and 漂洗温度 are two, however alike their clauses read."""
    old, new = before.parameter.name, after.parameter.name
    return fold(old) == fold(new) or name_similarity(old, new) >= _RELATED_NAME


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
