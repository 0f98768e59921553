"""A text cut into words and clauses, with its core words."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate

import numpy as np

from engine.extraction.numbering import read_leads
from engine.resources import lexicon
from engine.summarizing.keywords import core_words
from engine.summarizing.words import Word, is_chinese, split_words
from engine.text import any_of

_SENTENCE_ENDS = frozenset("。！？；!?;\n")
_COMMAS = frozenset("，,")
_EDGE_MARKS = frozenset("，,、：:.．…-—·~ ")
OPENING, CLOSING = "（(《“【[‘「", "）)》”】]’」"
_SHORTEST_SPOKEN = 5  # characters
_LONGEST_ASIDE = 60  # words; a bracket left open for longer is a typing slip
_NUMBERING = (
    r"(?<=[ 。；;：:！？，,])(?:[（(]?(?:\d{1,2}|[一二三四五六七八九十a-z])[)）][、.．]?|[①-⑳]"
    r"|[a-h][.:、](?=[\u4e00-\u9fff])"
    r"|(?:\d{1,2}(?:\.\d{1,2})*|[一二三四五六七八九十]{1,2})(?:、|[.．](?!\d))(?!\d+[号#、]))"
    r"|(?m:^\d{1,2}(?:\.\d{1,2})+ +(?=[\u4e00-\u9fff]{3}))"
)
_RUN_IN_NUMBER = re.compile(r"(?:^|([^\dA-Za-z第图表缸#.、\-~]))(\d)[、.](?!\1)(?=[\u4e00-\u9fff]{2}[^\d]{2})")
_RUN_IN_BRACKET = re.compile(r"(?<![式图表第和与及、])[（(](\d)[)）](?=\w{3})")
# A full stop that is no decimal point: after Chinese, or before a space.
_FULL_STOP = r"(?<=[\u4e00-\u9fff])\.(?!\d)|(?<=[a-z]{3}|..\d|..[)%])\.(?= +[A-Z]|\s*$)"


@dataclass(frozen=True, slots=True)
class Clause:
    first: int  # index of its first word
    stop: int  # index after its last word
    sentence: int


@dataclass(frozen=True)
class Passage:
    text: str
    words: list[Word]
    clauses: list[Clause]  # without field names, numbering and closing punctuation

    def quote(self, first: int, stop: int) -> str:
        return self.text[slice(*self.span(first, stop))].replace("\r", "").replace("\n", "")

    def span(self, first: int, stop: int) -> tuple[int, int]:
        return self.words[first].start, self.words[stop - 1].end

    def words_in(self, start: int, end: int) -> tuple[int, int]:
        """The first and stop of the words that overlap these characters."""
        first = bisect_left(self.words, start + 1, key=lambda word: word.end)
        return first, bisect_left(self.words, end, key=lambda word: word.start)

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
    def core(self) -> dict[str, float]:
        return core_words([word for clause in self.clauses for word in self.words[clause.first : clause.stop]])


def read_passage(text: str, most_words: int | None = None) -> Passage:
    words = split_words(text)[:most_words]
    passage = Passage(text, words, [])
    asides = _asides(words)
    lead_ins = [_whole_words(passage, *span) for span in _lead_in_spans(text)]
    skipped = {index for lead_in in lead_ins if lead_in and lead_in[0] not in asides for index in lead_in}
    first = sentence = 0
    for index, word in enumerate([*words, Word("\n", 0, 0, "x")]):
        ends_sentence = word.text == "\n" or index in skipped or (index not in asides and word.text in _SENTENCE_ENDS)
        is_mark = ends_sentence or (word.text in _COMMAS and index not in asides)
        if is_mark or (index not in asides and _is_spoken_pause(words, first, index)):
            stop = index
            while first < stop and words[first].text in _EDGE_MARKS:
                first += 1
            while first < stop and words[stop - 1].text in _EDGE_MARKS:
                stop -= 1
            if first < stop:
                passage.clauses.append(Clause(first, stop, sentence))
            if ends_sentence and passage.clauses:
                sentence = passage.clauses[-1].sentence + 1
            first = index + is_mark
    return passage


def _is_spoken_pause(words: list[Word], first: int, index: int) -> bool:
    """People who type without punctuation leave a space between Chinese clauses."""
    if index == first or words[index - 1].end == words[index].start:
        return False
    long_enough = words[index - 1].end - words[first].start >= _SHORTEST_SPOKEN
    long_enough &= len(words[index].text) > 1 or words[index].tag == "r"  # not a unit after a blank
    return long_enough and is_chinese(words[index - 1].text[-1]) and is_chinese(words[index].text[0])


def _lead_in_spans(text: str) -> list[tuple[int, int]]:
    """A number that runs on from the text before it is taken for numbering only if its neighbour is there too."""
    run_in = list(_RUN_IN_NUMBER.finditer(text))
    marks = [(int(each[2]), each.start(2), each.end()) for each in run_in]
    marks += [(int(each[1]), *each.span()) for each in _RUN_IN_BRACKET.finditer(text)]
    numbers = {number for number, _, _ in marks}
    counting = [(start, end) for number, start, end in marks if {number - 1, number + 1} & numbers]
    lines = text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    leads = [(start, start + lead.end) for start, lead in zip(starts, read_leads(lines), strict=False) if lead.end]
    return [found.span() for found in _lead_ins().finditer(text)] + counting + leads


def _whole_words(passage: Passage, start: int, end: int) -> range:
    first, stop = passage.words_in(start, end)
    return range(first, stop) if first < stop and passage.span(first, stop)[1] <= end else range(0)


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


@cache
def _lead_ins() -> re.Pattern[str]:
    """Field names, numbering, attachment marks and full stops."""
    record = lexicon("summaries")["record"]
    not_after = "".join(f"(?<!{re.escape(word)})" for word in record["before_prose"])
    heading = f"{not_after}{any_of(record['headings'])}(?!{any_of(record['after_prose'])})"
    label = rf"(?<![\u4e00-\u9fff]){any_of(record['labels'])}\d*\s*[：:]"
    serial = r"^\d+号\w{0,4}?(?=故障报告)"
    return re.compile(rf"{label}|{heading}[：:]?|{serial}|\[(?:语音|图片|视频)\]|{_NUMBERING}|{_FULL_STOP}")
