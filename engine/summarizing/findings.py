"""What a clause of a fault record is worth as news: a finding, an all-clear, a suspicion or a step of the search."""

import re
from enum import Enum, auto
from functools import cache
from itertools import compress

from engine.resources import lexicon
from engine.summarizing.faithfulness import ends_in_denial, meaning_words
from engine.summarizing.fluency import without_opener
from engine.summarizing.genre import problem_words
from engine.summarizing.lead_ins import Field
from engine.summarizing.passage import Clause, Passage
from engine.text import any_of

_SHORT_CAUSE = 30  # words; a longer field is the story of the search
_SHORTEST_REPAIR = 4
_INSTRUCTION = re.compile("[如若需须]|(?<![反感相对])应|立即|及时|申请|通知|联系")
_NOT_FOUND = re.compile("未|没|无|正常|良好|完好")  # 故障消失 bears a suspicion out.
_NO_CHANGE = re.compile("(?:依旧|依然存在|仍然存在|未消失|(?:无|没有)变化)$|^难道")  # the outcome of a trial
_IN_VAIN = re.compile("依旧|依然|仍|还是|无效|未|没|无法|后$|时$")


class Worth(Enum):
    NEWS = auto()
    OUTDATED = auto()  # a suspicion that a later conclusion replaces
    NOTHING = auto()  # an all-clear, a suspicion that one follows, or a step of the search


@cache
def _words(name: str) -> tuple[str, ...]:
    return tuple(lexicon("summaries")["findings"][name])


@cache
def _all_clear() -> re.Pattern[str]:
    trouble = any_of([*problem_words(), *_words("troubles")])
    denial = r"(?:没有|[未无没](?![法力]))(?:发现|出现|发生|[听看][见到]|见|有)?(?:任何|明显|其他)?"
    # 无 may deny something else: 无润滑脂造成异响.
    denied = rf"(?:{denial}|不存在){trouble}|(?:未|没有?)再?发现|未再出现|现象未(?:出现|发生|见)|^(?:可以|已)?排除"
    return re.compile(rf"{denied}|(?<![不未没法能])(?<!不能|没有|不太|不是|未能){any_of(_words('all_clear'))}了?$")


def is_all_clear(passage: Passage, clause: Clause) -> bool:
    text = passage.quote(clause.first, clause.stop)
    found = _all_clear().search(text)
    return found is not None and not (found.end() == len(text) and re.search("不能|无法|未能|不到", text))


def is_denied(passage: Passage, clause: Clause) -> bool:
    """Whether no word of it reports a fault."""
    return ends_in_denial(passage, clause) or is_all_clear(passage, clause)


def is_consequence(passage: Passage, clause: Clause) -> bool:
    return passage.spellings[clause.first] == "则"


def without_lead(passage: Passage, clause: Clause) -> int:
    """The first word after 客户反映 or 经检查发现."""
    first = lead = without_opener(passage, clause)
    while lead + 2 < clause.stop and passage.spellings[lead] in _words("leads"):
        lead += 1
        if passage.words[lead - 1].tag.startswith("v") and passage.spellings[lead - 1] not in _words("steps"):
            first = lead
    return first


def concludes(passage: Passage, clause: Clause) -> bool:
    text = passage.quote(clause.first, clause.stop)
    return any(cue in text for cue in _words("conclusions")) and not is_all_clear(passage, clause)


def worth_of(passage: Passage) -> list[Worth]:
    """For each clause."""
    listed = {each.first for each in passage.clauses if each.field is Field.CAUSE and each.is_item}
    settled = max({each.first for each in passage.clauses if _settles(passage, each)} - listed, default=-1)
    is_report = passage.has_fields or settled >= 0  # Elsewhere, a step may be the advice.
    clear = [is_all_clear(passage, clause) for clause in passage.clauses]
    last_listed = max(listed, default=0)
    was_searched = any(each.first > last_listed for each in compress(passage.clauses, clear))
    ruled_out = _ruled_out(passage, clear)
    worths = []
    for number, clause in enumerate(passage.clauses):
        is_answered = clause.first < settled or (clause.first in listed and was_searched)
        is_suspicion = is_answered and _is_suspicion(passage, clause)
        if clear[number] or number in ruled_out or (is_report and _is_step(passage, clause)):
            worths.append(Worth.NOTHING)
        else:
            worths.append(Worth.OUTDATED if is_suspicion else Worth.NEWS)
    return worths


def _ruled_out(passage: Passage, clear: list[bool]) -> set[int]:
    """The clauses from a suspicion to the all-clear that answers it in the same sentence."""
    found: set[int] = set()
    suspects: list[int] = []
    for number, clause in enumerate(passage.clauses):
        runs_on = passage.goes_on(number) or (passage.spellings[clause.first - 1] in ("；", ";") and not clause.is_item)
        if not runs_on or concludes(passage, clause):
            suspects = []
        if clear[number]:
            found.update(suspects if _NOT_FOUND.search(passage.quote(clause.first, clause.stop)) else ())
            suspects = []
        elif suspects or _is_suspicion(passage, clause):
            suspects.append(number)
    return found


def names_a_problem(passage: Passage, clause: Clause) -> bool:
    """The lexicon knows faults of trades that the reader never saw."""
    return clause.field is not Field.REMEDY and has_a_problem_word(passage.quote(clause.first, clause.stop))


def has_a_problem_word(text: str) -> bool:
    return any(word in text for word in problem_words())


def names_a_repair(words: list[str]) -> bool:
    return any(word in _words("repairs") for word in words)


def _is_step(passage: Passage, clause: Clause) -> bool:
    text = passage.quote(without_opener(passage, clause), clause.stop)
    if any(word in text for word in meaning_words("questions")) or _NO_CHANGE.search(text):
        return True
    return text.startswith(_words("steps")) and not concludes(passage, clause)


def _is_suspicion(passage: Passage, clause: Clause) -> bool:
    text = passage.quote(clause.first, clause.stop)
    if clause.field is Field.SUSPECTS or (clause.field is Field.CAUSE and clause.is_item):
        return not concludes(passage, clause)
    return any(word in text for word in _words("suspicions"))


def find_repair(passage: Passage) -> int | None:
    """The clause that says what was done. One of a list does not, since the record leaves open which it was."""
    texts = {
        number: text
        for number, clause in enumerate(passage.clauses)
        if len(text := passage.quote(without_opener(passage, clause), clause.stop)) >= _SHORTEST_REPAIR
        and not (clause.is_item or clause.field is Field.SYMPTOM or _IN_VAIN.search(text))
    }
    remedies = [number for number, clause in enumerate(passage.clauses) if clause.field is Field.REMEDY]
    if repairs := [number for number, text in texts.items() if text.startswith(_words("repairs"))]:
        return next((number for number in repairs if number in remedies), repairs[-1])
    opening = texts.get(remedies[0]) if remedies else None
    is_a_procedure = len({passage.clauses[number].sentence for number in remedies}) > 2
    if (
        not opening
        or is_a_procedure
        or _INSTRUCTION.search(opening)
        or opening.startswith(_words("steps") + _words("preparations"))
    ):
        return None
    return remedies[0]


def parts_of(passage: Passage, worths: list[Worth]) -> list[Field]:
    """Each clause's field, as a reader would name it rather than as the form does."""
    findings = {each.sentence for each in passage.clauses if _settles(passage, each)}
    is_story = sum(each.stop - each.first for each in passage.clauses if each.field is Field.CAUSE) > _SHORT_CAUSE
    remedies = [each for each in passage.clauses if each.field is Field.REMEDY]
    is_a_search = any(_is_suspicion(passage, each) or each.sentence in findings for each in remedies)
    parts = []
    for clause, worth in zip(passage.clauses, worths, strict=True):
        if worth is Worth.OUTDATED and clause.field is Field.CAUSE and clause.is_item:
            parts.append(Field.SUSPECTS)
        elif (clause.field is Field.CAUSE and is_story and not clause.is_item) or (
            clause.field is Field.REMEDY and is_a_search
        ):
            parts.append(Field.ANALYSIS)
        else:
            parts.append(clause.field or (Field.SYMPTOM if passage.has_fields else Field.NONE))
    return parts


def _settles(passage: Passage, clause: Clause) -> bool:
    """发现漏油 is a finding, but not in 发现漏油应停机."""
    if not concludes(passage, clause):
        return False
    sentence = [each for each in passage.clauses if each.sentence == clause.sentence]
    return not _INSTRUCTION.search(passage.quote(sentence[0].first, sentence[-1].stop))
