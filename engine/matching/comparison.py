"""Two documents side by side: the model's verdict, their concepts, their passages and their parameters."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.extraction.model import Item
from engine.matching.alignment import KIND_NAMES, Kind, Link, align
from engine.matching.changes import Change, pair_items, parameter_changes, whole_item
from engine.matching.concepts import ConceptMap, concept_map, shared_concepts
from engine.matching.graph import ConceptGraph
from engine.matching.model import Matcher, Verdict
from engine.matching.subject import Line, Subject
from engine.progress import Progress, no_progress
from engine.text import sentence_spans

_LONGEST_PASSAGE = 600


class Row(NamedTuple):
    item: str  # empty when whole texts are lined up
    kind: Kind
    first: Line | None
    second: Line | None


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Subject
    second: Subject
    verdict: Verdict
    shared: list[str]
    concepts: ConceptMap
    clause_rows: list[Row]  # none unless both documents have a technical part
    text_rows: list[Row]
    changes: list[Change]

    @property
    def summary(self) -> str:
        parts = [f"{self.verdict.name}（得分 {self.verdict.score:.2f}）"]
        if self.clause_rows:
            parts.append(f"技术条款：{tally([row.kind for row in self.clause_rows])}")
            parts.append(f"参数：{tally([change.kind for change in self.changes]) or '没有变化'}")
        parts.append(f"全文段落：{tally([row.kind for row in self.text_rows])}")
        return "。".join(parts) + "。"

    @property
    def caveats(self) -> list[str]:
        subjects = (self.first, self.second)
        lacking = [f"“{each.name}”中没有找到技术要求部分，按全文比对。" for each in subjects if not each.is_technical]
        return list(dict.fromkeys([*lacking, *(each.caveat for each in subjects if each.caveat)]))


def judge_documents(matcher: Matcher, first: Subject, second: Subject) -> tuple[Verdict, ConceptGraph]:
    graph = matcher.graph(*(matcher.profile(each.specification, f"“{each.name}”") for each in (first, second)))
    return next(matcher.judge([graph])), graph


def compare(matcher: Matcher, first: Subject, second: Subject, progress: Progress = no_progress) -> Comparison:
    progress(0, 0, "正在构建概念图")
    verdict, graph = judge_documents(matcher, first, second)
    concepts = concept_map(graph, first.specification_sources, second.specification_sources)
    clause_rows, changes = compare_items(first, second, progress)
    progress(0, 0, "正在对齐全文")
    before, after = ([part for line in each.paragraphs for part in _passages(line)] for each in (first, second))
    text_rows = _rows("", before, after, _align(before, after))
    return Comparison(first, second, verdict, shared_concepts(graph), concepts, clause_rows, text_rows, changes)


def compare_items(first: Subject, second: Subject, progress: Progress) -> tuple[list[Row], list[Change]]:
    clause_rows: list[Row] = []
    changes: list[Change] = []
    pairs = pair_items(first.items, second.items) if first.is_technical and second.is_technical else []
    for done, (old, new) in enumerate(pairs):
        progress(done, len(pairs), "正在对齐技术条款")
        name = " → ".join(dict.fromkeys(item.name for item in (old, new) if item))
        before, after = _clause_lines(old), _clause_lines(new)
        links = _align(before, after)
        clause_rows += _rows(name, before, after, links)
        if old and new:
            changes += parameter_changes(name, old.clauses, new.clauses, links)
        else:
            changes.append(Change(name, whole_item(old) if old else None, whole_item(new) if new else None))
    return clause_rows, sorted(changes, key=lambda change: change.kind != "changed")


def _passages(paragraph: Line) -> list[Line]:
    """A paragraph too long to read in a row is lined up sentence by sentence."""
    if len(paragraph.text) <= _LONGEST_PASSAGE:
        return [paragraph] if paragraph.text.strip() else []
    return [
        paragraph._replace(text=paragraph.text[cut : min(cut + _LONGEST_PASSAGE, end)])
        for start, end in sentence_spans(paragraph.text)
        for cut in range(start, end, _LONGEST_PASSAGE)
    ]


def _clause_lines(item: Item | None) -> list[Line]:
    return [Line.of(clause)._replace(text=clause.marker + clause.text) for clause in item.clauses] if item else []


def _align(first: list[Line], second: list[Line]) -> list[Link]:
    return align([line.text for line in first], [line.text for line in second])


def _rows(item: str, first: list[Line], second: list[Line], links: list[Link]) -> list[Row]:
    return [Row(item, kind, None if i is None else first[i], None if j is None else second[j]) for i, j, kind in links]


def tally(kinds: list[Kind]) -> str:
    counts = Counter(kinds)
    return "，".join(f"{name} {counts[kind]}" for kind, name in KIND_NAMES.items() if counts[kind])
