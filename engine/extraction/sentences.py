"""What a line's own words say about it: a requirement on the goods, or talk of the purchase."""

import re

from engine.extraction.vocabulary import mentions, pattern, squeeze

_NAMED_VALUE = re.compile(r"[^，,。；;：:]{1,22}(?:[：:]\s*\S|[≥≤≧≦])")
_MEASURE = re.compile(
    r"[≥≤≧⩾⩽≦＞＜><±Φφ]\s*[-+±]?\d|(?:不[低高小大少多]于|不超过)\s*\d+(?![\d.]*\s*(?:个?工作日|个?月|[日天年名人份万元]))"
    r"|\d\s?(?:[kKmMcGTμ]?(?:[mgWwVAL]|Hz|HZ|Pa|VA|B|bps)|dB|rpm|r/min|kg|KG|MM|AH|Ah|℃|°|Ω|㎡|英?寸|毫米)(?![A-Za-z])"
    r"|\d\s?[×*xX]\s?\d{2}|IP\s?[\dX]{2}"
)
_LEGEND = re.compile(r"[“\"「（(带标注有打加]\s?[★▲☆△※*#◆●]\s?[”\"」）)号项的条]|[★▲]\s?(?:号|条款|指标|参数|项|为)")
_REFERENCE = re.compile(
    r"(?:具体|其他|其余)?(?:参数|要求|内容)?(?:详见|见|同)(?:附件|附表|下表|上|招标|采购|第)|(?:无|略|/|无要求)[。；]?$"
)
_MEANINGFUL = re.compile(r"\w.*\w", re.DOTALL)
_BRACKETED = re.compile(r"[（(][^（()）]*[)）]")


def without_brackets(text: str) -> str:
    return _BRACKETED.sub("", text)


def is_named_value(text: str) -> bool:
    return _NAMED_VALUE.match(text) is not None


def is_measured(text: str) -> bool:
    """Whether it sets a limit, or gives a figure in a physical unit."""
    return _MEASURE.search(text) is not None


def is_note(text: str) -> bool:
    return pattern("sentences.notes", r"[（(]?{}\s?\d?\s?[：:]").match(text) is not None


def is_about_dealings(text: str) -> bool:
    """Whether it speaks of the parties or the marking, outside any request for proof in brackets."""
    if mentions("sentences.evaluation", text) or mentions("sentences.dealings", text):
        bare = without_brackets(text) or text
        return mentions("sentences.evaluation", bare) or (
            mentions("sentences.dealings", bare) and not is_measured(bare)
        )
    return False


def is_never_requirement(text: str) -> bool:
    """Money, marking rules, legends and pointers, even in the middle of a list of requirements."""
    if not _MEANINGFUL.search(text[:40]) or (len(text) < 24 and _REFERENCE.match(text)):
        return True
    if pattern("sentences.purchase_facts", r"{}(?:[（(].{1,6}[)）])?[：:]").match(squeeze(text[:20])):
        return not is_measured(text)
    if _LEGEND.search(text[:40]):
        return True
    if is_note(text):
        return not is_measured(text) or mentions("sentences.evaluation", text)
    if pattern("sentences.money").search(text[:40]):
        return not is_measured(text) and not text.startswith(("支持", "具有", "具备", "可", "系统"))
    return re.search(r"[扣得]\s?\d[\d.]{0,4}\s?分(?![钟贝辨])", text) is not None and mentions(
        "sentences.evaluation", text
    )
