"""A document ready to be summarised. A tender also gets a card of its key facts, each with its place."""

import re
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate
from pathlib import Path
from typing import Any

from engine.errors import FanbenError
from engine.extraction.model import Clause, Extraction, Fact, Item
from engine.library.clauses import clauses_of_document, items
from engine.library.database import Library
from engine.library.digest import Digest
from engine.library.documents import Passage, StoredDocument, passages
from engine.progress import Progress, no_progress
from engine.summarizing.options import Options
from engine.text import fold

GOODS, STARRED = "货物", "★条款"
_PROJECT, _NUMBER = "项目名称", "项目编号"
_STARRED_LINE = re.compile(r"[\s\d.．、()（）一二三四五六七八九十]{0,12}★(?![”\"）)号项])(.{4,})", re.DOTALL)
_SEARCHED_BACK = 400  # paragraphs from an item's first clause to its name


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    text: str
    span: tuple[int, int] | None = None  # in the source's text
    page: int | None = None


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    card: list[Entry] = field(default_factory=list)  # empty unless it is a tender


def source_from_file(path: Path, progress: Progress = no_progress) -> Source:
    from engine.extraction import extract_file

    document, extraction = extract_file(path, progress=progress)
    return _source(path.name, [Passage(each.text, each.page) for each in document.paragraphs], extraction)


def source_from_library(library: Library, document: StoredDocument) -> Source:
    """With the user's corrections."""
    goods = {
        item.id: Item(item.name, quantity=item.quantity, unit=item.unit)
        for item in items(library, document_id=document.id)
    }
    for stored in clauses_of_document(library, document.id):
        goods[stored.item_id].clauses.append(stored.clause)
    facts: dict[str, Any] = document.facts
    extraction = Extraction(list(goods.values()), date_source=document.date_source, **facts)
    if document.date_source == "user" and document.date:
        extraction.date = Fact(document.date)
    return _source(document.name, passages(library, document.id), extraction)


def _source(name: str, paragraphs: list[Passage], extraction: Extraction) -> Source:
    text = "\n".join(paragraph.text for paragraph in paragraphs)
    if not text.strip():
        raise FanbenError("文件中没有可读取的文字")
    starts = [0, *accumulate(len(paragraph.text) + 1 for paragraph in paragraphs)]

    def entry(label: str, shown: str, first: int | None, count: int = 1) -> Entry:
        if first is None or first >= len(paragraphs):
            return Entry(label, shown)
        end = starts[min(first + max(count, 1), len(paragraphs))] - 1
        return Entry(label, shown, (starts[first], end), paragraphs[first].page)

    # Another kind of date must never pass for the deadline.
    deadline = extraction.date if extraction.date_source == "deadline" else None
    facts = {
        _PROJECT: extraction.project_name,
        _NUMBER: extraction.project_number,
        "采购人": extraction.buyer,
        "截止时间": deadline and Fact(_in_chinese(deadline.value), deadline.paragraph),
        "预算": extraction.budget,
    }
    if sum(map(bool, facts.values())) + bool(extraction.items) < 2:
        return Source(name, text)
    card = [entry(label, fact.value, fact.paragraph) if fact else Entry(label, "") for label, fact in facts.items()]
    for item in extraction.items:
        amount = f"（{item.quantity}{item.unit}）" if item.quantity else ""
        card.append(entry(GOODS, item.name + amount, _where_named(item, paragraphs)))
    for item in extraction.items:
        owner = f"{item.name}：" if len(extraction.items) > 1 else ""
        starred = (clause for clause in item.clauses if "★" in clause.marker)
        card += [entry(STARRED, owner + each.text, each.paragraph, each.paragraph_count) for each in starred]
    # Delivery, warranty and payment terms carry ★ too, and void a bid just the same.
    listed = {index for item in extraction.items for each in item.clauses for index in _paragraphs_of(each)}
    said = {fold(each.text.rpartition("：")[2]) for each in card if each.label == STARRED} - {""}
    for index, paragraph in enumerate(paragraphs):
        term = _starred_term(paragraph.text)
        if term and index not in listed and not any(each in fold(term) for each in said):
            said.add(fold(term))
            card.append(entry(STARRED, term, index))
    return Source(name, text, card)


def _paragraphs_of(clause: Clause) -> range:
    return range(clause.paragraph, clause.paragraph + clause.paragraph_count)


def _starred_term(paragraph: str) -> str:
    """What follows a ★ at the head of a paragraph. A legend that explains the mark is no term."""
    found = _STARRED_LINE.match(paragraph)
    return found[1].strip() if found and "★" not in found[1] else ""


def _where_named(item: Item, paragraphs: list[Passage]) -> int | None:
    """The mention nearest before its first clause, else the first one."""
    name = fold(item.name)
    first = min(item.clauses[0].paragraph, len(paragraphs) - 1) if item.clauses else -1
    places = range(first, max(-1, first - _SEARCHED_BACK), -1) if item.clauses else range(len(paragraphs))
    return next((index for index in places if name in fold(paragraphs[index].text)), first if item.clauses else None)


def _in_chinese(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day.year}年{day.month}月{day.day}日"


def digest_source(source: Source, model: Path | None, options: Options, progress: Progress = no_progress) -> Digest:
    """Most of a tender is boilerplate, so its gist comes from its card, with no model."""
    if source.card:
        return _digest_of_card(source, options)
    from engine.summarizing.summarizer import load_summarizer

    return load_summarizer(model).digest(source.text, options, progress)


def _digest_of_card(source: Source, options: Options) -> Digest:
    from engine.summarizing.keywords import core_words
    from engine.summarizing.words import split_words

    digest = Digest()
    named = None
    for entry in source.card:
        if not entry.text or entry.label in (_NUMBER, STARRED):
            continue
        lead = "、" if entry.label == named else "；" * bool(named) + f"{entry.label}：" * (entry.label != _PROJECT)
        if len(digest.summary + lead + entry.text) + len("等。") <= options.summary_chars:
            digest.summary, named = digest.summary + lead + entry.text, entry.label
            digest.spans += [entry.span] if entry.span else []
        elif entry.label == named:
            digest.summary += "等"
            break
    digest.summary += "。" * bool(digest.summary)
    goods = [entry.text.partition("（")[0] for entry in source.card if entry.label == GOODS]
    of_goods = "、".join(goods[:2]) + "等" * (len(goods) > 2) + "采购" if goods else ""
    digest.titles = list(dict.fromkeys(filter(None, (source.card[0].text, of_goods)))) or [Path(source.name).stem]
    digest.core_words = list(
        core_words(split_words("\n".join(each.text for each in source.card if each.label != _NUMBER)))
    )
    return digest
