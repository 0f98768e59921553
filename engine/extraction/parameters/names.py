"""Turning the words around a value into a clean name."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.extraction.parameters.phrases import PUNCTUATION, SPACES, plain
from engine.extraction.parameters.vocabulary import closing_word, listed, opening_word, pattern
from engine.units import spelling_of

LONG_NAME = 13
_MOST_SMALL_WORDS = 6
_EDGE = PUNCTUATION + SPACES + '，；：．=+-*@★▲△☆●■◆·•“”"'
_LIST_MARK = re.compile(r"^(?:[①-⑳]|[(（]?[0-9a-z]{1,2}[)）][.、]?|[a-z][.、]|[0-9]{1,2}[、.](?![0-9]))\s*")
_NOTE = re.compile(r"(?:\([^()]{1,24}\) ?){1,3}$")
_TOLERANCE = re.compile(r"± ?[0-9.]{1,6} ?(?:%|mm)?")
_SIDES = re.compile(r"\(? ?(?:[长宽高深厚LWHD]度? ?[*×xX] ?){1,2}[长宽高深厚LWHD]度? ?\)?$")
_CIRCUMSTANCE = re.compile(
    r"[在当于].{2,40}?(?:[时下中后]|范围内)(?![间长限延])的?|.{2,30}?(?:[状模]态?式?下|条件下|情况下|工况下)"
    r"|.{2,20}?[0-9][!-~℃°]{0,6}[时处](?![间长限延理])"
)
_SYMBOL = re.compile(r"(?<=[\u4e00-\u9fff]{2}) ?[A-Za-z]{1,2} ?[=＝] ?$")  # 流量Q=
_UNIT_NOTE = re.compile(  # 噪声(dB(A)), 规格±10%mm, 长度/mm, 损耗 W
    r"\(((?:[^()]|\([^()]*\))+)\)$|(?=±)(.+)$|(?<=[\u4e00-\u9fff])(?:[/ ]|(?=(?i:mm|cm|kg|kw)$))([!-~℃°μ²³]+)$"
)
_INNER_VERB = re.compile("(?<=..)(?:采用|选用|使用|用)(?=实?厚度?$|直径$|厚度)")
_BREAK = re.compile("[的:：]|应(?:保持|达到|满足)?(?<![响效感反适供对]应)|须|保持")
_ABILITY = re.compile("可..?性")  # 可读性
_CASE_NOTE = re.compile("（[^（）]*(?:模式|工况)）$")
_SPACED = re.compile(r"(?<=[\u4e00-\u9fff])\s+(?=[\u4e00-\u9fff])")


class Name(NamedTuple):
    text: str = ""
    unit: str = ""  # 总冷量(kW)
    tolerance: str = ""  # 规格(mm±10%)
    context: str = ""  # words cut from the front of a long name
    verb: str = ""  # the verb that followed it


@lru_cache(maxsize=4096)
def read_name(written: str) -> Name:
    """The name in the words before a value or a colon."""
    text = _LIST_MARK.sub("", _SYMBOL.sub("", _SPACED.sub("", written)).strip(_EDGE))
    if text == "与":
        return Name()
    verb = "等于" if written.rstrip().endswith(("=", "＝")) else ""
    for _ in range(_MOST_SMALL_WORDS):
        word = closing_word(text, "having", "making", "linking", "modal")
        is_in_a_word = word in listed("modal") and len(text) == 2 == len(word) + 1  # 产能
        if not word or is_in_a_word or (verb and word in listed("linking")):
            break
        verb = verb or ("" if word in listed("modal") else word)
        text = text[: -len(word)].rstrip(_EDGE)
    if verb == "用" and len(text) < 5 and (having := opening_word(text, "having")):  # 配炉用550W风机
        return Name(verb=having)
    text, unit, tolerance = _without_notes(text)
    text, context = _shortened(_INNER_VERB.sub("", without_openers(text)))
    return Name(text, unit, tolerance, context, verb)


def without_openers(text: str) -> str:
    for _ in range(_MOST_SMALL_WORDS):
        word = opening_word(text, "openers", "modal", "having", "making")
        if not word or (len(text) - len(word) == 1 and text[-1] not in listed("bare_properties")):
            break
        if _ABILITY.match(text):
            break
        text = text[len(word) :].lstrip(_EDGE + "的")
    return text


def name_after(written: str) -> str:
    """The thing named in the words after a quantity: 以太网端口 in ≥24个以太网端口（可复用）."""
    text = _SPACED.sub("", written[:80]).strip(_EDGE).removeprefix("的")
    text = re.split("[(（、]|用于|可以", text)[0].strip(_EDGE)
    if len(text) > LONG_NAME:
        text = re.split("[及和与并且]", text)[0]
    if len(text) > LONG_NAME:
        text = text.rpartition("的")[2] or text
    return re.sub("(?:制作|以?及|(?<![饱中总])和)$", "", text).strip(_EDGE)


@lru_cache(maxsize=4096)
def is_property(name: str) -> bool:
    return _NOTE.sub("", plain(name)).rstrip().endswith(listed("properties"))


def is_identifier(name: str) -> bool:
    return name.endswith(listed("identifiers"))


def is_case(name: str) -> bool:
    """Whether it only says which value of some property is meant: 上限, 电池模式."""
    return name in listed("extremes") or (2 < len(name) < 10 and name.endswith(("模式", "工况")))


def qualified(name: str, heading: str) -> str:
    """A name that says little alone, joined to the heading that it stands under."""
    if (
        is_case(name)
        and (subject := _CASE_NOTE.sub("", heading))
        and (is_property(subject) or name in listed("extremes"))
    ):
        return f"{subject}（{name}）"
    if not heading or heading in name or len(heading) > 10 or (name and heading.endswith(("方式", "类型"))):
        return name
    if not name:
        return heading
    if name in listed("bare_properties"):
        return name if heading in ("规格", "尺寸") and len(name) > 1 else re.sub("(?:参数|要求)$", "", heading) + name
    return (
        f"{heading}（{name}）"
        if is_property(heading) and len(name) <= 4 and (name.endswith("值") or not is_property(name))
        else name
    )


def _without_notes(text: str) -> tuple[str, str, str]:
    """The name without its closing (kW), (mm±10%) or (长*宽*高), then that unit and that tolerance."""
    unit = tolerance = ""
    for _ in range(3):
        folded = plain(text)
        if sides := _SIDES.search(folded, max(1, len(folded) - 20)):
            text = text[: sides.start()].rstrip()
            continue
        note = _UNIT_NOTE.search(folded, max(1, len(folded) - 30))
        if not note:
            break
        start, inside = note.start(), text[slice(*note.span(note.lastindex or 0))]
        allowance = _TOLERANCE.search(plain(inside))
        rest = inside[: allowance.start()] + inside[allowance.end() :] if allowance else inside
        rest = re.sub("^(?:单位|[长宽高])", "", rest).strip(_EDGE)
        if rest and not spelling_of(rest):
            break
        unit, tolerance = unit or rest, allowance[0] if allowance else tolerance
        text = text[:start].rstrip(_EDGE)
    return text, unit, tolerance


def _shortened(text: str) -> tuple[str, str]:
    """The name proper, and the circumstances or owner that stood before it."""
    cut = 0
    circumstance = _CIRCUMSTANCE.search(text[:80]) if len(text) > 6 else None
    if circumstance and len(text) - circumstance.end() >= 2 and not text.startswith("在线", circumstance.start()):
        cut = circumstance.end()
    if len(text) - cut > LONG_NAME:
        breaks = [found.end() for found in pattern("having", "making").finditer(text, cut) if len(found[0]) > 1]
        breaks += [found.end() for found in _BREAK.finditer(text)]
        cut = min((end for end in breaks if end > cut and 2 <= len(text) - end <= LONG_NAME), default=cut)
    if not cut:
        return text, ""
    return without_openers(text[cut:].lstrip(_EDGE + "的")), text[:cut].rstrip(_EDGE + "的")
