"""A title from a tender is one stretch of it: the name of its theme, or the start of a sentence with its conditions."""

from engine.summarizing.beam import Written
from engine.summarizing.dependence import find_needs, has_predicate
from engine.summarizing.findings import without_lead
from engine.summarizing.fluency import fluency_words
from engine.summarizing.fragments import announces, binds, is_broken, is_fragment
from engine.summarizing.headings import is_commonplace
from engine.summarizing.passage import Passage

_NAME_TAGS = ("n", "vn", "eng", "uj", "b")
_SHORTEST_NAME = 4


def keep_sound(outputs: list[Written], phrases: list[Written], passage: Passage) -> tuple[list[Written], list[Written]]:
    """The writer's outputs and the source's clauses that will do. If none will, a vague name beats a fragment."""
    needs = find_needs(passage, [False] * len(passage.clauses))

    def is_complete(written: Written) -> bool:
        clauses = set(passage.clause_of[written.copied].tolist())
        return all(needs[clause] <= clauses for clause in clauses) and not is_broken(written.text(passage))

    def is_sound(written: Written) -> bool:
        text = written.text(passage)
        stands_out = passage.text.count(text) > 1 or written.copied[0] == passage.clause_at(written.copied[0]).first
        is_theme = stands_out and _is_name(written, passage)
        return (is_theme or (_is_statement(written, passage) and is_complete(written))) and not is_commonplace(text)

    outputs = [each for each in outputs if each.pieces == tuple(range(each.copied[0], each.copied[-1] + 1))]
    if any(sound := (list(filter(is_sound, outputs)), list(filter(is_sound, phrases)))):
        return sound
    names = [each for each in outputs if _is_name(each, passage) and len(each.text(passage)) >= _SHORTEST_NAME]
    return names, [] if names else list(filter(is_complete, phrases))


def is_a_detail(written: Written, passage: Passage) -> bool:
    """Said only once, and not at the start of its section."""
    return passage.clause_of[written.copied[0]] > 1 and passage.text.count(written.text(passage)) < 2


def _is_name(written: Written, passage: Passage) -> bool:
    first, last = written.copied[0], written.copied[-1]
    goes_on = last + 1 < passage.clause_at(last).stop and passage.words[last + 1].tag.startswith(("n", "vn"))
    has_a_half_before = first > passage.clause_at(first).first and passage.words[first - 1].tag in ("n", "b", "a")
    has_only_nouns = all(word.tag.startswith(_NAME_TAGS) for word in passage.words[first : last + 1])
    return has_only_nouns and not (goes_on or has_a_half_before)


def _is_statement(written: Written, passage: Passage) -> bool:
    first, last = written.copied[0], written.copied[-1]
    opening, closing = passage.clause_at(first), passage.clause_at(last)
    if first > without_lead(passage, opening) or last + 1 != closing.stop or passage.goes_on(passage.clause_of[first]):
        return False
    is_whole = binds(passage, closing) and fluency_words("coverbs").isdisjoint(written.words(passage))
    ends_well = is_whole or passage.mark_after(closing) not in ("，", ",")
    is_heading = closing is opening and is_fragment(passage, passage.clause_of[last])
    is_an_announcement = has_predicate(passage, closing.indexes) and announces(passage, closing, states_fault=False)
    return ends_well and not is_an_announcement and (opening is passage.clauses[0] or not is_heading)
