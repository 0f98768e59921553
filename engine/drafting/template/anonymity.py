"""Taking other buyers out of the text that a template would print. The sources keep their clauses as written."""

import re
from functools import lru_cache

from engine.drafting.model import BLANK, Draft
from engine.drafting.review.wording import straddles_words
from engine.library.database import Library
from engine.library.documents import StoredDocument, document_by_hash
from engine.resources import lexicon
from engine.text import any_of

_REGION = re.compile(r"^(?:.{2,3}?[省市区县])+")
_SHORTEST_NAME = 4


def anonymise(library: Library, draft: Draft) -> None:
    """A source's buyer becomes 采购人; its project and any other named body become a blank; its ★ and ▲ go."""
    hashes = {item.document_hash for item in draft.items if item.used}
    documents = {key: document_by_hash(library, key) for key in hashes}
    names = {key: _names(document) for key, document in documents.items() if document}

    def clean(text: str, sources: set[str]) -> str:
        for key in sorted(sources):
            for name, replacement in names.get(key, ()):
                text = text.replace(name, replacement)
        return generalised(text)

    for row in draft.rows:
        sources = {source.document_hash for source in row.sources}
        row.name, row.category = clean(row.name, sources), clean(row.category, sources)
        row.requirement, row.advice.value = clean(row.requirement, sources), clean(row.advice.value, sources)
        for source in row.sources:  # A merge or a split words its rows from these.
            source.statement = clean(source.statement, {source.document_hash})


def _names(document: StoredDocument) -> list[tuple[str, str]]:
    """(name, what stands in for it), longest first."""
    facts = {key: fact.value for key, fact in document.facts.items()}
    buyers = [part.strip() for part in re.split("[（()）]", facts.get("buyer", ""))]
    names = dict.fromkeys([*buyers, *(_REGION.sub("", buyer) for buyer in buyers)], "采购人")
    names |= {facts[key]: "本项目" for key in ("project_name", "project_number") if len(facts.get(key, "")) > 8}
    return sorted((pair for pair in names.items() if len(pair[0]) >= _SHORTEST_NAME), key=lambda pair: -len(pair[0]))


@lru_cache(maxsize=65536)
def generalised(text: str) -> str:
    """Without what names a buyer or a place in any tender."""
    text = re.sub(r"[（(][★▲☆△][)）]|[★▲☆△]", "", text)
    for pattern, replacement in zip(_patterns(), ("采购人", BLANK), strict=True):
        for found in reversed(list(pattern.finditer(text))):
            if not straddles_words(text, found.start()):
                text = text[: found.start()] + replacement + text[found.end() :]
    return text


@lru_cache(maxsize=1)
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = lexicon("review")["buyers"]
    place = rf"{any_of(words['places'])}[省市]?(?:[\u4e00-\u9fff]{{2,3}}[区县])?"
    return re.compile(any_of(words["selves"])), re.compile(
        rf"{place}(?:[\u4e00-\u9fff]{{0,12}}?{any_of(words['bodies'])})?(?!时间|\d\d)"
    )
