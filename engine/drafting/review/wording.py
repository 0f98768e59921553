"""Finding brands, models, patents, origin and vague words in one requirement."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate

from engine.drafting.model import BLANK
from engine.drafting.review.finding import Finding, Kind
from engine.drafting.review.rewording import Hit, Mend, phrase_of, reworded
from engine.resources import lexicon
from engine.text import any_of, mend_radicals, words

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Unlike NFKC, this keeps every position.
_WAIVED = re.compile(
    r"不(?:得|接受|允许|限|指定|要求|涉及)|拒绝|禁止|侵权|侵犯|纠纷|(?:如|若|如果)[为是系属]|兼容|适配"
)
_CODE = re.compile(
    r"(?<![A-Za-z\d./#-])(?<!ATCC )(?P<letters>[A-Z][A-Za-z]{0,7})(?:-[A-Z]{1,3})?-?\d{3,5}(?![\d.])[A-Za-z\d+-]*+"
    r"(?! ?(?:《|标准|规范|协议|认证|不锈钢|钢))"
)
# A code that ends in a unit or a year, or is a stainless steel's number.
_NO_MODEL = re.compile(
    r"(?:\d(?i:[kmcμ]?[mvwagl]|[kmg]?hz|[kmgt]b?(?:ps)?|[km]?pa|rpm|db|nm|p|x\d.*)|\d-(?:19|20)\d\d|^S[1-5]\d{4})$"
)
_OPEN = r"(?![≥≤\d_]|无|不|同|与|国产|定制|自|详见|见|由|为保|[须需应])"  # not a name: 品牌：不限
_REASONS: dict[Kind, str] = {
    "brand": "指定了品牌或厂家“{}”，应改为写明性能指标",
    "model": "“{}”像是某个厂家的型号，应改为写明性能指标",
    "patent": "要求“{}”，只有权利人能够满足",
    "origin": "“{}”限定了产地",
    "vague": "“{}”没有客观标准，无法评审和验收",
}


def review_wording(text: str) -> list[Finding]:
    """In reading order. They share one rewording, which mends them all."""
    return list(_findings(text))


@lru_cache(maxsize=65536)
def _findings(text: str) -> tuple[Finding, ...]:
    folded = mend_radicals(text).translate(_HALF_WIDTH)
    hits: list[Hit] = []
    for hit in sorted(_hits(folded), key=lambda hit: (hit.start, -hit.end)):
        waived = hit.kind != "vague" and _WAIVED.search(folded, *phrase_of(folded, hit))
        by_chance = hit.end - hit.start == 2 and straddles_words(folded, hit.start)
        if not waived and not by_chance and not (hits and hit.start < hits[-1].end):
            hits.append(hit)
    rewording = reworded(text, folded, hits) if hits else ""
    quotes = {text[hit.start : hit.end]: hit.kind for hit in hits}
    return tuple(Finding(kind, quote, _REASONS[kind].format(quote), rewording) for quote, kind in quotes.items())


def _hits(text: str) -> Iterator[Hit]:
    for pattern, kind, mend in _patterns():
        for found in pattern.finditer(text):
            start, end = found.span("hit" if "hit" in pattern.groupindex else 0)
            if start >= 0:
                hit = Hit(kind, start, end, mend)
                figure = lexicon("review")["vague"]["unmeasured"].get(text[start:end])
                yield replace(hit, replacement=figure.replace("_", BLANK)) if figure else hit
    for found in _CODE.finditer(text):
        if found["letters"].upper() not in _generic_prefixes() and not _NO_MODEL.search(found[0]):
            yield Hit("model", found.start(), found.end(), "value")


def straddles_words(text: str, start: int) -> bool:
    """Whether the character here ends a longer word: 原理光电 holds no 理光, and 东西安全 no 西安."""
    first = max(0, start - 6)
    ends = set(accumulate(map(len, words(text[first : start + 8])), initial=first))
    return start not in ends and start + 1 in ends


@cache
def _patterns() -> list[tuple[re.Pattern[str], Kind, Mend]]:
    """A pattern's `hit` group is what it finds; a match without that group is a harmless look-alike."""
    known = lexicon("review")
    brands, origin, vague = known["brands"], known["origin"], known["vague"]
    latin = any_of(name for name in brands["names"] if name.isascii())
    chinese = any_of(name for name in brands["names"] if not name.isascii())
    ambiguous, place, terms = any_of(brands["ambiguous"]), any_of(origin["places"]), any_of(vague["terms"])
    maker = "(?:品?牌|公司|科技|集团)"
    inlet = rf"{any_of(origin['inlet_before'])}的?进口|进口\s*(?:{any_of(origin['inlet_after'])}|[:≥≤<>]|DN|\d)"
    not_goods = rf"[^,;。]{{0,8}}{any_of(origin['not_goods'])}| ?[A-Z]{{2,5}}(?![A-Za-z])[ 的]?(?:\d|要求)"
    stated_brand = r"(?:品牌(?:要求|范围)?|(?:参[照考]|推荐|指定|生产)厂[商家])\s*[:为]\s*"
    stated_model = r"(?:^|[,;。\s]|参考|推荐|品牌|产品|设备)型号\s*[:为]\s*"
    processor = r"[iI][3579](?:[- ]\d{4,5}[A-Z]{0,2})?|[RG]TX ?\d{3,4}(?i:ti)?"
    praise = any_of(vague["rankings"] + vague["praise"])
    national = rf"(?!{any_of(known['models']['national_types'])}[\d-])"
    table: list[tuple[str, Kind, Mend]] = [
        (rf"{chinese}{maker}?", "brand", "words"),
        (rf"(?<![A-Za-z])(?=[A-Za-z])(?i:{latin})(?![A-Za-z])[®™]?{maker}?", "brand", "words"),
        (rf"{ambiguous}{maker}", "brand", "words"),
        (rf"(?:[采选]用|“)(?P<hit>{ambiguous})", "brand", "words"),
        (rf"{stated_brand}(?P<hit>{_OPEN}[^,;。\n()]{{2,40}})", "brand", "phrase"),
        (r"[“\"][^“”\"]{2,10}[”\"]品?牌", "brand", "words"),
        (rf"{stated_model}(?P<hit>{_OPEN}{national}[^,;。\n]{{3,50}})", "model", "phrase"),
        (rf"(?<![A-Za-z\d])(?:{processor})(?![A-Za-z\d])", "model", "value"),
        (r"(?:发明|实用新型|外观设计|外观)?专利(?:证书|号)", "patent", "phrase"),
        (r"(?:国家|发明|实用新型)*专利(?:技术|设计|产品)?的?", "patent", "words"),
        (rf"(?:原装|纯|整机|全|{place})+进口的?", "origin", "words"),
        (rf"{inlet}|(?P<hit>进口(?:品牌|原装)?)", "origin", "words"),
        (rf"{place}(?!{not_goods})(?:原装|原产|生产|制造|品牌|产)?", "origin", "words"),
        (rf"产地\s*[:为]\s*{_OPEN}(?!中国|国内)[^,;。\n]{{2,12}}", "origin", "phrase"),
        (rf"{terms}|(?P<hit>(?:国[内际外产]+|世界|行业)?{praise}的?)", "vague", "words"),
        (any_of(vague["unmeasured"]), "vague", "words"),
    ]
    return [(re.compile(pattern), kind, mend) for pattern, kind, mend in table]


@cache
def _generic_prefixes() -> set[str]:
    models = lexicon("review")["models"]
    return {prefix.upper() for prefix in models["generic_prefixes"] + models["national_types"]}
