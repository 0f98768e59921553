"""Which clauses of a sentence would mislead if quoted without the others."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, dropwhile, groupby

from engine.summarizing.faithfulness import meaning_words, opens_condition
from engine.summarizing.fluency import fluency_words, sets_the_scene, without_opener
from engine.summarizing.lead_ins import Field
from engine.summarizing.lists import headed_items, ruled_items
from engine.summarizing.passage import Clause, Passage

_ENGLISH_SENTENCE = 4  # words; they have no part of speech
_LONGEST_LABEL = 6  # words
_ITS = re.compile(r"它|(?:发现)?其(?![他它余中次实])")
_OPEN_TIME = re.compile(r"当(?![前地时天日场然初])[^时后]*")
_PAIRS = (
    (re.compile("^(?:由于|因(?!此))"), re.compile("^(?:所以|因此|故|从而)|导致|造成|引起|使")),
    (re.compile("不[仅但]"), re.compile("还|而且|也|甚至")),
)
_EXCEPTION = re.compile(r"但.*(?:除外|不在此限|不受此限)|否则|[^（(]*的除外$")
_SUBJECT_TAGS = ("n", "eng", "j", "s", "vn", "l", "r", "t", "b")
_PREDICATE_TAGS = ("v", "a", "i", "l", "d", "z", "m")


def find_needs(passage: Passage, states_fault: Sequence[bool]) -> list[set[int]]:
    """For each clause, the clauses that must come with it. One that states a fault is news even out of its sentence."""
    needs: list[set[int]] = [set() for _ in passage.clauses]
    for _, sentence in groupby(enumerate(passage.clauses), lambda pair: pair[1].sentence):
        numbers = [number for number, clause in sentence if not is_pleasantry(passage, clause)]
        condition, scene, opening = None, None, True
        for before, number, after in zip((None, *numbers), numbers, (*numbers[1:], None), strict=False):
            clause = passage.clauses[number]
            if condition is not None:
                needs[number].add(condition)
            if before is not None:
                if _opens_with(passage, clause, "provisos"):
                    needs[before].add(number)
                is_guess = has_any(passage, passage.clauses[before], fluency_words("guesses"))
                if _opens_with(passage, clause, "modals") and not states_fault[before]:
                    needs[before].add(number)
                if is_guess or (not opening and not _has_subject(passage, clause, states_fault[number])):
                    needs[number].add(before)
                scene = before if _names_a_time(passage, passage.clauses[before]) else scene
            if scene is not None and not has_any(passage, clause, fluency_words("discoveries")):
                needs[number].add(scene)
            if after is not None and _is_condition(passage, clause):
                condition = number
                for later in numbers[numbers.index(after) :]:
                    needs[number].add(later)
                    if has_consequence(passage, passage.clauses[later]):
                        break
            elif after is not None and passage.spellings[clause.stop - 1] in fluency_words("list_openers"):
                needs[number].update(numbers[numbers.index(after) :])
                if has_any(passage, clause, meaning_words("doubts")):
                    condition = number
            elif after is not None and (answer := _answer_to(passage, number, numbers)):
                needs[number].update(range(after, answer + 1))
            elif after is not None and _leads_on(passage, clause, states_fault[number]):
                needs[number].add(after)
            opening = opening and _opens_with(passage, clause, "preambles")
    for item, heading in ruled_items(passage, ("negations", "doubts", "conditions", "announcements")).items():
        needs[item] |= heading
    for number, label in chain(_labels(passage).items(), headed_items(passage).items()):
        needs[number].add(label)
    for number, clause in enumerate(passage.clauses[1:], 1):
        turns_a_symptom = (
            clause.field is Field.SYMPTOM and not passage.goes_on(number) and _opens_with(passage, clause, "contrasts")
        )
        if turns_a_symptom or _EXCEPTION.match(passage.quote(clause.first, clause.stop)):
            needs[number - 1].add(number)
            needs[number].add(number - 1)
        follows_on = passage.spellings[clause.first - 1] in ("；", ";") and has_any(passage, clause, frozenset("也"))
        refers_back = _opens_with(passage, clause, "back_references") or _ITS.match(
            passage.quote(clause.first, clause.stop)
        )
        if (follows_on or refers_back) and passage.clauses[number - 1].field is clause.field:
            needs[number].add(number - 1)
    return needs


def _labels(passage: Passage) -> dict[int, int]:
    """Each clause that follows a semicolon under a label, with the label's clause: 使用年限：主机≥8年；电池≥3年."""
    labels: dict[int, int] = {}
    label = None
    for number, clause in enumerate(passage.clauses):
        is_new_item = clause.is_item and not passage.goes_on(number)
        if is_new_item or passage.spellings[clause.first - 1] not in ("；", ";", "，", ","):
            label = None
        if "：" in passage.spellings[clause.first : min(clause.stop, clause.first + _LONGEST_LABEL)]:
            label = number
        elif label is not None and passage.clauses[label].sentence != clause.sentence:
            labels[number] = label
    return labels


def whole_sentences(passage: Passage) -> list[set[int]]:
    """For each clause, the rest of its sentence, less pleasantries and the preambles that open it."""
    sentences = []
    for _, clauses in groupby(enumerate(passage.clauses), lambda pair: pair[1].sentence):
        numbered = list(clauses)
        body = list(dropwhile(lambda pair: _opens_with(passage, pair[1], "preambles"), numbered))
        if not body or not _has_subject(passage, body[0][1], states_fault=False):
            body = numbered
        sentences += [{number for number, clause in body if not is_pleasantry(passage, clause)}] * len(numbered)
    return sentences


def paragraph_so_far(passage: Passage) -> list[set[int]]:
    """For each clause, the earlier sentences of its line or item. A contract's later sentences lean on them."""
    earlier: list[set[int]] = []
    start = 0
    for number, clause in enumerate(passage.clauses):
        before = passage.clauses[number - 1]
        is_new_line = "\n" in passage.spellings[before.stop : clause.first] and not breaks_off(passage, number - 1)
        if not passage.goes_on(number) and (clause.is_item or is_new_line):
            start = number
        earlier.append({other for other in range(start, number) if passage.clauses[other].sentence != clause.sentence})
    return earlier


def breaks_off(passage: Passage, number: int) -> bool:
    """Whether a punctuated sentence ends with its line and with no mark, as in a form or a badly wrapped page."""
    ends_line = passage.mark_after(passage.clauses[number]) == "\n" and number + 1 < len(passage.clauses)
    return passage.goes_on(number) and ends_line and not passage.clauses[number + 1].is_item and "。" in passage.text


def has_consequence(passage: Passage, clause: Clause) -> bool:
    return has_any(passage, clause, fluency_words("consequences"))


def is_pleasantry(passage: Passage, clause: Clause) -> bool:
    text = passage.quote(clause.first, clause.stop)
    return text in fluency_words("pleasantries") or text in fluency_words("openers")


def has_predicate(passage: Passage, indexes: Iterable[int]) -> bool:
    """A verb that follows 的 is a noun; a value after a colon is a predicate."""
    words = [passage.words[index] for index in indexes]
    is_english = sum(word.tag == "eng" for word in words) >= _ENGLISH_SENTENCE
    return is_english or any(
        word.text == "："
        or (word.text == ":" and not before.startswith("http"))
        or (word.tag.startswith(_PREDICATE_TAGS) and word.tag != "vn" and before != "的")
        for before, word in zip(("", *(word.text for word in words)), words, strict=False)
    )


def is_subordinate(passage: Passage, clause: Clause, first: int) -> bool:
    """Whether a clause, quoted from its word `first`, only leads up to the next."""
    if passage.mark_after(clause) not in ("，", ","):
        return False
    opens = _opens_with(passage, clause, "preambles") or _opens_with(passage, clause, "subordinators")
    return (
        sets_the_scene(passage, clause)
        or _names_a_time(passage, clause)
        or (opens and first <= without_opener(passage, clause))
    )


def has_any(passage: Passage, clause: Clause, words: frozenset[str]) -> bool:
    return not words.isdisjoint(passage.spellings[clause.first : clause.stop])


def _opens_with(passage: Passage, clause: Clause, kind: str) -> bool:
    return not fluency_words(kind).isdisjoint(passage.spellings[clause.first : without_opener(passage, clause) + 1])


def _is_condition(passage: Passage, clause: Clause) -> bool:
    """如果…, or the legal form …的，…"""
    words = passage.spellings[clause.first : clause.stop]
    legal = words[-1] == "的" and not any(word.endswith("是") for word in words)
    return legal or words[-1] == "的话" or any(map(opens_condition, words))


def _names_a_time(passage: Passage, clause: Clause) -> bool:
    return passage.quote(clause.first, clause.stop).endswith(tuple(fluency_words("time_endings")))


def _answer_to(passage: Passage, number: int, sentence: list[int]) -> int | None:
    """The later clause that completes a pair, such as the 所以 of a 由于."""

    def text(each: int) -> str:
        return passage.quote(passage.clauses[each].first, passage.clauses[each].stop)

    for opening, closing in _PAIRS:
        if opening.search(text(number)):
            return next((each for each in sentence if each > number and closing.search(text(each))), None)
    return None


def _leads_on(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    if _OPEN_TIME.fullmatch(passage.quote(without_opener(passage, clause), clause.stop)):
        return True
    if states_fault:
        is_scene = _names_a_time(passage, clause) or sets_the_scene(passage, clause)
        return is_scene or has_any(passage, clause, fluency_words("paired"))
    subordinate = _opens_with(passage, clause, "preambles") or _opens_with(passage, clause, "subordinators")
    return subordinate or sets_the_scene(passage, clause) or not has_predicate(passage, clause.indexes)


def _has_subject(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    """Without one, 同比增长6.3% or 无法显示 would seem to be about whatever came before it in the summary."""
    words = passage.words[without_opener(passage, clause) : clause.stop]
    if _opens_with(passage, clause, "sequels"):
        return False
    if states_fault:
        is_predicate = words[0].text in fluency_words("predicate_openers")
        has_a_noun = any(word.tag.startswith(_SUBJECT_TAGS) for word in words)
        return has_a_noun and not is_predicate and has_predicate(passage, clause.indexes)
    if any(word.text in fluency_words("advice") for word in words[:2]):
        return True
    refers_back = any(word.text in fluency_words("pronouns") for word in words)
    return words[0].tag.startswith(_SUBJECT_TAGS) and has_predicate(passage, clause.indexes) and not refers_back
