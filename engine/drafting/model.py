"""What drafting takes and gives. Plain data throughout, so that it can be copied into a saved template."""

from dataclasses import dataclass, field
from typing import Literal

from engine.extraction.model import Op

# 功率≥2kW; 消毒方式：臭氧; a sentence; a demand for a test or a certificate
Form = Literal["quantity", "named", "prose", "test"]
WarningKind = Literal["suspect_value", "supplier", "recent_only"]


@dataclass(slots=True)
class MatchedItem:
    """An item, or a component of one, that may be of the wanted type."""

    key: str  # survives a re-import: the document's hash and the name
    name: str  # as written
    parent: str  # the item that it is a component of, or ""
    file: str
    document_hash: str
    project: str  # the same for all copies and revisions of one tender
    date: str | None  # YYYY-MM-DD
    clause_count: int
    used: bool  # False for a near miss, which the user may tick
    reason: str  # why it is used or left out, for the user


@dataclass(slots=True)
class EquipmentType:
    name: str
    projects: int
    items: int
    clauses: int


@dataclass(slots=True)
class Source:
    """One parameter as its document wrote it."""

    wording: str  # a key shared by all parameters that say the same thing; rules are written in these keys
    name: str
    value: str
    text: str  # the whole clause
    item: str
    file: str
    document_hash: str
    project: str
    date: str | None
    clause_id: int  # valid only until its document is extracted again
    page: int | None = None
    marker: str = ""
    proof: str = ""  # the demand for evidence that came with the requirement
    op: Op | None = None
    numbers: list[float] = field(default_factory=list)
    unit: str = ""
    suspect: str = ""  # why the value is doubted
    form: Form = "prose"
    statement: str = ""  # what a template would print for it: the value with its unit, or the sentence
    topic: str = ""
    heading: str = ""
    component: str = ""
    facet: str = ""  # the name of a further quantity that shares the row, as 电压 does in 功率/电压


@dataclass(slots=True)
class PastValue:
    """A point of a row's chart."""

    source: int  # index into Row.sources
    date: str | None
    op: Op | None
    numbers: list[float]  # in Advice.unit
    suspect: bool = False


@dataclass(slots=True)
class Advice:
    """The value to ask for. It is one that past tenders wrote, or none."""

    value: str = ""  # "" where tenders disagree
    reason: str = ""
    unit: str = ""
    past_range: str = ""  # "2.2～3 kW"; for the editor and the review copy only
    history: list[PastValue] = field(default_factory=list)  # oldest first


@dataclass(slots=True)
class RowWarning:
    kind: WarningKind
    message: str


BLANK = "＿＿＿＿"
"""Stands in a requirement where the user must fill in a value; exports highlight it."""


@dataclass(slots=True)
class Row:
    """One merged parameter."""

    key: str  # its commonest wording; unique in a draft. To find a row again in a later draft, compare `wordings`
    wordings: list[str]
    name: str
    category: str
    component: str  # the part that it belongs to, or ""; a component's rows never merge with its parent's
    requirement: str  # ready to print; holds BLANK where no value is advised
    proof: str  # for the 证明材料 column, or ""
    advice: Advice
    sources: list[Source]  # newest first
    projects: int  # independent projects that ask for it
    frequency: float  # 0..1
    recency: float  # 0..1
    markers: dict[str, int] = field(default_factory=dict)  # symbol -> projects that used it; never inherited
    warnings: list[RowWarning] = field(default_factory=list)
    held_back: bool = False  # points to a supplier, so never selected by score; the warnings say why
    score: float = 0.0  # 0..1
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Scoring:
    """Score = the weighted mean of a row's frequency and recency. Rows at or above the threshold are selected."""

    frequency_weight: float = 0.85
    recency_weight: float = 0.15
    threshold: float = 0.36


@dataclass(slots=True)
class Rule:
    """A user's decision about wordings (Source.wording). Where rules conflict, the later one holds."""

    kind: Literal["merge", "split"]
    wordings: list[str]  # these share a row
    apart_from: list[str] = field(default_factory=list)  # for a split: the wordings that they were taken from


@dataclass(slots=True)
class Options:
    scoring: Scoring = field(default_factory=Scoring)
    items: dict[str, bool] = field(default_factory=dict)  # MatchedItem.key -> the user's tick
    rules: list[Rule] = field(default_factory=list)  # oldest first


@dataclass(slots=True)
class Draft:
    type_name: str
    items: list[MatchedItem]  # used ones first
    rows: list[Row]  # candidates too, in printing order: by section, then by frequency
    projects: int  # independent projects among the used items
    scoring: Scoring
    notices: list[str] = field(default_factory=list)  # to print on the draft, such as that it has a single source
