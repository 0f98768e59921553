"""What a heading says: the goods that it names, its topic, and whether requirements stand under it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from engine.extraction.numbering import readings
from engine.extraction.sentences import without_brackets
from engine.extraction.vocabulary import mentions, pattern, phrases, squeeze


class Scope(Enum):
    TECHNICAL = auto()
    NEUTRAL = auto()
    ASIDE = auto()  # delivery, service, background: only technical headings and tables under it count
    PROCEDURAL = auto()  # bidding, marking, contract


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    name: str  # the text without words such as 主要技术参数; may be empty
    scope: Scope
    declares: bool = False  # 设备名称：离心泵
    quantity: str = ""
    unit: str = ""

    @property
    def is_topic(self) -> bool:
        return not self.name or bare(self.text).endswith(phrases("headings.topic_endings"))

    @property
    def may_be_goods(self) -> bool:
        return self.scope is Scope.NEUTRAL and not self.is_topic and may_name_goods(self.name)

    @property
    def leads_away(self) -> bool:
        return self.scope in (Scope.ASIDE, Scope.PROCEDURAL)


SPECIFICATION_KINDS = ("规范书", "规格书", "任务书", "协议书", "技术协议")
_MAX_LENGTH = 32
_CAPTION = re.compile(r"(?:附?表|附件|附录)\s?[A-Z]?[\d一二三四五六七八九十.\-－]{0,6}(?:[\s：:、]+|(?<=\d))")
_COUNTED = r"[\s，,：:（(]*(?:数量|共)?[\s：:]*(\d{1,6}|[一两二三四五六七八九十])\s?({})[)）]?$"
_PRICE = re.compile(r"[\s，,：:]*(?:控制价|预算|最高限价)?(?:金额)?[：:]?\s?\d[\d.,]*\s?万?[元万]$")
_QUESTION = re.compile(r"(?<=..)[\s，,]*是否[^：:]{2,8}[：:]\s?[是否]$")  # 是否允许进口：否
_SENTENCE = re.compile(
    r"[，,。；;：:≥≤＜＞<>=？]|(?<![响感供反适效对相])应(?![急用变答])|不[得低小少大高超]|[均需须][为有要能]"
)
_ASIDE = re.compile(r"[（(][^（()）]*(?:提供|投标|核心产品|进口|[须需应])[^（()）]*[)）]")
_LEAD_IN = re.compile(
    r"[应须需]?(?:满足|符合|达到|具有|具备)(?:以下|下列|如下)((?:技术|性能|基本)?(?:要求|参数|指标|条件))$"
)
_POINTER = re.compile(r"(?<=..)(?:详?见|如)[下附]?表[\d.-]{0,5}(?:所示)?$")
_OBLIGATION = re.compile(
    "[应须需]要?(?=(?:遵循|遵守|执行|提供|提交|满足|达到|具备|包含|包括)的)"
)  # 应遵循的标准 is a heading.
_STANDARD = re.compile(r"(?:GB|DL|JB|HG|SH|SY|NB|MT|YB|JG|CJ|IEC|ISO|API|ASME|Q/GDW)[A-Z/]{0,3}(?: \d|\d\d)\d")
_TRAILING_UNIT = re.compile(r"(?<=[\u4e00-\u9fff])(?:[A-Za-z℃%°μΩ³²/·]|(?<=m)[23]){1,10}$")
_CJK = "[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]"
_CJK_GAP = re.compile(rf"(?<={_CJK})\s+|\s+(?={_CJK})")


def bare(name: str) -> str:
    return squeeze(without_brackets(name))


def closed_up(name: str) -> str:
    """A name without the spaces that wrapping and justifying put into it."""
    return _CJK_GAP.sub("", name).strip()


@lru_cache(maxsize=4096)
def read_title(text: str) -> Title | None:
    """None if the text reads as a sentence or a value."""
    if not text or len(text) > 3 * _MAX_LENGTH or _STANDARD.match(text):
        return None
    if text.endswith("。") and not (len(text) < 10 and text[:-1].endswith(phrases("headings.topic_endings"))):
        return None
    text = _PRICE.sub("", _QUESTION.sub("", text.rstrip("：: 。")))
    if text.startswith("【") and text.endswith("】"):
        text = text[1:-1]
    text = without_caption(text)
    declared = pattern("goods.declarations", r"{}\s?[：:]\s*").match(text)
    if declared and text.startswith("名称") and not names_goods(text[declared.end() :]):
        return None
    text = text[declared.end() :] if declared else text
    counted = pattern("goods.counters", _COUNTED).search(text)
    counted = counted if counted and names_goods(text[: counted.start()]) else None
    text = closed_up(_ASIDE.sub("", text[: counted.start()] if counted else text))
    text = _POINTER.sub("", _LEAD_IN.sub(r"\1", text))
    core = _OBLIGATION.sub("", without_brackets(text))
    if not core or len(core) > _MAX_LENGTH or _SENTENCE.search(core) or not (declared or _is_noun_phrase(core)):
        return None
    name = "" if readings(text)[0].end == len(text) else without_tail(text)  # 第二包 names nothing.
    quantity, unit = (counted[1], counted[2]) if counted else ("", "")
    return Title(text, name, Scope.NEUTRAL if declared else _scope(core, name), bool(declared), quantity, unit)


def is_contents_title(text: str) -> bool:
    return squeeze(text[:8]) in ("目录", "目次")


def without_caption(text: str) -> str:
    """断路器参数 of 表3 断路器参数."""
    caption = _CAPTION.match(text)
    return text[caption.end() :] if caption and caption.end() < len(text) else text


def without_tail(text: str) -> str:
    """真空断路器 of 真空断路器主要技术参数表."""
    tail = pattern("headings.tail", "{}+表?$").search(without_brackets(text))
    if not tail or tail[0] not in text or (tail.start() and tail[0][0] in "及和与、"):
        return text
    return text[: text.rfind(tail[0])]


def _is_noun_phrase(text: str) -> bool:
    if mentions("sentences.verbs", text):
        return False
    if not text.startswith(phrases("sentences.openings")) or text.startswith(phrases("sentences.not_openings")):
        return True
    return re.match("可.{1,2}式", text) is not None and names_goods(text)  # 可倾式汤炉


def _scope(core: str, name: str) -> Scope:
    if core.startswith(phrases("headings.existing")) and not core.endswith("要求"):
        return Scope.PROCEDURAL
    if names_goods(name) and not mentions("headings.procedural", bare(name)[-3:]):
        return Scope.TECHNICAL if mentions("headings.technical", core) else Scope.NEUTRAL
    if mentions("headings.procedural", core) or pattern("headings.closed").search(core, 0, 6):
        return Scope.PROCEDURAL
    if mentions("headings.technical", core):
        return Scope.TECHNICAL
    is_duty = core == "服务" or (mentions("sentences.parties", core) and core not in phrases("sentences.parties"))
    return (
        Scope.ASIDE
        if is_duty or mentions("headings.aside", core) or mentions("headings.notices", core)
        else Scope.NEUTRAL
    )


def _stem(name: str) -> str:
    return bare(name).rstrip("0123456789一二三四五ⅠⅡⅢ#-：:")


def names_goods(name: str) -> bool:
    stem = re.sub("(?<=[池器柜阀])组$", "", _stem(name))
    if len(stem) < 2 or not stem.endswith(phrases("goods.endings")):
        return False
    denied = pattern("goods.not_endings", "{}$").search(stem)
    return not denied or any(
        len(ending) > len(denied[0]) and stem.endswith(ending) for ending in phrases("goods.endings")
    )


def heading_names_goods(text: str) -> bool:
    title = read_title(text)
    return title is not None and (title.declares or names_goods(title.name))


def names_attribute(name: str) -> bool:
    stem = _stem(_TRAILING_UNIT.sub("", bare(name)))
    return (
        stem.endswith(phrases("attributes.endings"))
        and not stem.endswith(("参数", "技术规格"))
        and not names_goods(name)
    )


def names_owner(text: str) -> bool:
    return re.search("(?:公司|集团|[院厂局矿]|项目|工程)$", text) is not None


def may_name_goods(name: str) -> bool:
    """For a name that the lexicon does not know: whether it is Chinese, and no property, work or owner."""
    stem = _stem(name)
    if not re.search("[\u4e00-\u9fff]{2}$", stem) or stem.endswith(phrases("goods.works") + phrases("goods.owners")):
        return False
    return not names_attribute(name) and not is_collective(name)


def is_collective(name: str) -> bool:
    """厨房设备 and 网络系统 may stand for many goods."""
    return _stem(name).endswith(phrases("goods.collective"))
