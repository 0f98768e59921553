"""A template is immutable: an edit gives a new one, so undo keeps the old and a thread can save it meanwhile."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from uuid import uuid4

from engine.drafting.model import BLANK, MatchedItem, Row, Rule, Scoring

MARKERS = ("★", "▲")
LEGEND = "标注“★”的为实质性要求，任何一条不满足即为无效投标；标注“▲”的为重要要求，不满足的按评标办法扣分。"


def new_id() -> str:
    return uuid4().hex[:12]


@dataclass(frozen=True, slots=True)
class Line:
    """One row of a template. Only its five texts ever go out."""

    name: str
    requirement: str  # holds BLANK where a value is still to be filled in
    category: str = ""
    marker: str = ""  # only ever the user's own
    proof: str = ""
    included: bool = True
    pinned: bool = False  # The user decided whether it is included, so the threshold no longer does.
    dropped: bool = False  # not even a candidate
    own: bool = False  # written by the user, not drafted
    evidence: Row | None = None  # what past tenders say; a text that differs from this row's is the user's edit
    id: str = field(default_factory=new_id)

    @property
    def text(self) -> str:
        """The line as one clause."""
        return self.requirement if self.name in self.requirement else f"{self.name}：{self.requirement}"

    def is_edited(self, text: str) -> bool:
        """Whether the user changed one of the texts: "name", "requirement", "proof" or "category"."""
        return self.own or not self.evidence or getattr(self, text) != getattr(self.evidence, text)

    @property
    def has_blank(self) -> bool:
        return BLANK in self.requirement or not self.requirement.strip()


def line_of(row: Row) -> Line:
    return Line(row.name, row.requirement, row.category, proof=row.proof, included=row.selected, evidence=row)


def grouped(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Each category's lines together, where its first line stood."""
    categories: dict[str, list[Line]] = {}
    for line in lines:
        categories.setdefault(line.category, []).append(line)
    return tuple(chain.from_iterable(categories.values()))


@dataclass(frozen=True, slots=True)
class Decision:
    """A merge or split, which later drafts of the type follow."""

    made_at: str
    rule: Rule


@dataclass(frozen=True, slots=True)
class Equipment:
    """One entry of the goods list, with its requirements."""

    name: str  # as printed
    type_name: str  # what it is drafted from
    lines: tuple[Line, ...] = ()  # candidates too, in printing order; a category's lines stand together
    quantity: str = ""
    unit: str = "台"
    scoring: Scoring = field(default_factory=Scoring)
    items: tuple[MatchedItem, ...] = ()
    item_ticks: dict[str, bool] = field(default_factory=dict)
    decisions: tuple[Decision, ...] = ()
    notices: tuple[str, ...] = ()
    stamp: str = ""  # of the library's content when it was last drafted

    @property
    def projects(self) -> int:
        return len({item.project for item in self.items if item.used})

    def numbered(self) -> list[tuple[int, Line]]:
        """The lines that go out, with the 序号 that the template and the response table both print."""
        return list(enumerate((line for line in self.lines if line.included), 1))


@dataclass(frozen=True, slots=True)
class Template:
    name: str  # what it is saved under
    equipment: tuple[Equipment, ...]
    project: str = ""
    legend: str = LEGEND
    edited: bool = False  # It holds the user's work, so nothing may be saved over it.
    id: str = field(default_factory=new_id)

    @property
    def title(self) -> str:
        names = list(dict.fromkeys(equipment.name for equipment in self.equipment))
        return "、".join(names[:3]) + "等货物" * (len(names) > 3)
