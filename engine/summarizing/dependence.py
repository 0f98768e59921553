"""Which clauses of a sentence would mislead, or be fragments, if quoted without the others."""

import re
from collections.abc import Sequence
from itertools import dropwhile, groupby, pairwise

from engine.summarizing.faithfulness import meaning_words
from engine.summarizing.fluency import brackets_match, fluency_words, sets_the_scene, without_opener
from engine.summarizing.passage import Clause, Passage

_SHORTEST_LINE = 22  # A shorter line with no closing mark and no value, among full sentences, is a heading.
_NUMBER = re.compile(r"[\da-z①-⑳一二三四五六七八九十]")
_VALUE = re.compile(r"[\d：:]")
_SUBJECT_TAGS = ("n", "eng", "j", "s", "vn", "l", "r", "t", "b")
_PREDICATE_TAGS = ("v", "a", "i", "l", "d", "z", "m")


def find_needs(passage: Passage, states_fault: Sequence[bool]) -> list[set[int]]:
    """For each clause, the clauses that must come with it. One that states a fault is news even out of its sentence."""
    needs: list[set[int]] = [set() for _ in passage.clauses]
    for _, sentence in groupby(enumerate(passage.clauses), lambda pair: pair[1].sentence):
        numbers = [number for number, clause in sentence if not is_pleasantry(passage, clause)]
        condition, opening = None, True
        for before, number, after in zip((None, *numbers), numbers, (*numbers[1:], None), strict=False):
            clause = passage.clauses[number]
            if condition is not None:
                needs[number].add(condition)
            if before is not None:
                if _opens_with(passage, clause, "provisos"):
                    needs[before].add(number)
                is_guess = _has_any(passage, passage.clauses[before], fluency_words("guesses"))
                if _opens_with(passage, clause, "modals") and not states_fault[before]:
                    needs[before].add(number)
                if is_guess or (not opening and not _has_subject(passage, clause, states_fault[number])):
                    needs[number].add(before)
            if after is not None and _is_condition(passage, clause):
                condition = number
                for later in numbers[numbers.index(after) :]:
                    needs[number].add(later)
                    if _has_any(passage, passage.clauses[later], fluency_words("consequences")):
                        break
            elif after is not None and _leads_on(passage, clause, states_fault[number]):
                needs[number].add(after)
            opening = opening and _opens_with(passage, clause, "preambles")
    for item, heading in ruled_items(passage, ("negations", "doubts", "conditions")).items():
        needs[item].add(heading)
    return needs


def whole_sentences(passage: Passage) -> list[set[int]]:
    """For each clause, the rest of its sentence, less pleasantries and the preambles that open it."""
    sentences = []
    for _, clauses in groupby(enumerate(passage.clauses), lambda pair: pair[1].sentence):
        numbered = list(clauses)
        body = dropwhile(lambda pair: _opens_with(passage, pair[1], "preambles"), numbered)
        sentences += [{number for number, clause in body if not is_pleasantry(passage, clause)}] * len(numbered)
    return sentences


def ruled_items(passage: Passage, kinds: tuple[str, ...]) -> dict[int, int]:
    """The clauses of a numbered list under a heading such as 严禁以下行为： or 可能原因有：, each with that heading."""
    ruled, heading = {}, None
    for number, (before, clause) in enumerate(pairwise(passage.clauses), 1):
        gap = passage.spellings[before.stop : clause.first]
        if gap[:1] in (["："], [":"]):
            sentence = [each for each in passage.clauses[:number] if each.sentence == before.sentence]
            rules = any(_has_any(passage, each, meaning_words(kind)) for each in sentence for kind in kinds)
            rules |= "conditions" in kinds and any(_is_condition(passage, each) for each in sentence)
            heading = number - 1 if rules else None
        if before.sentence != clause.sentence and not _NUMBER.search("".join(gap)):
            heading = None
        if heading is not None:
            ruled[number] = heading
    return ruled


def is_fragment(passage: Passage, number: int) -> bool:
    """A heading, or a clause that only introduces a list or a blank."""
    clause = passage.clauses[number]
    after = passage.spellings[clause.stop : clause.stop + 1]
    text = passage.quote(clause.first, clause.stop)
    if after in (["："], [":"]) or not _has_predicate(passage, clause) or not brackets_match(text):
        return True
    own_line = after in ([], ["\n"]) and (number == 0 or passage.clauses[number - 1].sentence != clause.sentence)
    return own_line and len(text) < _SHORTEST_LINE and not _VALUE.search(text) and any(map(passage.text.count, "。；"))


def is_pleasantry(passage: Passage, clause: Clause) -> bool:
    return passage.quote(clause.first, clause.stop) in fluency_words("pleasantries")


def _has_predicate(passage: Passage, clause: Clause) -> bool:
    """A verb that follows 的 is a noun; a value after a colon is a predicate."""
    words = passage.words[clause.first : clause.stop]
    return any(
        word.text in "：:" or (word.tag.startswith(_PREDICATE_TAGS) and word.tag != "vn" and before != "的")
        for before, word in zip(("", *passage.spellings[clause.first : clause.stop]), words, strict=False)
    )


def _has_any(passage: Passage, clause: Clause, words: frozenset[str]) -> bool:
    return not words.isdisjoint(passage.spellings[clause.first : clause.stop])


def _opens_with(passage: Passage, clause: Clause, kind: str) -> bool:
    return not fluency_words(kind).isdisjoint(passage.spellings[clause.first : without_opener(passage, clause) + 1])


def _is_condition(passage: Passage, clause: Clause) -> bool:
    """如果…, or the legal form …的，…"""
    words = passage.spellings[clause.first : clause.stop]
    legal = words[-1] == "的" and not any(word.endswith("是") for word in words)
    return legal or words[-1] == "的话" or not meaning_words("conditions").isdisjoint(words)


def _leads_on(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    if states_fault:
        names_a_time = passage.quote(clause.first, clause.stop).endswith(tuple(fluency_words("time_endings")))
        return names_a_time or _has_any(passage, clause, fluency_words("paired"))
    subordinate = _opens_with(passage, clause, "preambles") or _opens_with(passage, clause, "subordinators")
    return subordinate or sets_the_scene(passage, clause) or not _has_predicate(passage, clause)


def _has_subject(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    """Without one, 同比增长6.3% or 无法显示 would seem to be about whatever came before it in the summary."""
    words = passage.words[without_opener(passage, clause) : clause.stop]
    if words[0].text in fluency_words("sequels"):
        return False
    if states_fault:
        return any(word.tag.startswith(_SUBJECT_TAGS) for word in words)
    if any(word.text in fluency_words("advice") for word in words[:2]):
        return True
    refers_back = any(word.text in fluency_words("pronouns") for word in words)
    return words[0].tag.startswith(_SUBJECT_TAGS) and _has_predicate(passage, clause) and not refers_back
