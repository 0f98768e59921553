"""What makes a clause unfit to be quoted, even with those it depends on: a heading, a blank, a pointer, half a rule."""

import re

from engine.summarizing.dependence import has_any, has_consequence, has_predicate
from engine.summarizing.faithfulness import opens_condition
from engine.summarizing.fluency import brackets_match, fluency_words, sets_the_scene
from engine.summarizing.passage import Clause, Passage

_SHORTEST_LINE = 22  # A shorter line with no closing mark and no value, among full sentences, is a heading.
_SHORTEST_ITEM = 8  # So is a shorter item, even with a mark.
_BLANK = re.compile(
    r"\s{3}|_{2}|[×X*]{3}|[：:] *[)）]|¥ | / ?%|\w [（(]\w*名称?[)）]|[（(]\w+名称[)）]"
    r"|[\u4e00-\u9fff] [为的项元年天份]|(?:[\u4e00-\u9fff] ){3}"
)
_ASIDE = re.compile(r"^[（(]|：[（(][^（()）]*[)）]$")
_REFERENCE = re.compile(
    r"(?:^|[（(见如])图 ?\d|^以上|^见|以上[一二三四五六七八九十\d]+[项点条]|^\d+[-–~至]\d+[项条]|[（(]\d[)）][条款]"
)
_ANNOUNCEMENT = re.compile(r"(?:[以如]下|下列)(?:\w{0,8}$|文件)")
_LIST = re.compile(r"下[列述]|不限于$|[如以]下(?=[诸各几]|事项|条款|方式|情形|行为|内容|资料|材料|文件|要求|条件|规定)")
_ONLY_WHEN = (["时"], ["后"], ["基础", "上"], ["此基础", "上"], ["情况", "下"])
_ONLY_WHERE = re.compile(r"(?:[内前后]|网站?|平台|系统|中心|地点|[)）])$")
_DOCUMENT_NAME = re.compile(r"[\d.]*《[^》]*》(?:第\w{1,5}条)?|附[件表录][\d－.-]+")
_TERM_OF_TIME = re.compile(r"\d *(?:个?工作日|日历|[天日年]|个月|小时)")
_VALUE = re.compile(r"[\d：:]")


def is_fragment(passage: Passage, number: int) -> bool:
    """A heading, a mere name, or a condition that nothing follows."""
    clause = passage.clauses[number]
    text = _DOCUMENT_NAME.sub("", passage.quote(clause.first, clause.stop))
    if not any(map(str.isalpha, text)) or not has_predicate(passage, clause.indexes):
        return True
    is_alone = not (passage.goes_on(number) or passage.goes_on(number + 1))
    is_condition = opens_condition(passage.spellings[clause.first]) or (clause.is_item and text.endswith("的"))
    if is_alone and is_condition and not has_consequence(passage, clause):
        return True
    is_short = len(text) < (
        _SHORTEST_LINE if passage.mark_after(clause) in ("", "\n") else _SHORTEST_ITEM * clause.is_item
    )
    is_heading = is_alone and is_short and not _VALUE.search(text)
    return is_heading and any(map(passage.text.count, "。；"))


def is_broken(text: str) -> bool:
    """It has a blank or half a bracket, is an aside, or points at other text."""
    points = any(word in text for word in fluency_words("pointers"))
    has_a_gap = any(pattern.search(text) for pattern in (_BLANK, _ASIDE, _REFERENCE))
    return points or has_a_gap or not brackets_match(text) or text in fluency_words("time_endings")


def announces(passage: Passage, clause: Clause, states_fault: bool) -> bool:
    """Whether it introduces a list, or stops before what it has to say."""
    if passage.spellings[clause.stop - 1] in fluency_words("list_openers"):
        return True
    if not states_fault and any(passage.spellings[clause.stop - len(end) : clause.stop] == end for end in _ONLY_WHEN):
        return True
    has_colon = passage.mark_after(clause) in ("：", ":")
    return (has_colon and not states_fault) or bool(_ANNOUNCEMENT.search(passage.quote(clause.first, clause.stop)))


def mentions_a_list(text: str) -> bool:
    return bool(_LIST.search(text))


def states_a_term(text: str) -> bool:
    """In a contract, a sentence that neither binds, allows nor defines is mostly a name in a list."""
    return any(word in text for word in fluency_words("terms")) or bool(_TERM_OF_TIME.search(text))


def binds(passage: Passage, clause: Clause) -> bool:
    """Whether it states a whole obligation, and not only its time or place."""
    text = passage.quote(clause.first, clause.stop)
    is_cut_short = sets_the_scene(passage, clause) or bool(_ONLY_WHERE.search(text))
    is_cut_short |= any(f"{word}：" in text for word in ("保证", "承诺", "声明"))
    return has_any(passage, clause, fluency_words("obligations")) and not is_cut_short
