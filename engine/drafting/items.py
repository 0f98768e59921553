"""Finding the items of an equipment type, by head word, by the aliases that documents give, and by their parameters."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import compress

from engine.drafting.goods_names import Relation, TypeName, bare_name, is_bought, other_names, stem_of
from engine.drafting.model import MatchedItem
from engine.library import clauses as stored
from engine.library.database import Library
from engine.library.documents import StoredDocument, all_documents
from engine.text import fold, words

_UNLIKE = "名称相符，但参数与其他同类货物毫无共同之处"
_VERDICTS = {  # (the likeness needed, the reason if used, the reason if not)
    Relation.SAME_NAME: (0.0, "名称相同", ""),
    Relation.SAME_HEAD: (0.03, "名称的中心词相同", _UNLIKE),
    Relation.VARIANT: (0.03, "同一货物的另一种叫法", _UNLIKE),
    Relation.RESEMBLES: (0.3, "名称相近或互为别名", "名称相近，但参数不像"),
    Relation.KINDRED: (1.0, "名称有关，参数相近", "名称有关，但可能是另一种货物"),
    Relation.SIBLING: (0.3, "名称省略的词见于条款，参数相近", "同一大类的另一种货物"),
    Relation.MENTIONS: (math.inf, "", "名称里有这个词，但指的是另一种货物"),
}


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
        aliased = any(relations[text] >= Relation.RESEMBLES for text in (*aliases, *other_names(name)))
        return max(relations[name], Relation.RESEMBLES if aliased else Relation.UNRELATED)

    names = {name for name, aliases, inner in parts if relation(name, aliases) or any(relation(c, []) for c in inner)}
    documents = {document.id: document for document in all_documents(library) if document.is_source}
    projects = _project_keys(documents)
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
        for clause in clauses[item.id] if found < Relation.RESEMBLES else []:
            for depth, component in enumerate(clause.clause.components, 1):
                if (inner := relation(component, [])) >= Relation.VARIANT:
                    add(item, component, inner, [clause], depth)
                    break
    _judge(list(matches.values()), type_name)
    _drop_superseded(list(matches.values()))
    newest_first = sorted(matches.values(), key=lambda match: match.item.date or "", reverse=True)
    return sorted(newest_first, key=lambda match: (not match.item.used, -match.relation * (not match.item.used)))


def _project_keys(documents: dict[int, StoredDocument]) -> dict[int, str]:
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


def _judge(matches: list[Match], type_name: str) -> None:
    """The surer the name, the less the parameters need to say."""
    from engine.drafting.likeness import FEWEST_PROJECTS, likeness

    texts = [" ".join(clause.clause.text for clause in match.clauses) for match in matches]
    sure = [match.relation >= Relation.VARIANT for match in matches]
    if len({match.item.project for match in compress(matches, sure)}) < FEWEST_PROJECTS:
        sure = [match.relation >= Relation.RESEMBLES for match in matches]
    in_doubt = any(match.relation != Relation.SAME_NAME for match in matches)
    scores = likeness(texts, [match.item.project for match in matches], sure) if in_doubt else [None] * len(matches)
    for match, alike in zip(matches, scores, strict=True):
        needed, if_used, if_not = _VERDICTS[match.relation]
        match.item.used = match.relation >= Relation.RESEMBLES if alike is None else alike >= needed
        match.item.reason = if_used if match.item.used else if_not
        if match.item.used and is_bought(type_name) and not is_bought(match.item.name):
            match.item.used, match.item.reason = False, "不是本次采购的货物"
    _doubt_siblings(matches, texts, type_name)


def _doubt_siblings(matches: list[Match], texts: list[str], type_name: str) -> None:
    """灭火系统 is a 厨房灭火装置 only if its clauses say 厨房. Like parameters are not enough: all shelves have them.

    A tender that lists both, as with 汇聚交换机 and 接入交换机, shows that they are different goods.
    """
    siblings = [
        (m.item, text) for m, text in zip(matches, texts, strict=True) if m.item.used and m.relation == Relation.SIBLING
    ]
    own = {match.item.project for match in matches if match.relation >= Relation.RESEMBLES}
    listed_together = any(item.project in own for item, _ in siblings)
    for item, text in siblings:
        lacking = [word for word in words(stem_of(type_name)) if word not in fold(item.name)]
        if listed_together or not all(len(word) > 1 and word in fold(text) for word in lacking):
            item.used, item.reason = False, _VERDICTS[Relation.SIBLING][2]


def _drop_superseded(matches: list[Match]) -> None:
    """Of an item that several revisions of one tender list, the latest counts, or the one that the user chose."""
    latest: dict[tuple[str, str, str], tuple[bool, str]] = {}
    for match in sorted(matches, key=_standing, reverse=True):
        item = match.item
        if latest.setdefault((item.project, item.parent, fold(item.name)), _standing(match)) != _standing(match):
            item.used, item.reason = False, "同一项目有更新的版本"


def _standing(match: Match) -> tuple[bool, str]:
    return match.document.chosen_to_govern, match.item.date or ""
