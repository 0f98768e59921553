"""Finding the items of an equipment type, by head word, by the aliases that documents give, and by their parameters."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from engine.drafting.goods_names import Relation, TypeName, bare_name, other_names
from engine.drafting.model import EquipmentType, MatchedItem
from engine.library import clauses as stored
from engine.library.database import Library
from engine.library.documents import StoredDocument, all_documents
from engine.text import bigrams, fold

_REASONS = {
    Relation.SAME_NAME: "名称相同",
    Relation.SAME_HEAD: "名称的中心词相同",
    Relation.VARIANT: "同一货物的另一种叫法",
    Relation.RESEMBLES: "名称相近，参数也相近",
}
_MOST_COMPARED = 200
_CLAUSES_COMPARED = 40


@dataclass(slots=True)
class Match:
    item: MatchedItem
    relation: Relation
    document: StoredDocument
    clauses: list[stored.StoredClause]
    depth: int  # how many of a clause's components are the matched one or above it


def find_items(library: Library, type_name: str) -> list[MatchedItem]:
    """The items that a draft would use, then the near misses."""
    return [match.item for match in find_matches(library, type_name)]


def find_matches(library: Library, type_name: str) -> list[Match]:
    parts = stored.name_parts(library)
    wanted = _with_aliases(type_name, parts)
    relations: dict[str, Relation] = {}

    def relation(name: str, aliases: list[str]) -> Relation:
        for text in (name, *aliases, *other_names(name)):
            if text not in relations:
                relations[text] = wanted.relation(text)
        aliased = any(relations[text] >= Relation.VARIANT for text in (*aliases, *other_names(name)))
        return max(relations[name], Relation.VARIANT if aliased else Relation.UNRELATED)

    names = {name for name, aliases, inner in parts if relation(name, aliases) or any(relation(c, []) for c in inner)}
    documents = source_documents(library)
    projects = project_keys(documents)
    candidates = [item for item in stored.items(library, names=names) if item.document_id in documents]
    clauses = defaultdict(list)
    for clause in stored.clauses_of_items(library, [item.id for item in candidates]):
        clauses[clause.item_id].append(clause)
    matches: dict[str, Match] = {}

    def add(item: stored.StoredItem, name: str, found: Relation, own: list[stored.StoredClause], depth: int) -> None:
        document, parent = documents[item.document_id], item.name if depth else ""
        key = "|".join([document.hash, parent, name])
        if key not in matches:
            project = projects[document.project_id]
            shown = MatchedItem(key, name, parent, document.file, document.hash, project, document.date, 0, False, "")
            matches[key] = Match(shown, found, document, [], depth)
        matches[key].clauses += own
        matches[key].item.clause_count += len(own)

    for item in candidates:
        found = relation(item.name, item.aliases)
        if found and clauses[item.id]:
            add(item, item.name, found, clauses[item.id], 0)
        for clause in clauses[item.id] if found < Relation.VARIANT else []:
            for depth, component in enumerate(clause.clause.components, 1):
                if (inner := relation(component, [])) >= Relation.VARIANT:
                    add(item, component, inner, [clause], depth)
                    break
    _judge(list(matches.values()))
    _drop_superseded(list(matches.values()))
    newest_first = sorted(matches.values(), key=lambda match: match.item.date or "", reverse=True)
    return sorted(newest_first, key=lambda match: (not match.item.used, -match.relation * (not match.item.used)))


def source_documents(library: Library) -> dict[int, StoredDocument]:
    return {document.id: document for document in all_documents(library) if document.is_source}


def project_keys(documents: dict[int, StoredDocument]) -> dict[int, str]:
    """A name for each project that does not depend on the order of import."""
    by_hash = sorted(documents.values(), key=lambda document: document.hash, reverse=True)
    return {document.project_id: document.hash[:16] for document in by_hash}


def _with_aliases(type_name: str, parts: list[tuple[str, list[str], list[str]]]) -> TypeName:
    """单头大炒炉（燃气大锅灶） teaches that the one is the other, but 烤箱（双层） teaches nothing."""
    wanted = TypeName(type_name)
    known = {bare_name(name) for name, _, _ in parts}
    learnt = set()
    for name, aliases, _ in parts:
        spellings = [name, *aliases, *other_names(name)]
        if len(spellings) > 1 and any(wanted.relation(text) >= Relation.SAME_HEAD for text in spellings):
            learnt |= {bare for text in spellings if len(bare := bare_name(text)) > 2 and bare in known}
    return TypeName(type_name, tuple(learnt))


def _judge(matches: list[Match]) -> None:
    likeness = _likeness(matches)
    for match, alike in zip(matches, likeness, strict=True):
        item = match.item
        if match.relation == Relation.MENTIONS:
            item.reason = "名称里有这个词，但指的是另一种货物"
        elif match.relation == Relation.RESEMBLES:
            item.used = alike >= 0.8
            item.reason = _REASONS[match.relation] if item.used else "名称相近，但参数不像"
        else:
            item.used = match.relation == Relation.SAME_NAME or not alike < 0.3
            item.reason = _REASONS[match.relation] if item.used else "名称相符，但参数与其他同类货物差别很大"
        item.reason += f" {alike:.2f}"


def _likeness(matches: list[Match]) -> list[float]:
    """How like the surely matched items each one's parameters are, as a share of what is usual among those."""
    from engine.drafting.similarity import bag_matrix, tf_idf

    sure = [index for index, match in enumerate(matches) if match.relation >= Relation.VARIANT][:_MOST_COMPARED]
    if len(sure) < 2:
        return [float("nan")] * len(matches)
    texts = [" ".join(clause.clause.text[:60] for clause in match.clauses[:_CLAUSES_COMPARED]) for match in matches]
    bags = tf_idf(bag_matrix([sorted(g for g in bigrams(text) if not g.isdigit()) for text in texts])[0])
    cosines = (bags @ bags[sure].T).toarray()
    names = np.array([bare_name(match.item.name) + match.item.project for match in matches])
    cosines[names[:, None] == names[sure]] = 0
    nearest = cosines.max(axis=1)
    return nearest.tolist()


def _drop_superseded(matches: list[Match]) -> None:
    """Of an item that several revisions of one tender list, only the governing revision's counts."""
    governing: dict[tuple[str, str, str], str] = {}
    for match in sorted(matches, key=lambda match: match.document.precedence, reverse=True):
        item = match.item
        if governing.setdefault((item.project, item.parent, fold(item.name)), item.document_hash) != item.document_hash:
            item.used, item.reason = False, "同一项目有更新的版本"


def equipment_types(library: Library) -> list[EquipmentType]:
    """Commonest first. A type counts the items whose names end with it, as a draft does."""
    documents = source_documents(library)
    named = defaultdict(list)
    written: dict[str, str] = {}
    for item in stored.items(library):
        if item.document_id in documents and item.clause_count:
            for name in (item.name, *item.component_names):
                named[bare := bare_name(name)].append(item)
                written[bare] = min(written.get(bare, name), name, key=len)
    endings = defaultdict(list)
    for bare in named:
        for start in range(max(1, len(bare) - 1)):
            endings[bare[start:]].append(bare)
    types = []
    for ending, names in endings.items():
        # 消毒柜 is a type even where every tender puts a word before it; 毒柜 is not.
        if ending in named or (len(ending) > 2 and len({name[-len(ending) - 1] for name in names}) > 1):
            items = {item.id: item for name in names for item in named[name]}.values()
            projects = len({documents[item.document_id].project_id for item in items})
            shown = written[ending] if fold(written.get(ending, "")) == ending else ending.upper()
            types.append(EquipmentType(shown, projects, len(items), sum(item.clause_count for item in items)))
    return sorted(
        (found for found in types if found.name), key=lambda found: (-found.projects, -found.items, found.name)
    )


def nearest_types(library: Library, type_name: str, count: int = 5) -> list[str]:
    """By spelling, so that a slip of the input method finds its word; the commonest types where nothing is near."""
    from rapidfuzz import fuzz

    names = [found.name for found in equipment_types(library)]
    return sorted(names, key=lambda name: -fuzz.ratio(fold(type_name), fold(name)))[:count]
