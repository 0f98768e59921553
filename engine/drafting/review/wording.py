"""Finding brands, models, patents, origin and vague words in one requirement."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.drafting.model import BLANK
from engine.drafting.review.finding import Finding, Kind
from engine.resources import lexicon
from engine.text import any_of, mend_radicals

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Unlike NFKC, this keeps every position.
_PHRASE_END = re.compile(r"[,;。\n]|$")
_WAIVED = re.compile(
    r"不(?:得|接受|允许|限|指定|限定|要求|涉及|侵犯)|拒绝|禁止|侵权|侵犯|纠纷|(?:如|若|如果)[为是系属]|兼容|适配"
)
_CODE = re.compile(r"(?<![A-Za-z\d./#-])([A-Za-z]{1,7})(?:-[A-Z]{1,3})?-?\d{3,5}(?![\d.])[A-Za-z\d+-]*")
_MEASURED = re.compile(r"\d(?:[kmcμ]?[mvwagl]|[kmg]?hz|[kmgt]b?(?:ps)?|[kM]?pa|rpm|db|nm|p|x\d.*)$", re.IGNORECASE)
_PROCESSOR = r"(?<![A-Za-z\d])(?:[iI][3579](?:[- ]\d{4,5}[A-Z]{0,2})?|[RG]TX ?\d{3,4}\w{0,2})(?![A-Za-z\d])"
_STATED_MODEL = r"型号\s*[:为]\s*(?P<hit>[A-Za-z][A-Za-z-]*\d[A-Za-z\d/.+-]*)"
_STATED_BRAND = (
    r"品牌(?:要求|范围)?\s*(?::|为|选用)\s*(?P<hit>(?![≥≤\d_]|无|不|同|与|国产|自|[须需应])[^,;。\n()]{2,40})"
)
_QUOTED_BRAND = r"(?P<hit>[“\"][^“”\"]{2,10}[”\"]品?牌)"


class _Hit(NamedTuple):
    kind: Kind
    start: int
    end: int
    reason: str  # {} stands for the quote
    replacement: str = ""
    whole_phrase: bool = False  # The words around it mean nothing without it.


def review_wording(text: str) -> list[Finding]:
    """In reading order."""
    return list(_findings(text))


@lru_cache(maxsize=16384)
def _findings(text: str) -> tuple[Finding, ...]:
    folded = mend_radicals(text).translate(_HALF_WIDTH)
    hits: list[_Hit] = []
    for hit in sorted(_hits(folded), key=lambda hit: (hit.start, -hit.end)):
        waived = hit.kind != "vague" and _WAIVED.search(folded, *_phrase(folded, hit))
        if not waived and not (hits and hit.start < hits[-1].end):
            hits.append(hit)
    findings = {}
    for hit in hits:
        quote = text[hit.start : hit.end]
        findings[quote] = Finding(hit.kind, quote, hit.reason.format(quote), "")
    rewording = _reworded(text, folded, hits) if hits else ""
    return tuple(Finding(found.kind, found.quote, found.reason, rewording) for found in findings.values())


def _hits(text: str) -> Iterator[_Hit]:
    for pattern, template in _patterns():
        for found in pattern.finditer(text):
            start, end = found.span("hit" if "hit" in pattern.groupindex else 0)
            if start >= 0:
                yield template._replace(start=start, end=end)
    for found in _CODE.finditer(text):
        if found[1].upper() not in _generic_prefixes() and not _MEASURED.search(found[0]):
            yield _Hit("model", *found.span(), "“{}”像是某个厂家的型号，应改为写明性能指标")


@cache
def _patterns() -> list[tuple[re.Pattern[str], _Hit]]:
    """A pattern's `hit` group is what it finds; a match without that group is a harmless look-alike."""
    words = lexicon("review")
    brands, origin, vague = words["brands"], words["origin"], words["vague"]
    latin = any_of(name for name in brands["names"] if name.isascii())
    chinese = any_of(name for name in brands["names"] if not name.isascii())
    ambiguous, place, terms = any_of(brands["ambiguous"]), any_of(origin["places"]), any_of(vague["terms"])
    inlet = rf"{any_of(origin['inlet_before'])}的?进口|进口\s*(?:{any_of(origin['inlet_after'])}|[:≥≤<>]|DN|\d)"
    brand = "指定了品牌“{}”，应改为写明性能指标"
    table: list[tuple[str, Kind, str, str, bool]] = [
        (rf"(?:{chinese}|(?<![A-Za-z])(?i:{latin})(?![A-Za-z]))(?:品?牌|公司)?", "brand", brand, "", False),
        (rf"{ambiguous}(?:品?牌|公司)|(?:(?<=[采选]用)|(?<=“)){ambiguous}", "brand", brand, "", False),
        (_STATED_BRAND, "brand", brand, "", True),
        (_QUOTED_BRAND, "brand", brand, "", False),
        (_STATED_MODEL, "model", "指定了型号“{}”，应改为写明性能指标", "", True),
        (_PROCESSOR, "model", "“{}”是某个厂家的型号，应改为写明性能指标", "", False),
        (r"(?:发明|实用新型|外观设计|外观)?专利(?:证书|号)", "patent", "要求“{}”，只有权利人能够满足", "", True),
        (r"(?:国家|发明|实用新型)*专利(?:技术|设计|产品)?的?", "patent", "要求“{}”，只有权利人能够满足", "", False),
        (
            rf"(?P<hit>(?:原装|纯|整机|全|{place})+进口的?|(?<=[采选]用)进口的?)|{inlet}",
            "origin",
            "“{}”限定了产地",
            "",
            False,
        ),
        (rf"{inlet}|(?P<hit>进口(?:品牌|原装)?)", "origin", "“{}”限定了产地", "", False),
        (
            rf"{place}(?![^,;。]{{0,8}}{any_of(origin['not_goods'])}| ?[A-Z]{{2,5}} ?\d)(?:原装|原产|生产|制造|品牌|产)?",
            "origin",
            "“{}”限定了产地",
            "",
            False,
        ),
        (r"产地\s*[:为]\s*(?![不无_])[^,;。\n]{2,12}", "origin", "“{}”限定了产地", "", True),
        (
            rf"{terms}|(?P<hit>(?:国[内际外产]+)?{any_of(vague['rankings'])}的?)",
            "vague",
            "“{}”没有公认的名单，无法评审",
            "",
            False,
        ),
        (rf"{terms}|(?P<hit>{any_of(vague['praise'])}的?)", "vague", "“{}”没有客观标准，无法验收", "", False),
        (any_of(vague["unmeasured"]), "vague", "“{}”没有量化，应写明数值或依据的标准", f"{BLANK}（写明指标）", False),
    ]
    return [(re.compile(pattern), _Hit(kind, 0, 0, *rest)) for pattern, kind, *rest in table]


@cache
def _generic_prefixes() -> set[str]:
    return {prefix.upper() for prefix in lexicon("review")["models"]["generic_prefixes"]}


def _phrase(text: str, hit: _Hit) -> tuple[int, int]:
    start = max(text.rfind(mark, 0, hit.start) for mark in ",;。\n") + 1
    end = _PHRASE_END.search(text, hit.end)
    return start, end.start() if end else len(text)


def _reworded(text: str, folded: str, hits: list[_Hit]) -> str:
    """The text with every finding mended. A phrase that is left with nothing to ask for goes too."""
    kept, position = "", 0
    for hit in hits:
        start, end = _phrase(folded, hit) if hit.whole_phrase else (hit.start, hit.end)
        kept += text[position : max(position, start)] + (hit.replacement or "\0")
        position = max(position, end)
    kept = re.sub(
        r"\0(?:[\s、/或和及]*\0)*\s*(?:系列|等)?(?:或?(?:同等|同档次?|相当)(?:档次|及以上)*(?:品牌|产品)?)?",
        "\0",
        kept + text[position:],
    )
    kept = re.sub(r"[（(][如例：:\s]*\0[）)]", "", kept)
    phrases = re.findall(r"[^，,；;。\n]*[，,；;。\n]?", kept)
    hollow = re.compile(r"(?:[须需应均为是的\W]|必须|采用|选用|使用|要求|具有|拥有|提供|产品|品牌|不低于|及?以上)*")
    kept = "".join(phrase for phrase in phrases if "\0" not in phrase or not hollow.fullmatch(phrase))
    kept = re.sub(r"(?:(?<=[采选]用)|(?<=[：:为])|(?<=不低于))\0(?=[，,；;。\n]|$)", BLANK, kept)
    return kept.replace("\0", "").strip("，,；; ") or f"{BLANK}（写明性能指标）"
