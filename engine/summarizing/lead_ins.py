"""What a record puts before its statements: field names and numbering, often run into the text with no mark."""

import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from engine.extraction.numbering import read_leads
from engine.resources import lexicon
from engine.text import any_of


class Field(StrEnum):
    """The part of a fault record that a clause is in. A field name belongs to the first whose cue it has."""

    SUSPECTS = "suspects"
    CAUSE = "cause"
    ANALYSIS = "analysis"
    REMEDY = "remedy"
    SYMPTOM = "symptom"
    NONE = ""


class LeadIn(NamedTuple):
    """It ends the sentence before it. One of no length is a break that the writer left unmarked."""

    start: int
    end: int
    field: Field | None = None  # the field that it opens, if any
    is_number: bool = False


_NUMBERING = re.compile(
    r"(?<=[ 。；;：:！？，,])(?<!\d[:：])(?:[（(]?(?:\d{1,2}|[一二三四五六七八九十a-z])[)）](?![至条款])[、.．]?"
    r"|[a-h][.:、](?=[\u4e00-\u9fff])"
    r"|(?:\d{1,2}(?:\.\d{1,2})*|[一二三四五六七八九十]{1,2})(?:、|[.．](?!\d))(?!\d+[号#、]))"
    r"|(?<![图见第按照])[①-⑳][、.]?"
    r"|(?m:^第[\d一二三四五六七八九十]{1,3}条[：: ])|(?<=\d、)1\.(?!\d)|(?<=[；;])\d(?=[；;])"
    r"|(?<=[\u4e00-\u9fff])a[)）](?=[\u4e00-\u9fff])"
    r"|(?m:^|(?<=。))\d{1,2}(?:\.\d{1,2})+ +(?=[\u4e00-\u9fff]{3})"
    r"|(?<=。)\d{1,2}(?:\.\d{1,2})+(?=[\u4e00-\u9fff]{2}[方人商])"
)
_RUN_IN_NUMBER = re.compile(r"(?<![\dA-Za-z第图表缸#.\-~])(?<!\d、)(\d)[、.；](?!\1) ?(?=[\u4e00-\u9fff]\D{3}|[A-Z])")
_RUN_IN_BRACKET = re.compile(r"(?<![式图表第和与及至、\d(（])[（(]?(\d)[)）](?![至条款])(?=\w{3})")
_RUN_IN_DOTTED = re.compile(
    r"(?<=[\u4e00-\u9fff。；])(?<![第图表见照合足和及与])(\d{1,2}\.\d{1,2})\.\d{1,2} *(?![条款项节])(?=[\u4e00-\u9fff])"
)
_BARE_NUMBER = re.compile(
    r"(?<![\d.A-Za-z第])(\d) ?(?=[A-Z]{3}|(?![缸档挡号个次只根年月日天万小分路相级])[\u4e00-\u9fff])"
)
_LONGEST_BARE_ITEM = 40
# A full stop that is no decimal point: after Chinese, or before a space.
_FULL_STOP = r"(?<=[\u4e00-\u9fff])\.(?!\d)|(?<=[a-z]{3}|..\d|..[)%])\.(?= +[A-Z]|\s*$)"
_NOISE = re.compile(rf"\[(?:语音|图片|视频)\]|{_FULL_STOP}")
# Field names in the form of a question or its answer: 油泵漏油是什么原因？答：原因有…
_QUESTION = (
    r"(?:的?(?:主要)?原因(?:主要)?(?:是什么|有[哪那]些|有几种)|(?:是什么|是何|(?:主要)?有哪些)原因"
    r"|(?:如何|怎样)(?:判断[和及与])?(?:处理|预防|防止)(?:[及和与]预防)?|有(?:什么|哪些)现象"
    r"|(?:常见)?的(?:原因|故障)[及和与](?:处理|排除)(?:方法|措施)?是?|(?:主要|通常)?有[以如]下(?:几[点种个])?原因(?=[：:])"
    r"|的?(?:主要)?原因(?:主要)?有(?:[以如]下几[点种个])?(?=[：:])|答：原因(?:主要)?有"
    r"|可能的(?:故障)?原因(?:有[以如]下几[点种个])?(?=[：:]?[（(]?1))[?？：:]?"
)
_BARE_NAME = r"(?:现象|原因)(?:[：:]|(?=a[)）]))|(?:(?<=\.\d)|(?<=\.\d ))(?:现象|原因)"
_INFERENCE = r"(?:(?:[由据]此)?(?:可以?)?(?:判断|推断)(?=可能))?"
_FAULT_OF = re.compile(r"[\w（）]{2,30}(?<!报告)故障现象：")  # Its 故障 belongs to the name before it.
_PROSE_NAME = 5  # characters; a longer field name is never part of a sentence
_ENDS_A_STATEMENT = ("引起的", "造成的", "导致的", "不对")


def find_lead_ins(text: str, word_ends: Collection[int]) -> list[LeadIn]:
    numbers = [LeadIn(start, end, is_number=True) for start, end in _numbers(text)]
    noise = [LeadIn(*found.span()) for found in _NOISE.finditer(text)]
    breaks = [LeadIn(found.start(1), found.start(1)) for found in _run_on_finding().finditer(text)]
    return [*_field_names(text, word_ends), *numbers, *noise, *breaks]


@cache
def _record_words(name: str) -> tuple[str, ...]:
    return tuple(lexicon("summaries")["record"][name])


@cache
def _names() -> re.Pattern[str]:
    label = rf"(?<![\u4e00-\u9fff]){any_of(_record_words('labels'))}\d*\s*[：:]"
    heading = rf"{_INFERENCE}{any_of(_record_words('headings'))}(?:、\w{{2}}[：:]|[：:])?"
    return re.compile(rf"(?P<sure>{_QUESTION}|{label})|{heading}|{_BARE_NAME}")


def _field_names(text: str, word_ends: Collection[int]) -> Iterator[LeadIn]:
    cues = lexicon("summaries")["fields"]
    for found in _names().finditer(text):
        start, end = found.span()
        before, ahead = text[max(0, start - 4) : start], _record_words("after_prose")
        follows_prose = before.endswith(_record_words("before_prose")) and not before.endswith(_ENDS_A_STATEMENT)
        goes_on = len(found[0]) <= _PROSE_NAME and any(
            text.startswith(word, end) and end + len(word) in word_ends for word in ahead
        )
        is_left_blank = before.endswith("。") and text.startswith("。", end)
        if found["sure"] or is_left_blank or not (follows_prose or (goes_on and found[0][-1] not in "：:")):
            field = next((Field(name) for name in cues if any(cue in found[0] for cue in cues[name])), Field.NONE)
            yield LeadIn(start + 2 * bool(_FAULT_OF.fullmatch(text, 0, end)), end, field)


def _numbers(text: str) -> list[tuple[int, int]]:
    """A number that runs on from the text before it is taken for numbering only if its neighbour is there too."""
    marks = [each for pattern in (_RUN_IN_NUMBER, _RUN_IN_BRACKET) for each in pattern.finditer(text)]
    numbers = {int(each[1]) for each in marks}
    counting = [each.span() for each in marks if {int(each[1]) - 1, int(each[1]) + 1} & numbers]
    dotted = list(_RUN_IN_DOTTED.finditer(text))
    counting += [each.span() for each in dotted if sum(other[1] == each[1] for other in dotted) > 1]
    lines = text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    leads = [(start, start + lead.end) for start, lead in zip(starts, read_leads(lines), strict=False) if lead.end]
    return [found.span() for found in _NUMBERING.finditer(text)] + counting + leads + _bare_numbers(text)


def _bare_numbers(text: str) -> list[tuple[int, int]]:
    """原因：1开关故障2线路故障. They count up from 1, straight after a colon or the word 原因."""
    lists: list[list[tuple[int, int]]] = []
    for found in _BARE_NUMBER.finditer(text):
        start = found.start()
        if found[1] == "1" and text.endswith(("：", ":", "原因", "原因为", "原因有"), 0, start):
            lists.append([found.span(1)])
        elif lists and int(found[1]) == len(lists[-1]) + 1 and start - lists[-1][-1][1] <= _LONGEST_BARE_ITEM:
            lists[-1].append(found.span(1))
    return [span for spans in lists if len(spans) > 1 for span in spans]


@cache
def _run_on_finding() -> re.Pattern[str]:
    return re.compile(rf"(?:故障|问题|损坏|[)）]) ?({any_of(_record_words('finding_openers'))})")
