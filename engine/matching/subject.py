"""A document as it is compared, whether it comes from a file or from the library."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.errors import FanbenError
from engine.extraction.model import Clause, Item
from engine.library import clauses, documents
from engine.library.database import Library
from engine.matching.specification import Goods, has_technical_part, specification_lines
from engine.progress import Progress, no_progress
from engine.text import fold


class Line(NamedTuple):
    """A paragraph or a clause, and where it stands."""

    text: str
    page: int | None = None
    paragraph: int | None = None
    clause: Clause | None = None

    @classmethod
    def of(cls, clause: Clause) -> "Line":
        return cls(clause.text, clause.page, clause.paragraph, clause)

    @property
    def place(self) -> str:
        if self.page:
            return f"第 {self.page} 页"
        return "" if self.paragraph is None else f"第 {self.paragraph + 1} 段"


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    file: str
    paragraphs: list[Line]
    items: list[Item]
    unread_pages: list[int]
    document_id: int | None = None  # None for a file that was read from disk

    def __post_init__(self) -> None:
        if not any(fold(line.text) for line in self.paragraphs):
            cause = "扫描页或乱码页未能识别" if self.unread_pages else "没有文字"
            raise FanbenError(f"“{self.name}”{cause}，没有可以比对的内容。")

    @property
    def goods(self) -> Goods:
        return [(item.name, [clause.text for clause in item.clauses]) for item in self.items]

    @property
    def is_technical(self) -> bool:
        return has_technical_part(self.goods)

    @property
    def specification(self) -> list[str]:
        return specification_lines(self.goods, lambda: (line.text for line in self.paragraphs))

    @property
    def specification_sources(self) -> list[Line]:
        """Where each line of `specification` stands."""
        if not self.is_technical:
            return self.paragraphs
        return [Line(self.specification[0]), *(Line.of(clause) for item in self.items for clause in item.clauses)]

    @property
    def caveat(self) -> str:
        return f"“{self.name}”有 {len(self.unread_pages)} 页未能识别，未参加比对。" if self.unread_pages else ""


def load_subject(library: Library, source: Path | int, progress: Progress = no_progress) -> Subject:
    """From a file, or from the library by a document's id."""
    return from_file(source, progress) if isinstance(source, Path) else from_library(library, source)


def from_file(path: Path, progress: Progress = no_progress) -> Subject:
    from engine.extraction import extract_file

    try:
        document, extraction = extract_file(path, ocr=True, progress=progress)
    except FanbenError as error:
        raise FanbenError(f"“{path.name}”：{error}") from error
    paragraphs = [Line(paragraph.text, paragraph.page, paragraph.index) for paragraph in document.paragraphs]
    items = [item for item in extraction.items if item.clauses]
    return Subject(path.name, str(path), paragraphs, items, document.unread_pages)


def from_library(library: Library, document_id: int) -> Subject:
    stored = documents.document_by_id(library, document_id)
    paragraphs = [Line(*passage, index) for index, passage in enumerate(documents.passages(library, document_id))]
    items = {
        item.id: Item(item.name, [], item.aliases, item.quantity, item.unit)
        for item in clauses.items(library, document_id=document_id)
    }
    for found in clauses.clauses_of_items(library, items):
        items[found.item_id].clauses.append(found.clause)
    return Subject(stored.name, stored.file, paragraphs, list(items.values()), stored.unread_pages, document_id)
