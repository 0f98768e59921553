"""Which clauses of a sentence would mislead, or be fragments, if quoted without the others."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, groupby

from engine.summarizing.faithfulness import opens_condition
from engine.summarizing.fluency import brackets_match, fluency_words, sets_the_scene, without_opener
from engine.summarizing.lists import ruled_items
from engine.summarizing.passage import Clause, Passage

_SHORTEST_LINE = 22  # A shorter line with no closing mark and no value, among full sentences, is a heading.
_SHORTEST_ITEM = 8  # So is a shorter item, even with a mark.
_ENGLISH_SENTENCE = 4  # words; they have no part of speech
_BLANK = re.compile(
    r"\s{3}|_{2}|[×X*]{3}|[：:] *[)）]|\w [（(]\w*名称?[)）]|[\u4e00-\u9fff] [为的项元年天]|(?:[\u4e00-\u9fff] ){3}"
    r"|(?:^|[（(见如])图 ?\d|^[（(]|^以上|¥ "
)
_ANNOUNCEMENT = re.compile(r"(?:[以如]下|下列)(?:\w{0,8}$|文件)")
_LIST = re.compile(r"下[列述]|不限于$|[如以]下(?=方式|情形|行为|内容|资料|材料|文件|要求|条件|规定)")
_ONLY_WHERE = re.compile(r"(?:[内前后]|网站?|平台|系统|中心|地点|[)）])$")
_ITS = re.compile(r"(?:发现)?其(?![他它余中次实])")
_EXCEPTION = re.compile(r"但.*(?:除外|不在此限|不受此限)|否则")
_DOCUMENT_NAME = re.compile(r"[\d.]*《[^》]*》(?:第\w{1,5}条)?|附[件表录][\d－.-]+")
_VALUE = re.compile(r"[\d：:]")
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
                is_guess = _has_any(passage, passage.clauses[before], fluency_words("guesses"))
                if _opens_with(passage, clause, "modals") and not states_fault[before]:
                    needs[before].add(number)
                if is_guess or (not opening and not _has_subject(passage, clause, states_fault[number])):
                    needs[number].add(before)
                scene = before if _names_a_time(passage, passage.clauses[before]) else scene
            if scene is not None and not _has_any(passage, clause, fluency_words("discoveries")):
                needs[number].add(scene)
            if after is not None and _is_condition(passage, clause):
                condition = number
                for later in numbers[numbers.index(after) :]:
                    needs[number].add(later)
                    if _has_consequence(passage, passage.clauses[later]):
                        break
            elif after is not None and passage.spellings[clause.stop - 1] in fluency_words("list_openers"):
                needs[number].update(numbers[numbers.index(after) :])
            elif after is not None and _leads_on(passage, clause, states_fault[number]):
                needs[number].add(after)
            opening = opening and _opens_with(passage, clause, "preambles")
    for item, heading in ruled_items(passage, ("negations", "doubts", "conditions", "announcements")).items():
        needs[item] |= heading
    for number, clause in enumerate(passage.clauses[1:], 1):
        if _EXCEPTION.match(passage.quote(clause.first, clause.stop)):
            needs[number - 1].add(number)
            needs[number].add(number - 1)
        follows_on = passage.spellings[clause.first - 1] in ("；", ";") and _has_any(passage, clause, frozenset("也"))
        refers_back = _opens_with(passage, clause, "back_references") or _ITS.match(
            passage.quote(clause.first, clause.stop)
        )
        if follows_on or refers_back:
            needs[number].add(number - 1)
    return needs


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


def is_fragment(passage: Passage, number: int) -> bool:
    """A heading, a mere name, or a condition that nothing follows."""
    clause = passage.clauses[number]
    after = passage.spellings[clause.stop : clause.stop + 1]
    text = _DOCUMENT_NAME.sub("", passage.quote(clause.first, clause.stop))
    if not any(map(str.isalpha, text)) or not has_predicate(passage, clause.indexes):
        return True
    is_alone = sum(each.sentence == clause.sentence for each in passage.clauses) == 1
    is_condition = opens_condition(passage.spellings[clause.first]) or (clause.is_item and text.endswith("的"))
    if is_alone and is_condition and not _has_consequence(passage, clause):
        return True
    is_short = len(text) < (_SHORTEST_LINE if after in ([], ["\n"]) else _SHORTEST_ITEM * clause.is_item)
    is_heading = is_alone and is_short and not _VALUE.search(text)
    return is_heading and any(map(passage.text.count, "。；"))


def is_broken(text: str) -> bool:
    """It has a blank or half a bracket, is an aside, or points at other text."""
    points = any(word in text for word in fluency_words("pointers"))
    return points or not brackets_match(text) or bool(_BLANK.search(text)) or text in fluency_words("time_endings")


def announces(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    """Whether it introduces a list, or stops before what it has to say."""
    if passage.spellings[clause.stop - 1] in fluency_words("list_openers"):
        return True
    has_colon = passage.spellings[clause.stop : clause.stop + 1] in (["："], [":"])
    return (has_colon and not states_fault) or bool(_ANNOUNCEMENT.search(passage.quote(clause.first, clause.stop)))


def mentions_a_list(text: str) -> bool:
    return bool(_LIST.search(text))


def states_a_term(text: str) -> bool:
    """In a contract, a sentence that neither binds, allows nor defines is mostly a name in a list."""
    return any(word in text for word in fluency_words("terms"))


def breaks_off(passage: Passage, number: int) -> bool:
    """Whether a punctuated sentence ends with its line and with no mark, as in a form or a badly wrapped page."""
    clause = passage.clauses[number]
    goes_on = number > 0 and passage.clauses[number - 1].sentence == clause.sentence
    ends_line = passage.spellings[clause.stop : clause.stop + 1] == ["\n"] and number + 1 < len(passage.clauses)
    return goes_on and ends_line and not passage.clauses[number + 1].is_item and "。" in passage.text


def binds(passage: Passage, clause: Clause) -> bool:
    """Whether it states a whole obligation, and not only its time or place."""
    text = passage.quote(clause.first, clause.stop)
    is_cut_short = sets_the_scene(passage, clause) or bool(_ONLY_WHERE.search(text))
    return _has_any(passage, clause, fluency_words("obligations")) and not is_cut_short


def _has_consequence(passage: Passage, clause: Clause) -> bool:
    return _has_any(passage, clause, fluency_words("consequences"))


def is_pleasantry(passage: Passage, clause: Clause) -> bool:
    return passage.quote(clause.first, clause.stop) in fluency_words("pleasantries")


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
    if passage.spellings[clause.stop : clause.stop + 1] not in (["，"], [","]):
        return False
    opens = _opens_with(passage, clause, "preambles") or _opens_with(passage, clause, "subordinators")
    return (
        sets_the_scene(passage, clause)
        or _names_a_time(passage, clause)
        or (opens and first <= without_opener(passage, clause))
    )


def _has_any(passage: Passage, clause: Clause, words: frozenset[str]) -> bool:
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


def _leads_on(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    if states_fault:
        is_scene = _names_a_time(passage, clause) or sets_the_scene(passage, clause)
        return is_scene or _has_any(passage, clause, fluency_words("paired"))
    subordinate = _opens_with(passage, clause, "preambles") or _opens_with(passage, clause, "subordinators")
    return subordinate or sets_the_scene(passage, clause) or not has_predicate(passage, clause.indexes)


def _has_subject(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    """Without one, 同比增长6.3% or 无法显示 would seem to be about whatever came before it in the summary."""
    words = passage.words[without_opener(passage, clause) : clause.stop]
    if _opens_with(passage, clause, "sequels"):
        return False
    if states_fault:
        is_predicate = words[0].text in fluency_words("predicate_openers")
        return not is_predicate and any(word.tag.startswith(_SUBJECT_TAGS) for word in words)
    if any(word.text in fluency_words("advice") for word in words[:2]):
        return True
    refers_back = any(word.text in fluency_words("pronouns") for word in words)
    return words[0].tag.startswith(_SUBJECT_TAGS) and has_predicate(passage, clause.indexes) and not refers_back
