"""Numbered lists whose items mean something else without their heading, such as 严禁以下行为： or 可能原因有："""

import re
from itertools import pairwise

from engine.summarizing.faithfulness import meaning_words
from engine.summarizing.headings import is_commonplace
from engine.summarizing.passage import Clause, Passage

_NUMBER = re.compile(r"[\da-z①-⑳一二三四五六七八九十]+")
_CASES = re.compile(r"(?:[以如]下|下[列述])\w{0,4}(?:情形|行为|情况)")  # These rule a list even with no colon.
_NAME = re.compile(r"[\u4e00-\u9fff]{2,12}")
_COLONS = (["："], [":"])


def ruled_items(passage: Passage, kinds: tuple[str, ...]) -> dict[int, set[int]]:
    """Each clause of a list whose heading has a word of one of these kinds, with the clauses of that heading."""
    cues = frozenset().union(*map(meaning_words, kinds))
    ruled: dict[int, set[int]] = {}
    heading: set[int] = set()
    rulers: set[int] = set()  # the clauses with a cue in the paragraph so far
    style: str | None = None  # of the items' numbers; None until the list begins
    for number, (before, clause) in enumerate(pairwise(passage.clauses), 1):
        gap = passage.spellings[before.stop : clause.first]
        has_cases = bool(_CASES.search(passage.quote(before.first, before.stop)))
        if not cues.isdisjoint(passage.spellings[before.first : before.stop]) or _is_legal_condition(
            passage, before, kinds
        ):
            rulers.add(number - 1)
        if gap[:1] in _COLONS:
            heading, style = rulers | {number - 1} if rulers else set(), _number_style(gap)
        elif has_cases and number - 1 in rulers and not heading:
            heading, style = {number - 1}, None
        if style is None and clause.is_item and before.sentence != clause.sentence:
            style = _number_style(gap)
        is_in_an_item = number - 1 in ruled and "\n" not in gap and "。" not in gap and not clause.is_item
        if (
            before.sentence != clause.sentence
            and style is not None
            and not is_in_an_item
            and not (clause.is_item and _number_style(gap) == style)
        ):
            heading = set()
        if heading and style is not None:
            ruled[number] = heading
        if "\n" in gap or "。" in gap:
            rulers = set()
    return ruled


def headed_items(passage: Passage) -> dict[int, int]:
    """Each clause of a list under a later line that is only a name, with that line: the next machine's terms."""
    headed: dict[int, int] = {}
    heading = None
    for number, clause in enumerate(passage.clauses):
        text = passage.quote(clause.first, clause.stop)
        is_a_line = passage.spellings[clause.first - 1] == passage.mark_after(clause) == "\n"
        opens_a_list = any(each.is_item for each in passage.clauses[number + 1 : number + 2])
        if number and is_a_line and opens_a_list and _NAME.fullmatch(text) and not is_commonplace(text):
            heading = number
        elif is_a_line and not clause.is_item:
            heading = None
        elif heading is not None and clause.is_item and any(map(str.isalpha, text)):
            headed[number] = heading
    return headed


def _is_legal_condition(passage: Passage, clause: Clause, kinds: tuple[str, ...]) -> bool:
    return "conditions" in kinds and passage.spellings[clause.stop - 1] == "的"


def _number_style(gap: list[str]) -> str:
    """10.1.4 and 10.2 are not items of one list."""
    return _NUMBER.sub("0", "".join(gap).strip("：:。；;，,\n"))
