"""From a group of sources to a row: its name, requirement, proof, marker counts and warnings."""

import re
from collections import defaultdict
from dataclasses import replace

from engine.drafting.advice import advise_quantity, commonest, is_measured
from engine.drafting.model import Advice, Row, RowWarning, Source
from engine.drafting.names import without_brackets
from engine.drafting.phrasing import advise_words, objections_to
from engine.drafting.row_names import name_of, written_names
from engine.resources import lexicon

_ONE_CONFIGURATION = re.compile(r"\d+ ?[GT]B?(?![A-Za-z])")  # 32GB内存≥8个 is one way to reach the row's total


def rebuild_row(sources: list[Source], category: str, component: str = "", sole_project: bool = False) -> Row:
    """A row that is not scored yet. `sole_project` says that the whole draft rests on one tender."""
    sources = sorted(sources, key=lambda source: source.date or "", reverse=True)
    if all(source.facet for source in sources):  # split off by the user
        sources = [replace(source, facet="") for source in sources]
    own = [source for source in sources if not source.facet]
    wordings = [wording for wording, _ in commonest((source.wording, source.project) for source in own + sources)]
    projects = len({source.project for source in sources})
    name, requirement, advice = _text(sources, own, sole_project)
    objections = objections_to(requirement if name in requirement else f"{name}：{requirement}")
    doubts = dict.fromkeys(f"“{s.name}：{s.value}”可疑：{s.suspect}" for s in sources if s.suspect)
    warnings = [RowWarning("supplier", reason) for reason in objections]
    warnings += [RowWarning("suspect_value", doubt) for doubt in doubts]
    return Row(
        key=wordings[0],
        wordings=wordings,
        name=name,
        category=category,
        component=component,
        requirement=requirement,
        proof=_proof(sources, projects),
        advice=advice,
        sources=sources,
        projects=projects,
        frequency=0.0,
        recency=0.0,
        markers=dict(commonest((source.marker, source.project) for source in sources if source.marker)),
        warnings=warnings,
        held_back=bool(objections),
    )


def _text(sources: list[Source], own: list[Source], sole_project: bool) -> tuple[str, str, Advice]:
    """The name, the requirement and the advice."""
    measured = {source.project for source in own if is_measured(source)}
    is_quantity = 2 * len(measured) > len({source.project for source in own if source.form != "quantity"} | measured)
    requirement, advice = advise_quantity(sources, sole_project) if is_quantity else advise_words(own)
    name = name_of(own, requirement)
    if not is_quantity:
        requirement = requirement.removeprefix(f"{name}：").removeprefix(f"{name}:").strip() or requirement
    else:
        # A second common measure of the same part: CPU ≥8核，≥2.4GHz.
        charted = {value.source for value in advice.history}
        others = [replace(s) for i, s in enumerate(sources) if is_measured(s) and i not in charted and not s.suspect]
        if 2 * len({source.project for source in others}) > max(2, len(measured)):
            requirement += f"，{advise_quantity(others, sole_project)[0]}"
    facets = defaultdict(list)
    for source in sources:
        if source.facet and source.numbers and not _ONE_CONFIGURATION.match(source.facet):
            facets[source.facet].append(replace(source, facet=""))
    if not facets:
        return name, requirement, advice
    if is_quantity:
        requirement = f"{written_names(own)[0][0]}：{requirement}"
    values = [f"{facet}：{advise_quantity(group, sole_project)[0]}" for facet, group in facets.items()]
    unrelated = [facet for facet, group in facets.items() if not group[0].topic]
    if len(unrelated) < len(facets):  # HDMI is one of the row's matters, and their topic names them all.
        name = next(group[0].topic for group in facets.values() if group[0].topic)
    if cases := [facet for facet in unrelated if without_brackets(facet) == without_brackets(name)]:
        name, unrelated = name.partition("（")[0], [facet for facet in unrelated if facet not in cases]
    return "配置" if len(unrelated) > 2 else "/".join([name, *unrelated]), "；".join([requirement, *values]), advice


def _proof(sources: list[Source], projects: int) -> str:
    """The kinds of evidence that at least half of the tenders demand, without any buyer's own conditions."""
    demands = {(s.proof + s.statement * (s.form == "test"), s.project) for s in sources if s.proof or s.form == "test"}
    kinds = lexicon("topics")["proof"]
    counts = dict(commonest((k, project) for text, project in demands for k in kinds if re.search(kinds[k], text)))
    return "；".join(kind for kind in kinds if 2 * counts.get(kind, 0) >= projects)
