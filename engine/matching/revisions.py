"""A project's copies and revisions in order of time, and those that the import's grouping may have missed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from engine.errors import FanbenError
from engine.library import projects, saved
from engine.library.database import Library
from engine.library.documents import StoredDocument
from engine.matching.subject import Subject
from engine.progress import Progress, no_progress
from engine.resources import lexicon
from engine.text import any_of, fold

_KEPT_APART = "kept_apart"  # a kind of saved work: pairs of documents that the user says are two projects
_MAX_HOLDERS = 20  # A name or a clause that more documents have points to none of them.
_SHORTEST_NAME = 6
_REVISED, _RELATED = 0.4, 0.1  # shares of clauses in common
_ISSUE_SUFFIX = re.compile(r"(?:[-_(（][A-Za-z]|[(（]\w{1,2}[)）]|[\u4e00-\u9fff]+|-\d)[)）]?$")
_COPY_SUFFIX = re.compile(r"[(（]\d+[)）]|(?<![a-z])v\d[\d.]*|[-_ ]?\d{4}(?:\d{4})?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Suggestion:
    document: StoredDocument  # of another project
    reason: str


@dataclass(frozen=True, slots=True)
class Project:
    documents: list[StoredDocument]  # oldest first
    governing: StoredDocument
    suggestions: list[Suggestion]

    @property
    def name(self) -> str:
        return _fact(self.governing, "project_name") or Path(self.governing.name).stem


def list_projects(library: Library) -> list[Project]:
    """Those with suggestions first, then those with several documents, then the latest."""
    groups = projects.all_projects(library)
    suggestions = _suggestions(library, {document.id: document for group in groups for document in group})
    found = [
        Project(sorted(group, key=lambda each: each.precedence[1:]), group[-1], suggestions[group[0].project_id])
        for group in groups
    ]
    return sorted(
        found, key=lambda p: (bool(p.suggestions), len(p.documents) > 1, p.governing.date or ""), reverse=True
    )


def describe_revisions(library: Library, project: Project, progress: Progress = no_progress) -> list[str]:
    """For each of the project's documents, what it changed from the tender before it."""
    from engine.matching.comparison import compare_items, tally  # Late, so that the page opens quickly.
    from engine.matching.loading import from_library

    notes = []
    earlier: Subject | None = None
    for done, document in enumerate(project.documents):
        progress(done, len(project.documents), f"正在比对 {document.name}")
        if document.is_offer or not document.clause_count:
            notes.append("投标或报价文件" if document.is_offer else "没有技术要求部分")
            continue
        subject = from_library(library, document.id)
        if earlier:
            _, changes = compare_items(earlier, subject, progress)
            notes.append(f"参数较上一版：{tally([c.kind for c in changes])}" if changes else "参数与上一版相同")
        else:
            notes.append("最早的版本" if len(project.documents) > 1 else "唯一的版本")
        earlier = subject
    return notes


def split_off(library: Library, project: Project, document: StoredDocument) -> None:
    """Make the document a project of its own, and never suggest it back."""
    if len(project.documents) < 2:
        raise FanbenError("这个项目只有这一份文档，无须移出。")
    with library.write("documents"):
        keep_apart(library, project, document)
        projects.regroup(library, [document.id])


def keep_apart(library: Library, project: Project, document: StoredDocument) -> None:
    with library.write("documents"):
        for member in project.documents:
            saved.save_work(library, _KEPT_APART, _pair_name(member, document), True)


def _suggestions(library: Library, documents: dict[int, StoredDocument]) -> dict[int, list[Suggestion]]:
    """By project id."""
    sql = "SELECT group_concat(document_id) FROM sketches GROUP BY value HAVING count(*) BETWEEN 2 AND ?"
    shared = _count_pairs([int(i) for i in ids.split(",")] for (ids,) in library.read(sql, [_MAX_HOLDERS]))
    sizes = dict(map(tuple, library.read("SELECT document_id, count(*) FROM sketches GROUP BY document_id")))
    keys = {document_id: _keys(document) for document_id, document in documents.items()}
    holders = defaultdict(list)
    for document_id, own_keys in keys.items():
        for key in filter(None, set(own_keys)):
            holders[key].append(document_id)
    kept_apart = {name for name, _ in saved.list_work(library, _KEPT_APART)}
    found: dict[int, dict[int, Suggestion]] = defaultdict(dict)
    for i, j in sorted(shared.keys() | _count_pairs(holders.values()).keys()):
        first, second = documents.get(i), documents.get(j)
        if not first or not second or first.project_id == second.project_id or first.is_offer or second.is_offer:
            continue
        share = shared[i, j] / max(sizes[i], sizes[j]) if i in sizes and j in sizes else None
        if (reason := _reason(keys[i], keys[j], share)) and _pair_name(first, second) not in kept_apart:
            found[first.project_id].setdefault(j, Suggestion(second, reason))
            found[second.project_id].setdefault(i, Suggestion(first, reason))
    return defaultdict(list, {project_id: list(each.values()) for project_id, each in found.items()})


def _count_pairs(groups: Iterable[list[int]]) -> Counter[tuple[int, int]]:
    return Counter(pair for ids in groups if len(ids) <= _MAX_HOLDERS for pair in combinations(sorted(ids), 2))


def _keys(document: StoredDocument) -> tuple[str, str, str]:
    """Its project number, project name and file name, each without what marks a revision."""
    number = fold(_ISSUE_SUFFIX.sub("", _fact(document, "project_number")))
    revision_words = any_of(lexicon("matching")["revision_words"])
    name, file = (
        fold(_COPY_SUFFIX.sub("", re.sub(revision_words, "", text)))
        for text in (_fact(document, "project_name"), Path(document.name).stem)
    )
    return (
        number if sum(map(str.isdigit, number)) >= 4 else "",
        name if len(name) >= _SHORTEST_NAME else "",
        file if len(file) >= _SHORTEST_NAME // 2 else "",
    )


def _reason(first: tuple[str, str, str], second: tuple[str, str, str], share: float | None) -> str:
    """`share` is None if either has no clauses. Two buyers' tenders of one specification stay two projects."""
    number, name, file = (one == other if one and other else None for one, other in zip(first, second, strict=True))
    told_apart = number is False and name is False
    related = share is None or share >= _RELATED
    reasons = {
        "项目编号相近": number,
        "项目名称相近": name and related,
        "文件名相近": file and related and not told_apart,
        f"约 {share or 0:.0%} 的条款相同": (share or 0) >= _REVISED and not told_apart,
    }
    return "，".join(reason for reason, holds in reasons.items() if holds)


def _fact(document: StoredDocument, name: str) -> str:
    return document.facts[name].value if name in document.facts else ""


def _pair_name(first: StoredDocument, second: StoredDocument) -> str:
    return " ".join(sorted([first.hash, second.hash]))
