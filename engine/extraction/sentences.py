"""What a line's own words say about it: a requirement on the goods, or talk of the purchase."""

import re

from engine.extraction.vocabulary import mentions, pattern, phrases, squeeze

_NAMED_VALUE = re.compile(r"[^，,。；;：:]{1,22}(?:[：:]\s*\S|[≥≤≧≦])")
_MEASURE = re.compile(
    r"[≥≤≧⩾⩽≦＞＜><±Φφ]\s*[-+±]?\d|(?:不[低高小大少多]于|不超过)\s*\d+(?![\d.]*\s*(?:个?工作日|个?月|[日天年名人份万元]))"
    r"|\d\s?(?:[kKmMcGTμ]?(?:[mgWwVAL]|Hz|HZ|Pa|VA|B|bps)|V[AD]C|k?N|kvar|t/h|m?s|dB|rpm|r/min|kg|KG|MM|AH|Ah|℃|°|Ω|㎡|英?寸|毫米)(?![A-Za-z])"
    r"|\d\s?[×*xX]\s?\d{2}(?!\s?小时)|IP\s?[\dX]{2}|[DP]N\s?\d{2}|\d\s?m[³²]|[A-Za-z℃%³²][)）]\s?[：:]\s?[-+]?\d"
)
_LEGEND = re.compile(r"[“\"「（(带标注有打加]\s?[★▲☆△※*#◆●]\s?[”\"」）)号项的条]|[★▲]\s?(?:号|条款|指标|参数|项|为)")
_REFERENCE = re.compile(
    r"(?:具体|其他|其余)?(?:参数|要求|内容)?(?:详见|见|同)(?:附件|附表|下表|上|招标|采购|第|技术|本章|后|用户需求)"
    r"|(?:无|略|/|(?:.{1,8}[：:])?(?:无要求|不作要求|不限))[。；]?$"
)
_TO_TABLE = re.compile(
    r"[^：:，]{0,24}(?:见|如|满足|符合)[下附]?表\s?[A-Z]?[\d.-]{0,5}中?的?(?:所示|规定|要求)?[。：:]?"
)
_BARE_VALUE = re.compile(
    r"(?:[≥≤＞＜><±+\-－]|不[低高小大少]于|[AD]C|IP|DN|PN)*\s?\d[^\u4e00-\u9fff]*(?:[\u4e00-\u9fff]{1,2}[。；;]?)?"
)
_MEANINGFUL = re.compile(r"\w.*\w", re.DOTALL)
_DATED = re.compile(r"[^：:，。]{1,20}[：:]\s*20\d\d[-/.年]\d{1,2}[-/.月]\d")  # 导出时间：2024-05-01
_BRACKETED = re.compile(r"[（(][^（()）]*[)）]")


def without_brackets(text: str) -> str:
    return _BRACKETED.sub("", text)


def leaves_bracket_open(text: str) -> bool:
    return text.count("（") + text.count("(") > text.count("）") + text.count(")")


def is_named_value(text: str) -> bool:
    return _NAMED_VALUE.match(text) is not None


def is_measured(text: str) -> bool:
    """Whether it sets a limit, or gives a figure in a physical unit."""
    return _MEASURE.search(text) is not None


def is_bare_value(text: str) -> bool:
    """3200A or ≥40%: a value whose name stands elsewhere."""
    return len(text) < 30 and _BARE_VALUE.fullmatch(text) is not None


def is_blank(text: str) -> bool:
    """A cell with nothing in it, a dash, or a request to fill it in."""
    return len(text) < 12 and (not text.strip("/／\\-—–－ _") or text.strip("（）() ") in phrases("sentences.blanks"))


def is_pointer(text: str) -> bool:
    """详见附件, 参数应满足表1的规定, or 无."""
    return (len(text) < 24 and _REFERENCE.match(text) is not None) or _TO_TABLE.fullmatch(text) is not None


def is_feature(text: str) -> bool:
    return text.startswith(phrases("sentences.features"))


def is_legend(text: str) -> bool:
    """打“★”号条款为实质性条款."""
    return _LEGEND.search(text[:40]) is not None


def is_note(text: str) -> bool:
    return pattern("sentences.notes", r"[（(]?{}\s?\d?\s?[：:]").match(text) is not None


def is_about_dealings(text: str) -> bool:
    """Whether it speaks of the contract or the marking, outside any request for proof in brackets."""
    return _speaks_of("sentences.evaluation", text) or (
        _speaks_of("sentences.dealings", text) and not is_measured(text)
    )


def is_about_parties(text: str) -> bool:
    is_duty = _speaks_of("sentences.parties", text) or text.startswith(phrases("sentences.duties"))
    return is_about_dealings(text) or (is_duty and not is_measured(text))


def _speaks_of(key: str, text: str) -> bool:
    if not mentions(key, text) or is_feature(text):
        return False
    outside = without_brackets(text)
    return mentions(key, outside if len(outside) > 12 or is_named_value(outside) else text)


def is_never_requirement(text: str) -> bool:
    """Money, marking rules, legends and pointers, even in the middle of a list of requirements."""
    if not _MEANINGFUL.search(text[:40]) or is_pointer(text) or _DATED.match(text):
        return True
    if pattern("sentences.purchase_facts", r"{}(?:[（(].{1,6}[)）])?[：:]").match(squeeze(text[:20])):
        return not (text.startswith("数量") and is_measured(text))
    if is_legend(text):
        return True
    if is_note(text):
        return is_about_parties(text) or (len(text) < 8 and not is_measured(text)) or "检" in text[:30]
    if pattern("sentences.money").search(text[:40]):
        return not (is_measured(text) or is_feature(text) or re.search("功能|模块", text))
    return re.search(r"[扣得]\s?\d[\d.]{0,4}\s?分(?![钟贝辨])", text) is not None and mentions(
        "sentences.evaluation", text
    )
