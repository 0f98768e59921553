"""Quantities that are different parameters, but that a template prints in one row, each with its own value."""

from collections import defaultdict
from dataclasses import replace

from engine.drafting.model import Rule, Source
from engine.drafting.names import cores_contrast, name_words, plain
from engine.drafting.row_names import written_names
from engine.drafting.wordings import dimension_of
from engine.text import bigrams

_MOST_FACETS = 4
_SIDES = ("长度", "宽度", "高度", "深度")


def attach_facets(groups: list[list[Source]], rules: list[Rule]) -> list[list[Source]]:
    """Move such groups into their hosts, and mark their sources with the facet's name."""
    ruled = {key for rule in rules for key in rule.wordings + rule.apart_from}
    hosts = _Hosts()
    rows = []
    for group in sorted(map(_with_cases, groups), key=lambda group: (_is_nameless(group), -_projects(group))):
        measured = 2 * sum(source.form == "quantity" for source in group) > len(group)
        host = hosts.find(group) if measured and ruled.isdisjoint(source.wording for source in group) else None
        if host is None or len({source.facet for source in host}) > _MOST_FACETS:
            rows.append(group)
            hosts.add(group)
        else:
            name = written_names(group)[0][0]
            host += [replace(source, facet=name) for source in group]
    return rows


def _with_cases(group: list[Source]) -> list[Source]:
    """效率（市电模式） and 效率（节能模式） in one clause are one wording, but each keeps its own value."""
    first: dict[int, str] = {}
    cased = [source for source in group if source.numbers and source.name.endswith("）")]
    others = {source.name for source in cased if first.setdefault(source.clause_id, source.name) != source.name}
    others -= set(first.values())
    return [replace(source, facet=source.name) if source.name in others else source for source in group]


class _Hosts:
    def __init__(self) -> None:
        self._by_clause: dict[int, list[tuple[Source, list[Source]]]] = defaultdict(list)
        self._by_topic: dict[tuple[str, str], list[Source]] = {}

    def add(self, group: list[Source]) -> None:
        for source in group:
            if source.form == "quantity":
                self._by_clause[source.clause_id].append((source, group))
            if source.topic:
                self._by_topic.setdefault((source.component, source.topic), group)

    def find(self, group: list[Source]) -> list[Source] | None:
        nameless = _is_nameless(group)
        if not nameless and _projects(group) < 2:
            return None  # It stays a candidate of its own.
        listed = all(map(_is_accessory, group))
        belongs = _slashed if nameless else _both_accessories if listed else _two_sides
        beside = [host for s in group for other, host in self._by_clause.get(s.clause_id, ()) if belongs(s, other)]
        if 2 * len(beside) > len(group) and (nameless or listed or _one_subject(group, beside[0])):
            return beside[0]
        host = next((self._by_topic.get((s.component, s.topic)) for s in group if s.topic), None)
        return None if host is None or cores_contrast(_core(group), _core(host), codes=False) else host


def _projects(group: list[Source]) -> int:
    return len({source.project for source in group})


def _is_nameless(group: list[Source]) -> bool:
    """No tender gives it a name of its own, as with the 380V of 功率：3kW/380V and of 功率/电压：3kW/380V."""
    return all(len(s.name) == 2 and (s.name not in s.text or f"/{s.name}" in plain(s.text)) for s in group)


def _slashed(first: Source, second: Source) -> bool:
    text, a, b = ("".join(plain(words).split()) for words in (first.text, first.value, second.value))
    return any(joined in text for joined in (f"{a}/{b}", f"{b}/{a}", f"{a}({b}", f"{b}({a}"))


def _is_accessory(source: Source) -> bool:
    return dimension_of(source) == "count" and source.op == "=" and not source.topic


def _both_accessories(first: Source, second: Source) -> bool:
    return _is_accessory(first) and _is_accessory(second)


def _two_sides(first: Source, second: Source) -> bool:
    """The width and the height of one opening, given in one clause."""
    names = first.name, second.name
    return all(name.endswith(_SIDES) for name in names) and names[0][-2:] != names[1][-2:]


def _one_subject(group: list[Source], host: list[Source]) -> bool:
    ours, theirs = (set().union(*map(bigrams, {source.name[:-2] for source in each})) for each in (group, host))
    return not ours or not ours.isdisjoint(theirs)


def _core(group: list[Source]) -> str:
    return "".join(name_words(group[0].name))
