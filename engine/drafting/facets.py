"""Quantities that are different parameters, but that a template prints in one row, each with its own value."""

import re
from collections import Counter, defaultdict

from engine.drafting.model import Rule, Source
from engine.drafting.names import cores_contrast, name_words, plain
from engine.drafting.row_names import written_names

_SIDE_OF_A_BOX = re.compile("(?:长|宽|高|深)度$")


def attach_facets(groups: list[list[Source]], rules: list[Rule]) -> list[list[Source]]:
    """Move such groups into their hosts, marking their sources with the facet's name. Rare named ones stay candidates."""
    ruled = {key for rule in rules for key in rule.wordings + rule.apart_from}
    projects = [len({source.project for source in group}) for group in groups]
    order = sorted(range(len(groups)), key=lambda index: (_is_nameless(groups[index]), -projects[index]))
    kept = dict(enumerate(groups))
    by_clause: dict[int, list[tuple[Source, int]]] = defaultdict(list)
    by_topic: dict[tuple[str, str], int] = {}
    for index in order:
        group = groups[index]
        quantities = [source for source in group if source.form == "quantity"]
        topic = next(((source.component, source.topic) for source in group if source.topic), None)
        if len(quantities) == len(group) and not any(source.wording in ruled for source in group):
            nameless = _is_nameless(group)
            beside = Counter(
                host
                for source in group
                for other, host in by_clause[source.clause_id]
                if (_slashed(source, other) if nameless else projects[index] > 1 and _two_sides(source, other))
            )
            host = beside.most_common(1)[0][0] if beside else None
            if host is None and topic in by_topic and projects[index] > 1:
                host = None if cores_contrast(_core(group), _core(groups[by_topic[topic]]), False) else by_topic[topic]
            if host is not None:
                name = written_names(group)[0][0]
                for source in group:
                    source.facet = name
                kept[host] = kept[host] + kept.pop(index)
                continue
        for source in quantities:
            by_clause[source.clause_id].append((source, index))
        if topic:
            by_topic.setdefault(topic, index)
    return list(kept.values())


def _is_nameless(group: list[Source]) -> bool:
    """No tender gives it a name of its own, as with the 380V of 功率：3kW/380V and of 功率/电压：3kW/380V."""
    return all(len(s.name) == 2 and (s.name not in s.text or f"/{s.name}" in plain(s.text)) for s in group)


def _slashed(first: Source, second: Source) -> bool:
    text, a, b = ("".join(plain(words).split()) for words in (first.text, first.value, second.value))
    return any(joined in text for joined in (f"{a}/{b}", f"{b}/{a}", f"{a}({b}", f"{b}({a}"))


def _two_sides(first: Source, second: Source) -> bool:
    """The width and the height of one opening, given in one clause."""
    return bool(_SIDE_OF_A_BOX.search(first.name) and _SIDE_OF_A_BOX.search(second.name))


def _core(group: list[Source]) -> str:
    return "".join(name_words(group[0].name))
