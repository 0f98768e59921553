"""A document as it is compared, whether it comes from a file or from the library."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.errors import FanbenError
from engine.extraction.model import Clause, Item
from engine.library.specification import Goods, goods_of, has_technical_part, specification_lines
from engine.progress import Progress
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
    paragraphs: list[Line]
    items: list[Item]
    unread_pages: list[int]
    document_id: int | None = None  # None for a file that was not imported

    def __post_init__(self) -> None:
        if not any(fold(line.text) for line in self.paragraphs):
            cause = "扫描页或乱码页未能识别" if self.unread_pages else "没有文字"
            raise FanbenError(f"文档{cause}，没有可以比对的内容。")

    @property
    def goods(self) -> Goods:
        return goods_of(self.items)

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


def read_subject(job: tuple[Path, bool], progress: Progress) -> Subject:
    """`job` is a file, and whether to use OCR. This may run in a worker process."""
    from engine.extraction import extract_file

    path, ocr = job
    document, extraction = extract_file(path, ocr=ocr, progress=progress)
    paragraphs = [Line(paragraph.text, paragraph.page, paragraph.index) for paragraph in document.paragraphs]
    return Subject(path.name, paragraphs, [item for item in extraction.items if item.clauses], document.unread_pages)
