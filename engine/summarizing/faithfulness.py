"""Where a quotation may begin and end without changing its meaning, and the check that every output passes."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from engine.resources import lexicon
from engine.summarizing.lead_ins import Field
from engine.summarizing.passage import CLOSING, OPENING, Clause, Passage
from engine.summarizing.words import Word
from engine.text import any_of

_FIGURES = (re.compile(r"\d+(?:\.\d+)?"), re.compile(r"[A-Za-z][A-Za-z0-9]*"))
_JOINED_IF = re.compile("若(?!干)|如(?![何此下图表实同期今上前意愿])")
_DATE = re.compile(r"[\d—\-~]+(?:年|月|月份|日|季度)")
_NAME_TAGS = ("nr", "ns", "nt", "nz", "nrt", "nrfg")
_LONGEST_NAME = 12  # words in a quoted name that is kept whole


@dataclass(frozen=True)
class Joints:
    """For each word of a passage."""

    governor: np.ndarray  # the nearest negation, doubt or condition before it in its clause, or -1
    opens: np.ndarray  # whether a quotation may begin with it
    closes: np.ndarray  # whether a quotation may end with it
    amount: np.ndarray  # whether it is a quantity, which belongs to its own sentence

    def first_needed(self, index: int) -> int:
        """Where a quotation that includes this word has to begin."""
        while index and (self.governor[index] >= 0 or not self.opens[index]):
            index = self.governor[index] if self.governor[index] >= 0 else index - 1
        return int(index)


@cache
def meaning_words(name: str) -> frozenset[str]:
    return frozenset(lexicon("summaries")["meaning"][name])


@cache
def _not_negation() -> re.Pattern[str]:
    return re.compile(any_of(meaning_words("not_negations")))


def opens_condition(word: str) -> bool:
    """The segmenter often joins 若 or 如 to its neighbour."""
    return word.lower() in meaning_words("conditions") or bool(_JOINED_IF.match(word))


@lru_cache(maxsize=8192)
def _governs(spelling: str, tag: str, kinds: tuple[str, ...]) -> bool:
    text = spelling.lower()
    if any(opens_condition(text) if name == "conditions" else text in meaning_words(name) for name in kinds):
        return True
    # The segmenter often joins a negation to its neighbour: 未发现, 均未, 不含.
    joined = text[0] in "不未没沒无無" or text[-1] in "不未没沒无無"
    return joined and tag[:1] not in ("a", "b") and not _not_negation().match(text)


def negates(word: Word) -> bool:
    return _governs(word.text, word.tag, ("negations",))


def ends_in_denial(passage: Passage, clause: Clause) -> bool:
    return passage.quote(clause.first, clause.stop).endswith(tuple(meaning_words("closing_denials")))


def find_joints(passage: Passage, *, for_title: bool = False) -> Joints:
    """The title of a procedure for faults may name the case that a condition describes, if it names no symptom."""
    names_a_case = for_title and passage.genre.is_about_a_fault
    names_a_case &= all(clause.field is not Field.SYMPTOM for clause in passage.clauses)
    kinds = ("negations", "doubts") if names_a_case else ("negations", "doubts", "conditions")
    words, count = passage.words, len(passage.words)
    governor = np.full(count, -1)
    bound = np.zeros(count + 1, bool)  # whether a word is tied to the one before it
    amount = np.array([word.text[0].isdigit() or word.text[0] in "≥≤±-" for word in words])
    amount &= [not _DATE.fullmatch(word.text) for word in words]
    for clause in passage.clauses:
        latest = -1
        for index in range(clause.first, clause.stop):
            governor[index] = latest
            if index > clause.first:
                bound[index] = latest == index - 1 or _tied(words[index - 1], words[index])
            if _governs(words[index].text, words[index].tag, kinds):
                latest = index
        _bind_names(words, clause, bound)
    closes = ~bound[1:]
    for clause in passage.clauses:
        closes[clause.stop - 1] = True
        if ends_in_denial(passage, clause):
            closes[clause.first : clause.stop - 1] = False
    return Joints(governor, ~bound[:-1], closes, amount)


def _tied(before: Word, after: Word) -> bool:
    if before.text in ("或", "或者", "所") or after.text in ("或", "或者"):
        return True  # One of two alternatives is not a fact.
    if after.text[0].isdigit() and before.text in meaning_words("before_numbers"):
        return True
    if before.text[0].isdigit() and after.text in meaning_words("after_numbers"):
        return True
    if before.text[-1].isdigit() and before.tag == "m" and after.tag != "x":
        return True  # A bare number needs the unit that follows it.
    parts_of_a_name = (
        before.tag in _NAME_TAGS and after.tag in _NAME_TAGS and min(len(before.text), len(after.text)) < 2
    )
    return parts_of_a_name or before.text in OPENING or after.text in CLOSING


def _bind_names(words: list[Word], clause: Clause, bound: np.ndarray) -> None:
    """A name in quotation marks is quoted whole."""
    opened = None
    for index in range(clause.first, clause.stop):
        if words[index].text == "“":
            opened = index
        elif words[index].text == "”" and opened is not None and index - opened <= _LONGEST_NAME:
            bound[opened + 2 : index] = True
            bound[opened + 1] = bound[index] = False


def is_faithful(output: str, passage: Passage, joints: Joints) -> bool:
    """Whether each number and code in the output is in the source, and nothing has lost its negation.

    It reads the finished text, so it also catches what joining two true quotations makes up, such as 12 from 1 and 2.
    """
    written, source = (unicodedata.normalize("NFKC", text) for text in (output, passage.text))
    if any(not set(figure.findall(written)) <= set(figure.findall(source)) for figure in _FIGURES):
        return False
    needs: dict[str, list[str]] = {}
    words = passage.spellings
    for word, following, governor in zip(words, [*words[1:], ""], joints.governor.tolist(), strict=True):
        for phrase in {word, word + following}:  # A splice can rebuild a denied phrase from innocent words.
            if len(phrase) > 1 and phrase.isalnum() and phrase in output:
                needs.setdefault(phrase, []).append(words[governor] if governor >= 0 else "")
    return all(
        any(governor in output[: output.rindex(word)] for governor in governors) or source.count(word) > len(governors)
        for word, governors in needs.items()
    )
