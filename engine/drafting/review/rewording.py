"""A requirement without what a review found in it."""

import re
from dataclasses import dataclass
from typing import Literal

from engine.drafting.model import BLANK
from engine.drafting.review.finding import Kind

Mend = Literal["words", "value", "phrase"]
"""What goes: the words found, the value that they are part of, or their whole phrase."""

_FILL_IN = f"{BLANK}（写明性能指标）"
_GAP = "\0"
_PHRASE_END = re.compile(r"[,;。\n]|$")
_BEFORE_VALUE = re.compile(r".*(?::|[采选]用|为)", re.DOTALL)
_LIST_OF_GAPS = re.compile(
    r"\0(?:[\s、/或和及（）()]*\0[)）]?)*\s*(?:系列|等)?(?:或?(?:同等?档次|同等|相当)(?:品牌|产品)*)?"
)
_EXAMPLES = re.compile(r"[（(][如例：:\s]*\0[）)]")
_PHRASES = re.compile(r"[^，,；;。\n]*[，,；;。\n]?")
_HOLLOW = re.compile(
    r"(?:[须需应均为是的\W]|必须|[采选使]用|要求|[具拥]有|提供|产品|品牌|材料|例如|定制|不低于|及?以上)*"
)
_NO_VALUE_LEFT = re.compile(r"(?:(?<=[采选]用)|(?<=[：:为于≥]))\s*\0(?:产品|材料)?(?=[，,；;。、\n]|$)")


@dataclass(frozen=True, slots=True)
class Hit:
    kind: Kind
    start: int
    end: int
    mend: Mend
    replacement: str = _GAP


def phrase_of(folded: str, hit: Hit) -> tuple[int, int]:
    """In text whose commas and semicolons are half-width."""
    start = max(folded.rfind(mark, 0, hit.start) for mark in ",;。\n") + 1
    end = _PHRASE_END.search(folded, hit.end)
    return start, end.start() if end else len(folded)


def reworded(text: str, folded: str, hits: list[Hit]) -> str:
    """A phrase that is left with nothing to ask for goes too; a name that is left without a value gets a blank."""
    kept, position = "", 0
    for start, end, replacement in sorted(_cut(folded, hit) for hit in hits):
        if start >= position:
            kept += text[position:start] + replacement
        position = max(position, end)
    kept = _EXAMPLES.sub("", _LIST_OF_GAPS.sub(_GAP, kept + text[position:]))
    kept = "".join(phrase for phrase in _PHRASES.findall(kept) if _GAP not in phrase or not _HOLLOW.fullmatch(phrase))
    return (
        _NO_VALUE_LEFT.sub(_FILL_IN, kept).replace(f"、{_GAP}、", "、").replace(_GAP, "").strip("，,；;、 \n")
        or _FILL_IN
    )


def _cut(folded: str, hit: Hit) -> tuple[int, int, str]:
    start, end = phrase_of(folded, hit)
    # A brand before Latin letters or digits opens a product's name: Intel Xeon 3206R.
    names_product = hit.kind == "brand" and re.match(r"\s*[A-Za-z\d]", folded[hit.end :])
    if hit.mend == "words" and not names_product:
        return hit.start, hit.end, hit.replacement
    if hit.mend != "phrase":  # The other members of a list stay: CPU≥i5、内存≥4G.
        start = max(start, folded.rfind("、", start, hit.start) + 1)
        end = min(end, (folded + "、").index("、", hit.end))
    name = _BEFORE_VALUE.match(folded, start, hit.start) if hit.mend != "phrase" else None
    return name.end() if name else start, end, _GAP
