"""What extraction finds in a document: its facts, and items with their clauses and parameters."""

from dataclasses import dataclass, field
from typing import Literal

from engine.reading.document import Box

Op = Literal["=", ">=", "<=", ">", "<", "range"]
DateSource = Literal["deadline", "cover", "project_number", "metadata", "user"]


@dataclass(slots=True)
class Parameter:
    name: str  # the whole sentence, for prose with no named property
    value: str = ""  # as written
    op: Op | None = None
    numbers: list[float] = field(default_factory=list)  # two for a range, up to three for dimensions
    unit: str = ""  # as written
    tolerance: str = ""  # "±10%"
    condition: str = ""  # "25℃时"
    warning: str = ""  # a conflict in the text, such as two different units


@dataclass(slots=True)
class Clause:
    text: str  # as written, without its leading number or marker
    marker: str = ""
    category: str = ""  # the heading that it stands under, if any
    components: list[str] = field(default_factory=list)  # outermost first
    parameters: list[Parameter] = field(default_factory=list)
    page: int | None = None
    boxes: list[tuple[int, Box]] = field(default_factory=list)  # (page, box) of each printed line
    paragraph: int = 0  # index of its first paragraph in the document
    paragraph_count: int = 1
    from_ocr: bool = False


@dataclass(slots=True)
class Item:
    """A piece of goods being bought."""

    name: str  # as written
    clauses: list[Clause] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)  # other names that the document gives it
    quantity: str = ""
    unit: str = ""


@dataclass(slots=True)
class Fact:
    """Something that a document says of its project, and where."""

    value: str
    paragraph: int | None = None
    page: int | None = None


@dataclass(slots=True)
class Extraction:
    items: list[Item] = field(default_factory=list)  # none if there is no technical part
    date: Fact | None = None  # YYYY-MM-DD
    date_source: DateSource | None = None
    project_name: Fact | None = None
    project_number: Fact | None = None
    buyer: Fact | None = None
    budget: Fact | None = None
    is_offer: bool = False  # a supplier's bid or offer, which is never a source for a draft
