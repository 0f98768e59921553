"""From a group of sources to a row: its name, requirement, proof, marker counts and warnings."""

import re
from collections import defaultdict

from engine.drafting.advice import advise_quantity, advise_wording, commonest
from engine.drafting.model import Row, RowWarning, Source
from engine.drafting.names import name_words, trimmed_name
from engine.drafting.review import review_wording
from engine.drafting.topics import is_vague
from engine.resources import lexicon
from engine.text import bigrams, jaccard

_MOST_COMPARED = 12
_LONGEST_NAME = 14


def rebuild_row(sources: list[Source], category: str, component: str = "", sole_project: bool = False) -> Row:
    """A row that is not scored yet. `sole_project` says that the whole draft rests on one tender."""
    sources = sorted(sources, key=lambda source: source.date or "", reverse=True)
    wordings = [wording for wording, _ in commonest((source.wording, source.project) for source in sources)]
    projects = {source.project for source in sources}
    measured = {source.project for source in sources if source.form == "quantity" and source.numbers}
    objections: list[str] = []
    if 2 * len(measured) >= len(projects):
        requirement, advice = advise_quantity(sources, sole_project)
        name = _name(sources, requirement)
        objections = _objections(f"{name}：{advice.value}")
    else:
        chosen, objections = _representative(sources)
        requirement, advice = advise_wording(chosen, sources)
        name = _name(sources, chosen)
    markers = dict(commonest((source.marker, source.project) for source in sources if source.marker))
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
        proof=_proof(sources, len(projects)),
        advice=advice,
        sources=sources,
        projects=len(projects),
        frequency=0.0,
        recency=0.0,
        markers=markers,
        warnings=warnings,
        held_back=bool(objections),
    )


def _objections(text: str) -> list[str]:
    return list(dict.fromkeys(finding.reason for finding in review_wording(text) if finding.points_to_supplier))


def _representative(sources: list[Source]) -> tuple[str, list[str]]:
    """What one item says that is most like what the others say, and points to no supplier if any does not."""
    said: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    for source in sources:
        said[source.project, source.document_hash, source.item][_sentence(source)] = None
    votes = commonest(("；".join(list(texts)[:3]), project) for (project, _, _), texts in said.items())[:_MOST_COMPARED]
    texts = [text for text, _ in votes]
    if len(votes) > 1:
        grams = {text: bigrams(text) for text in texts}
        texts.sort(key=lambda text: (-sum(n * jaccard(grams[text], grams[other]) for other, n in votes), len(text)))
    objections = _objections(texts[0])
    clean = next((text for text in texts[1:] if not _objections(text)), None) if objections else None
    return (clean, []) if clean else (texts[0], objections)


def _sentence(source: Source) -> str:
    return f"{source.name}：{source.statement}" if source.form == "quantity" and source.numbers else source.statement


def _name(sources: list[Source], requirement: str) -> str:
    """The name that most tenders use; failing that, the topic; failing that, the sentence's opening."""
    names = commonest((trimmed_name(s.name), s.project) for s in sources if s.form in ("quantity", "named"))
    telling = [(name, count) for name, count in names if not is_vague("".join(name_words(name)))]
    topics = commonest((source.topic, source.project) for source in sources if source.topic)
    if topics and (not telling or 2 * telling[0][1] <= topics[0][1] or len(telling[0][0]) > _LONGEST_NAME):
        return topics[0][0]
    if names:
        return max(telling or names, key=lambda pair: (pair[1], min(len(pair[0]), 4), -len(pair[0])))[0]
    return _opening(requirement)


def _opening(sentence: str) -> str:
    from engine.text import words

    phrases = [trimmed_name(phrase) for phrase in re.split("[，,；;。：:]", sentence)]
    phrase = next((phrase for phrase in phrases if len(phrase) > 2), phrases[0]) or sentence
    if len(phrase) <= _LONGEST_NAME:
        return phrase
    name = ""
    for word in words(phrase):
        if name and (len(name + word) > _LONGEST_NAME or (word == "、" and len(name) > 3)):
            break
        name += word
    return trimmed_name(name)


def _proof(sources: list[Source], projects: int) -> str:
    """The kinds of evidence that at least half of the tenders demand, without any buyer's own conditions."""
    demands = {(s.proof + (s.statement if s.form == "test" else ""), s.project) for s in sources}
    kinds = lexicon("topics")["proof"]
    votes = [(kind, project) for text, project in demands if text for kind in kinds if re.search(kinds[kind], text)]
    counts = dict(commonest(votes))
    return "；".join(kind for kind in kinds if 2 * counts.get(kind, 0) >= projects)
