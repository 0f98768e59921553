"""What a review finds."""

from dataclasses import dataclass
from typing import Literal

from engine.resources import lexicon

Kind = Literal["brand", "model", "patent", "origin", "vague", "sole_item", "range"]

# Kind: (its name for the user, its rules in the lexicon)
_KINDS: dict[Kind, tuple[str, tuple[str, ...]]] = {
    "brand": ("品牌", ("supplier", "named")),
    "model": ("型号", ("pointing",)),
    "patent": ("专利", ("named",)),
    "origin": ("产地", ("named",)),
    "vague": ("含糊", ("clear",)),
    "sole_item": ("唯一满足", ("pointing",)),
    "range": ("超出历史", ()),
}


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    quote: str
    reason: str
    rewording: str  # the whole reviewed text, mended; it holds BLANK where only the user knows what to ask for

    @property
    def title(self) -> str:
        return _KINDS[self.kind][0]

    @property
    def rule(self) -> str:
        return "；".join(lexicon("review")["rules"][key] for key in _KINDS[self.kind][1])

    @property
    def points_to_supplier(self) -> bool:
        return self.kind not in ("vague", "range")
