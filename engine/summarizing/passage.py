"""A text cut into words and clauses, with its core words."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.summarizing.genre import Genre, genre_by_cues
from engine.summarizing.keywords import core_words
from engine.summarizing.lead_ins import Field, LeadIn, find_lead_ins
from engine.summarizing.words import Word, is_chinese, split_words

_SENTENCE_ENDS = frozenset("。！？；!?;\n")
_COMMAS = frozenset("，,")
_EDGE_MARKS = frozenset("，,、：:.．…-—·~ ")
OPENING, CLOSING = "（(《“【[‘「", "）)》”】]’」"
_SHORTEST_SPOKEN = 5  # characters
_LONGEST_ASIDE = 60  # words; a bracket left open for longer is a typing slip


@dataclass(frozen=True, slots=True)
class Clause:
    first: int  # index of its first word
    stop: int  # index after its last word
    sentence: int
    field: Field
    is_item: bool  # whether its sentence is numbered
    is_fused: bool  # whether its number and its first figure read as one figure: 2.1块屏幕

    @property
    def indexes(self) -> range:
        return range(self.first, self.stop)


@dataclass(frozen=True)
class Passage:
    text: str
    words: list[Word]
    clauses: list[Clause]  # without field names, numbering and closing punctuation
    genre: Genre = Genre.PROSE

    def quote(self, first: int, stop: int) -> str:
        return self.text[slice(*self.span(first, stop))].replace("\r", "").replace("\n", "")

    def span(self, first: int, stop: int) -> tuple[int, int]:
        return self.words[first].start, self.words[stop - 1].end

    def words_in(self, start: int, end: int) -> tuple[int, int]:
        """The first and stop of the words that overlap these characters."""
        first = bisect_left(self.words, start + 1, key=lambda word: word.end)
        return first, bisect_left(self.words, end, key=lambda word: word.start)

    def clause_at(self, index: int) -> Clause:
        return self.clauses[self.clause_of[index]]

    def mark_after(self, clause: Clause) -> str:
        """The word that follows a clause; empty at the end of the text."""
        return self.spellings[clause.stop] if clause.stop < len(self.words) else ""

    def goes_on(self, number: int) -> bool:
        """Whether there is such a clause, and it is in the sentence of the one before it."""
        return 0 < number < len(self.clauses) and self.clauses[number - 1].sentence == self.clauses[number].sentence

    @cached_property
    def spellings(self) -> list[str]:
        return [word.text for word in self.words]

    @cached_property
    def clause_of(self) -> np.ndarray:
        """For each word, the clause that it is in or follows."""
        firsts = [clause.first for clause in self.clauses]
        return np.maximum(np.searchsorted(firsts, np.arange(len(self.words)), side="right") - 1, 0)

    @cached_property
    def is_content(self) -> np.ndarray:
        """For each word, whether it is in a clause."""
        marks = np.zeros(len(self.words), bool)
        for clause in self.clauses:
            marks[clause.first : clause.stop] = True
        return marks

    @cached_property
    def has_fields(self) -> bool:
        return any(clause.field for clause in self.clauses)

    @cached_property
    def core(self) -> dict[str, float]:
        return core_words([word for clause in self.clauses for word in self.words[clause.first : clause.stop]])


def read_passage(text: str, most_words: int | None = None) -> Passage:
    words = split_words(text)
    found = find_lead_ins(text, {word.end for word in words})
    edges = {edge for lead_in in found for edge in (lead_in.start, lead_in.end)}
    if any(not edges.isdisjoint(range(word.start + 1, word.end)) for word in words):
        words = split_words(text, edges)  # 漏水是什么原因 had the word 水是.
    words = words[:most_words]
    passage = Passage(text, words, [])
    asides = _asides(words)
    lead_ins, skipped = _place_lead_ins(passage, found, asides)
    fused = {passage.words_in(each.end - 1, each.end)[0] for each in found if each.is_number} - skipped
    first, sentence, field, is_item = 0, 0, Field.NONE, False
    for index, word in enumerate([*words, Word("\n", 0, 0, "x")]):
        if word.text == "\n" and 0 < index < len(words) and words[index - 1].text in _COMMAS and first == index:
            first = index + 1  # The sentence goes on in the next line.
            continue
        is_stop = word.text == "\n" or index in skipped or (index not in asides and word.text in _SENTENCE_ENDS)
        is_mark = is_stop or (word.text in _COMMAS and index not in asides)
        if not (is_mark or index in lead_ins or (index not in asides and _is_spoken_pause(words, first, index))):
            continue
        stop = index
        while first < stop and words[first].text in _EDGE_MARKS:
            first += 1
        while first < stop and words[stop - 1].text in _EDGE_MARKS:
            stop -= 1
        if first < stop:
            if field is Field.SUSPECTS and not is_item and passage.clauses and passage.clauses[-1].field is field:
                field = field if passage.clauses[-1].sentence == sentence else Field.ANALYSIS  # The list is over.
            passage.clauses.append(Clause(first, stop, sentence, field, is_item, first in fused))
        if (is_stop or index in lead_ins) and passage.clauses and passage.clauses[-1].sentence == sentence:
            sentence, is_item = sentence + 1, False
        for lead_in in lead_ins.get(index, ()):
            field = field if lead_in.field is None else lead_in.field
            is_item |= lead_in.is_number
        first = index + is_mark
    return replace(passage, genre=genre_by_cues(text, passage.has_fields))


def _place_lead_ins(
    passage: Passage, lead_ins: list[LeadIn], asides: set[int]
) -> tuple[dict[int, list[LeadIn]], set[int]]:
    """The lead-ins by their first word, and all their words."""
    placed: dict[int, list[LeadIn]] = {}
    skipped: set[int] = set()
    for lead_in in lead_ins:
        first, stop = passage.words_in(lead_in.start, lead_in.end)
        is_whole = first == stop or passage.span(first, stop)[1] <= lead_in.end
        if first < len(passage.words) and first not in asides and is_whole:
            placed.setdefault(first, []).append(lead_in)
            skipped.update(range(first, stop))
    return placed, skipped


def _is_spoken_pause(words: list[Word], first: int, index: int) -> bool:
    """People who type without punctuation leave a space between Chinese clauses."""
    if index == first or words[index - 1].end == words[index].start:
        return False
    long_enough = words[index - 1].end - words[first].start >= _SHORTEST_SPOKEN
    long_enough &= len(words[index].text) > 1 or words[index].tag == "r"  # not a unit after a blank
    return long_enough and is_chinese(words[index - 1].text[-1]) and is_chinese(words[index].text[0])


def _asides(words: list[Word]) -> set[int]:
    """The words inside brackets and quotes, where a comma ends no clause."""
    inside: set[int] = set()
    opened: list[int] = []
    for index, word in enumerate(words):
        if word.text in OPENING:
            opened.append(index)
        elif word.text in CLOSING and opened and index - (first := opened.pop()) <= _LONGEST_ASIDE:
            inside.update(range(first + 1, index))
    return inside
