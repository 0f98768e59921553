"""A title from a tender is one stretch of it: the name of its theme, or the start of a sentence with its conditions."""

from engine.summarizing.beam import Written
from engine.summarizing.dependence import find_needs
from engine.summarizing.findings import without_lead
from engine.summarizing.fluency import fluency_words
from engine.summarizing.fragments import binds, is_broken, is_fragment
from engine.summarizing.headings import is_commonplace
from engine.summarizing.passage import Passage

_NAME_TAGS = ("n", "vn", "eng", "uj", "b")


def keep_sound(titles: list[Written], passage: Passage) -> list[Written]:
    needs = find_needs(passage, [False] * len(passage.clauses))
    return [
        each
        for each in titles
        if each.pieces == tuple(range(each.copied[0], each.copied[-1] + 1))
        and not (is_broken(text := each.text(passage)) or is_commonplace(text))
        and (_is_theme(each, passage) or _is_statement(each, passage, needs))
    ]


def _is_theme(written: Written, passage: Passage) -> bool:
    """A whole name that comes again, or that opens its clause."""
    first, last, name = written.copied[0], written.copied[-1], written.text(passage)
    opening, closing = passage.clause_at(first), passage.clause_at(last)
    is_name = all(passage.words[index].tag.startswith(_NAME_TAGS) for index in written.copied)
    goes_on = last + 1 < closing.stop and passage.words[last + 1].tag.startswith(("n", "vn"))
    has_a_half_before = first > opening.first and passage.words[first - 1].tag in ("n", "b", "a")
    stands_out = passage.text.count(name) > 1 or first == opening.first
    return is_name and stands_out and not (goes_on or has_a_half_before)


def _is_statement(written: Written, passage: Passage, needs: list[set[int]]) -> bool:
    clauses = set(passage.clause_of[written.copied].tolist())
    opening, closing = passage.clauses[min(clauses)], passage.clauses[max(clauses)]
    if written.copied[0] > without_lead(passage, opening) or written.copied[-1] + 1 != closing.stop:
        return False
    is_whole = binds(passage, closing) and fluency_words("coverbs").isdisjoint(written.words(passage))
    ends_well = is_whole or passage.mark_after(closing) not in ("，", ",")
    says_something = min(clauses) == 0 or not is_fragment(passage, max(clauses)) or len(clauses) > 1
    opens_sentence = not passage.goes_on(min(clauses))
    return opens_sentence and ends_well and says_something and all(needs[clause] <= clauses for clause in clauses)
