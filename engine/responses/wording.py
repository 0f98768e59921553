"""A requirement in words against the supplier's words. Only saying all of it, without reservation, meets it."""

import re
from collections import Counter
from functools import lru_cache

from engine.drafting.names import content_words, plain
from engine.extraction.parameters.phrases import plain as plain_symbols
from engine.extraction.parameters.quantities import find_quantities
from engine.responses.grades import judge_grades, without_grades
from engine.responses.model import Judgement
from engine.responses.vocabulary import mentions, pattern
from engine.text import fold

_NEGATION = re.compile(
    "不(?!锈|[低小少高大多]于|超过|同|间断)|无(?!线|级|极|缝|刷|源|功|创|机|菌)|未|非|没|(?<!是)否(?!则)|[×✗]$"
)
_LONGEST_REMARK = 8
_LIST_MARK = re.compile(r"(?:^|(?<=[;。:]))\s*\(?[0-9]{1,2}\)")
_IP_CODE = re.compile("ip ?[0-6x][0-9x](?![0-9])")  # Its digits are compared as a grade.
_NO = re.compile(r"[：:\s]\s*(?:否|无|不|不满足|不符合|×|✗|no|n/?a)$", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


@lru_cache(maxsize=65536)
def terms(text: str) -> set[str]:
    """What a text is about: its content words, in their standard spelling."""
    return set(content_words(pattern("empty_words").sub(" ", _IP_CODE.sub(" 防护等级 ", plain(text)))))


def coverage(required: str, offered: str) -> float:
    """The share of the requirement's content, by length, that the offer repeats."""
    wanted, stated = terms(required), terms(offered)
    joined = fold(offered)  # The two texts may be cut into words differently.
    total = sum(map(len, wanted))
    return sum(len(word) for word in wanted if word in stated or _is_within(word, joined)) / total if total else 0.0


def _is_within(word: str, folded: str) -> bool:
    return not word.isascii() and word in folded


def judge_words(required: str, offered: str) -> Judgement:
    if fold(required) == fold(offered) and _NUMBER.findall(required) == _NUMBER.findall(offered):
        return Judgement("meets", "表述与要求相同")
    if denial := _denial(required, offered):
        return Judgement("fails", f"供应商写明“{denial}”")
    grades = judge_grades(required, offered)
    if grades and grades.verdict in ("fails", "review"):
        return grades
    related = _related_phrases(required, offered)
    if doubt := reservation(required, related):
        return Judgement("review", doubt)
    if set(_NEGATION.findall(required)) != set(_NEGATION.findall(related)):
        return Judgement("review", "否定词与要求不同")
    wanted, stated = (without_grades(required), without_grades(offered)) if grades else (required, offered)
    if lacking := _figures(wanted) - _figures(stated):
        return Judgement("review", f"没有看到要求中的 {'、'.join(list(lacking)[:3])}")
    if terms(wanted) and coverage(wanted, f"{stated} {offered}") < 1:
        return Judgement("review", "表述与要求不完全相同")
    if not terms(wanted) and not grades and not _figures(wanted) and fold(required) not in fold(offered):
        return Judgement("review", "表述与要求不同")
    return grades or Judgement("meets", "表述包含了要求的全部内容")


def reservation(required: str, offered: str) -> str:
    """A doubt raised by a word such as 选配 that the requirement does not have."""
    added = mentions(offered, "reservations") - mentions(required, "reservations")
    return f"供应商的表述带有“{min(added)}”" if added else ""


def _denial(required: str, offered: str) -> str:
    """The supplier's phrase that denies a part of the requirement."""
    allowed = mentions(required, "denials")
    for phrase in _phrases(offered):
        answered_no = _NO.search(phrase)
        if answered_no and not _NO.search(required) and coverage(phrase[: answered_no.start()], required) > 0.6:
            return phrase
        for word in mentions(phrase, "denials") - allowed:
            denied = phrase.partition(word)[2] or phrase.partition(word)[0]
            if not terms(denied) or coverage(denied, required) > 0.6:
                return phrase
    return ""


def _related_phrases(required: str, offered: str) -> str:
    """The offer's phrases that speak of the requirement, and short remarks on them such as （需另购）."""
    related, follows = [], False
    for phrase in _phrases(offered):
        on_subject = max(coverage(phrase, required), coverage(required, phrase)) >= 0.5 or fold(phrase) in fold(
            required
        )
        if on_subject or (follows and len(phrase) <= _LONGEST_REMARK):
            related.append(phrase)
        follows = on_subject
    return "，".join(related)


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in re.split("[，,；;。（）()]", text) if phrase.strip()]


def _figures(text: str) -> Counter[str]:
    """Each number, with its unit if it has one."""
    text = _LIST_MARK.sub(" ", plain_symbols(text))
    figures = Counter(f"{float(number):g}" for number in _NUMBER.findall(text))
    for quantity in find_quantities(text):
        if quantity.unit and quantity.numbers and not quantity.in_words:
            figures[f"{quantity.numbers[-1]:g}{text[slice(*quantity.unit)].lower()}"] += 1
    return figures
