"""The equipment types that a library holds."""

from collections import defaultdict
from itertools import accumulate

from engine.drafting.goods_names import bare_name, is_bought
from engine.drafting.model import EquipmentType
from engine.library import clauses as stored
from engine.library.database import Library
from engine.library.documents import all_documents
from engine.resources import lexicon
from engine.text import fold, words


def equipment_types(library: Library) -> list[EquipmentType]:
    """Commonest first. A type counts the items whose names end with it."""
    projects = {document.id: document.project_id for document in all_documents(library) if document.is_source}
    named = defaultdict(list)
    written: dict[str, str] = {}
    for item in stored.items(library):
        if item.document_id in projects and item.clause_count and is_bought(item.name):
            for name in (item.name, *item.component_names):
                named[bare := bare_name(name)].append(item)
                written[bare] = min(written.get(bare, name), name, key=len)
    endings = defaultdict(list)
    for bare in named:
        for start in range(max(1, len(bare) - 1)):
            if not start or bare[start:] not in lexicon("goods")["general"]:
                endings[bare[start:]].append(bare)
    types = []
    for ending, names in endings.items():
        if ending and (ending in named or _is_head_word(ending, names)):
            items = {item.id: item for name in names for item in named[name]}.values()
            shown = written[ending] if fold(written.get(ending, "")) == ending else ending.upper()
            counts = len({projects[item.document_id] for item in items}), len(items)
            types.append(EquipmentType(shown, *counts, sum(item.clause_count for item in items)))
    return sorted(types, key=lambda found: (-found.projects, -found.items, found.name))


def _is_head_word(ending: str, names: list[str]) -> bool:
    """消毒柜 is a type even where every tender puts a word before it. 毒柜 and 层工作台 are not."""
    if len(ending) < 3 or len({name[-len(ending) - 1] for name in names}) < 2:
        return False
    return (
        all(len(name) - len(ending) in accumulate(map(len, words(name))) for name in names[:2])
        and len(words(ending)[0]) > 1
    )


def nearest_types(library: Library, type_name: str, count: int = 5) -> list[str]:
    """By spelling, so that a slip of the input method finds its word; the commonest types where nothing is near."""
    from rapidfuzz import fuzz

    names = [found.name for found in equipment_types(library)]
    return sorted(names, key=lambda name: -fuzz.ratio(fold(type_name), fold(name)))[:count]
